"""The list of events: those under way, those to come, and the past."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from rookready.base.web.paging import Page, page_of_query
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.events.calendar_models import Holiday
from rookready.core.events.coming import (
    IS_CANCELLED,
    coming_holidays,
    earliest_first,
    is_in_sight,
    is_still_to_come,
)
from rookready.core.events.models import Event, Status
from rookready.core.events.queries import event_sizes, events_matching

_PAGE_SIZE = 30


@dataclass(frozen=True)
class EventList:
    #: The events that have begun or should have. Running ones come first.
    page: Page[Event]
    #: In order of their days. Only the first page has them.
    coming: Sequence[Event | Holiday]
    sizes: Mapping[int, tuple[int, int]]
    today: date

    @property
    def running(self) -> list[Event]:
        return [event for event in self.page.items if event.status is Status.RUNNING]

    @property
    def past(self) -> list[Event]:
        return [event for event in self.page.items if event.status is not Status.RUNNING]


def event_list(club: Club, kind: str, search: str, page_number: int) -> EventList:
    matching = events_matching(club, kind, search).where(is_in_sight(club))
    is_running = Event.status == Status.RUNNING
    is_settled = (Event.status == Status.COMPLETED) | IS_CANCELLED
    begun = matching.where(~is_still_to_come(club))
    in_order = begun.order_by(is_running.desc(), is_settled, Event.ends_on.desc(), Event.id.desc())
    page = page_of_query(in_order, page_number, size=_PAGE_SIZE)
    events = []
    if page.number == 1:
        events = earliest_first(matching.where(is_still_to_come(club)))
    shows_holidays = CALENDAR.is_on(club) and page.number == 1 and not kind and not search
    holidays = coming_holidays(club) if shows_holidays else []
    coming: list[Event | Holiday] = [*holidays, *events]
    return EventList(page, sorted(coming, key=_first_day), event_sizes([*page.items, *events]), club.today())


def _first_day(item: Event | Holiday) -> date:
    return item.first_day if isinstance(item, Holiday) else item.starts_on
