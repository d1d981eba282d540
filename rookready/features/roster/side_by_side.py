"""Two members' details next to each other, for deciding whether they are one person."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.actions import Actor
from rookready.core.custom_fields.values import values_of
from rookready.core.events.models import Entry, Event, Game, Round, Section
from rookready.core.events.titles import event_title
from rookready.core.members.births import born_apart, born_text
from rookready.core.members.log_actions import ROLE_NAMES
from rookready.core.members.models import Member
from rookready.core.plugins.member_fields import plugin_fields
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import listed


class Detail(NamedTuple):
    label: str
    kept: str
    duplicate: str


def side_by_side(actor: Actor, kept: Member, duplicate: Member) -> list[Detail]:
    """The details that at least one of the two has."""
    lines = zip(_details_of(kept), _details_of(duplicate), strict=True)
    details = [Detail(label, own, other) for (label, own), (_label, other) in lines]
    details += _plugin_details(actor, kept, duplicate)
    return [detail for detail in details if detail.kept or detail.duplicate]


def doubts(actor: Actor, kept: Member, duplicate: Member) -> Iterator[str]:
    """What suggests that they are two people after all."""
    if born_apart(kept.born, duplicate.born):
        yield gettext("Their birth dates differ. Make sure that they are one person.")
    for detail in _plugin_details(actor, kept, duplicate):
        if detail.kept and detail.duplicate and detail.kept != detail.duplicate:
            yield gettext(
                "Their %(field)s differs: %(kept)s and %(duplicate)s. Make sure that they are one person.",
                field=detail.label,
                kept=detail.kept,
                duplicate=detail.duplicate,
            )
    if shared := _rounds_played(kept) & _rounds_played(duplicate):
        event_id, number = max(shared)
        yield ngettext(
            "Both had a game in round %(round)s of %(event)s. Make sure that they are one person.",
            "Both had a game in %(num)s of the same rounds, such as round %(round)s of %(event)s. "
            "Make sure that they are one person.",
            len(shared),
            round=number,
            event=event_title(db.session.get_one(Event, event_id)),
        )


def _plugin_details(actor: Actor, kept: Member, duplicate: Member) -> list[Detail]:
    theirs = {each.name: each.shown for each in plugin_fields(actor, duplicate)}
    return [
        Detail(str(each.field.label), each.shown, theirs.get(each.name, ""))
        for each in plugin_fields(actor, kept)
    ]


def _rounds_played(member: Member) -> set[tuple[int, int]]:
    """The event's id and the round's number for each game, so that rounds of different sections are alike."""
    entries = select(Entry.id).where(Entry.member_id == member.id)
    theirs = Game.white_id.in_(entries) | Game.black_id.in_(entries)
    rounds = select(Section.event_id, Round.number).select_from(Game).join(Round).join(Section)
    return {
        (event_id, number)
        for event_id, number in db.session.execute(rounds.where(theirs, Game.black_id.is_not(None)))
    }


def _details_of(member: Member) -> list[tuple[str, str]]:
    return [
        (gettext("Born"), born_text(member.born)),
        (gettext("Email"), member.email),
        (gettext("Phone"), member.phone),
        (gettext("Parent"), member.parent_name),
        (gettext("Parent's email"), member.parent_email),
        (gettext("Parent's phone"), member.parent_phone),
        (gettext("Recorded rating"), str(member.club_rating or "")),
        *((field.label, field.shown(text)) for field, text in values_of(member).items()),
        (gettext("Roles"), listed(str(ROLE_NAMES[role]) for role in member.staff_roles)),
        (gettext("Account"), member.account.email if member.account else ""),
        (gettext("Guardians"), listed(guardian.name for guardian in member.guardians)),
    ]
