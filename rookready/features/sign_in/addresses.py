"""Changing the address with which an account signs in."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts import security_log
from rookready.core.accounts.locking import lock_account
from rookready.core.accounts.models import Account, AddressChange, FormerAddress, PasswordReset
from rookready.core.accounts.service import checked_email, sign_in_name
from rookready.core.accounts.throttle import count_attempt
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.models import Club
from rookready.core.members.account_help import family_of
from rookready.core.members.addresses import join_addresses
from rookready.core.members.models import Member
from rookready.core.members.ownership import account_data_owners
from rookready.core.members.service import edit_member
from rookready.sdk import Refusal, gettext

LINK_HOURS = 24


def checked_new_address(account: Account, email: str) -> str:
    """Each one counts as a try, so that nobody can fill an inbox, or go through a list of addresses."""
    address = checked_email(sign_in_name(email))
    if address == account.email:
        raise Refusal(gettext("That is already your address."), "email")
    subject = f"new address {account.id}"
    count_attempt(subject, subject)
    return address


@transaction()
def ask_for_change(account: Account, address: str) -> str:
    """Returns the link's token. It replaces an earlier link, and holds the address against nobody."""
    lock_account(account)
    cancel_change(account)
    db.session.execute(delete(AddressChange).where(AddressChange.expires_at < utc_now()))
    token = new_token()
    expires_at = utc_now() + timedelta(hours=LINK_HOURS)
    db.session.add(
        AddressChange(
            account_id=account.id, email=address, token_hash=hash_token(token), expires_at=expires_at
        )
    )
    return token


@transaction()
def cancel_change(account: Account) -> None:
    db.session.execute(delete(AddressChange).where(AddressChange.account_id == account.id))


def waiting_address(account: Account, token: str | None = None) -> str | None:
    """The address that waits to be confirmed. With a token, only if that is its link's."""
    query = select(AddressChange.email).where(
        AddressChange.account_id == account.id, AddressChange.expires_at > utc_now()
    )
    if token is not None:
        query = query.where(AddressChange.token_hash == hash_token(token))
    return db.session.scalar(query)


@transaction()
def confirm_change(account: Account, token: str) -> str:
    """Returns the old address."""
    lock_account(account)
    address = waiting_address(account, token)
    if address is None:
        raise Refusal(gettext("This link has just been used or cancelled."))
    return change_address(account, address)


@transaction()
def change_address(account: Account, address: str) -> str:
    """Returns the old address. Reset links that went to it stop working."""
    lock_account(account)
    old_address, account.email = account.email, address
    try:
        db.session.flush()
    except IntegrityError:
        raise Refusal(gettext("That address can't be used. Choose another."), "email") from None
    db.session.merge(FormerAddress(account_id=account.id, email=old_address))
    db.session.execute(delete(PasswordReset).where(PasswordReset.account_id == account.id))
    cancel_change(account)
    for club, family in _family_by_club(account).items():
        actor = Actor(club, account.name, account.id)
        with club_transaction(club):
            for member in family:
                _correct_roster(actor, member, old_address, address)
            for owner in account_data_owners:
                owner.follow_address(actor, account, old_address)
    security_log.record("Address changed", account)
    return old_address


def _family_by_club(account: Account) -> dict[Club, list[Member]]:
    families: dict[Club, list[Member]] = {}
    for member in family_of(account):
        families.setdefault(member.club, []).append(member)
    return families


def _correct_roster(actor: Actor, member: Member, old_address: str, address: str) -> None:
    """Notices go to the roster's addresses too, and a guardian is recognised as the parent by theirs."""
    if member.email.lower() == old_address:
        edit_member(actor, member, email=address)
    if old_address in map(str.lower, member.parent_emails):
        parents = [address if each.lower() == old_address else each for each in member.parent_emails]
        edit_member(actor, member, parent_email=join_addresses(parents))
