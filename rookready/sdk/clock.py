"""A game's time control: as a calculator sees it, and in its stages."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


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


class Period(NamedTuple):
    """One stage of a time control.

    `moves` is None for "the rest of the game". `bonus` is the increment or delay, in seconds.
    """

    moves: int | None
    seconds: int
    bonus: int
    is_delay: bool

    def __str__(self) -> str:
        base = f"{self.seconds // 60}" if self.seconds % 60 == 0 else f"{self.seconds}s"
        bonus = f" d{self.bonus}" if self.is_delay else f"+{self.bonus}"
        return f"{self._moves_prefix}{base}{bonus}"

    @property
    def stored(self) -> str:
        sign = "d" if self.is_delay else "+"
        return f"{self._moves_prefix}{self.seconds}{sign}{self.bonus}"

    @property
    def _moves_prefix(self) -> str:
        return f"{self.moves}/" if self.moves else ""
