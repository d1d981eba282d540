"""Reading all that feeds a competition. Only an event that has changed is read again."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from rookready.base.database import db, in_batches
from rookready.core.clubs.models import Club
from rookready.core.competitions.cache import cache
from rookready.core.competitions.event_reading import as_it_stood, read_event
from rookready.core.competitions.models import Absence
from rookready.core.competitions.queries import FeedingEvent, events_feeding
from rookready.core.competitions.set_up import SetUp
from rookready.core.events.models import Entry, Event, Round, Section
from rookready.core.members.names import name_key
from rookready.sdk import Away, Results, SeasonEvent


@dataclass(frozen=True)
class Reading:
    results: Results
    #: Equal for two readings only if their results are.
    fingerprint: Hashable
    #: Every event that feeds the competition, also those that have not begun, by id.
    events: Mapping[int, FeedingEvent]
    #: The names of the guests who are let in, by their number.
    guest_names: Mapping[int, str]
    #: Their numbers, by the id of each of their entries.
    guest_numbers: Mapping[int, int]


class Facts(NamedTuple):
    """All that a reading depends on but the day. It holds no games: an event's stamp stands for them."""

    set_up: SetUp
    events: Sequence[FeedingEvent]
    #: These three are by event id.
    sections: Mapping[int, Sequence[tuple[Any, ...]]]
    absences: Mapping[int, Mapping[int, Away]]
    guests: Mapping[int, Mapping[int, int]]
    guest_names: Mapping[int, str]


def facts_behind(club: Club, set_up: SetUp) -> Facts:
    events = events_feeding(club, set_up)
    event_ids = [event.id for event in events]
    guests, guest_names = _guests(event_ids) if set_up.lets_guests_in else ({}, {})
    return Facts(set_up, events, _sections_settings(event_ids), _absences(event_ids), guests, guest_names)


def read_results(club: Club, set_up: SetUp, as_of: date | None = None) -> Reading:
    """Without a day, it takes in every result, even one that is dated ahead."""
    return _read(facts_behind(club, set_up), club.today(), as_of)


def _read(facts: Facts, today: date, as_of: date | None) -> Reading:
    """It isn't given the club, so that whatever is kept under the facts can't miss something that it depends on."""
    set_up, feeding_events, sections, absences, guests_by_event, guest_names = facts
    feeding = {event.id: event for event in feeding_events}
    event_ids = [event.id for event in feeding_events if as_of is None or event.starts_on <= as_of]
    events = []
    keys = []
    for event_id in event_ids:
        guests = guests_by_event.get(event_id, {})
        key: Hashable = (event_id, feeding[event_id].stamp, tuple(sections[event_id]), tuple(guests.items()))
        event = _kept_event(key, event_id, guests, None)
        if as_of and event.last_day > as_of:
            key = (key, as_of)
            event = _kept_event(key, event_id, guests, as_of)
        if event.rounds:
            events.append(replace(event, absences=absences[event_id]) if absences[event_id] else event)
            keys.append((key, tuple(absences[event_id].items())))
    day = min(as_of or date.max, today, set_up.last_day)
    results = Results(set_up.first_day, day, tuple(events), set_up.start_order, set_up.joining_places)
    order = (tuple(set_up.start_order), tuple(set_up.joining_places.items()))
    numbers = {entry: number for guests in guests_by_event.values() for entry, number in guests.items()}
    return Reading(results, (set_up.first_day, day, order, tuple(keys)), feeding, guest_names, numbers)


def _kept_event(key: Hashable, event_id: int, guests: Mapping[int, int], as_of: date | None) -> SeasonEvent:
    def read() -> SeasonEvent:
        sections = selectinload(Event.sections)
        whole = (
            sections.selectinload(Section.entries),
            sections.selectinload(Section.rounds).selectinload(Round.games),
        )
        # The request's own session may hold rows that are older than the stamp in the key.
        with Session(db.session.connection(), join_transaction_mode="rollback_only") as session:
            event = session.get(Event, event_id, options=whole)
            if event is None:  # it has just been deleted
                return SeasonEvent(event_id, date.min, ())
            return read_event(as_it_stood(event, as_of) if as_of else event, guests)

    return cache().get(key, read, lambda event: 2 * sum(len(round_.games) for round_ in event.rounds))


def _sections_settings(event_ids: Sequence[int]) -> dict[int, list[tuple[Any, ...]]]:
    """What can change an event's standings without renewing its stamp, since it moves no rating."""
    settings = defaultdict(list)
    query = select(
        Section.event_id, Section.format, Section.tie_breaks, Section.bye_result, Section.planned_rounds
    ).order_by(Section.id)
    for batch in in_batches(event_ids):
        for event_id, *values in db.session.execute(query.where(Section.event_id.in_(batch))):
            settings[event_id].append(tuple(values))
    return settings


def _absences(event_ids: Sequence[int]) -> dict[int, dict[int, Away]]:
    absences: dict[int, dict[int, Away]] = defaultdict(dict)
    query = select(Absence.event_id, Absence.member_id, Absence.reason).order_by(Absence.member_id)
    for batch in in_batches(event_ids):
        for event_id, member_id, reason in db.session.execute(query.where(Absence.event_id.in_(batch))):
            absences[event_id][member_id] = reason
    return absences


def _guests(event_ids: Sequence[int]) -> tuple[dict[int, dict[int, int]], dict[int, str]]:
    """Each event's guests' numbers by entry id, and their names. A guest's number is minus their first entry's id."""
    query = select(Entry.id, Section.event_id, Entry.guest_name, Entry.home_club).join(Section)
    rows: list[Any] = []
    for batch in in_batches(event_ids):
        rows += db.session.execute(query.where(Section.event_id.in_(batch), Entry.member_id.is_(None))).all()
    by_event: dict[int, dict[int, int]] = defaultdict(dict)
    numbers: dict[tuple[str, str], int] = {}
    names: dict[int, str] = {}
    for entry_id, event_id, name, home_club in sorted(rows):
        number = numbers.setdefault((name_key(name), home_club), -entry_id)
        by_event[event_id][entry_id] = number
        names.setdefault(number, f"{name} ({home_club})" if home_club else name)
    return by_event, names
