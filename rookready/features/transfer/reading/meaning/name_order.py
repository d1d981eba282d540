"""Reading the players' names of a file of games with their surnames in the right place."""

from collections.abc import Callable
from dataclasses import replace

from rookready.core.members.name_order import name_in_order
from rookready.features.transfer.choices import Choices, NameOrder
from rookready.features.transfer.reading.game_rows import FileGames


def put_names_in_order(file: FileGames, choices: Choices, is_known: Callable[[str], bool]) -> None:
    """`is_known` says whether the club knows someone by a name."""
    surname_first = choices.name_order is NameOrder.SURNAME_FIRST
    sides = {side for row in file.rows for side in row.sides}
    sides.update(side for _section, side in file.totals)
    if file.swiss:
        sides.update(file.swiss.entrants.values())
    turned = {}
    for side in sides:
        name = name_in_order(side.name, surname_first=surname_first, is_known=is_known)
        # Only a club's own export marks guests, and it has their names as they were entered.
        if name != side.name and not side.is_outsider:
            turned[side] = side._replace(name=name, written=side.as_written)
    if not turned:
        return
    file.rename(turned)
    if file.swiss:
        entrants = {number: turned.get(side, side) for number, side in file.swiss.entrants.items()}
        file.swiss = replace(file.swiss, entrants=entrants)
