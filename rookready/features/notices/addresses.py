"""Which addresses a member's notices go to."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.groups import WITH_GUARDIANS, MemberGroup
from rookready.core.members.age_groups import is_child
from rookready.core.members.models import Member
from rookready.core.members.roster import Person, people_among
from rookready.features.notices.audience import members_in
from rookready.features.notices.models import Mailbox

_WITH_ACCOUNTS = (selectinload(Member.account), selectinload(Member.guardians))


def addresses_by_member(
    club: Club, group: MemberGroup, among: Collection[int] | None = None
) -> dict[Member, set[str]]:
    """The addresses of each member of the group, stopped ones too."""
    query = members_in(club, group).options(*_WITH_ACCOUNTS).order_by(Member.sort_name, Member.id)
    if among is not None:
        query = query.where(Member.id.in_(among))
    today = club.today()
    return {member: _addresses_of(member, group, today) for member in db.session.scalars(query)}


def _addresses_of(member: Member, group: MemberGroup, today: date) -> set[str]:
    """A child is never written to, only their guardians, or else the parents whom the roster names."""
    addresses = [guardian.email.lower() for guardian in member.guardians]
    if is_child(member, today):
        parents = [address.lower() for address in member.parent_emails]
        # When one of two parents becomes a guardian, the other still gets the notices.
        if not addresses or not set(parents).isdisjoint(addresses):
            addresses += parents
    elif group.key != WITH_GUARDIANS:
        addresses.append(member.account.email if member.account else member.email)
    return {address.lower() for address in addresses if address}


class AddressesToCopy(NamedTuple):
    listed: list[str]
    #: The members for whom the list has no address.
    left_out: list[Person]


def addresses_to_copy(club: Club, viewer: Viewer, group: MemberGroup) -> AddressesToCopy:
    """The group's addresses that aren't stopped. It is for a viewer who may see everyone's private details."""
    stopped = set(
        db.session.scalars(select(Mailbox.address).where(Mailbox.club_id == club.id, Mailbox.is_stopped))
    )
    listed = set()
    left_out = []
    for member, addresses in addresses_by_member(club, group).items():
        wanted = addresses - stopped
        signs_in_with = member.account.email.lower() if member.account else None
        if signs_in_with in wanted and not viewer.can(Permission.MANAGE_MEMBERS):
            # Only admins see the address with which a member signs in.
            wanted = (wanted - {signs_in_with}) | ({member.email.lower()} - stopped - {""})
        listed |= wanted
        if not wanted:
            left_out.append(member.id)
    return AddressesToCopy(sorted(listed), list(people_among(club, left_out).values()))


def addresses_on_record(club: Club) -> set[str]:
    """Every address that a member has, former members too."""
    query = select(Member).where(Member.club_id == club.id).options(*_WITH_ACCOUNTS)
    addresses = set()
    for member in db.session.scalars(query):
        accounts = [*member.guardians, member.account]
        addresses |= {member.email, *member.parent_emails, *(each.email for each in accounts if each)}
    return {address.lower() for address in addresses}
