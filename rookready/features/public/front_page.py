"""What the front page says of the club."""

from typing import NamedTuple

from markupsafe import Markup
from sqlalchemy import select

from rookready.base.database import db
from rookready.base.web.club_text import club_text
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.events.calendar_models import NightRule
from rookready.core.events.coming import hours_text
from rookready.core.events.repeats import describe_repeat
from rookready.sdk import day_text, gettext

_LONGEST_LEAD = 300


class Description(NamedTuple):
    #: The first paragraph, if it is short enough to stand under the club's name.
    lead: Markup
    rest: Markup


def split_description(text: str) -> Description:
    html = club_text(text)
    first, end, rest = html.partition(Markup("</p>"))
    if html.startswith("<p>") and len(first.striptags()) <= _LONGEST_LEAD:
        return Description(first + end, rest.strip())
    return Description(Markup(), html)


class Meeting(NamedTuple):
    name: str
    days: str
    hours: str
    #: Empty at the club's venue.
    place: str


class Whereabouts(NamedTuple):
    venue: str
    usual_hours: str
    meetings: list[Meeting]


def whereabouts_of(club: Club) -> Whereabouts | None:
    """Where and when the club meets, if its calendar says."""
    if not CALENDAR.is_on(club):
        return None
    goes_on = NightRule.last_day.is_(None) | (NightRule.last_day >= club.today())
    rules = select(NightRule).where(NightRule.club_id == club.id, goes_on)
    meetings = [
        _meeting(club, rule) for rule in db.session.scalars(rules.order_by(NightRule.weekday, NightRule.id))
    ]
    usual_hours = hours_text(club.meets_from, club.meets_until)
    if not (club.venue or usual_hours or meetings):
        return None
    return Whereabouts(club.venue, usual_hours, meetings)


def _meeting(club: Club, rule: NightRule) -> Meeting:
    if rule.starts_at is None:
        hours = hours_text(club.meets_from, club.meets_until)
    else:
        hours = hours_text(rule.starts_at, rule.ends_at)
    days = describe_repeat(rule)
    if rule.first_day > club.today():
        days = gettext("%(days)s, from %(day)s", days=days, day=day_text(rule.first_day))
    return Meeting(rule.name, days, hours, "" if rule.place == club.venue else rule.place)
