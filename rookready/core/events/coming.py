"""The events that are still to come, and when and where each one is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from sqlalchemy import ColumnElement, Select, exists, select
from sqlalchemy.orm import selectinload

from rookready.base.database import db, utc_now
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.events.calendar_models import Holiday, RuleNight
from rookready.core.events.models import IS_LISTED, Entry, Event, EventPlan, Kind, Section, Status
from rookready.sdk import pgettext
from rookready.sdk.text import date_parts_text, day_text, span_text, time_text

_AN_EVENING = time(19)
_IS_DRAFT = Event.status == Status.DRAFT

# Conditions for queries about events.
IS_CANCELLED = _IS_DRAFT & Event.plan.has(EventPlan.is_cancelled)
IS_FROM_A_RULE = exists().where(RuleNight.event_id == Event.id).correlate(Event)
HAS_PLAYERS = Event.sections.any(exists().where(Entry.section_id == Section.id).correlate(Section))
IS_EDITED_SINGLY = exists().where(RuleNight.event_id == Event.id, RuleNight.is_edited).correlate(Event)
#: A rule has planned the night, and nobody has been checked in.
IS_ONLY_PLANNED = _IS_DRAFT & IS_FROM_A_RULE & ~HAS_PLAYERS
#: The event is no more than a date in the calendar, and so feeds no competition.
IS_ONLY_A_DATE = IS_CANCELLED | IS_ONLY_PLANNED
#: The event belongs in seasons and among the latest events.
IS_ON_RECORD = IS_LISTED & ~IS_ONLY_A_DATE


def is_still_to_come(club: Club) -> ColumnElement[bool]:
    return _IS_DRAFT & (Event.ends_on >= club.today())


def is_in_sight(club: Club) -> ColumnElement[bool]:
    """A night that is only planned is listed until its day has passed, and only while the calendar is on."""
    if CALENDAR.is_on(club):
        return ~IS_ONLY_PLANNED | is_still_to_come(club)
    return ~IS_ONLY_PLANNED


def coming_events(club: Club) -> list[Event]:
    """The events from today on that aren't completed, earliest first. Cancelled ones are among them.

    One that began on an earlier day is left out once it is running.
    """
    begins_later = (Event.status == Status.RUNNING) & (Event.starts_on >= club.today())
    query = select(Event).where(Event.club_id == club.id, is_still_to_come(club) | begins_later)
    if not CALENDAR.is_on(club):
        query = query.where(~IS_ONLY_PLANNED)
    return earliest_first(query)


def earliest_first(query: Select[Event]) -> list[Event]:
    events = db.session.scalars(query.options(selectinload(Event.plan)))
    return sorted(events, key=lambda each: (each.starts_on, occasion_of(each).starts_at or time.min, each.id))


def coming_holidays(club: Club) -> Sequence[Holiday]:
    query = select(Holiday).where(Holiday.club_id == club.id, Holiday.last_day >= club.today())
    return db.session.scalars(query.order_by(Holiday.first_day, Holiday.id)).all()


@dataclass(frozen=True)
class TodaysNight:
    event: Event
    is_only_planned: bool


def todays_nights(club: Club) -> list[TodaysNight]:
    """Today's open and planned nights, and any that has run past midnight. The one that starts nearest to now is first.

    Of two that start together, an open one goes before a planned one.
    """
    query = select(Event, IS_ONLY_PLANNED).where(
        Event.club_id == club.id,
        Event.kind == Kind.NIGHT,
        Event.starts_on.between(club.playing_day(), club.today()),
        Event.status != Status.COMPLETED,
        IS_LISTED,
        ~IS_CANCELLED,
    )
    nights = [TodaysNight(*row) for row in db.session.execute(query.order_by(Event.id))]
    now = club.local_time(utc_now())

    def nearness(night: TodaysNight) -> tuple[timedelta, bool]:
        start = club.moment(night.event.starts_on, occasion_of(night.event).starts_at or _AN_EVENING)
        return abs(start - now), night.is_only_planned

    return sorted(nights, key=nearness)


def cancelled_tonight(club: Club) -> Event | None:
    today = select(Event).where(
        Event.club_id == club.id, Event.kind == Kind.NIGHT, Event.starts_on == club.today()
    )
    return db.session.scalar(today.where(IS_CANCELLED).order_by(Event.id).limit(1))


def planned_night_called(club: Club, name: str, day: date) -> Event | None:
    named = select(Event).where(Event.club_id == club.id, Event.name == name, Event.starts_on == day)
    return db.session.scalar(named.where(IS_ONLY_PLANNED, ~IS_CANCELLED).order_by(Event.id).limit(1))


def is_cancelled(event: Event) -> bool:
    """An event that has games was held, whatever was announced."""
    return event.status is Status.DRAFT and event.plan is not None and event.plan.is_cancelled


def is_coming(event: Event) -> bool:
    return event.status is Status.DRAFT and event.ends_on >= _club_of(event).today()


def begins_today(event: Event) -> bool:
    return event.starts_on == _club_of(event).today()


@dataclass(frozen=True)
class Occasion:
    """When and where an event is. Its times are by the club's clock."""

    first_day: date
    last_day: date
    starts_at: time | None = None
    ends_at: time | None = None
    place: str = ""

    @property
    def days(self) -> str:
        if self.first_day != self.last_day:
            return span_text(self.first_day, self.last_day)
        return pgettext(
            "as in Thu 5 Mar 2026",
            "%(weekday)s %(day)s",
            weekday=date_parts_text(self.first_day, "E"),
            day=day_text(self.first_day),
        )

    @property
    def hours(self) -> str:
        return hours_text(self.starts_at, self.ends_at)


def hours_text(starts_at: time | None, ends_at: time | None) -> str:
    return "–".join(time_text(each) for each in (starts_at, ends_at) if each is not None)


def occasion_of(event: Event) -> Occasion:
    """An event without a place is at the club's venue, and a night without a time at its meeting time."""
    club = _club_of(event)
    if not CALENDAR.is_on(club):
        return Occasion(event.starts_on, event.ends_on)
    plan = event.plan
    starts_at, ends_at = (plan.starts_at, plan.ends_at) if plan else (None, None)
    if starts_at is None and event.kind is Kind.NIGHT:
        starts_at, ends_at = club.meets_from, club.meets_until
    place = plan.place if plan and plan.place else club.venue
    return Occasion(event.starts_on, event.ends_on, starts_at, ends_at, place)


def _club_of(event: Event) -> Club:
    return db.session.get_one(Club, event.club_id)
