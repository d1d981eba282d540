"""One member's ratings in one federation, over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.sdk import day_text, gettext, lazy_day_text, lazy_pgettext
from rookready_federation.federations import Federation, Kind
from rookready_federation.listings import FOR_LIFE, Mark

EXPIRY_WARNING_DAYS = 30


class Observation(NamedTuple):
    mark: Mark
    title: str
    expires_on: date | None
    #: Where it came from, in words for people.
    source: str
    #: Someone typed it on the member form, and no list or service gave it.
    is_typed: bool


@dataclass(frozen=True)
class History:
    #: Oldest first. On one day, an official figure follows a typed one, and so overrides it.
    observations: Sequence[Observation] = ()
    #: The federation's word for what is wrong with their ID, if anything is.
    status: str = ""

    def marks(self, kind: Kind) -> list[Mark]:
        """The marks of one kind, one for each day.

        A list that has them unrated doesn't cancel a rating typed for the same day.
        """
        by_day: dict[date, Mark] = {}
        for observation in self.observations:
            mark = observation.mark
            if mark.kind is kind and (mark.rating is not None or mark.day not in by_day):
                by_day[mark.day] = mark
        return list(by_day.values())

    def rated(self, kind: Kind) -> list[Mark]:
        return [mark for mark in self.marks(kind) if mark.rating is not None]

    def latest(self, kind: Kind, by: date = date.max) -> Mark | None:
        return next((mark for mark in reversed(self.marks(kind)) if mark.day <= by), None)

    @property
    def title(self) -> str:
        return next((each.title for each in reversed(self.observations) if not each.is_typed), "")

    @property
    def expires_on(self) -> date | None:
        return next((each.expires_on for each in reversed(self.observations) if each.expires_on), None)

    def expiry_warning(self, federation: Federation, today: date) -> str:
        ends = self.expires_on
        if ends is None or (ends - today).days > EXPIRY_WARNING_DAYS:
            return ""
        values = {"federation": federation.title, "day": day_text(ends)}
        if ends < today:
            return gettext("%(federation)s membership expired on %(day)s", **values)
        return gettext("%(federation)s membership expires on %(day)s", **values)


def expiry_text(day: date | None) -> str:
    """The text is lazy, since it also goes into the log."""
    if day is None:
        return ""
    return lazy_pgettext("a membership that never ends", "life") if day == FOR_LIFE else lazy_day_text(day)
