"""How one member has been doing. The results are open to the club; the ratings go by who is looking."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.base.access.viewer import Viewer
from rookready.core.clubs.models import Club
from rookready.core.events.results import PLAYED
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings.cache import ledger_of, replay_of
from rookready.core.ratings.course import DatedRating, shown_change
from rookready.core.ratings.game_list import games_among
from rookready.core.ratings.headline import headline_first
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.period import Period
from rookready.core.ratings.replay import Replay
from rookready.core.ratings.timeline import Timeline
from rookready.features.insights.trends import MAX_LINES, LinesChart, chart_days, draw_lines, series
from rookready.sdk import Rating

RECENT_GAMES = 10
_BEST_WINS = 5


class Tally(NamedTuple):
    """How many of some games were won, drawn and lost."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, scores: Sequence[float]) -> "Tally":
        return cls(wins=scores.count(1), draws=scores.count(0.5), losses=scores.count(0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


class OwnGame(NamedTuple):
    """A game as one of its players sees it."""

    day: date
    #: The opponent's member id, or None for a guest.
    opponent_id: int | None
    #: None if the colours aren't known.
    is_white: bool | None
    score: float


class HeadToHead(NamedTuple):
    opponent_id: int
    tally: Tally


class Win(NamedTuple):
    day: date
    opponent_id: int
    #: The opponent's rating on the day, or None if the viewer may not see every rating.
    opponent_rating: Rating | None
    gain: int

    @property
    def merit(self) -> float:
        """Where ratings are hidden, a win is judged by the member's own gain, which their history shows anyway."""
        return self.opponent_rating.value if self.opponent_rating else self.gain


class BestWins(NamedTuple):
    system_title: str
    wins: Sequence[Win]


class ListRating(NamedTuple):
    """A member's rating on one list of one system."""

    title: str
    rating: Rating
    games: int
    peak: DatedRating | None


@dataclass(frozen=True)
class Results:
    recent: Sequence[OwnGame]
    with_white: Tally
    with_black: Tally
    without_colours: Tally
    #: The tally against each member, with the most played opponent first.
    head_to_head: Sequence[HeadToHead]


@dataclass(frozen=True)
class Ratings:
    lists: Sequence[ListRating]
    chart: LinesChart | None
    #: The best wins in the headline system, or else the next that works.
    best_wins: BestWins | None


def results_of(club: Club, member_id: int) -> Results:
    """A member's results in every game that was played, rated or not. Forfeits and byes aren't games."""
    games = sorted(ledger_of(club).games_by_member.get(member_id, ()), key=Timeline().position)
    played = [_as_seen_by(member_id, game) for game in games if game.result in PLAYED]
    return Results(
        recent=played[-RECENT_GAMES:],
        with_white=Tally.of([game.score for game in played if game.is_white]),
        with_black=Tally.of([game.score for game in played if game.is_white is False]),
        without_colours=Tally.of([game.score for game in played if game.is_white is None]),
        head_to_head=_head_to_head(played),
    )


def _as_seen_by(member_id: int, game: LedgerGame) -> OwnGame:
    return OwnGame(
        day=game.day,
        opponent_id=game.opponent_of(member_id),
        is_white=game.is_white(member_id),
        score=game.score_of(member_id) or 0.0,
    )


def _head_to_head(played: Sequence[OwnGame]) -> list[HeadToHead]:
    scores_against = defaultdict(list)
    for game in played:
        if game.opponent_id:
            scores_against[game.opponent_id].append(game.score)
    found = [HeadToHead(opponent_id, Tally.of(scores)) for opponent_id, scores in scores_against.items()]
    return sorted(found, key=lambda each: each.tally.games, reverse=True)


def ratings_of(club: Club, viewer: Viewer, member_id: int) -> Ratings | None:
    """A member's ratings in every system, or None if the viewer may not see them or no system works."""
    if member_id not in viewer.ratings:
        return None
    today = club.today()
    games = ledger_of(club).games_by_member.get(member_id, ())
    first_day = min((game.day for game in games), default=today)
    days = chart_days(Period(first_day, today, is_up_to_now=True))
    lists = []
    lines = []
    best_wins = None
    any_works = False
    for system in headline_first(club):
        with suppress(PluginFailure):
            replay = replay_of(system)
            for key in replay.list_titles:
                if standing := replay.standing(key, member_id, today, latest=True):
                    title = replay.title_of(system.plugin.title, key)
                    peak = replay.course(key, member_id).peak()
                    lists.append(ListRating(title, standing.rating, standing.games, peak))
            # Ratings on different lists don't compare, so the chart has each system's list last played.
            if (played := replay.last_played_list(member_id)) is not None:
                title = replay.title_of(system.plugin.title, played)
                if line := series(replay, played, member_id, title, days, to_latest=True):
                    lines.append(line)
            any_works = True
            if best_wins is None and _can_judge_wins(replay, viewer):
                best_wins = BestWins(system.plugin.title, _best_wins(replay, viewer, member_id))
    if not any_works:
        return None
    return Ratings(lists, draw_lines(days, lines[:MAX_LINES]), best_wins)


def _can_judge_wins(replay: Replay, viewer: Viewer) -> bool:
    """Where ratings are hidden a win is judged by what it gained, and in some systems one game gains nothing."""
    return viewer.ratings.everyone or not (replay.revises or replay.moves_by_event)


def _best_wins(replay: Replay, viewer: Viewer, member_id: int) -> list[Win]:
    """A member's best few wins, with no more than one against each opponent."""
    best_against: dict[int, Win] = {}
    for win in sorted(_rated_wins(replay, viewer, member_id), key=lambda win: win.merit, reverse=True):
        best_against.setdefault(win.opponent_id, win)
    return list(best_against.values())[:_BEST_WINS]


def _rated_wins(replay: Replay, viewer: Viewer, member_id: int) -> Iterator[Win]:
    for key in replay.lists_of(member_id):
        course = replay.course(key, member_id)
        for game in games_among(course.steps):
            move = course.move(game) if game.score_of(member_id) == 1 else None
            opponent_id = game.opponent_of(member_id)
            if move and opponent_id:
                opponent_rating = move.opponent_rating if viewer.ratings.everyone else None
                yield Win(game.day, opponent_id, opponent_rating, shown_change(move.before, move.after))
