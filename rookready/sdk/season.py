"""What a competition is worked out from. A player is a number: a member's id, or a negative one for a guest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from rookready.sdk.translation import gettext, pgettext


class Away(StrEnum):
    """Why someone has no game, where the club knows."""

    EXCUSED = "excused"
    CLUB_DUTY = "club_duty"


class Bye(StrEnum):
    """What a bye stands for, whatever points it gave."""

    ODD_PLAYER = "odd_player"
    EXCUSED = "excused"
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class SeasonGame:
    """A game or a bye. A side is None if it is someone outside the competition, and Black is None in a bye."""

    id: int
    day: date
    white: int | None
    black: int | None
    #: White's points and Black's, each 0, ½ or 1, or None while there is no result.
    points: tuple[Fraction, Fraction] | None
    is_forfeit: bool = False
    bye: Bye | None = None
    #: If not, `white` is only the first of the two.
    colours_known: bool = True

    @property
    def players(self) -> list[int]:
        """Those of its players who are in the competition, White first."""
        if self.white is None:
            return [] if self.black is None else [self.black]
        return [self.white] if self.black is None else [self.white, self.black]

    @property
    def is_played(self) -> bool:
        """Whether it was decided at the board."""
        return self.points is not None and self.bye is None and not self.is_forfeit

    def opponent_of(self, player: int) -> int | None:
        return self.black if player == self.white else self.white

    def points_of(self, player: int) -> Fraction | None:
        if self.points is None:
            return None
        return self.points[0] if player == self.white else self.points[1]

    def half_points_of(self, player: int) -> int:
        """Twice the player's points, and 0 without a result. Whole numbers add up far faster than fractions."""
        if self.points is None:
            return 0
        numerator, denominator = self.points[0 if player == self.white else 1].as_integer_ratio()
        return 2 * numerator // denominator

    def was_there(self, player: int) -> bool:
        """Whether the player came for it. A loss by forfeit, or a bye that was asked for, is no sign of that."""
        if self.bye:
            return self.bye is Bye.ODD_PLAYER
        return not self.is_forfeit or self.half_points_of(player) > 0

    def outcome_for(self, player: int) -> str:
        """How it went for a player, in a word or two."""
        if self.points is None:
            return gettext("No result yet")
        if self.bye:
            return pgettext("a round without an opponent", "Bye")
        half_points = self.half_points_of(player)
        if self.is_forfeit:
            return gettext("Win by forfeit") if half_points else gettext("Loss by forfeit")
        if half_points == 1:
            return pgettext("result of a game", "Draw")
        return pgettext("result of a game", "Win") if half_points else pgettext("result of a game", "Loss")


@dataclass(frozen=True, slots=True)
class SeasonRound:
    """The games of one round in all of an event's sections, in order of section and board."""

    event_id: int
    number: int
    day: date
    games: Sequence[SeasonGame]
    #: False for a day's games that their players arranged, casually or in an all-play-all. Nobody else was expected.
    is_paired: bool = True


@dataclass(frozen=True, slots=True)
class Placing:
    """A place in a section's standings. `shared_by` counts everyone who has it, outsiders too."""

    place: int
    shared_by: int = 1


@dataclass(frozen=True)
class SeasonEvent:
    """An event that has begun. A playoff gives no points, and is left out."""

    id: int
    day: date
    rounds: Sequence[SeasonRound]
    #: The place of each player who has a result.
    placings: Mapping[int, Placing] = field(default_factory=dict)
    absences: Mapping[int, Away] = field(default_factory=dict)

    # The core passes in the same object until the event changes, so these are worked out once.

    @cached_property
    def players(self) -> frozenset[int]:
        """Everyone in the competition who has a game or a bye in it."""
        return frozenset(player for each in self.rounds for game in each.games for player in game.players)

    @cached_property
    def half_points(self) -> Mapping[int, int]:
        """Twice the points of each player who has a result."""
        totals: dict[int, int] = {}
        for round_ in self.rounds:
            for game in round_.games:
                if game.points is not None:
                    for player in game.players:
                        totals[player] = totals.get(player, 0) + game.half_points_of(player)
        return totals

    @cached_property
    def last_day(self) -> date:
        """The day of its latest game or bye, with or without a result."""
        return max((game.day for each in self.rounds for game in each.games), default=self.day)


@dataclass(frozen=True)
class Results:
    """All that has happened in a competition by the end of `day`. Its events come the earliest first."""

    first_day: date
    day: date
    events: Sequence[SeasonEvent] = ()
    start_order: Sequence[int] = ()
    #: The place at which a newcomer joins, for those whom the director has given one.
    joining_places: Mapping[int, int] = field(default_factory=dict)
    #: For `pair` and `notices`: the event's id and the number of the round that the boards are for, if known.
    #: That round may have games already, as when latecomers are paired.
    being_paired: tuple[int, int] | None = None
    #: For `pair`: the boards and byes that guests outside the competition have had in that event, with their numbers.
    outsiders_boards: Sequence[tuple[int, int | None]] = ()

    @property
    def rounds(self) -> list[SeasonRound]:
        """Every round by its day. Those of one day go by event and number."""
        return sorted((each for event in self.events for each in event.rounds), key=lambda each: each.day)

    @property
    def games(self) -> list[SeasonGame]:
        """Every game and bye by its own day, and then by round and board."""
        return sorted((game for each in self.rounds for game in each.games), key=lambda game: game.day)

    def joined(self, order: Sequence[int], players: Iterable[int]) -> list[int]:
        """The order with those of `players` who are new to it, each at the bottom or at their given place."""
        longer = list(order)
        known = set(order)
        for player in players:
            if player not in known:
                known.add(player)
                longer.insert(self.joining_places.get(player, len(longer) + 1) - 1, player)
        return longer
