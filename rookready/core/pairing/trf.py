"""Writing a crosstable as TRF, for the engine and for other programs."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from rookready.core.pairing.crosstable import Crosstable
from rookready.sdk import TrfLine, trf_text


class Entrant(NamedTuple):
    name: str
    rank: int
    rating: int | None = None
    fide_id: str = ""
    #: A birth date, or a year alone.
    born: date | int | None = None


def write_trf(
    table: Crosstable,
    header: Mapping[str, str],
    entrants: Sequence[Entrant] = (),
    round_days: Sequence[date] = (),
) -> str:
    """`header` holds records by their code. The engine guesses, silently, whatever 142, 152 and 162 don't say."""
    records = {
        **header,
        "142": str(table.rounds),
        "152": "W" if table.top_seed_is_white else "B",
        "162": f" W 1.0    D 0.5    L 0.0    Z 0.0    P {table.bye_points:.1f}",
    }
    lines = []
    for number, cells in enumerate(table.lines, 1):
        who = entrants[number - 1] if entrants else Entrant(f"Player {number}", number)
        points = table.points(cells)
        lines.append(TrfLine(number, who.name, points, who.rank, cells, who.rating, who.fide_id, who.born))
    apart = [f"260 {1:3} {table.rounds:3} {first:4} {second:4}\n" for first, second in table.apart]
    return trf_text(records, lines, round_days) + "".join(apart)
