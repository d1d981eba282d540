"""Limits on guessing passwords, counted in the database so that every worker sees them."""

import ipaddress
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import PasswordAttempt
from rookready.core.accounts.tokens import hash_token
from rookready.sdk import Refusal, gettext

WINDOW_MINUTES = 15
# The tight limit is per network address, so that one stranger can't lock a member out. A whole club may
# share the hall's address, so the limit on the address alone is wide.
PER_ACCOUNT_AND_SOURCE = 8
PER_ACCOUNT = 40
PER_SOURCE = 100


class TooManyAttempts(Refusal):
    def __init__(self) -> None:
        super().__init__(
            gettext("Too many tries. Wait %(minutes)s minutes, then try again.", minutes=WINDOW_MINUTES)
        )


def count_attempt(email: str, source: str) -> None:
    """Call this before checking the password, so that tries made at the same moment count too."""
    source = _network_of(source)
    same_account = PasswordAttempt.email_hash == hash_token(email)
    same_source = PasswordAttempt.source_hash == hash_token(source)
    with transaction():
        expired = PasswordAttempt.at < utc_now() - timedelta(minutes=WINDOW_MINUTES)
        db.session.execute(delete(PasswordAttempt).where(expired))
        if (
            _attempts(same_account & same_source) >= PER_ACCOUNT_AND_SOURCE
            or _attempts(same_account) >= PER_ACCOUNT
            or _attempts(same_source) >= PER_SOURCE
        ):
            raise TooManyAttempts
        db.session.add(PasswordAttempt(email_hash=hash_token(email), source_hash=hash_token(source)))


def forget_attempts(email: str) -> None:
    with transaction():
        db.session.execute(delete(PasswordAttempt).where(PasswordAttempt.email_hash == hash_token(email)))


def _network_of(source: str) -> str:
    """One IPv6 connection has a whole /64 of addresses to choose from, so those count as one."""
    purpose, space, address = source.rpartition(" ")
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return source
    network = parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False)
    return f"{purpose}{space}{network}"


def _attempts(condition: ColumnElement[bool]) -> int:
    return db.session.scalar(select(func.count()).where(condition)) or 0
