"""One member's progress over a period, as much of it as fits on a sheet of paper."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from rookready.base.access.viewer import Viewer
from rookready.core.attendance.register import days_attended
from rookready.core.clubs.extras import REGISTER
from rookready.core.clubs.models import Club
from rookready.core.events.results import PLAYED
from rookready.core.members.roster import Person
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings.cache import ledger_of, replay_of
from rookready.core.ratings.course import shown_change
from rookready.core.ratings.game_list import GameDescriber
from rookready.core.ratings.headline import headline_first
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.milestones import Milestone, milestones
from rookready.core.ratings.period import Period
from rookready.core.ratings.replay import Replay
from rookready.core.ratings.timeline import Timeline
from rookready.features.insights.performance import Tally
from rookready.features.insights.trends import LinesChart, chart_days, draw_lines, series
from rookready.sdk import EventEntry, Rating

_EVENTS_SHOWN = 6
_MILESTONES_SHOWN = 4


class RatingProgress(NamedTuple):
    title: str
    before: Rating
    after: Rating
    games: int
    #: How many points of the change came from admins' corrections.
    corrected: int
    chart: LinesChart | None

    @property
    def change(self) -> int:
        return shown_change(self.before, self.after)


@dataclass(frozen=True)
class ProgressReport:
    rating: RatingProgress | None
    overall: Tally
    with_white: Tally
    with_black: Tally
    without_colours: Tally
    #: It is None in a club that keeps no register.
    days_attended: int | None
    milestones: Sequence[Milestone]
    #: The latest events of the period, the newest first, each with the member's tally in it.
    events: Sequence[tuple[EventEntry, Tally]]


def progress_reports(
    club: Club, viewer: Viewer, people: Sequence[Person], period: Period
) -> list[tuple[Person, ProgressReport]]:
    """The register is read once for them all."""
    register = None
    if REGISTER.is_on(club):
        only_member_id = people[0].id if len(people) == 1 else None
        register = days_attended(club, period.first, period.last, only_member_id)
    return [(person, _report(club, viewer, person, period, register)) for person in people]


def _report(
    club: Club, viewer: Viewer, person: Person, period: Period, register: Mapping[int, list[date]] | None
) -> ProgressReport:
    own = ledger_of(club).games_by_member.get(person.id, ())
    games = [game for game in own if game.result in PLAYED and period.first <= game.day <= period.last]
    reached = sorted(milestones(club, viewer, [person], period), key=lambda each: each.day, reverse=True)
    return ProgressReport(
        rating=_rating(club, person.id, period) if person.id in viewer.ratings else None,
        overall=_tally(games, person.id),
        with_white=_tally([game for game in games if game.is_white(person.id)], person.id),
        with_black=_tally([game for game in games if game.is_white(person.id) is False], person.id),
        without_colours=_tally([game for game in games if not game.colours_known], person.id),
        days_attended=None if register is None else len(register.get(person.id, ())),
        milestones=reached[:_MILESTONES_SHOWN],
        events=_latest_events(club, person.id, games),
    )


def _tally(games: Sequence[LedgerGame], member_id: int) -> Tally:
    return Tally.of([game.score_of(member_id) or 0.0 for game in games])


def _latest_events(club: Club, member_id: int, games: Sequence[LedgerGame]) -> list[tuple[EventEntry, Tally]]:
    by_event = sorted(games, key=lambda game: (game.round.event_id, game.day))
    events = [list(own) for _event_id, own in groupby(by_event, lambda game: game.round.event_id)]
    latest = sorted(events, key=lambda own: own[-1].day, reverse=True)[:_EVENTS_SHOWN]
    describer = GameDescriber(club, member_id, [own[-1] for own in latest])
    return [(describer.entry(own[-1], Timeline(), lines=()), _tally(own, member_id)) for own in latest]


def _rating(club: Club, member_id: int, period: Period) -> RatingProgress | None:
    """In the headline system, or else the next that works."""
    for system in headline_first(club):
        with suppress(PluginFailure):
            return _rating_in(replay_of(system), system.plugin.title, member_id, period)
    return None


def _rating_in(replay: Replay, system_title: str, member_id: int, period: Period) -> RatingProgress | None:
    """On the list where the member played most in the period."""
    found = []
    for key in replay.lists_of(member_id):
        if standing := replay.standing(key, member_id, period.last, latest=period.is_up_to_now):
            found.append((replay.course(key, member_id).progress(period.eve, period.until), standing))
    if not found:
        return None
    progress, standing = max(found, key=lambda each: (each[0].games, each[1].games))
    title = replay.title_of(system_title, standing.list_key)
    days = chart_days(period)
    line = series(replay, standing.list_key, member_id, title, days, to_latest=period.is_up_to_now)
    chart = draw_lines(days, [line]) if line and progress.games else None
    return RatingProgress(title, progress.before, standing.rating, progress.games, progress.corrected, chart)
