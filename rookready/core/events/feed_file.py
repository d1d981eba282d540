"""A club's events as an iCalendar file. It names no member, and is the same for everyone."""

import uuid
from collections.abc import Callable
from datetime import UTC, date, timedelta

import icalendar

from rookready.base.database import db, utc_now
from rookready.base.translation import in_language
from rookready.core.clubs.models import Club
from rookready.core.events.coming import Occasion, is_cancelled, occasion_of
from rookready.core.events.models import Event
from rookready.core.events.queries import events_in_feed
from rookready.sdk import day_text, gettext

#: A longer event shows only its first day. Otherwise a championship would fill every day of a season.
_LONGEST_SHOWN_WHOLE = timedelta(days=7)
_DAY = timedelta(days=1)


class _Text(icalendar.vText):
    """The library would take a backslash before a capital N for a line break."""

    def to_ical(self) -> bytes:
        escaped_backslash = rb"\\"
        return escaped_backslash.join(icalendar.vText(part).to_ical() for part in self.split("\\"))


def calendar_file(club: Club, *, link_to: Callable[[Event], str], tells_why_cancelled: bool) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Rook Ready//Calendar//EN")
    calendar.add("method", "PUBLISH")
    calendar.add("name", _Text(club.name))
    calendar.add("x-wr-calname", _Text(club.name))
    calendar.add(
        "refresh-interval", icalendar.vDuration(timedelta(hours=1)), parameters={"VALUE": "DURATION"}
    )
    with in_language(club.language):
        for event in db.session.scalars(events_in_feed(club)).all():
            calendar.add_component(_component(club, event, link_to(event), tells_why_cancelled))
    return bytes(calendar.to_ical())


def _component(club: Club, event: Event, link: str, tells_why_cancelled: bool) -> icalendar.Event:
    occasion = occasion_of(event)
    component = icalendar.Event()
    component.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"rookready:{club.slug}:event:{event.id}")))
    component.add("dtstamp", utc_now().replace(tzinfo=UTC))
    start, end = _start_and_end(club, occasion)
    component.add("dtstart", start)
    if end:
        component.add("dtend", end)
    if is_cancelled(event):
        # Several calendar apps show no sign of the status.
        component.add("summary", _Text(gettext("Cancelled: %(name)s", name=event.name)))
        component.add("status", "CANCELLED")
    else:
        component.add("summary", _Text(event.name))
        component.add("status", "CONFIRMED")
    if occasion.place:
        component.add("location", _Text(occasion.place))
    if description := _description(event, occasion, tells_why_cancelled):
        component.add("description", _Text(description))
    if not link.startswith("/"):
        component.add("url", link)
    return component


def _start_and_end(club: Club, occasion: Occasion) -> tuple[date, date | None]:
    """Whole days, whose end is the day after the last, or else moments in UTC."""
    first, last = occasion.first_day, occasion.last_day
    if last - first >= _LONGEST_SHOWN_WHOLE:
        last = first
    if occasion.starts_at is None or last != first:
        return first, last + _DAY
    start = club.moment(first, occasion.starts_at).astimezone(UTC)
    if occasion.ends_at is None:
        return start, None
    end_day = first if occasion.ends_at > occasion.starts_at else first + _DAY
    end = club.moment(end_day, occasion.ends_at).astimezone(UTC)
    return (
        start,
        end if end > start else None,
    )  # a start in the hour that the clocks skip can overtake its end


def _description(event: Event, occasion: Occasion, tells_why_cancelled: bool) -> str:
    paragraphs = []
    if tells_why_cancelled and event.plan and is_cancelled(event):
        paragraphs.append(event.plan.cancel_reason)
    if occasion.last_day != occasion.first_day:
        paragraphs.append(gettext("It runs until %(day)s.", day=day_text(occasion.last_day)))
        paragraphs.append(occasion.hours)
    if event.plan:
        paragraphs.append(event.plan.description)
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
