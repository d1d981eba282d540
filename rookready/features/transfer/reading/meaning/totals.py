"""Comparing each player's points with the total that the file itself gives."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.spellings import BYE_WORTH
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side
from rookready.sdk import gettext
from rookready.sdk.text import number_text


def check_totals(file: FileGames, choices: Choices) -> None:
    if not file.totals:
        return
    games_of = defaultdict(list)
    rounds_of: dict[str, dict[int, GameRow]] = defaultdict(dict)
    for row in file.rows:
        for side in row.sides:
            games_of[row.section, side].append(row)
        if row.round:
            rounds_of[row.section].setdefault(row.round, row)
    left_out = []
    for (section, side), total in file.totals.items():
        rows = games_of[section, side]
        points = sum(row.result.points[row.sides.index(side)] for row in rows if row.result)
        if points == total:
            continue
        played_in = {row.round for row in rows}
        missed = [row for number, row in sorted(rounds_of[section].items()) if number not in played_in]
        bye = _bye_like(missed[0], side, total - points) if missed else None
        doubt = Doubt(
            f"total {file.name} {section} {side.name} {side.tag}",
            gettext(
                "%(place)s: the results of %(name)s add up to %(points)s, but the file's total is %(total)s.",
                place=file.name,
                name=side.name,
                points=number_text(Fraction(points)),
                total=number_text(Fraction(str(total))),
            ),
            _options(rows, bye),
        )
        file.doubts.append(doubt)
        if bye and doubt.decision(choices) == "bye":
            file.rows.append(bye)
        elif doubt.decision(choices) == "leave out":
            left_out += rows
    file.leave_out(left_out)


def _bye_like(game: GameRow, player: Side, points: float) -> GameRow | None:
    """A bye in the game's round, if one can be worth these points."""
    if points not in BYE_WORTH:
        return None
    return game._replace(
        white=player,
        black=None,
        result=BYE_WORTH[points],
        board=None,
        rated=True,
        colours_known=True,
        stamp="",
    )


def _options(rows: Sequence[GameRow], bye: GameRow | None) -> dict[str, str]:
    options = {"keep": gettext("Go by the results")}
    if bye:
        options["bye"] = gettext("Add the difference as a bye in round %(round)s", round=bye.round)
    if rows:
        options["leave out"] = gettext("Leave out this player's games")
    return options
