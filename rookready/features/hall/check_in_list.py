"""The people on the check-in page: those expected, then the regulars, and each with what tells them from a namesake."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.attendance.expected import expectation_at
from rookready.core.attendance.register import ticked_on
from rookready.core.clubs.extras import REGISTER
from rookready.core.clubs.models import Club
from rookready.core.events.models import IS_LISTED, Entry, Event, Kind, Section, Status
from rookready.core.events.queries import entry_labels
from rookready.core.events.wishes import bye_requests, kept_apart
from rookready.core.members.roster import Person, people
from rookready.core.members.shortlist import MOST_LISTED, Shortlist, search_words, shortlist
from rookready.features.hall.namesakes import namesake_hints
from rookready.features.hall.picker import Picker, picker_for
from rookready.sdk import gettext
from rookready.sdk.text import fold

_RECENT_EVENTS = 6


@dataclass(frozen=True)
class Chip:
    """One person's button. Its `key` is m and a member's id, or g and a guest's entry id."""

    key: str
    label: str
    hint: str = ""
    is_here: bool = False
    #: A namesake's hint is long, so their chip takes a whole line.
    is_wide: bool = False


@dataclass(frozen=True)
class Chips:
    #: Those whom a coach ticked in the day's register.
    in_register: list[Chip]
    #: Those who said yes, usually come, or have a place in the tournament.
    expected: list[Chip]
    waiting: list[Chip]
    #: Those who have come lately or are entered.
    regulars: list[Chip]
    others: list[Chip]
    not_coming: list[Chip]
    members: Shortlist
    picker: Picker
    #: Whether the server does the searching, even if the filters have left few to search among.
    is_large_club: bool

    @property
    def member_keys(self) -> list[str]:
        return [f"m{person.id}" for person in self.members.people]


@dataclass(frozen=True)
class Entered:
    """One line of the list of those who are entered."""

    entry: Entry
    label: str
    #: The coming rounds for which they have asked for a bye.
    bye_rounds: list[int]
    is_kept_apart: bool


def entered_list(club: Club, section: Section) -> list[Entered]:
    """The section's entries in alphabetical order."""
    entries = {entry.id: entry for entry in section.entries}
    requests = bye_requests(section)
    apart = {entry_id for pair in kept_apart(section) for entry_id in pair}
    lines = []
    for entry_id, label in entry_labels(section, people(club)).items():
        asked = sorted(request.round_number for request in requests if request.entry_id == entry_id)
        lines.append(Entered(entries[entry_id], label, asked, entry_id in apart))
    return lines


def chip_key(entry: Entry) -> str:
    return f"m{entry.member_id}" if entry.member_id else f"g{entry.id}"


def chips(club: Club, viewer: Viewer, section: Section) -> Chips:
    """In a large club, only the regulars get a chip, or else those whom the URL's search finds."""
    entries = {entry.member_id: entry for entry in section.entries}
    expectation = expectation_at(club, section)
    ticked = _ticked_in_register(club, viewer, section.event)
    foreseen = {*entries, *ticked, *expectation.expected, *expectation.waiting}
    regulars = {*_recent_member_ids(club), *foreseen}
    candidates = [person for person in people(club).values() if not person.archived or person.id in entries]
    words = search_words()
    picker = picker_for(club, viewer, section.event.starts_on)
    is_large_club = len(candidates) > MOST_LISTED
    if picker.is_filtered:
        candidates = [person for person in candidates if picker.fits(person.id) and person.matches(words)]
    members = shortlist(candidates, always=() if words else regulars)
    if len(members.people) > MOST_LISTED:  # a large event was among the recent ones
        members = shortlist(candidates, always=foreseen)
    guests = [entry for entry in section.entries if not entry.member_id and not picker.is_filtered]
    if members.needs_search:
        guests = [entry for entry in guests if all(word in fold(entry.guest_name) for word in words)]
    hints = namesake_hints(club, viewer, section, members.people)
    first = [guest_chip(entry) for entry in guests]
    in_register: list[Chip] = []
    expected: list[Chip] = []
    waiting: list[Chip] = []
    others: list[Chip] = []
    not_coming: list[Chip] = []
    for person in members.people:
        chip = member_chip(person, entries.get(person.id), hints, picker)
        if person.id in ticked:
            in_register.append(chip)
        elif person.id in expectation.expected:
            expected.append(chip)
        elif person.id in expectation.waiting:
            waiting.append(chip)
        elif person.id in expectation.not_coming:
            not_coming.append(chip)
        elif person.id in regulars:
            first.append(chip)
        else:
            others.append(chip)
    return Chips(in_register, expected, waiting, first, others, not_coming, members, picker, is_large_club)


def _ticked_in_register(club: Club, viewer: Viewer, event: Event) -> set[int]:
    """A register that was taken before the night was started has checked nobody in."""
    is_undivided_night = event.kind == Kind.NIGHT and len(event.sections) == 1
    if is_undivided_night and REGISTER.is_on(club) and viewer.can(Permission.TAKE_REGISTER):
        return ticked_on(club, event.starts_on)
    return set()


def _recent_member_ids(club: Club) -> set[int | None]:
    events = (
        select(Event.id)
        .where(Event.club_id == club.id, Event.status != Status.DRAFT, IS_LISTED)
        .order_by(Event.starts_on.desc())
    )
    event_ids = db.session.scalars(events.limit(_RECENT_EVENTS)).all()
    return set(
        db.session.scalars(select(Entry.member_id).join(Section).where(Section.event_id.in_(event_ids)))
    )


def member_chip(person: Person, entry: Entry | None, hints: Mapping[int, str], picker: Picker) -> Chip:
    is_namesake = person.id in hints
    hint = picker.facts_of(person.id)
    if is_namesake:  # their hint has the roster's fields already
        hint = " · ".join(filter(None, [picker.age_of(person.id), hints[person.id]]))
    return Chip(f"m{person.id}", person.label, hint, bool(entry and not entry.withdrawn), is_wide=is_namesake)


def guest_chip(entry: Entry) -> Chip:
    return Chip(chip_key(entry), entry.guest_name, entry.home_club or gettext("guest"), not entry.withdrawn)
