"""Password-reset links that don't go by mail.

One would let the owner into a club that they aren't in, so each of the account's clubs logs that it was made.
"""

from sqlalchemy import Select, func, select

from rookready.base.database import db, transaction
from rookready.core.accounts import resets
from rookready.core.accounts.models import Account
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.core.members.models import Guardianship, Member
from rookready.sdk import lazy_gettext
from rookready.sdk.text import fold

_MADE = audit.Action(
    "account.reset_link_made",
    Topic.ROLE,
    lazy_gettext("Made a password-reset link for the account of %(member)s"),
)
_MADE_FOR_GUARDIAN = audit.Action(
    "guardian.reset_link_made",
    Topic.ROLE,
    lazy_gettext("Made a password-reset link for a guardian of %(member)s"),
)
#: In place of the owner's name, which a club that they aren't in could never erase.
_OWNER = "The server's owner"


def find_accounts(search: str) -> list[Account]:
    words = fold(search).split()
    accounts = db.session.scalars(select(Account).order_by(func.lower(Account.name), Account.id))
    return [each for each in accounts if all(word in fold(f"{each.name} {each.email}") for word in words)]


def the_owner() -> Account | None:
    return db.session.scalar(select(Account).where(Account.is_owner).order_by(Account.id).limit(1))


@transaction()
def make_reset_link(account: Account) -> str:
    """Return the link's token. It replaces the account's earlier links."""
    for member in db.session.scalars(_members_of(account)).all():
        _log_link(Actor(db.session.get_one(Club, member.club_id), _OWNER), member, account)
    return resets.replace_resets(account)


def _members_of(account: Account) -> Select[Member]:
    children = select(Guardianship.member_id).where(Guardianship.account_id == account.id)
    is_theirs = (Member.account_id == account.id) | Member.id.in_(children)
    return select(Member).where(is_theirs).order_by(Member.club_id, Member.id)


@user_action
def _log_link(actor: Actor, member: Member, account: Account) -> None:
    action = _MADE if member.account_id == account.id else _MADE_FOR_GUARDIAN
    audit.record(actor, action(member=member.name), member_ids=[member.id])
