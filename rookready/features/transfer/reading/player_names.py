"""Reading the players' names of a file of games with their surnames in the right place."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from rookready.core.members.name_order import name_in_order
from rookready.features.transfer.choices import Choices, NameOrder
from rookready.features.transfer.reading.game_rows import FileGames, Side


def put_names_in_order(file: FileGames, choices: Choices, is_known: Callable[[str], bool]) -> None:
    """`is_known` says whether the club knows someone by a name."""
    surname_first = choices.name_order is NameOrder.SURNAME_FIRST

    @cache
    def in_order(side: Side) -> Side:
        if (
            side.is_outsider
        ):  # only the club's own export says so, and that has a guest's name as it was entered
            return side
        name = name_in_order(side.name, surname_first=surname_first, is_known=is_known)
        return side if name == side.name else side._replace(name=name, written=side.as_written)

    for index, row in enumerate(file.rows):
        if any(in_order(side) != side for side in row.sides):
            file.rows[index] = row._replace(
                white=in_order(row.white),
                black=in_order(row.black) if row.black else None,
                told_by=in_order(row.told_by) if row.told_by else None,
            )
    file.totals = {(section, in_order(side)): points for (section, side), points in file.totals.items()}
    if file.swiss:
        entrants = {number: in_order(side) for number, side in file.swiss.entrants.items()}
        file.swiss = replace(file.swiss, entrants=entrants)
