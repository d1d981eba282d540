"""Setting a forgotten password through a link, which is mailed or which the owner passes on."""

from datetime import timedelta

from sqlalchemy import delete, func, select

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import Account, PasswordReset
from rookready.core.accounts.service import find_account, set_password
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.sdk import Refusal, gettext

RESET_MINUTES = 60
#: A link that the owner passes on may wait unread until the evening.
PASSED_ON_HOURS = 24
#: An account has only this many links at a time, so that nobody's inbox can be filled.
MAX_OPEN_RESETS = 3


@transaction()
def open_reset(email: str) -> tuple[str, str] | None:
    """The address to write to and the link's token, if there is to be one."""
    db.session.execute(delete(PasswordReset).where(PasswordReset.expires_at < utc_now()))
    account = find_account(email)
    if account is None:
        return None
    open_resets = db.session.scalar(select(func.count()).where(PasswordReset.account_id == account.id)) or 0
    if open_resets >= MAX_OPEN_RESETS:
        return None
    return account.email, _add_reset(account, timedelta(minutes=RESET_MINUTES))


@transaction()
def replace_resets(account: Account) -> str:
    """The token of a link that the owner passes on. It ends the account's other links."""
    db.session.execute(delete(PasswordReset).where(PasswordReset.account_id == account.id))
    return _add_reset(account, timedelta(hours=PASSED_ON_HOURS))


def _add_reset(account: Account, lifetime: timedelta) -> str:
    token = new_token()
    expires_at = utc_now() + lifetime
    db.session.add(PasswordReset(token_hash=hash_token(token), account_id=account.id, expires_at=expires_at))
    return token


@transaction()
def withdraw_reset(token: str) -> None:
    db.session.execute(delete(PasswordReset).where(PasswordReset.token_hash == hash_token(token)))


def account_to_reset(token: str) -> Account | None:
    reset = db.session.get(PasswordReset, hash_token(token))
    if reset is None or reset.expires_at <= utc_now():
        return None
    return db.session.get(Account, reset.account_id)


@transaction()
def reset_password(token: str, account: Account, password: str) -> None:
    used = (
        delete(PasswordReset)
        .where(PasswordReset.token_hash == hash_token(token))
        .returning(PasswordReset.account_id)
    )
    if db.session.scalar(used) != account.id:
        raise Refusal(gettext("This link has just been used."))
    set_password(account, password)
