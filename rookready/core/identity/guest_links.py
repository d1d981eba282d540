"""Making a guest's games a member's, and undoing that."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Select, select

from rookready.base.database import Memo, db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events.handover import game_ids_of, hand_back, hand_over, holder_of, split_off
from rookready.core.events.models import Entry
from rookready.core.events.titles import event_title
from rookready.core.identity.log_actions import GUEST_LINK_UNDONE, GUEST_LINKED
from rookready.core.identity.merging import merges_into
from rookready.core.identity.models import GuestLink
from rookready.core.members.known_names import forget_name, remember_name
from rookready.core.members.log_actions import GUEST_NAME
from rookready.core.members.models import KnownName, Member
from rookready.core.members.names import name_key, split_name
from rookready.core.members.roster import members_by_name
from rookready.core.members.service import MemberDetails, add_member
from rookready.sdk import Refusal, gettext


class Unlinked(NamedTuple):
    """What undoing a link came to, in games."""

    given_back: int
    #: Those that were deleted, or put into another entry, since the link was made.
    gone: int
    #: Those that the member has played in the same events since. Only a director knows whose they are.
    kept: int


def guest_links_query(club: Club) -> Select[GuestLink]:
    return select(GuestLink).where(GuestLink.club_id == club.id).order_by(GuestLink.id.desc())


@user_action
def link_guest(actor: Actor, entries: Sequence[Entry], member: Member | None) -> Member:
    """Make a guest's games the member's own, so that they count. Without a member, the guest becomes one."""
    if not entries:
        raise Refusal(gettext("Tick at least one event."), "entries")
    if any(entry.member_id for entry in entries):
        raise Refusal(gettext("Someone has just linked these games."))
    member = member or add_member(actor, MemberDetails(*split_name(entries[0].guest_name)))
    member.check_not_erased()
    namesakes = members_by_name(actor.club)
    answers = []
    for entry in entries:
        if namesakes[name_key(entry.guest_name)] in ([], [member]):
            earlier = db.session.get(KnownName, (actor.club.id, name_key(entry.guest_name), ""))
            answer = {
                "name": entry.guest_name,
                "was_guest": earlier is not None and earlier.member_id is None,
            }
            if remember_name(actor.club, entry.guest_name, "", member.id):
                answers.append(answer)
        what = GUEST_LINKED(event=event_title(entry.section.event), member=member.name)
        audit.record(actor, what, {GUEST_NAME: entry.guest_name}, member_ids=[member.id])
    hand_over_guest(entries, member, answers)
    return member


def hand_over_guest(entries: Sequence[Entry], member: Member, answers: Sequence[Memo] = ()) -> None:
    """Give a guest's entries to the member, and keep what it takes to undo that."""
    guest_name = entries[0].guest_name
    handovers = []
    for entry in entries:
        game_ids = game_ids_of(entry)
        handovers.append(hand_over(entry, member) | {"guests_games": game_ids})
    memo = {"handovers": handovers, "answers": list(answers)}
    db.session.add(GuestLink(club_id=member.club_id, member_id=member.id, guest_name=guest_name, memo=memo))


@user_action
def undo_guest_link(actor: Actor, link: GuestLink) -> Unlinked:
    """The games that the guest had when they were linked are a guest's again."""
    member = db.session.get_one(Member, link.member_id)
    _check_nothing_builds_on(link, member)
    outcomes = [_give_back(handover) for handover in reversed(link.memo["handovers"])]
    for answer in link.memo["answers"]:
        if answer["was_guest"]:
            remember_name(actor.club, answer["name"], "", None)
        else:
            forget_name(actor.club, answer["name"], "", member.id)
    undone = GUEST_LINK_UNDONE(member=member.name)
    audit.record(actor, undone, after={GUEST_NAME: link.guest_name}, member_ids=[member.id])
    db.session.delete(link)
    return Unlinked(
        given_back=sum(each.given_back for each in outcomes),
        gone=sum(each.gone for each in outcomes),
        kept=sum(each.kept for each in outcomes),
    )


def _give_back(handover: Memo) -> Unlinked:
    """It follows the entry, which a director or an undone merge may have given to another member."""
    guests_games = set(handover["guests_games"])
    holder = holder_of(handover)
    if holder is None or holder.member_id is None:
        return Unlinked(given_back=0, gone=len(guests_games), kept=0)
    held = set(game_ids_of(holder))
    later_games = set() if "games" in handover else held - guests_games
    if later_games:
        # The member keeps the entry, so the guest's can't have its start number or its seed.
        without_a_place = handover["was"] | {"start_number": None, "playoff_seed": None, "withdrawn": True}
        split_off(handover | {"was": without_a_place}, holder, guests_games)
    else:
        hand_back(handover, holder.member_id)
    return Unlinked(len(held & guests_games), len(guests_games - held), len(later_games))


def _check_nothing_builds_on(link: GuestLink, member: Member) -> None:
    """A later merge or link may have joined these entries to others, which would go to the guest with them."""
    if any(merge.at > link.at for merge in merges_into(member)):
        raise Refusal(gettext("%(name)s has been merged since. Undo that merge first.", name=member.name))
    later = select(GuestLink).where(GuestLink.member_id == member.id, GuestLink.id > link.id)
    for other in db.session.scalars(later):
        if _section_ids(other) & _section_ids(link):
            raise Refusal(
                gettext(
                    "The games of %(name)s were linked in the same event later. Undo that first.",
                    name=other.guest_name,
                )
            )


def _section_ids(link: GuestLink) -> set[int]:
    return {handover["section_id"] for handover in link.memo["handovers"]}
