"""The latest results and the tops of the tables, for the front page."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.competitions.models import Competition
from rookready.core.events.models import Event
from rookready.core.ratings.headline import leading_system
from rookready.features.public.models import Part, PublicSite
from rookready.features.public.tables.competitions import (
    PublicCompetition,
    public_competition,
    public_competitions,
)
from rookready.features.public.tables.events import is_over_by_now, public_events
from rookready.features.public.tables.ratings import PublicRatings, public_ratings

_EVENTS = 4
_COMPETITIONS = 2


@dataclass
class FrontTables:
    events: Sequence[Event] = ()
    competitions: list[tuple[Competition, PublicCompetition]] = field(default_factory=list)
    ratings: PublicRatings | None = None
    system_title: str = ""


def front_tables(site: PublicSite) -> FrontTables:
    """A table that is empty, or whose plugin fails, is left out."""
    club, front = site.club, FrontTables()
    if site.shows(Part.RESULTS):
        front.events = _latest_events(club)
    if site.shows(Part.COMPETITIONS):
        for competition in public_competitions(club):
            shown = public_competition(club, competition)
            if shown and shown.lines:
                front.competitions.append((competition, shown))
            if len(front.competitions) == _COMPETITIONS:
                break
    if site.shows(Part.RATINGS) and (system := leading_system(club)):
        ratings = public_ratings(system)
        if ratings and ratings.rows:
            front.ratings, front.system_title = ratings, system.plugin.title
    return front


def _latest_events(club: Club) -> list[Event]:
    """Running events leave half of the places to finished ones, if there are that many."""
    events, is_over = public_events(club).limit(_EVENTS), is_over_by_now(club)
    finished = db.session.scalars(events.where(is_over)).all()
    room = max(_EVENTS // 2, _EVENTS - len(finished))
    running = db.session.scalars(events.where(~is_over).limit(room)).all()
    return [*running, *finished][:_EVENTS]
