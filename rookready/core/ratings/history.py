"""Building one member's history for a plugin's panel. What the viewer may not see never gets in."""

from dataclasses import replace
from functools import partial
from itertools import chain

from flask import abort, url_for

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.actions import worded_actor
from rookready.core.members.roster import people_among
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.game_list import (
    EVENTS_PER_PAGE,
    GameDescriber,
    games_among,
    page_of_runs,
)
from rookready.core.ratings.history_points import chart_points, hindsight
from rookready.core.ratings.ledger import LedgerCorrection, LedgerGame
from rookready.core.ratings.models import Correction
from rookready.core.ratings.replay import Replay
from rookready.core.ratings.table import RatingsTable
from rookready.core.ratings.timeline import Step
from rookready.sdk import ChartPoint, CorrectionEntry, EventEntry, History, ListSummary, Move


def member_history(
    system: ClubHooks,
    viewer: Viewer,
    member_id: int,
    list_key: str | None,
    page: int,
    per_page: int = EVENTS_PER_PAGE,
) -> History:
    """One page of a member's history on one list. Without `list_key`, it is the one last played."""
    if member_id not in viewer.ratings:
        abort(403)
    replay = replay_of(system)
    if list_key is not None and list_key not in replay.list_titles:
        abort(404)
    if list_key is None:
        list_key = replay.last_played_list(member_id) or replay.list_of(None)
    return _HistoryBuilder(system, replay, viewer, member_id, list_key).history(page, per_page)


def newest_counted_entry(history: History) -> EventEntry | None:
    """The latest event on this page of the history that moved the rating."""
    for entry in history.entries:
        if isinstance(entry, EventEntry) and entry.after:
            return entry
    return None


def hides_an_opponent(history: History) -> bool:
    """Whether a rated game on this page of the history comes without the opponent's rating."""
    games = [game for entry in history.entries if isinstance(entry, EventEntry) for game in entry.games]
    return any(game.move and game.move.opponent_rating is None for game in games)


class _HistoryBuilder:
    def __init__(
        self,
        system: ClubHooks,
        replay: Replay,
        viewer: Viewer,
        member_id: int,
        list_key: str,
    ) -> None:
        self.system = system
        self.replay = replay
        self.viewer = viewer
        self.member_id = member_id
        self.list_key = list_key
        self.today = system.club.today()
        self.course = replay.course(list_key, member_id)
        self.club = system.club
        self.url = partial(url_for, "history.panel", member_id=member_id, system=system.plugin.name)

    def history(self, number: int, per_page: int) -> History:
        page = page_of_runs(self._steps_listed(), self.replay.timeline, number, per_page)
        describer = GameDescriber(self.club, self.member_id, games_among(chain.from_iterable(page.items)))
        lists = {key: self._summary(key) for key in self.replay.list_titles}
        first_day = self.course.steps[0].day if self.course.steps else self.today
        peak = self.course.peak()
        page_url = partial(self.url, list=self.list_key or None)
        return History(
            member_name=people_among(self.club, [self.member_id])[self.member_id].name,
            today=self.today,
            lists=list(lists.values()),
            current=lists[self.list_key],
            state=self.course.state,
            rank=self._rank(),
            start=self.course.start(first_day),
            points=list(chart_points(self.replay, self.list_key, self.member_id, self.today)),
            peak=ChartPoint(peak.day, peak.rating) if peak else None,
            entries=[self._entry(run, describer) for run in page.items],
            newer_url=page_url(page=page.number - 1) if page.number > 1 else None,
            older_url=page_url(page=page.number + 1) if page.number < page.last else None,
            hindsight=hindsight(self.club, self.replay, self.viewer, self.list_key, self.member_id),
            moves_by_event=self.replay.moves_by_event,
        )

    def _steps_listed(self) -> list[Step]:
        """The member's corrections and games on this list, including the games that don't count."""
        own_games = self.replay.ledger.games_by_member.get(self.member_id, ())
        games = [game for game in own_games if self.replay.list_of(game.clock) == self.list_key]
        corrections = [step for step in self.course.steps if isinstance(step, LedgerCorrection)]
        return [*games, *corrections]

    def _summary(self, key: str) -> ListSummary:
        standing = self.replay.standing(key, self.member_id, self.today, latest=True)
        rating = (
            standing.rating if standing else self.replay.course(key, self.member_id).start(self.today).rating
        )
        return ListSummary(
            key=key,
            title=self.replay.list_titles[key],
            rating=rating,
            games=standing.games if standing else 0,
            rated=standing is not None,
            url=self.url(list=key or None),
        )

    def _rank(self) -> tuple[int, int] | None:
        if not self.viewer.ratings.everyone:
            return None
        table = RatingsTable(self.system, self.viewer, self.list_key or None)
        rank = table.ranks_of({self.member_id}).get(self.member_id)
        return (rank, len(table.standings)) if rank else None

    def _entry(self, run: list[Step], describer: GameDescriber) -> EventEntry | CorrectionEntry:
        if isinstance(run[0], LedgerCorrection):
            return self._correction(run[0])
        games = games_among(run)
        timeline = self.replay.timeline
        lines = [describer.line(game, self._move(game), timeline.why_not_counted(game)) for game in games]
        return describer.entry(games[-1], timeline, lines)

    def _move(self, game: LedgerGame) -> Move | None:
        """What a game did to the rating, or None if it doesn't count."""
        move = self.course.move(game)
        if move is None or game.opponent_of(self.member_id) in self.viewer.ratings:
            return move
        with self.replay.guard():
            public_factors = [factor for factor in move.factors if not factor.private]
        return replace(move, opponent_rating=None, expected=None, factors=public_factors)

    def _correction(self, correction: LedgerCorrection) -> CorrectionEntry:
        (rated,) = self.course.rated_steps(lambda step: step is correction)
        details = None
        if self.member_id in self.viewer.private_details:
            details = db.session.get(Correction, correction.id)
        withdraw_url = None
        if self.viewer.can(Permission.CORRECT_RATINGS):
            withdraw_url = url_for("corrections.withdraw", correction_id=correction.id)
        return CorrectionEntry(
            day=correction.day,
            before=rated.before,
            after=rated.after,
            by=worded_actor(details.made_by) if details else None,
            reason=details.reason if details else None,
            withdraw_url=withdraw_url,
        )
