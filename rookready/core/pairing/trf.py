"""Writing a crosstable as TRF, for the engine and for other programs."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from rookready.core.pairing.crosstable import Crosstable

_NAME_WIDTH = 33


class Entrant(NamedTuple):
    name: str
    rank: int
    rating: int | None = None
    fide_id: str = ""
    #: A birth date, or a year alone.
    born: date | int | None = None


def _born_text(born: date | int | None) -> str:
    if isinstance(born, date):
        return f"{born:%Y/%m/%d}"
    return f"{born}/00/00" if born else ""


def write_trf(table: Crosstable, header: Mapping[str, str], entrants: Sequence[Entrant] = ()) -> str:
    """`header` holds records by their code. The engine guesses, silently, whatever 142, 152 and 162 don't say."""
    records = {
        **header,
        "142": str(table.rounds),
        "152": "W" if table.top_seed_is_white else "B",
        "162": f" W 1.0    D 0.5    L 0.0    Z 0.0    P {table.bye_points:.1f}",
    }
    lines = [f"{code} {text}" for code, text in records.items() if text]
    for number, line in enumerate(table.lines, 1):
        who = entrants[number - 1] if entrants else Entrant(f"Player {number}", number)
        born = _born_text(who.born)
        cells = "".join(f"  {cell.opponent or '0000':>4} {cell.colour} {cell.code}" for cell in line)
        lines.append(
            f"001 {number:4}      {who.name[:_NAME_WIDTH]:{_NAME_WIDTH}} {who.rating or '':>4}     "
            f"{who.fide_id[:11]:>11} {born:10} {table.points(line):4.1f} {who.rank:4}{cells}"
        )
    lines += [f"260 {1:3} {table.rounds:3} {first:4} {second:4}" for first, second in table.apart]
    return "\n".join(lines) + "\n"
