"""A section as the pairing rules see it: start numbers, and what each did in each round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rookready.sdk import Cell

_POINTS = dict.fromkeys("1W+F", 1.0) | dict.fromkeys("=DH", 0.5)


class Board(NamedTuple):
    """Two players who are to meet, by their numbers. Black is None for a bye."""

    white: int
    black: int | None


def byes_last(boards: Iterable[Board]) -> list[Board]:
    return sorted(boards, key=lambda board: board.black is None)


@dataclass(frozen=True)
class Crosstable:
    #: One line a player, in the order of their start numbers, with one cell a round.
    lines: tuple[tuple[Cell, ...], ...]
    #: How many rounds the event will have.
    rounds: int
    top_seed_is_white: bool = True
    #: What the bye for an odd player is worth.
    bye_points: float = 1.0
    #: The start numbers of players who are to be kept apart.
    apart: tuple[tuple[int, int], ...] = ()

    def points(self, line: tuple[Cell, ...]) -> float:
        return sum(self.bye_points if cell.code == "U" else _POINTS.get(cell.code, 0.0) for cell in line)

    def without_absences(self) -> "Crosstable":
        """Only what each player has a result for. The lines then differ in length, and a cell's place is no round."""
        lines = tuple(tuple(cell for cell in line if cell != Cell()) for line in self.lines)
        return replace(self, lines=lines)

    def with_coming_byes(self, codes: Mapping[int, str]) -> "Crosstable":
        """The crosstable with one more cell for each start number in `codes`, who sits the next round out."""
        lines = list(self.lines)
        for number, code in codes.items():
            lines[number - 1] += (Cell(code=code),)
        return replace(self, lines=tuple(lines))
