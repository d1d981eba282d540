"""What the home page shows, by what the viewer is to the club."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy.orm import joinedload

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.coming import is_still_to_come
from rookready.core.events.models import Event, Status
from rookready.core.events.queries import event_sizes, events_query
from rookready.core.members.roster import Person, people_among
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.plugins.service import PluginStatus, plugin_statuses
from rookready.core.ratings.game_list import latest_entry
from rookready.core.ratings.headline import headline_first
from rookready.core.ratings.period import RECENT_DAYS, Period
from rookready.features.home.first_steps import Step, first_steps
from rookready.features.home.home_ratings import Climbers, OwnRating, climbers, own_ratings
from rookready.features.home.last_week import WeekCard, week_card
from rookready.sdk import EventEntry

_EVENTS_SHOWN = 5
_COMING_SHOWN = 2


class FamilyMember(NamedTuple):
    """The viewer, or one of their children."""

    person: Person
    #: A rating for each system, the headline first.
    ratings: Sequence[OwnRating]
    latest_event: EventEntry | None


@dataclass(frozen=True)
class Dashboard:
    family: Sequence[FamilyMember]
    events: Sequence[Event]
    sizes: Mapping[int, tuple[int, int]]
    week: WeekCard | None
    climbers: Climbers | None
    first_steps: Sequence[Step]
    plugin_problems: Sequence[PluginStatus]
    days: int = RECENT_DAYS


def build_dashboard(club: Club, viewer: Viewer) -> Dashboard:
    systems = headline_first(club)
    period = Period.last_days(RECENT_DAYS, club.today())
    events = _events(club)
    is_admin = viewer.can(Permission.MANAGE_CLUB)
    sees_climbers = viewer.can(Permission.SEE_ALL_RATINGS)
    return Dashboard(
        family=_family(club, viewer, systems, period),
        events=events,
        sizes=event_sizes(events),
        week=week_card(club, viewer),
        climbers=climbers(systems, viewer, period) if sees_climbers else None,
        first_steps=first_steps(club, has_ratings=bool(systems)) if is_admin else [],
        # These are read after the ratings, so that a system that has just failed there is among them.
        plugin_problems=_plugin_problems(club) if is_admin else [],
    )


def _events(club: Club) -> list[Event]:
    """Those under way, the next few, and then the latest. However many are planned, they leave room for the rest."""
    is_coming = is_still_to_come(club)
    soonest = events_query(club).where(is_coming).order_by(None).order_by(Event.starts_on, Event.id)
    coming = db.session.scalars(soonest.options(joinedload(Event.plan)).limit(_COMING_SHOWN)).all()
    others = db.session.scalars(events_query(club).where(~is_coming).limit(_EVENTS_SHOWN - len(coming))).all()
    running = [event for event in others if event.status is Status.RUNNING]
    return [*running, *coming, *others[len(running) :]]


def _family(club: Club, viewer: Viewer, systems: Sequence[ClubHooks], period: Period) -> list[FamilyMember]:
    """The viewer first, and then their children."""
    family: list[FamilyMember] = []
    for person in people_among(club, viewer.family).values():
        if person.archived:
            continue
        found = FamilyMember(person, own_ratings(systems, person.id, period), latest_entry(club, person.id))
        if person.id == viewer.member_id:
            family.insert(0, found)
        else:
            family.append(found)
    return family


def _plugin_problems(club: Club) -> list[PluginStatus]:
    return [status for status in plugin_statuses(club) if status.enabled and status.problem]
