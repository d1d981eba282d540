"""Calculators that see more than one side of one game: the colours, a whole event, or all of the past.

Each is a class of its own, so that no method of an existing calculator can be taken for one of these.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple

from rookready.sdk.calculator import Calculator, State


class RatedGame(NamedTuple):
    """A game that counts. The numbers only tell the players apart, and `score` is White's."""

    white: int
    black: int
    score: float
    day: date

    # It is no field, so that a game can still be unpacked into four values.
    @property
    def colours_known(self) -> bool:
        """If not, `white` is only the first of the two players, and should be given no edge."""
        return True

    def without_colours(self) -> "RatedGame":
        return _GameWithoutColours(*self)


class _GameWithoutColours(RatedGame):
    __slots__ = ()

    @property
    def colours_known(self) -> bool:
        return False


class GameCalculator(Calculator[State]):
    """Rates both players of a game in one call, and so knows who had White."""

    @abstractmethod
    def play_game(self, white: State, black: State, score: float, day: date) -> tuple[State, State]:
        """White's and Black's states after a game. The score is White's."""

    def expected_for_white(self, white: State, black: State, day: date) -> float:
        """White's expected score. `expected` is for when the colours aren't known."""
        return self.expected(white, black, day)

    def play(self, own: State, opponent: State, score: float, day: date) -> State:
        """`own` after a game, real or imagined, whose colours aren't known. By default `own` has White."""
        return self.play_game(own, opponent, score, day)[0]


class EventCalculator(GameCalculator[State]):
    """Rates a completed event as a whole. Until its last game, everyone keeps the state that they came with."""

    waits_for_completion = True

    @abstractmethod
    def rate_event(self, before: Mapping[int, State], games: Sequence[RatedGame]) -> Mapping[int, State]:
        """Each player's state after the event, given each one's state before it."""

    def play_game(self, white: State, black: State, score: float, day: date) -> tuple[State, State]:
        """The states after an event of this one game."""
        after = self.rate_event({1: white, 2: black}, [RatedGame(1, 2, score, day)])
        return after[1], after[2]


@dataclass(frozen=True)
class Fit(Generic[State]):
    """The past as it is now understood.

    `states` has, for each player, one state for each of their games: how things stood after it. `calculator` rates
    the games that follow and shows every state, so it can carry whatever was learnt about the club.
    """

    calculator: GameCalculator[State]
    states: Mapping[int, Sequence[State]]


class RevisingCalculator(GameCalculator[State]):
    """Looks at all earlier days together, so that later results can change what it makes of the past."""

    @abstractmethod
    def fit(self, starts: Mapping[int, float], games: Sequence[RatedGame]) -> Fit[State]:
        """Explain these games, of which there is at least one, in order. `starts` has each player's starting rating."""
