"""A crosstable, whatever its format: numbered players, each with their own view of their games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from rookready.core.events.time_control import TimeControl
from rookready.features.transfer.reading.game_rows import EventFacts, Side


class Score(Enum):
    """How a round went for one player. A win, draw or loss without an opponent is a bye."""

    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    FORFEIT_WIN = auto()
    FORFEIT_LOSS = auto()

    @property
    def points(self) -> float:
        return {Score.WIN: 1.0, Score.FORFEIT_WIN: 1.0, Score.DRAW: 0.5}.get(self, 0.0)


class Colour(Enum):
    WHITE = auto()
    BLACK = auto()


class Cell(NamedTuple):
    #: None for a game that has no result yet.
    score: Score | None
    #: Their number, or 0 for nobody.
    opponent: int = 0
    colour: Colour | None = None
    rated: bool = True
    #: For a bye: it was asked for.
    requested: bool = False
    #: As the file has it, to be quoted if it is refused.
    text: str = ""


class Entrant(NamedTuple):
    line: int
    number: int
    side: Side
    #: By round. A round that the player was absent from has none.
    cells: Mapping[int, Cell]
    #: The file's own total.
    points: float | None = None


@dataclass(frozen=True)
class Crosstable:
    """One section of an event."""

    entrants: Sequence[Entrant]
    event: str
    #: For the rounds that `round_days` lacks.
    day: date
    round_days: Mapping[int, date] = field(default_factory=dict)
    facts: EventFacts | None = None
    time_control: TimeControl | None = None
    section: str = ""
    section_order: int = 0
    #: False for a grid, whose rounds were made up and mean nothing to its owner.
    has_rounds: bool = True
    #: How many rounds the section has, where the file says.
    rounds: int | None = None
    #: Otherwise an opponent past the last player is refused.
    may_be_cut_short: bool = True
