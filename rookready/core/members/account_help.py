"""Letting someone back into their account, as the server's owner does.

Either kind of help could let the owner into a club that they aren't in, so each of the account's clubs logs it.
"""

from sqlalchemy import select

from rookready.base.database import db, transaction
from rookready.core.accounts import resets, second_factor
from rookready.core.accounts.models import Account
from rookready.core.clubs import audit
from rookready.core.clubs.actions import SERVERS_OWNER, Actor, club_transaction
from rookready.core.clubs.models import Topic
from rookready.core.members.models import Guardianship, Member
from rookready.sdk import lazy_gettext

_LINK_MADE = audit.Action(
    "account.reset_link_made",
    Topic.ROLE,
    lazy_gettext("Made a password-reset link for the account of %(member)s"),
)
_LINK_MADE_FOR_GUARDIAN = audit.Action(
    "guardian.reset_link_made",
    Topic.ROLE,
    lazy_gettext("Made a password-reset link for a guardian of %(member)s"),
)
_TWO_STEP_OFF = audit.Action(
    "account.two_step_turned_off",
    Topic.ROLE,
    lazy_gettext("Turned off two-step sign-in for the account of %(member)s"),
)
_TWO_STEP_OFF_FOR_GUARDIAN = audit.Action(
    "guardian.two_step_turned_off",
    Topic.ROLE,
    lazy_gettext("Turned off two-step sign-in for a guardian of %(member)s"),
)


@transaction()
def make_reset_link(account: Account) -> str:
    """Return the link's token. It replaces the account's earlier links."""
    _log_in_each_club(account, _LINK_MADE, _LINK_MADE_FOR_GUARDIAN)
    return resets.replace_resets(account)


@transaction()
def help_after_lost_phone(account: Account) -> None:
    second_factor.turn_off_for_lost_phone(account)
    _log_in_each_club(account, _TWO_STEP_OFF, _TWO_STEP_OFF_FOR_GUARDIAN)


def family_of(account: Account) -> list[Member]:
    """The account's own roster entries and its children's, archived ones too, club by club."""
    children = select(Guardianship.member_id).where(Guardianship.account_id == account.id)
    query = select(Member).where((Member.account_id == account.id) | Member.id.in_(children))
    return list(db.session.scalars(query.order_by(Member.club_id, Member.id)))


def _log_in_each_club(account: Account, as_member: audit.Action, as_guardian: audit.Action) -> None:
    for member in family_of(account):
        action = as_member if member.account_id == account.id else as_guardian
        with club_transaction(member.club):
            # Not the owner's name, which a club that they aren't in could never erase.
            audit.record(
                Actor(member.club, SERVERS_OWNER), action(member=member.name), member_ids=[member.id]
            )
