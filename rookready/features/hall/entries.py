"""Putting one entry right: byes, wishes, the section, and who it is."""

from collections.abc import Mapping

from sqlalchemy import delete

from rookready.base.database import db
from rookready.base.terms import Phrase
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events import wishes
from rookready.core.events.checks import check_not_completed
from rookready.core.events.federation_ids import add_missing_ids
from rookready.core.events.formats import rules_of
from rookready.core.events.handover import hand_over
from rookready.core.events.models import Entry, Round, Section, round_phrase
from rookready.core.events.results import Result
from rookready.core.events.seating import give_up_byes
from rookready.core.events.sections import enter_guest
from rookready.core.events.titles import event_title
from rookready.core.events.wishes import ByeRequest, KeptApart
from rookready.core.identity.guest_links import hand_over_guest
from rookready.core.members.models import Member
from rookready.core.members.names import name_key
from rookready.features.hall import log_actions
from rookready.features.hall.arrivals import (
    check_in,
    check_takes_entries,
    entry_elsewhere,
    entry_of,
    has_games,
    set_present,
)
from rookready.features.hall.new_games import add_requested_bye
from rookready.features.hall.withdrawals import take_in_late_entries
from rookready.sdk import Refusal, gettext


def bye_rounds(entry: Entry) -> dict[int, Result | None]:
    """The rounds in which the entry can be given a bye, each with the one that they have or have asked for."""
    section = entry.section
    rules = rules_of(section)
    if rules.has_fixed_schedule:
        return {}
    byes: dict[int, Result | None] = {}
    for round_ in section.main_rounds:
        own = [game for game in round_.games if entry in game.players]
        if all(game.requested for game in own):
            byes[round_.number] = own[0].result if own else None
    requests = wishes.bye_requests(section)
    asked = {request.round_number: request.result for request in requests if request.entry_id == entry.id}
    count = rules.round_count(section)
    rounds_to_come = count - len(section.main_rounds) if count else 1
    for number in range(section.next_round_number, section.next_round_number + rounds_to_come):
        byes[number] = asked.get(number)
    return byes


@user_action
def set_byes(actor: Actor, entry: Entry, byes: Mapping[int, Result | None]) -> None:
    """Set an entry's byes by round number. A paired round gets the bye at once, and a coming one a request."""
    section = entry.section
    check_not_completed(section.event)
    current = bye_rounds(entry)
    if taken := byes.keys() - current.keys():
        raise Refusal(
            gettext("%(name)s has just been paired in round %(number)s.", name=entry.name, number=min(taken))
        )
    before = {number: current[number] for number in byes}
    paired = {round_.number: round_ for round_ in section.main_rounds}
    for number, result in byes.items():
        if result is before[number]:
            continue
        if number in paired:
            _set_bye(paired[number], entry, result)
        else:
            _set_bye_request(number, entry, result)
    changed = log_actions.BYES_CHANGED(player=entry.name, event=event_title(section.event))
    audit.record(actor, changed, _bye_facts(before), _bye_facts(byes), [entry.member_id])


def _set_bye(round_: Round, entry: Entry, result: Result | None) -> None:
    give_up_byes(round_, [entry])
    if result:
        add_requested_bye(round_, entry, result, board=max(game.board for game in round_.games) + 1)


def _set_bye_request(number: int, entry: Entry, result: Result | None) -> None:
    if result:
        db.session.merge(ByeRequest(entry_id=entry.id, round_number=number, result=result))
    else:
        db.session.execute(
            delete(ByeRequest).where(ByeRequest.entry_id == entry.id, ByeRequest.round_number == number)
        )


def _bye_facts(byes: Mapping[int, Result | None]) -> audit.Facts:
    return {round_phrase(number): result.term for number, result in byes.items() if result}


@user_action
def set_kept_apart(actor: Actor, one: Entry, other: Entry, apart: bool) -> None:
    if one is other or one.section is not other.section:
        raise Refusal(gettext("Choose another player of this section."))
    if apart:
        wishes.keep_apart(one.id, other.id)
    else:
        both = (one.id, other.id)
        db.session.execute(
            delete(KeptApart).where(KeptApart.first_id.in_(both), KeptApart.second_id.in_(both))
        )


@user_action
def move_to_section(actor: Actor, entry: Entry, target: Section) -> Entry:
    """Move a player. Games already played stay where they are: rated, and with the opponents' points."""
    source = entry.section
    if target.event is not source.event or target is source:
        raise Refusal(gettext("Choose another section of this event."))
    check_takes_entries(target)
    name = entry.name
    set_present(actor, entry, False)
    moved = _enter_again(actor, entry, target)
    moved.estimate = entry.estimate
    add_missing_ids(moved, entry)
    set_present(actor, moved, True)
    what = log_actions.PLAYER_MOVED(player=name, event=event_title(source.event))
    audit.record(
        actor, what, {log_actions.SECTION: source.name}, {log_actions.SECTION: target.name}, [moved.member_id]
    )
    return moved


def _enter_again(actor: Actor, entry: Entry, section: Section) -> Entry:
    """The same person's entry in another section, made if need be."""
    if entry.member:
        return check_in(actor, section, entry.member)
    for other in section.entries:
        if name_key(other.guest_name) == name_key(entry.guest_name):
            return other
    guest = enter_guest(actor, section, entry.guest_name, entry.home_club)
    take_in_late_entries(actor, section)
    return guest


@user_action
def replace_player(actor: Actor, entry: Entry, member: Member) -> None:
    """Give an entry's results to the member who really played. If both have played here, they change places."""
    member.check_not_erased()
    section = entry.section
    wrong = entry.member
    if wrong is member:
        return
    before = {log_actions.PLAYER: _with_number(wrong) if wrong else entry.name}
    other = entry_of(section, member) or _entry_to_trade_with(entry, member)
    if other and wrong and (has_games(other) or other.section is not section):
        other.member = None
        db.session.flush()  # a member is in a section once
        entry.member = member
        db.session.flush()
        other.member = wrong
        entry.federation_ids, other.federation_ids = other.federation_ids, entry.federation_ids
    else:
        if other and not has_games(other):
            section.entries.remove(other)
            db.session.flush()
        if wrong:
            entry.federation_ids = ""  # they were the wrong player's
            hand_over(entry, member)
        else:
            hand_over_guest([entry], member)
    replaced = log_actions.PLAYER_REPLACED(event=event_title(section.event))
    after = {log_actions.PLAYER: _with_number(member)}
    audit.record(actor, replaced, before, after, [member.id, wrong.id if wrong else None])


def _entry_to_trade_with(entry: Entry, member: Member) -> Entry | None:
    """The member's entry in another section, which the wrong player would have to take over."""
    other = entry_elsewhere(entry.section, member)
    if other and (entry.member is None or entry_of(other.section, entry.member)):
        raise Refusal(
            gettext(
                "%(name)s is playing in %(section)s. Take them out of it first.",
                name=member.name,
                section=other.section.name,
            )
        )
    return other


def _with_number(member: Member) -> Phrase:
    """The member's name with their number, which tells namesakes apart."""
    return log_actions.NUMBERED_MEMBER(name=member.name, number=member.id)
