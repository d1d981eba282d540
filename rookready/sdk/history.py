"""One member's history, holding only what the person looking at it may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from rookready.sdk.calculator import Factor, Rating


@dataclass(frozen=True, slots=True)
class Move:
    """What one game did. `opponent_rating` and `expected` are None where the opponent's rating is hidden."""

    before: Rating
    after: Rating
    opponent_rating: Rating | None
    expected: float | None
    factors: Sequence[Factor]
    #: False where the game was rated with its whole event, or has been revised. `after` less `before` is then no gain.
    is_its_own: bool = True


@dataclass(frozen=True, slots=True)
class GameLine:
    """A game or a bye from the member's side. `not_counted` is the reason why it moved nothing."""

    day: date
    #: Empty where games are played in any order.
    round: str
    opponent: str | None
    opponent_url: str | None
    colour: str | None
    score: float | None
    outcome: str
    move: Move | None
    not_counted: str | None
    game_id: int | None = None
    #: None for a bye, a guest or a visitor.
    opponent_id: int | None = None
    #: Such as "Won with White". It is empty where there is no colour.
    outcome_with_colour: str = ""


@dataclass(frozen=True, slots=True)
class EventEntry:
    """Games of one event that follow each other. `before` and `after` are None if none of them counted."""

    day: date
    name: str
    url: str
    in_progress: bool
    games: Sequence[GameLine]
    before: Rating | None
    after: Rating | None
    event_id: int | None = None


@dataclass(frozen=True, slots=True)
class CorrectionEntry:
    """A rating set by an admin. Only the family and the club's staff are told `by` and `reason`."""

    day: date
    before: Rating
    after: Rating
    by: str | None
    reason: str | None
    withdraw_url: str | None


@dataclass(frozen=True, slots=True)
class Start:
    """Where the history begins, and where that figure came from, as in "the club's default"."""

    rating: Rating
    source: str


@dataclass(frozen=True, slots=True)
class ChartPoint:
    """The rating on a day. Points without a label only trace how the band moves between games."""

    day: date
    rating: Rating
    label: str | None = None
    #: Whether this is the rating before the first game, which is drawn a little earlier so that the first move shows.
    is_start: bool = False


@dataclass(frozen=True, slots=True)
class ChartRange:
    """A stretch of time that the chart can be cut to."""

    title: str
    url: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class ListSummary:
    """The member's place on one list. On a list not yet played, `rating` is where they would start."""

    key: str
    title: str
    rating: Rating
    games: int
    rated: bool
    url: str


@dataclass(frozen=True, slots=True)
class RevisedOpponent:
    """An opponent's rating after they last met the member: as it was believed then, and as it is now understood."""

    name: str
    url: str
    games: int
    day: date
    believed: Rating
    understood: Rating


@dataclass(frozen=True, slots=True)
class Hindsight:
    """How the past has been revised.

    `believed` and `understood` are the member's rating at the end of `day`, the last of their days to be revised.
    `points` is what was believed at the time, over the same range as the history's own. `opponents` has only those
    whose rating the viewer may see, the most revised first.
    """

    day: date
    believed: Rating
    understood: Rating
    points: Sequence[ChartPoint]
    opponents: Sequence[RevisedOpponent]


@dataclass(frozen=True, slots=True)
class History:
    """One list of one system for one member.

    `entries` is one page, newest first; `points` covers the chosen range, oldest first. `state` is the
    calculator's own. `rank` is (place, out of), and None unless the viewer may see every rating.
    """

    member_name: str
    today: date
    lists: Sequence[ListSummary]
    current: ListSummary
    state: Any
    rank: tuple[int, int] | None
    start: Start
    points: Sequence[ChartPoint]
    entries: Sequence[EventEntry | CorrectionEntry]
    newer_url: str | None
    older_url: str | None
    peak: ChartPoint | None = None
    ranges: Sequence[ChartRange] = ()
    #: Set where a `RevisingCalculator` has revised some of the member's games.
    hindsight: Hindsight | None = None
    #: Whether the rating moves once for each event, so that its games have no moves of their own.
    moves_by_event: bool = False
