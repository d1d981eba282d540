"""A game's time control, as a calculator sees it."""

from dataclasses import dataclass
from enum import StrEnum


class Speed(StrEnum):
    BULLET = "bullet"
    BLITZ = "blitz"
    RAPID = "rapid"
    CLASSICAL = "classical"


@dataclass(frozen=True, slots=True)
class Clock:
    """Seconds for each player, all periods added up, and the increment or delay per move."""

    base: int
    increment: int = 0

    @property
    def speed(self) -> Speed:
        """The class of a 60-move game. FIDE's lines, and bullet for what FIDE finds too fast to rate."""
        seconds = self.base + 60 * self.increment
        if seconds <= 3 * 60:
            return Speed.BULLET
        if seconds <= 10 * 60:
            return Speed.BLITZ
        return Speed.RAPID if seconds < 60 * 60 else Speed.CLASSICAL
