"""A crosstable with a column for each round."""

import re
from collections import Counter

from rookready.features.transfer.reading.crosstables.cells import SwissCells, plain
from rookready.features.transfer.reading.crosstables.entrants import Cell, Entrant
from rookready.features.transfer.reading.crosstables.players import PlayerRow, numberings
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext

_MARK = r"[wdlb10h+=-]"
#: “W Ann Ash”, “1 v Ann Ash” or “Ann Ash (1)”.
_NAMED_OPPONENT = re.compile(
    rf"(?:(?P<before>{_MARK}) )?(?:vs?\.? )?\(?(?P<name>[^()]{{3,100}}?)\)?(?: \(?(?P<after>{_MARK})\)?)?"
)


def swiss_entrants(players: list[PlayerRow]) -> list[Entrant]:
    """Cells call opponents by start number, by place or by row. The numbering that fits them best is taken."""
    results = _with_rows_for_names(players)
    reader = SwissCells(text for texts in results for text in texts)
    problems = Problems()
    lines: list[dict[int, Cell]] = []
    for player, texts in zip(players, results, strict=True):
        lines.append({})
        for round_, (text, written) in enumerate(zip(texts, player.results, strict=True), 1):
            if not reader.is_absence(text):
                with problems.gathering():
                    cell = reader.read(text) or _refuse(written, player.line, round_)
                    lines[-1][round_] = cell._replace(text=written)
    problems.refuse_if_any()
    numbers = max(numberings(players), key=lambda numbers: _fit(numbers, lines))
    return [
        Entrant(player.line, number, player.side, cells, player.points)
        for player, number, cells in zip(players, numbers, lines, strict=True)
    ]


def _with_rows_for_names(players: list[PlayerRow]) -> list[list[str]]:
    """Each player's cells, with the number of the opponent's row where they have a name that only one player has."""
    names = [plain(player.side.name) for player in players]
    uses = Counter(names)
    rows = {name: str(row) for row, name in enumerate(names, 1) if uses[name] == 1}

    def numbered(text: str) -> str:
        found = _NAMED_OPPONENT.fullmatch(plain(text))
        if not found or found["name"] not in rows:
            return text
        return " ".join(filter(None, (found["before"], rows[found["name"]], found["after"])))

    return [[numbered(text) for text in player.results] for player in players]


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
