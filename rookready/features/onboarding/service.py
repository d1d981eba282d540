from dataclasses import dataclass

from sqlalchemy import delete, select

from rookready.base.access.permissions import STAFF_ROLES, Role
from rookready.base.database import db, transaction
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import create_account, find_account, has_owner
from rookready.core.accounts.set_up_links import SetUpLink, store_set_up_link
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.clubs.service import create_club, suggest_slug
from rookready.core.members.links import add_guardian, link_account
from rookready.core.members.models import Member
from rookready.core.members.names import MAX_NAME_PART, name_key, split_name
from rookready.core.members.roster import members_by_name, own_entry
from rookready.core.members.service import MemberDetails, add_member, edit_member, restore_member
from rookready.features.onboarding.club_kinds import start_as
from rookready.sdk import ClubKind, Refusal, gettext


@dataclass(frozen=True)
class NewClub:
    name: str
    slug: str = ""
    time_zone: str = "UTC"
    #: Without a kind, nothing is turned on.
    kind: ClubKind | None = None


@transaction()
def issue_set_up_link() -> str | None:
    """A token that replaces any earlier one, or None once there is an owner."""
    if has_owner():
        return None
    token = new_token()
    store_set_up_link(token)
    return token


def all_clubs() -> list[Club]:
    return list(db.session.scalars(select(Club).order_by(Club.name)))


@transaction()
def set_up(token: str, name: str, email: str, password: str, club: Club | NewClub) -> tuple[Account, Club]:
    """Make the owner, as admin of a new club or of one that was made on the command line."""
    used = delete(SetUpLink).where(SetUpLink.token_hash == hash_token(token)).returning(SetUpLink.token_hash)
    if db.session.scalar(used) is None:
        raise Refusal(gettext("This link has just been used."))
    account = create_account(email, name, password, is_owner=True)
    if isinstance(club, NewClub):
        return account, found_club(account, club)
    give_role(Actor(club, account.name, account.id), account, Role.ADMIN, name)
    return account, club


@transaction()
def found_club(founder: Account, details: NewClub) -> Club:
    if not details.slug and any(other.name.casefold() == details.name.casefold() for other in all_clubs()):
        message = gettext("There is already a club of this name. To make a second one, give it a short name.")
        raise Refusal(message, "slug")
    club = create_club(details.slug or suggest_slug(details.name), details.name, details.time_zone)
    actor = Actor(club, founder.name, founder.id)
    give_role(actor, founder, Role.ADMIN, founder.name)
    if details.kind:
        start_as(actor, details.kind)
    return club


@user_action
def admit_account(
    actor: Actor, email: str, password: str | None, role: Role, member_name: str | None
) -> Member:
    """The operator's way in: make the account if there is none, and give it a role. The first admin is the owner."""
    if role is Role.GUARDIAN and not member_name:
        raise Refusal("A guardian needs --member with the child's name.")
    account = find_account(email)
    if account is None:
        name = email.partition("@")[0][:MAX_NAME_PART]
        if member_name and role is not Role.GUARDIAN:  # for a guardian, it is the child's name
            name = member_name
        account = create_account(email, name, password or "")
    if role is Role.ADMIN and not has_owner():
        account.is_owner = True
    return give_role(actor, account, role, member_name)


@user_action
def give_role(actor: Actor, account: Account, role: Role, member_name: str | None) -> Member:
    """Give an account a role in the club, through the member with this name.

    Without a name the account keeps its roster entry, or gets a new one: it never takes over another's.
    """
    if member_name:
        member = _named_member(actor, member_name)
    elif own := own_entry(actor.club, account.id):
        member = own
    else:
        member = add_member(actor, MemberDetails(*split_name(account.name)))
    restore_member(actor, member)
    if role is Role.GUARDIAN:
        add_guardian(actor, member, account)
    else:
        link_account(actor, member, account)
    if role in STAFF_ROLES:
        edit_member(actor, member, staff_roles=frozenset({*member.staff_roles, role}))
    return member


def _named_member(actor: Actor, name: str) -> Member:
    found = members_by_name(actor.club)[name_key(name)]
    if len(found) > 1:
        raise Refusal(f"{len(found)} members are called {name}. Invite the right one from their profile.")
    return found[0] if found else add_member(actor, MemberDetails(*split_name(name)))
