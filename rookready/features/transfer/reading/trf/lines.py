"""The lines of a TRF file: header records by their code, and a player line's fixed columns."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.core.events.models import MAX_ROUND
from rookready.core.members.births import Born
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.opening.lines import filled_lines
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import tidy

FIRST_ROUND_COLUMN = 91
ROUND_WIDTH = 10
_NAME_START = 14
_NAME_END = 47
_CELL = re.compile(r"([ 0-9]{4}) ([wb\- ]) ([10=wdl+\-fhuz ])  ")
#: The points and the rank, which stand just before the rounds.
_FIGURES = re.compile(r"[ 0-9.,]{4} [ 0-9]{4}  ")


class Cell(NamedTuple):
    """One round of a player's line.

    `opponent` is 0 for none. `colour` is w, b or "", and `code` is upper-case or "".
    """

    opponent: int
    colour: str
    code: str
    #: False where the line has only spaces, or has ended.
    is_written: bool = False


class TrfPlayer(NamedTuple):
    line: int
    number: int
    name: str
    fide_id: str
    born: Born | None
    cells: list[Cell]
    points: float | None

    def cell(self, round_: int) -> Cell:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else Cell(0, "", "")


@dataclass(frozen=True)
class TrfFile:
    #: Whole lines, by their three-character code.
    lines: dict[str, list[str]]
    players: dict[int, TrfPlayer]

    def text(self, code: str) -> str:
        """What the first line with this code says, or ""."""
        return tidy(self.lines[code][0][3 : 3 + limits.MAX_CELL_LENGTH]) if code in self.lines else ""


def parse_trf(text: str) -> TrfFile:
    trf = TrfFile({}, {})
    cell_count = 0
    problems = Problems()
    for number, line in filled_lines(text):
        if not line.startswith("001"):
            trf.lines.setdefault(line[:3], []).append(line)
            continue
        with problems.gathering():
            player = _player(number, line.rstrip().replace("\xa0", " "))
            first = trf.players.setdefault(player.number, player)
            if first is not player:
                raise Refusal(
                    gettext(
                        "Line %(line)s: start number %(number)s is also on line %(other)s.",
                        line=number,
                        number=player.number,
                        other=first.line,
                    )
                )
            cell_count += len(player.cells)
        if cell_count > 2 * limits.MAX_ROWS:  # a game has two cells
            raise limits.too_many_games()
    problems.refuse_if_any()
    return trf


def _player(number: int, line: str) -> TrfPlayer:
    if len(line) > FIRST_ROUND_COLUMN + ROUND_WIDTH * MAX_ROUND:
        raise Refusal(
            gettext(
                "Line %(line)s: it has more than the limit of %(most)s rounds.", line=number, most=MAX_ROUND
            )
        )
    if re.match(r"001 [ 0-9]{4} ", line) and line[4:8].strip().isdecimal():
        for name, rest in _cuts_after_name(line):
            aligned = (" " * _NAME_END + rest).ljust(FIRST_ROUND_COLUMN)
            cells = _cells(aligned)
            if cells is not None:
                return TrfPlayer(
                    line=number,
                    number=int(line[4:8]),
                    name=tidy(name),
                    fide_id=aligned[57:68].strip().lstrip("0"),
                    born=_born(aligned[69:79]),
                    cells=cells,
                    points=_points(aligned[80:84]),
                )
    raise Refusal(
        gettext(
            "Line %(line)s: the player's columns aren't where TRF has them. Export the file again, unedited.",
            line=number,
        )
    )


def _cuts_after_name(line: str) -> Iterator[tuple[str, str]]:
    """The name and the rest of the line, for each way of counting: some programs count bytes and not letters."""
    for text in (line, unicodedata.normalize("NFC", line)):
        yield text[_NAME_START:_NAME_END], text[_NAME_END:]
    data = line.encode()
    yield data[_NAME_START:_NAME_END].decode(errors="ignore"), data[_NAME_END:].decode(errors="ignore")


def _cells(line: str) -> list[Cell] | None:
    """The rounds of a player's line, or None if its columns aren't in their places."""
    if not _FIGURES.fullmatch(line[80:FIRST_ROUND_COLUMN]):
        return None
    cells = []
    for start in range(FIRST_ROUND_COLUMN, len(line), ROUND_WIDTH):
        found = _CELL.fullmatch(line[start : start + ROUND_WIDTH].lower().ljust(ROUND_WIDTH))
        if found is None:
            return None
        opponent, colour, code = found.groups()
        number = int(opponent.replace(" ", "") or 0)
        cells.append(Cell(number, colour.strip(" -"), code.strip().upper(), bool(found[0].strip())))
    return cells


def _points(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _born(text: str) -> Born | None:
    if match := re.fullmatch(r"([0-9]{4})\D([0-9]{2})\D([0-9]{2})", text):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    year = re.match(r"(?:19|20)[0-9]{2}(?![0-9])", text.strip())  # as in 2014/00/00
    return int(year[0]) if year else None
