"""A section's games as the pairing rules see it."""

import sys
from collections.abc import Mapping

from rookready.core.events.models import Entry, Game, Round, Section
from rookready.core.events.results import FORFEITS, Result
from rookready.core.events.wishes import kept_apart
from rookready.core.pairing.crosstable import Crosstable
from rookready.sdk import Cell, Refusal, gettext

BYE_CODES = {Result.FULL_BYE: "F", Result.HALF_BYE: "H", Result.ZERO_BYE: "Z"}
_CODES = {
    Result.WHITE_WINS: "10",
    Result.DRAW: "==",
    Result.BLACK_WINS: "01",
    Result.BLACK_FORFEITS: "+-",
    Result.WHITE_FORFEITS: "-+",
    Result.BOTH_FORFEIT: "--",
}
_UNRATED = str.maketrans("1=0", "WDL")


def in_start_order(section: Section) -> list[Entry]:
    """The entries by start number. The pairing rules number them by their place in this list, which has no gaps."""
    return sorted(section.entries, key=lambda entry: (entry.start_number or sys.maxsize, entry.id))


def rounds_begun(section: Section) -> list[Round]:
    """The rounds that give points, without those at the end in which no game has finished."""
    rounds = section.main_rounds
    while rounds and rounds[-1].boards and not any(game.result for game in rounds[-1].boards):
        rounds.pop()
    return rounds


def crosstable_of(
    section: Section,
    odd_players_bye: Result | None,
    *,
    for_export: bool = False,
    only_what_scores: bool = False,
) -> Crosstable:
    """The section's rounds before any playoff.

    A bye with the result `odd_players_bye` that nobody asked for is marked as given by the pairing. A game
    without a result stands as a draw, except in an export, which leaves it blank. `only_what_scores` has both
    players absent from such a game, and from one that is out of the table.
    """
    numbers = {entry.id: number for number, entry in enumerate(in_start_order(section), 1)}
    columns = []
    for round_ in section.main_rounds:
        cells: dict[int, Cell] = {}
        for game in round_.games:
            if only_what_scores and (game.result is None or game.is_out_of_table):
                continue
            own = cells_of(game, numbers, odd_players_bye, for_export=for_export)
            if cells.keys() & own.keys():
                name = next(entry.name for entry in game.players if numbers[entry.id] in cells)
                raise Refusal(
                    gettext(
                        "%(name)s has more than one game in round %(number)s, which a tournament can't have.",
                        name=name,
                        number=round_.number,
                    )
                )
            cells |= own
        columns.append(cells)
    return Crosstable(
        lines=tuple(tuple(cells.get(number, Cell()) for cells in columns) for number in numbers.values()),
        rounds=max(section.planned_rounds or 0, len(columns)),
        top_seed_is_white=section.top_seed_is_white is not False,
        bye_points=section.bye_result.points[0],
        apart=tuple((numbers[first], numbers[second]) for first, second in kept_apart(section)),
    )


def cells_of(
    game: Game, numbers: Mapping[int, int], odd_players_bye: Result | None, *, for_export: bool
) -> dict[int, Cell]:
    """Each player's cell, by their number. `numbers` has those by entry id."""
    white = numbers[game.white_id]
    if game.black_id is None:
        return {white: _bye_cell(game, odd_players_bye)}
    black = numbers[game.black_id]
    codes = _result_codes(game, for_export)
    # A forfeit's colours count for nothing, and other programs can't pair its two cells without them.
    claims_none = for_export and not game.colours_known and game.result not in FORFEITS
    colours = "--" if claims_none else "wb"
    return {
        white: Cell(black, colours[0], codes[0], game.colours_known),
        black: Cell(white, colours[1], codes[1], game.colours_known),
    }


def _bye_cell(bye: Game, odd_players_bye: Result | None) -> Cell:
    if bye.result is None:
        return Cell()
    if bye.result is odd_players_bye and not bye.requested:
        return Cell(code="U")
    return Cell(code=BYE_CODES.get(bye.result, "Z"))


def _result_codes(game: Game, for_export: bool) -> str:
    """Two characters: White's result and Black's, as TRF writes them."""
    if game.result is None:
        return "  " if for_export else "=="
    if for_export and not game.rated:
        return _CODES[game.result].translate(_UNRATED)
    return _CODES[game.result]
