"""What a section holds: its players and its rounds."""

from collections.abc import Sequence
from datetime import date

from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events import log_actions
from rookready.core.events.checks import (
    check_not_completed,
    latest_playable_day,
    make_room_for,
    take_back_extension,
    trim_night,
)
from rookready.core.events.formats.by_strength import BY_STRENGTH
from rookready.core.events.formats.swiss import DEFAULT_ROUNDS, SWISS
from rookready.core.events.models import MAX_ROUND, Entry, Event, Kind, Round, Section
from rookready.core.events.results import PLAYED
from rookready.core.events.section_size import check_has_room
from rookready.core.events.tie_breaks import SWISS_TIE_BREAKS
from rookready.core.events.time_control import TimeControl
from rookready.core.events.titles import event_title
from rookready.core.members.models import Member
from rookready.core.members.names import name_key
from rookready.sdk import Refusal, gettext


def new_section(club_id: int, kind: Kind) -> Section:
    """A section with an empty first round, and the usual settings for this kind of event."""
    section = Section(club_id=club_id, format=BY_STRENGTH.key, rounds=[Round(club_id=club_id, number=1)])
    if kind is Kind.TOURNAMENT:
        section.format = SWISS.key
        section.planned_rounds = DEFAULT_ROUNDS
        section.tie_breaks = SWISS_TIE_BREAKS
    return section


@user_action
def add_section(actor: Actor, event: Event, name: str, time_control: TimeControl | None = None) -> Section:
    check_not_completed(event)
    section = new_section(event.club_id, event.kind)
    section.name = ""
    event.sections.append(section)
    edit_section(actor, section, name, time_control)
    return section


@user_action
def edit_section(actor: Actor, section: Section, name: str, time_control: TimeControl | None) -> None:
    others = [other for other in section.event.sections if other is not section]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refusal(gettext("Another section already has this name."), "name")
    action = log_actions.SECTION_CHANGED if section.name else log_actions.SECTION_ADDED
    before = {log_actions.NAME: section.name, log_actions.TIME_CONTROL: section.time_control}
    after = {log_actions.NAME: name, log_actions.TIME_CONTROL: time_control}
    section.name = name
    section.time_control = time_control
    audit.record(actor, action(event=event_title(section.event)), before, after)


@user_action
def delete_section(actor: Actor, section: Section) -> None:
    event = section.event
    check_not_completed(event)
    if len(event.sections) == 1:
        raise Refusal(gettext("An event needs at least one section."))
    if section.games:
        raise Refusal(gettext("This section has games. Delete them first."))
    audit.record(actor, log_actions.SECTION_DELETED(section=section.name, event=event_title(event)))
    event.sections.remove(section)


@user_action
def enter_members(actor: Actor, section: Section, members: Sequence[Member]) -> list[Entry]:
    """Enter the members, and give their entries in the same order. Entering someone twice changes nothing."""
    check_not_completed(section.event)
    entered = {entry.member_id: entry for entry in section.entries}
    check_has_room(section, len({member.id for member in members} - entered.keys()))
    entries = []
    for member in members:
        if member.club_id != section.club_id:
            raise Refusal(gettext("Only this club's members can be entered as members."))
        if member.id not in entered:
            entered[member.id] = Entry(club_id=section.club_id, member=member)
            section.entries.append(entered[member.id])
        entries.append(entered[member.id])
    return entries


@user_action
def enter_guest(actor: Actor, section: Section, guest_name: str, home_club: str = "") -> Entry:
    check_not_completed(section.event)
    if any(name_key(entry.guest_name) == name_key(guest_name) for entry in section.entries):
        raise Refusal(
            gettext("A guest of this name is already entered. Add an initial to tell them apart."),
            "guest_name",
        )
    check_has_room(section)
    entry = Entry(club_id=section.club_id, guest_name=guest_name, home_club=home_club)
    section.entries.append(entry)
    return entry


@user_action
def remove_entry(actor: Actor, entry: Entry) -> None:
    check_not_completed(entry.section.event)
    if any(entry in game.players for game in entry.section.event.games):
        raise Refusal(gettext("%(name)s has games here. Delete those first.", name=entry.name))
    entry.section.entries.remove(entry)


@user_action
def add_round(
    actor: Actor,
    section: Section,
    played_on: date | None = None,
    is_knockout: bool = False,
    number: int | None = None,
) -> Round:
    check_not_completed(section.event)
    number = number or max((round_.number for round_ in section.rounds), default=0) + 1
    if number > MAX_ROUND:
        raise Refusal(gettext("A section can have up to %(most)s rounds.", most=MAX_ROUND))
    make_room_for(actor, section.event, played_on)
    round_ = Round(
        club_id=section.club_id,
        number=number,
        played_on=_own_day(section, played_on),
        is_knockout=is_knockout,
    )
    section.rounds = sorted([*section.rounds, round_], key=lambda each: each.number)
    return round_


@user_action
def edit_round(actor: Actor, round_: Round, played_on: date | None, is_knockout: bool) -> None:
    event = round_.section.event
    before = {log_actions.DATE: round_.day, log_actions.KNOCKOUT: round_.is_knockout}
    had_the_last_day = round_.played_on == event.ends_on
    round_.played_on = _own_day(round_.section, played_on)
    round_.is_knockout = is_knockout
    has_been_played = event.is_completed or any(
        game.result in PLAYED and not game.played_on for game in round_.games
    )
    if has_been_played and round_.day > latest_playable_day(actor.club):
        raise Refusal(gettext("This round has results, so it can't be dated in the future."), "played_on")
    make_room_for(actor, event, played_on)
    if had_the_last_day:
        take_back_extension(actor, event)
    trim_night(actor, event)
    changed = log_actions.ROUND_CHANGED(number=round_.number, event=event_title(event))
    audit.record(actor, changed, before, {log_actions.DATE: round_.day, log_actions.KNOCKOUT: is_knockout})


@user_action
def delete_round(actor: Actor, round_: Round) -> None:
    check_not_completed(round_.section.event)
    if round_.games:
        raise Refusal(gettext("This round has games. Delete them first."))
    event = round_.section.event
    round_.section.rounds.remove(round_)
    if round_.played_on == event.ends_on:
        take_back_extension(actor, event)
    trim_night(actor, event)


def _own_day(section: Section, day: date | None) -> date | None:
    """A round on the first day keeps no date of its own, so that it moves with the event."""
    return None if day == section.event.starts_on else day
