"""Who is in a section: checking in, walking in and leaving."""

from rookready.base.database import db
from rookready.core.attendance.expected import carry_over_byes
from rookready.core.attendance.sign_ups import move_up
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events.checks import check_not_completed
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Section
from rookready.core.events.section_size import check_has_room
from rookready.core.events.sections import enter_guest, enter_members, remove_entry
from rookready.core.events.wishes import carry_over_kept_apart
from rookready.core.members.models import Member
from rookready.core.members.names import check_name, name_key, split_name
from rookready.core.members.roster import members_by_name
from rookready.core.members.service import MemberDetails, add_member
from rookready.features.hall.withdrawals import set_withdrawn, take_in_late_entries
from rookready.sdk import Refusal, gettext


@user_action
def check_in(actor: Actor, section: Section, member: Member) -> Entry:
    """Enter a member, or bring them back if they had left."""
    if member.archived_on:
        raise Refusal(
            gettext("%(name)s is archived. An admin can bring them back to the roster.", name=member.name)
        )
    if own := entry_of(section, member):
        set_present(actor, own, True)
        return own
    _check_not_elsewhere(section, member)
    check_takes_entries(section)
    move_up(actor, section.event)
    [entry] = enter_members(actor, section, [member])
    if rules_of(section).remembers_kept_apart:
        carry_over_kept_apart(entry)
    carry_over_byes(actor.club, entry)
    take_in_late_entries(actor, section)
    return entry


@user_action
def walk_in(
    actor: Actor,
    section: Section,
    name: str,
    *,
    joins: bool,
    home_club: str = "",
    estimate: int | None = None,
) -> Entry:
    """Enter a guest, or with `joins` a new member. The estimate of their rating is only for pairing."""
    check_takes_entries(section)
    try:
        check_name(*split_name(name))
        namesakes = members_by_name(actor.club)[name_key(name)]
        if any(joins or not member.archived_on for member in namesakes):
            raise Refusal(
                gettext(
                    "%(name)s is on the roster. If this is someone else of that name, add an initial.",
                    name=name,
                )
            )
        if joins:
            entry = check_in(actor, section, add_member(actor, MemberDetails(*split_name(name))))
        else:
            move_up(actor, section.event)
            entry = enter_guest(actor, section, name, home_club)
            take_in_late_entries(actor, section)
    except Refusal as refusal:
        raise Refusal(str(refusal), "name") from None
    entry.estimate = estimate
    return entry


@user_action
def set_present(actor: Actor, entry: Entry, present: bool) -> None:
    """Leaving withdraws someone who has games here, and takes out someone who has none."""
    check_not_completed(entry.section.event)
    if present and entry.withdrawn:
        check_has_room(entry.section)
        move_up(actor, entry.section.event)
    if present and entry.member:
        _check_not_elsewhere(entry.section, entry.member)
    if present or leaves_games_behind(entry):
        set_withdrawn(actor, entry, not present)
    else:
        event = entry.section.event
        _drop_games_of(entry)
        remove_entry(actor, entry)
        move_up(actor, event)


def entry_of(section: Section, member: Member) -> Entry | None:
    return next((entry for entry in section.entries if entry.member_id == member.id), None)


def entry_elsewhere(section: Section, member: Member) -> Entry | None:
    """The member's entry in another section of the event, unless they have withdrawn from it."""
    for other in section.event.sections:
        entry = entry_of(other, member)
        if other is not section and entry and not entry.withdrawn:
            return entry
    return None


def has_games(entry: Entry) -> bool:
    return any(entry.id in (game.white_id, game.black_id) for game in entry.section.games)


def leaves_games_behind(entry: Entry) -> bool:
    """Whether leaving withdraws the player. In a grid, games that they never sat down to don't hold them."""
    if not rules_of(entry.section).is_played_in_any_order:
        return has_games(entry)
    own = [game for game in entry.section.games if entry in game.players]
    return any(game.reports or (game.result and not game.is_walkover) for game in own)


def _drop_games_of(entry: Entry) -> None:
    for game in entry.section.games:
        if entry in game.players:
            game.round.games.remove(game)
    db.session.flush()


def check_takes_entries(section: Section) -> None:
    check_not_completed(section.event)
    rules_of(section).check_takes_entries(section)


def _check_not_elsewhere(section: Section, member: Member) -> None:
    if entry := entry_elsewhere(section, member):
        raise Refusal(
            gettext(
                "%(name)s is in the section %(section)s. Move them from their page there.",
                name=member.name,
                section=entry.section.name,
            )
        )
