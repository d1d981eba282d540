"""The days on which a rule falls. They are plain dates, so a change of the clocks can't move them."""

from datetime import date, datetime, time, timedelta
from functools import partial

from dateutil import rrule

from rookready.base.terms import Term
from rookready.core.events.calendar_models import NightRule, Repeat
from rookready.sdk import date_parts_text, gettext, lazy_gettext
from rookready.sdk.translation import lazy_text

_A_MONDAY = date(2024, 1, 1)
_WEEKS_APART = {Repeat.WEEKLY: 1, Repeat.FORTNIGHTLY: 2}
_PLACE_IN_MONTH = {Repeat.FIRST: 1, Repeat.SECOND: 2, Repeat.THIRD: 3, Repeat.FOURTH: 4, Repeat.LAST: -1}

REPEAT_TITLES = {
    Repeat.WEEKLY: Term("repeat.weekly", lazy_gettext("Every week")),
    Repeat.FORTNIGHTLY: Term("repeat.fortnightly", lazy_gettext("Every other week")),
    Repeat.FIRST: Term("repeat.first", lazy_gettext("Monthly, on the first such day")),
    Repeat.SECOND: Term("repeat.second", lazy_gettext("Monthly, on the second such day")),
    Repeat.THIRD: Term("repeat.third", lazy_gettext("Monthly, on the third such day")),
    Repeat.FOURTH: Term("repeat.fourth", lazy_gettext("Monthly, on the fourth such day")),
    Repeat.LAST: Term("repeat.last", lazy_gettext("Monthly, on the last such day")),
}


def weekday_name(weekday: int) -> str:
    return date_parts_text(_A_MONDAY + timedelta(days=weekday), "EEEE")


#: For the log, which words a weekday for each reader. Monday is the first.
WEEKDAYS = [Term(f"weekday.{weekday}", lazy_text(partial(weekday_name, weekday))) for weekday in range(7)]


def days_of(rule: NightRule, first: date, last: date) -> list[date]:
    """The rule's days from `first` to `last`, holidays included."""
    until = datetime.combine(min(last, rule.last_day or last), time.min)
    # Fortnights are counted from the first night, and not from the week of the rule's first day.
    first_night = rule.first_day + timedelta(days=(rule.weekday - rule.first_day.weekday()) % 7)
    start = datetime.combine(first_night, time.min)
    if rule.repeat in _WEEKS_APART:
        days = rrule.rrule(rrule.WEEKLY, start, interval=_WEEKS_APART[rule.repeat], until=until)
    else:
        weekday = rrule.weekday(rule.weekday, _PLACE_IN_MONTH[rule.repeat])
        days = rrule.rrule(rrule.MONTHLY, start, byweekday=weekday, until=until)
    return [day.date() for day in days if day.date() >= first]


def describe_repeat(rule: NightRule) -> str:
    day = weekday_name(rule.weekday)
    sentences = {
        Repeat.WEEKLY: gettext("Every %(weekday)s", weekday=day),
        Repeat.FORTNIGHTLY: gettext("Every other %(weekday)s", weekday=day),
        Repeat.FIRST: gettext("The first %(weekday)s of each month", weekday=day),
        Repeat.SECOND: gettext("The second %(weekday)s of each month", weekday=day),
        Repeat.THIRD: gettext("The third %(weekday)s of each month", weekday=day),
        Repeat.FOURTH: gettext("The fourth %(weekday)s of each month", weekday=day),
        Repeat.LAST: gettext("The last %(weekday)s of each month", weekday=day),
    }
    return sentences[rule.repeat]
