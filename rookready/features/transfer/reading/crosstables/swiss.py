"""A crosstable with a column for each round."""

from rookready.features.transfer.reading.crosstables.cells import SwissCells
from rookready.features.transfer.reading.crosstables.entrants import Cell, Entrant
from rookready.features.transfer.reading.crosstables.players import PlayerRow, numberings
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext


def swiss_entrants(players: list[PlayerRow]) -> list[Entrant]:
    """Cells call opponents by start number, by place or by row. The numbering that fits them best is taken."""
    reader = SwissCells(text for player in players for text in player.results)
    problems = Problems()
    lines: list[dict[int, Cell]] = []
    for player in players:
        lines.append({})
        for round_, text in enumerate(player.results, 1):
            if not reader.is_absence(text):
                with problems.gathering():
                    lines[-1][round_] = reader.read(text) or _refuse(text, player.line, round_)
    problems.refuse_if_any()
    numbers = max(numberings(players), key=lambda numbers: _fit(numbers, lines))
    return [
        Entrant(player.line, number, player.side, cells, player.points)
        for player, number, cells in zip(players, numbers, lines, strict=True)
    ]


def _refuse(text: str, line: int, round_: int) -> Cell:
    raise Refusal(
        gettext(
            "Line %(line)s: “%(cell)s” in round %(round)s can't be read. Write the result and the opponent's "
            "number, such as W12, D3 or L7, or B for a bye.",
            line=line,
            cell=text[:40],
            round=round_,
        )
    )


def _fit(numbers: list[int], lines: list[dict[int, Cell]]) -> tuple[int, int]:
    """How many cells are answered by the opponent's, and then how low the numbers are."""
    claims = {
        (round_, number, cell.opponent)
        for number, cells in zip(numbers, lines, strict=True)
        for round_, cell in cells.items()
    }
    answered = sum((round_, other, own) in claims for round_, own, other in claims if own != other)
    return answered, -max(numbers)
