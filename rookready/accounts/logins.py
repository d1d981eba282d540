"""Who is signed in to this browser."""

from dataclasses import dataclass
from datetime import timedelta

from flask import abort, session
from flask_login import LoginManager, UserMixin, current_user, login_user, logout_user
from sqlalchemy import delete

from rookready.accounts.models import Account, Login
from rookready.accounts.tokens import hash_token, new_token
from rookready.database import db, transaction, utc_now

LOGIN_LIFETIME = timedelta(days=30)


@dataclass
class _SignedIn(UserMixin):
    id: str  # the login's token, which Flask-Login keeps in the cookie
    account: Account


def _load(token: str) -> _SignedIn | None:
    login = db.session.get(Login, hash_token(token))
    return _SignedIn(token, login.account) if login and login.expires_at > utc_now() else None


login_manager = LoginManager()
login_manager.user_loader(_load)


def signed_in_account() -> Account | None:
    account: Account | None = getattr(current_user, "account", None)
    return account


def current_account() -> Account:
    return signed_in_account() or abort(401)


def sign_in(account: Account) -> None:
    sign_out()
    token = new_token()
    with transaction():
        db.session.execute(delete(Login).where(Login.expires_at < utc_now()))
        db.session.add(
            Login(token_hash=hash_token(token), account=account, expires_at=utc_now() + LOGIN_LIFETIME)
        )
    session.permanent = True
    login_user(_SignedIn(token, account))


def sign_out() -> None:
    if token := getattr(current_user, "id", ""):
        with transaction():
            db.session.execute(delete(Login).where(Login.token_hash == hash_token(token)))
        logout_user()
    session.clear()
