"""A rating system's arithmetic: values in, values out."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from types import MappingProxyType
from typing import Generic, TypeVar

from rookready.sdk.clock import Clock

State = TypeVar("State")

_LIMIT = 1_000_000


def rounded(value: float) -> int:
    """The whole number that people see: halves go up."""
    return math.floor(value + 0.5)


@dataclass(frozen=True, slots=True)
class Rating:
    """A rating on one day. `band` is the ± around it; a provisional rating is shown with a `?`."""

    value: float
    band: float | None = None
    provisional: bool = False

    def __post_init__(self) -> None:
        # A Decimal or a NumPy number would otherwise fail far from the plugin that made it.
        object.__setattr__(self, "value", float(self.value))
        if self.band is not None:
            object.__setattr__(self, "band", float(self.band))
        # NaN fails these comparisons too.
        if not -_LIMIT < self.value < _LIMIT:
            raise ValueError(f"a rating must be a number within ±{_LIMIT:,}, not {self.value}")
        if self.band is not None and not 0 <= self.band < _LIMIT:
            raise ValueError(f"a band must be a number from 0 to {_LIMIT:,}, not {self.band}")

    @property
    def bottom(self) -> float:
        return self.value - (self.band or 0)

    @property
    def top(self) -> float:
        return self.value + (self.band or 0)

    def __str__(self) -> str:
        band = "" if self.band is None else f" ±{rounded(self.band)}"
        return f"{rounded(self.value)}{band}{'?' if self.provisional else ''}"


@dataclass(frozen=True, slots=True)
class Factor:
    """One thing that set the size of a move, such as `Factor("K", "40", private=False)`.

    A private factor is shown only to those who may see the opponent's rating.
    """

    label: str
    text: str
    private: bool = True


class Calculator(ABC, Generic[State]):
    """Turns one game at a time into a new state. It reads no database and no clock.

    A state is any immutable value that describes one player on one list. The core picks the games that
    count, orders them, keeps every state, and builds tables and histories from them.
    """

    #: Where a player starts.
    default_rating: float = 1200
    #: Start from the rating that the club has on file for the member, where there is one.
    start_from_roster: bool = False
    #: Count an event only once it is completed, and order games by event. Otherwise they count at once.
    waits_for_completion: bool = False
    #: Leave out the events that end before this day.
    rate_from: date | None = None
    #: Separate ratings, as key and title. Leave it empty for one rating per member.
    lists: Mapping[str, str] = MappingProxyType({})
    #: Sort tables by rating minus band, not by rating.
    ranks_by_band_bottom: bool = False
    #: Values worth trying for some of the plugin's settings. The comparison of systems suggests the best.
    settings_to_try: Mapping[str, Sequence[float]] = MappingProxyType({})

    @abstractmethod
    def start(self, rating: float) -> State:
        """A player who has yet to play."""

    @abstractmethod
    def play(self, own: State, opponent: State, score: float, day: date) -> State:
        """`own` after a game, given both states before it. The score is 1, 0.5 or 0."""

    @abstractmethod
    def expected(self, own: State, opponent: State, day: date) -> float:
        """The score that `own` is expected to make, from 0 to 1."""

    @abstractmethod
    def rating(self, state: State, day: date) -> Rating:
        """What to show for a state on a day."""

    def list_for(self, clock: Clock | None) -> str:
        """The key of the list that a game with this clock counts toward."""
        return ""

    def factors(self, own: State, opponent: State, score: float, day: date) -> Sequence[Factor]:
        """What set the move, besides the expected score."""
        return ()

    def correct(self, state: State, rating: float) -> State:
        """The state with an admin's rating in it. Override this to let admins correct ratings."""
        raise NotImplementedError
