"""US Chess's tie-breaks, by its rules 34E1 to 34E3. They count unplayed games differently from FIDE's."""

from collections.abc import Callable
from itertools import accumulate

from rookready.core.pairing.crosstable import Crosstable
from rookready.sdk import Cell

Line = tuple[Cell, ...]

#: From this many rounds on, the Modified Median leaves out two scores at an end instead of one.
_LONG_EVENT = 9


def solkoff(table: Crosstable, line: Line) -> float:
    return sum(_opponents_scores(table, line))


def modified_median(table: Crosstable, line: Line) -> float:
    """A plus score loses its lowest opponent, a minus score its highest, and an even score both."""
    scores = sorted(_opponents_scores(table, line))
    left_out = 2 if len(line) >= _LONG_EVENT else 1
    even_score = len(line) / 2
    if table.points(line) >= even_score:
        scores = scores[left_out:]
    if table.points(line) <= even_score:
        scores = scores[:-left_out]
    return sum(scores)


def cumulative(table: Crosstable, line: Line) -> float:
    """The running scores added up, less whatever byes and forfeits gave."""
    running_scores = accumulate(table.points((cell,)) for cell in line)
    unplayed = tuple(cell for cell in line if not cell.was_played)
    return sum(running_scores) - table.points(unplayed)


def _opponents_scores(table: Crosstable, line: Line) -> list[float]:
    """One score a round. A round that the player didn't play counts as an opponent with none."""
    return [
        _adjusted_score(table, table.lines[cell.opponent - 1]) if cell.was_played else 0.0 for cell in line
    ]


def _adjusted_score(table: Crosstable, line: Line) -> float:
    """A score as opponents count it: each round that wasn't played is half a point, whatever it really gave."""
    return sum(table.points((cell,)) if cell.was_played else 0.5 for cell in line)


#: Each tie-break by its code, which is none of FIDE's.
US_TIE_BREAKS: dict[str, Callable[[Crosstable, Line], float]] = {
    "USMM": modified_median,
    "USSOLK": solkoff,
    "USCUM": cumulative,
}
