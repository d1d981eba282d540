from datetime import date

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base
from rookready.core.accounts.models import Account
from rookready.core.accounts.tokens import hash_token
from rookready.core.clubs.models import Club, OfAClub

MAX_TOKEN_NAME = 60


class ApiToken(OfAClub, Base):
    """It says which account is asking, and holds no rights of its own. Revoking it deletes it."""

    __tablename__ = "api_tokens"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"), index=True)
    name: Mapped[str] = mapped_column(String(MAX_TOKEN_NAME))
    token_hash: Mapped[str] = mapped_column(String(64), unique=True)
    #: A digest of the password hash that the account had when the token was made.
    password_mark: Mapped[str] = mapped_column(String(64))
    made_on: Mapped[date]
    #: Only the day is kept, so that a token costs one write a day.
    last_used_on: Mapped[date | None]

    account: Mapped[Account] = relationship(lazy="joined")
    club: Mapped[Club] = relationship()

    @property
    def is_stopped(self) -> bool:
        """A new password stops a token, so that whoever knew the old one keeps no way in."""
        return self.password_mark != password_mark_of(self.account)


def password_mark_of(account: Account) -> str:
    return hash_token(account.password_hash)
