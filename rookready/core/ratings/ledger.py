"""A club's facts as plain values: every game with the reason it doesn't count, if any, and every correction.

Names are left out. They move no rating, so changing one keeps the cache.
"""

import sys
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Self

from rookready.core.events.counting import Exclusion
from rookready.core.events.results import Result
from rookready.core.ratings import start_sources
from rookready.sdk import Clock

#: A day, a place in the order in which the club did things, and then whatever breaks a tie.
Position = tuple[date | int, ...]

_LAST = sys.maxsize


class LedgerRound(NamedTuple):
    """A round, with what it inherits from its section and event."""

    event_id: int
    event_ends_on: date
    event_counts: bool
    event_is_completed: bool
    rates_each_game: bool
    completed_order: int
    section_id: int
    number: int
    is_knockout: bool
    paired_order: int
    day: date
    clock: Clock | None
    is_casual: bool = False


@dataclass(slots=True)  # it is never changed, but a frozen class is several times slower to make
class LedgerGame:
    """One game. `white` and `black` are member ids, or None for a guest and for the other side of a bye."""

    id: int
    round: LedgerRound
    day: date
    board: int
    file_order: int | None
    white: int | None
    black: int | None
    result: Result | None
    #: White's points, which are 0 while there is no result.
    score: float
    clock: Clock | None
    exclusion: Exclusion | None
    #: If not, `white` is only the first of the two.
    colours_known: bool = True

    def position_as_played(self) -> Position:
        return self.day, self.round.paired_order, self.file_order or _LAST, self.board, self.id

    def position_by_event(self) -> Position:
        """The game's place where events are rated one after another. The first three values are the event's.

        An event that rates each game on its day is like one event for each day, which comes first on that day.
        Casual games come before even those, since an export doesn't keep the order of such events' ids.
        """
        round_ = self.round
        if round_.rates_each_game:
            rated_on, order = self.day, -1 if round_.is_casual else 0
        else:
            # An event that was never completed counts for nothing yet, and a history lists it as the newest.
            rated_on = round_.event_ends_on if round_.completed_order else date.max
            order = round_.completed_order
        return (
            rated_on,
            order,
            round_.event_id,
            self.day,
            round_.number,
            round_.section_id,
            self.board,
            self.id,
        )

    @property
    def day_by_event(self) -> date:
        """The day on which it takes effect, where events are rated one after another."""
        return self.day if self.round.rates_each_game else self.round.event_ends_on

    def opponent_of(self, member_id: int) -> int | None:
        return self.black if member_id == self.white else self.white

    def is_white(self, member_id: int) -> bool | None:
        """Whether the member had White, or None if that isn't known."""
        return member_id == self.white if self.colours_known else None

    def score_of(self, member_id: int) -> float | None:
        """The member's points from this game, or None while it has no result."""
        if self.result is None:
            return None
        white_score, black_score = self.result.points
        return white_score if member_id == self.white else black_score


class LedgerEvent(NamedTuple):
    """One event's games, as they were while it had this stamp."""

    stamp: int
    games: Sequence[LedgerGame]
    #: The games that no rule of the core's leaves out, in each of the two orders in which systems rate them.
    as_played: Sequence[LedgerGame]
    by_round: Sequence[LedgerGame]

    @classmethod
    def of(cls, stamp: int, games: Sequence[LedgerGame]) -> Self:
        as_played = sorted((game for game in games if not game.exclusion), key=LedgerGame.position_as_played)
        return cls(stamp, games, as_played, sorted(as_played, key=LedgerGame.position_by_event))


class LedgerCorrection(NamedTuple):
    id: int
    member_id: int
    system: str
    list_key: str
    day: date
    made_order: int
    rating: int


class KnownRating(NamedTuple):
    """A rating on file that a calculator may start from, and its source as `start_sources` keeps it."""

    value: float
    source: str
    day: date = date.min


class Pin(NamedTuple):
    """The outside rating, or the lack of one, that a member had when their first game began to count."""

    start: KnownRating | None
    last_game_id: int


_NO_GAMES = LedgerEvent(-1, (), (), ())


@dataclass(frozen=True)
class Ledger:
    """A ledger is never changed. A later one shares with it every event and game that is still the same."""

    revision: int = -1
    members_stamp: int = -1
    events: Mapping[int, LedgerEvent] = field(default_factory=dict)
    game_count: int = 0
    #: Each member's games and byes, in no order.
    games_by_member: Mapping[int, Sequence[LedgerGame]] = field(default_factory=dict)
    days_by_member: Mapping[int, Sequence[date]] = field(default_factory=dict)
    corrections: Sequence[LedgerCorrection] = ()
    roster_ratings: Mapping[int, int] = field(default_factory=dict)
    #: Each member's ratings from outside the club, the oldest first.
    outside_ratings: Mapping[int, Sequence[KnownRating]] = field(default_factory=dict)
    #: The pinned starts, by the system's name and the member's id.
    pins: Mapping[tuple[str, int], Pin] = field(default_factory=dict)

    def event(self, event_id: int) -> LedgerEvent:
        return self.events.get(event_id, _NO_GAMES)

    def days_played(self, member_id: int) -> Sequence[date]:
        """The day of each game that the member has played, rated or not, the earliest first."""
        return self.days_by_member.get(member_id, ())

    def known_rating(self, system: str, member_id: int, first_day: date) -> KnownRating | None:
        """The rating on file that a member starts from: the roster's, or else a pinned or outside one."""
        if member_id in self.roster_ratings:
            return KnownRating(self.roster_ratings[member_id], start_sources.ROSTER)
        pin = self.pin(system, member_id)
        return pin.start if pin else self.outside_rating(member_id, first_day)

    def outside_rating(self, member_id: int, first_day: date) -> KnownRating | None:
        """The member's latest outside rating on or before `first_day`, or else their earliest."""
        known = self.outside_ratings.get(member_id)
        if not known:
            return None
        count_by_then = bisect_right(known, first_day, key=lambda each: each.day)
        return known[count_by_then - 1] if count_by_then else known[0]

    def pin(self, system: str, member_id: int) -> Pin | None:
        """A member's pinned start. It lapses once none of the games that it was pinned for is left."""
        pin = self.pins.get((system, member_id))
        games = self.games_by_member.get(member_id, ())
        if pin and any(game.id <= pin.last_game_id for game in games):
            return pin
        return None

    def events_changed_since(self, earlier: "Ledger") -> Iterator[tuple[LedgerEvent, LedgerEvent]]:
        """Each event that differs, as it was and as it is. One that has come or gone has no games on one side."""
        for event_id, event in self.events.items():
            if earlier.events.get(event_id) is not event:
                yield earlier.event(event_id), event
        for event_id in earlier.events.keys() - self.events.keys():
            yield earlier.events[event_id], _NO_GAMES

    def games_changed_since(self, earlier: "Ledger") -> tuple[list[LedgerGame], list[LedgerGame]]:
        """The games that are gone, and those that are new. A game that was changed is among both."""
        gone, new = [], []
        for was, now in self.events_changed_since(earlier):
            shared = set(map(id, was.games)) & set(map(id, now.games))
            gone += [game for game in was.games if id(game) not in shared]
            new += [game for game in now.games if id(game) not in shared]
        return gone, new
