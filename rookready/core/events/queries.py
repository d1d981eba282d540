"""Reading events for pages."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from sqlalchemy import Select, func, select
from sqlalchemy.orm import selectinload

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.coming import (
    IS_CANCELLED,
    IS_EDITED_SINGLY,
    IS_ON_RECORD,
    IS_ONLY_PLANNED,
    todays_nights,
)
from rookready.core.events.models import IS_LISTED, Entry, Event, Game, Kind, Round, Section, Status
from rookready.core.members.alphabet import as_written
from rookready.core.members.roster import Person
from rookready.sdk import gettext

_PAST_IN_FEED = timedelta(days=30)


def events_matching(club: Club, kind: str = "", search: str = "") -> Select[Event]:
    """The club's events in no order, with those that are cancelled or only planned."""
    query = select(Event).where(Event.club_id == club.id, IS_LISTED)
    if kind in list(Kind):
        query = query.where(Event.kind == Kind(kind))
    for word in search.split():
        query = query.where(Event.name.icontains(word, autoescape=True))
    return query


def events_query(club: Club, kind: str = "", search: str = "") -> Select[Event]:
    """The events on record: running ones first, then drafts, then the rest, each with the newest first."""
    query = events_matching(club, kind, search).where(IS_ON_RECORD)
    running = Event.status == Status.RUNNING
    completed = Event.status == Status.COMPLETED
    return query.order_by(running.desc(), completed, Event.ends_on.desc(), Event.id.desc())


def event_sizes(events: Iterable[Event]) -> dict[int, tuple[int, int]]:
    """How many players and how many games each event has, by its id. Byes are not games."""
    ids = [event.id for event in events]
    per_event = (
        select(Section.event_id, func.count()).where(Section.event_id.in_(ids)).group_by(Section.event_id)
    )
    players = dict(db.session.execute(per_event.join(Entry)).all())
    with_opponent = per_event.join(Round).join(Game).where(Game.black_id.is_not(None))
    games = dict(db.session.execute(with_opponent).all())
    return {key: (players.get(key, 0), games.get(key, 0)) for key in ids}


def load_whole(event: Event) -> None:
    """Fetch all that an event's page shows, in a fixed number of queries."""
    sections = selectinload(Event.sections)
    whole = (
        sections.selectinload(Section.entries),
        sections.selectinload(Section.rounds).selectinload(Round.games),
    )
    db.session.execute(select(Event).where(Event.id == event.id).options(*whole)).all()


def last_time_control(club: Club, kind: Kind) -> str:
    latest = (
        select(Event)
        .where(Event.club_id == club.id, Event.kind == kind, IS_ON_RECORD, ~IS_EDITED_SINGLY)
        .order_by(Event.id.desc())
        .limit(1)
    )
    event = db.session.scalar(latest)
    return str(event.time_control) if event and event.time_control else ""


def entry_labels(section: Section, people: Mapping[int, Person]) -> dict[int, str]:
    """Names that tell every player of the section apart, by entry id, in alphabetical order."""
    labels = {}
    for entry in section.entries:
        if entry.member_id:
            labels[entry.id] = people[entry.member_id].label
        elif entry.home_club:
            labels[entry.id] = f"{entry.guest_name} ({entry.home_club})"
        else:
            labels[entry.id] = gettext("%(name)s (guest)", name=entry.guest_name)
    return dict(sorted(labels.items(), key=lambda item: as_written(item[1])))


def tonight(club: Club) -> Event | None:
    """The nearest of today's nights that are on record and aren't completed."""
    return next((night.event for night in todays_nights(club) if not night.is_only_planned), None)


def night_to_go_on_with(club: Club) -> Event | None:
    """The night that "Start tonight" would open, if it has been started already."""
    nights = todays_nights(club)
    return nights[0].event if nights and not nights[0].is_only_planned else None


def events_in_feed(club: Club) -> Select[Event]:
    today = club.today()
    never_happened = IS_ONLY_PLANNED & ~IS_CANCELLED & (Event.ends_on < today)
    query = events_matching(club).where(Event.ends_on >= today - _PAST_IN_FEED, ~never_happened)
    return query.options(selectinload(Event.plan)).order_by(Event.starts_on, Event.id)
