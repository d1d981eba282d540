from datetime import datetime

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, utc_now
from rookready.base.translation import MAX_LANGUAGE_CODE

MAX_ACCOUNT_NAME = 130
MAX_USER_AGENT = 300


def _account_as_key() -> Mapped[int]:
    return mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)


class Account(Base):
    __tablename__ = "accounts"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    email: Mapped[str] = mapped_column(String(254), unique=True)
    name: Mapped[str] = mapped_column(String(MAX_ACCOUNT_NAME))
    password_hash: Mapped[str] = mapped_column(String(255))
    #: The installation's owner may create clubs, and gets no other way into them.
    is_owner: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=utc_now)
    #: Empty while the account follows its browser.
    language: Mapped[str | None] = mapped_column(String(MAX_LANGUAGE_CODE))
    #: What its browser last asked for, which mail follows.
    browser_language: Mapped[str | None] = mapped_column(String(MAX_LANGUAGE_CODE))

    former_addresses: Mapped[list["FormerAddress"]] = relationship(viewonly=True)

    @property
    def every_address(self) -> set[str]:
        return {self.email, *(former.email for former in self.former_addresses)}


class FormerAddress(Base):
    """It is kept so that an erasure finds it, in a club's log for example."""

    __tablename__ = "former_addresses"

    account_id: Mapped[int] = _account_as_key()
    email: Mapped[str] = mapped_column(String(254), primary_key=True)


class AddressChange(Base):
    """A new address that waits for its link to be opened."""

    __tablename__ = "address_changes"

    account_id: Mapped[int] = _account_as_key()
    email: Mapped[str] = mapped_column(String(254))
    token_hash: Mapped[str] = mapped_column(String(64))
    expires_at: Mapped[datetime]


class Login(Base):
    """One signed-in browser. It is kept here so that signing out really ends it."""

    __tablename__ = "logins"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime]
    user_agent: Mapped[str] = mapped_column(String(MAX_USER_AGENT), default="")
    last_used_at: Mapped[datetime | None]
    #: The password was right, but nobody is signed in until the second factor's code is too.
    awaits_code: Mapped[bool] = mapped_column(default=False)

    account: Mapped[Account] = relationship(lazy="joined")


class SecondFactor(Base):
    __tablename__ = "second_factors"

    account_id: Mapped[int] = _account_as_key()
    #: Codes are worked out from it, so it can't be hashed. Nor is it tied to the installation's key,
    #: which a backup leaves out.
    key: Mapped[str] = mapped_column(String(32))
    #: The half minute of the last code that was accepted. Only a later one is accepted again.
    last_step: Mapped[int]
    wrong_codes: Mapped[int] = mapped_column(default=0)
    next_try_at: Mapped[datetime | None]


class RecoveryCode(Base):
    __tablename__ = "recovery_codes"

    account_id: Mapped[int] = _account_as_key()
    code_hash: Mapped[str] = mapped_column(String(64), primary_key=True)


class SignInRule(Base):
    """A rule that the owner has turned on for the whole installation."""

    __tablename__ = "sign_in_rules"

    key: Mapped[str] = mapped_column(String(40), primary_key=True)


class PasswordReset(Base):
    __tablename__ = "password_resets"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime]


class PasswordAttempt(Base):
    """A try that has not proved right. The address is hashed: people type passwords there by mistake."""

    __tablename__ = "password_attempts"

    id: Mapped[int] = mapped_column(primary_key=True)
    email_hash: Mapped[str] = mapped_column(String(64), index=True)
    source_hash: Mapped[str] = mapped_column(String(64), index=True)
    at: Mapped[datetime] = mapped_column(default=utc_now, index=True)
