"""The demo club's own member fields, an import to undo, a duplicate to merge, and a linked guest."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.custom_fields.models import Audience, FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.models import Entry
from rookready.core.identity.guest_links import link_guest
from rookready.core.members.models import Member
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.members import import_members
from rookready.features.transfer.reading.opening.sources import open_sources

_GROUPS = ("Pawns", "Knights", "Rooks")
_JUNIOR_YEARS = 18
_GUEST_WHO_JOINED = "Priya Nair"


@user_action
def fill_roster(admin: Actor) -> None:
    members = db.session.scalars(select(Member).where(Member.archived_on.is_(None)).order_by(Member.id)).all()
    _add_fields(admin, members)
    _import_with_a_duplicate(admin, members[-1])
    _let_a_guest_join(admin)


def _let_a_guest_join(admin: Actor) -> None:
    entries = db.session.scalars(select(Entry).where(Entry.guest_name == _GUEST_WHO_JOINED)).all()
    link_guest(admin, entries, None)


def _add_fields(admin: Actor, members: Sequence[Member]) -> None:
    group = save_field(
        admin,
        None,
        FieldDetails("Training group", FieldKind.CHOICE, _GROUPS, Audience.CLUB, Audience.COACHES, True),
    )
    photos = save_field(
        admin, None, FieldDetails("Photos allowed", FieldKind.YES_NO, (), Audience.FAMILY, Audience.FAMILY)
    )
    paid = save_field(admin, None, FieldDetails("Fee paid until", FieldKind.DATE))
    today = admin.club.today()
    for member in members:
        set_custom_values(admin, member, {paid: today + timedelta(days=30 * (member.id % 9 + 1))})
        if member.birth_date and today.year - member.birth_date.year < _JUNIOR_YEARS:
            set_custom_values(
                admin, member, {group: _GROUPS[member.id % 3], photos: "yes" if member.id % 4 else "no"}
            )


def _import_with_a_duplicate(admin: Actor, member: Member) -> None:
    misspelled = f"{member.last_name}e;{member.first_name}"
    parents = "okonkwo@example.org, n.okonkwo@example.org"
    roster = f"Surname;First name;Parent email;Training group\nOkonkwo;Ada;{parents};Pawns\n{misspelled};;"
    import_members(admin, open_sources([("New this term.csv", roster.encode())]), Choices())
