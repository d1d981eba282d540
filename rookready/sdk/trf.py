"""Writing TRF, FIDE's tournament file. The pairing engine, the export and plugins all get theirs from here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

_NAME_WIDTH = 33
_ROUND_DAYS_INDENT = " " * 87


class Cell(NamedTuple):
    """What one player did in one round, as TRF writes it. The default is an absence.

    The opponent is a start number or 0, and the colour is w, b or -.
    """

    opponent: int = 0
    colour: str = "-"
    code: str = "Z"
    #: If not, a played game's colour is - in a file. Any other only stands in, for programs that need one.
    colour_known: bool = True

    @property
    def was_played(self) -> bool:
        return self.code in "1=0WDL"


@dataclass(frozen=True, slots=True)
class TrfLine:
    """One player's record. A name or an ID that is too long for its columns is cut."""

    number: int
    name: str
    points: float
    rank: int
    cells: Sequence[Cell]
    rating: int | None = None
    fide_id: str = ""
    #: A birth date, or a year alone.
    born: date | int | None = None
    title: str = ""


def trf_text(records: Mapping[str, str], lines: Sequence[TrfLine], round_days: Sequence[date] = ()) -> str:
    """`records` are the event's, by their code. Blank ones are left out."""
    if round_days:
        days = "  ".join(f"{day:%y/%m/%d}" for day in round_days)
        records = {**records, "132": _ROUND_DAYS_INDENT + days}
    written = [f"{code} {text}" for code, text in sorted(records.items()) if text]
    written += [_player_record(line) for line in lines]
    return "\n".join(written) + "\n"


def _born_text(born: date | int | None) -> str:
    if isinstance(born, date):
        return f"{born:%Y/%m/%d}"
    return f"{born}/00/00" if born else ""


def _player_record(line: TrfLine) -> str:
    born = _born_text(line.born)
    cells = "".join(f"  {cell.opponent or '0000':>4} {cell.colour} {cell.code}" for cell in line.cells)
    return (
        f"001 {line.number:4}  {line.title[:3]:>3} {line.name[:_NAME_WIDTH]:{_NAME_WIDTH}} {line.rating or '':>4}"
        f"     {line.fide_id[:11]:>11} {born:10} {line.points:4.1f} {line.rank:4}{cells}"
    )
