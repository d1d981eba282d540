"""Who is signed in to this browser."""

from dataclasses import dataclass
from datetime import timedelta

from flask import abort, request, session
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from sqlalchemy import delete, select, update

from rookready.base.database import db, transaction, utc_now, write_if_free
from rookready.base.translation import browser_language
from rookready.core.accounts import security_log
from rookready.core.accounts.known_devices import remember_device
from rookready.core.accounts.models import MAX_USER_AGENT, Account, Login
from rookready.core.accounts.second_factor import has_second_factor
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.sdk.text import tidy

LOGIN_LIFETIME = timedelta(days=30)
#: How long a right password waits for the second factor's code.
CODE_WAIT = timedelta(minutes=10)
USE_NOTED_EVERY = timedelta(hours=1)
_AWAITING_CODE = "awaiting_code"


@dataclass
class _SignedIn(UserMixin):
    id: str  # the login's token, which Flask-Login keeps in the cookie
    account: Account
    login: Login


def _load(token: str) -> _SignedIn | None:
    login = _find(token)
    if login is None or login.awaits_code:
        return None
    return _SignedIn(token, login.account, login)


def _find(token: str) -> Login | None:
    login = db.session.get(Login, hash_token(token))
    if login is None or login.expires_at <= utc_now():
        return None
    secret = token.partition(".")[0]
    if token != _token_for(secret, login.account.password_hash):
        return None
    return login


def _token_for(secret: str, password_hash: str) -> str:
    """A login's token, which holds only while the account has this password.

    A password change deletes the account's logins, but would miss one that was being made at that moment.
    """
    return f"{secret}.{hash_token(secret + password_hash)}"


login_manager = LoginManager()
login_manager.user_loader(_load)


def signed_in_account() -> Account | None:
    account: Account | None = getattr(current_user, "account", None)
    return account


def current_account() -> Account:
    return signed_in_account() or abort(401)


def current_login() -> Login:
    login: Login | None = getattr(current_user, "login", None)
    return login or abort(401)


def sign_in(account: Account, checked_hash: str | None = None, *, has_given_code: bool = False) -> bool:
    """Sign this browser in, and return True. If a second factor's code is still owed, it waits for that instead.

    `checked_hash` is the stored hash that a typed password was found to match.
    """
    sign_out()
    awaits_code = not has_given_code and has_second_factor(account)
    token = _token_for(new_token(), checked_hash or account.password_hash)
    login = Login(
        token_hash=hash_token(token),
        account_id=account.id,
        expires_at=utc_now() + (CODE_WAIT if awaits_code else LOGIN_LIFETIME),
        user_agent=_user_agent(),
        last_used_at=utc_now(),
        awaits_code=awaits_code,
    )
    with transaction():
        db.session.execute(delete(Login).where(Login.expires_at < utc_now()))
        db.session.add(login)
    if awaits_code:
        session[_AWAITING_CODE] = token
        return False
    session.permanent = True
    login_user(_SignedIn(token, account, login))
    remember_device(account)
    _note_language(account)
    security_log.record("Signed in", account)
    return True


def account_awaiting_code() -> Account | None:
    """The account whose password this browser has just given, and whose code it hasn't."""
    token = session.get(_AWAITING_CODE)
    login = _find(token) if token else None
    return login.account if login else None


def sign_out() -> None:
    if token := getattr(current_user, "id", "") or session.get(_AWAITING_CODE):
        with transaction():
            db.session.execute(delete(Login).where(Login.token_hash == hash_token(token)))
        logout_user()
    session.clear()


def note_use() -> None:
    """Keep the sign-in's last use roughly up to date. No page waits for that, or fails because of it."""
    login = current_login()
    if login.last_used_at is None or login.last_used_at < utc_now() - USE_NOTED_EVERY:
        remember_device(login.account)
        _note_language(login.account)
        this_one = Login.token_hash == login.token_hash
        write_if_free(update(Login).where(this_one).values(last_used_at=utc_now(), user_agent=_user_agent()))


def _note_language(account: Account) -> None:
    if (language := browser_language()) and language != account.browser_language:
        write_if_free(update(Account).where(Account.id == account.id).values(browser_language=language))


def logins_of(account: Account) -> list[Login]:
    """The account's sign-ins, with the one used last first."""
    query = select(Login).where(
        Login.account_id == account.id, Login.expires_at > utc_now(), ~Login.awaits_code
    )
    return list(db.session.scalars(query.order_by(Login.last_used_at.desc().nulls_last(), Login.token_hash)))


@transaction()
def end_login(account: Account, token_hash: str) -> bool:
    """Returns whether the account had such a sign-in."""
    if token_hash not in {login.token_hash for login in logins_of(account)}:
        return False
    db.session.execute(delete(Login).where(Login.token_hash == token_hash))
    security_log.record("Sign-in ended", account)
    return True


@transaction()
def end_other_logins(kept: Login) -> None:
    db.session.execute(
        delete(Login).where(Login.account_id == kept.account_id, Login.token_hash != kept.token_hash)
    )
    security_log.record("Other sign-ins ended", kept.account)


def _user_agent() -> str:
    return tidy(request.user_agent.string)[:MAX_USER_AGENT]
