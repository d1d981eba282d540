"""Reading the period that a coach asks for: a number of days up to today, or a first and a last day."""

from dataclasses import dataclass
from datetime import date, timedelta

from flask import request

from rookready.core.ratings.period import RECENT_DAYS, Period
from rookready.sdk import Refusal, day_text, gettext, lazy_gettext, pgettext
from rookready.sdk.fields import EARLIEST_DAY

#: As `days` in a URL, this says that `from` and `to` give the period.
OTHER_DAYS = "other"
PRESETS = {
    "30": lazy_gettext("30 days"),
    "90": lazy_gettext("90 days"),
    "182": lazy_gettext("6 months"),
    "365": lazy_gettext("12 months"),
    "1095": lazy_gettext("3 years"),
}


@dataclass(frozen=True)
class PeriodChoice:
    period: Period
    #: A key of `PRESETS`, or `OTHER_DAYS`.
    days: str
    #: What is wrong with the days that were typed. The period is then the usual one.
    problem: str = ""

    @property
    def options(self) -> dict[str, str]:
        return PRESETS | {OTHER_DAYS: gettext("Choose days…")}

    @property
    def title(self) -> str:
        """The heading of a column of changes over the period."""
        return PRESETS.get(self.days) or pgettext("in a rating", "Change")

    @property
    def is_preset(self) -> bool:
        return self.days in PRESETS

    @property
    def query(self) -> dict[str, str]:
        """The values that ask for the same period in another URL."""
        if self.is_preset:
            return {"days": self.days}
        return {"from": self.period.first.isoformat(), "to": self.period.last.isoformat()}


def requested_period(today: date) -> PeriodChoice:
    """A preset outranks `from` and `to`, since the form sends those even while they are out of sight."""
    days = request.args.get("days", "")
    if days in PRESETS:
        return PeriodChoice(Period.last_days(int(days), today), days)
    usual = Period.last_days(RECENT_DAYS, today)
    try:
        if days not in ("", OTHER_DAYS):
            return PeriodChoice(_last_days(request.args.get("days", 0, int), today), OTHER_DAYS)
        first, last = _requested_day("from"), _requested_day("to")
        if first or last or days == OTHER_DAYS:
            return PeriodChoice(_period_between(first, last, today), OTHER_DAYS)
    except Refusal as refusal:
        return PeriodChoice(usual, OTHER_DAYS, str(refusal))
    return PeriodChoice(usual, str(RECENT_DAYS))


def period_for_file(today: date) -> Period:
    """A download has nowhere to say that it fell back on the usual period, so it is refused."""
    choice = requested_period(today)
    if choice.problem:
        raise Refusal(choice.problem)
    return choice.period


def _last_days(count: int, today: date) -> Period:
    if not 0 < count <= (today - EARLIEST_DAY).days:
        raise Refusal(gettext("Give the period's length as a number of days, such as 45."))
    return Period.last_days(count, today)


def _requested_day(key: str) -> date | None:
    if not request.args.get(key):
        return None
    day = request.args.get(key, type=date.fromisoformat)
    if day is None or day < EARLIEST_DAY:
        raise Refusal(gettext("Enter the period's days as real dates, such as 2026-03-05."))
    return day


def _period_between(first: date | None, last: date | None, today: date) -> Period:
    last = min(last or today, today)
    first = first or last - timedelta(days=RECENT_DAYS - 1)
    if first > last:
        raise Refusal(
            gettext("The period must begin on or before %(day)s, when it ends.", day=day_text(last))
        )
    return Period(first, last, is_up_to_now=last == today)
