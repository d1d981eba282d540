"""The one-time link with which an installation gets its owner, or is restored from a backup."""

from datetime import datetime, timedelta

from sqlalchemy import String, delete
from sqlalchemy.orm import Mapped, mapped_column

from rookready.base.database import Base, db, utc_now
from rookready.core.accounts.service import has_owner
from rookready.core.accounts.tokens import hash_token

SET_UP_LINK_HOURS = 24


class SetUpLink(Base):
    __tablename__ = "set_up_links"

    token_hash: Mapped[str] = mapped_column(String(64), primary_key=True)
    expires_at: Mapped[datetime]


def store_set_up_link(token: str) -> None:
    """It replaces any earlier link."""
    db.session.execute(delete(SetUpLink))
    expires_at = utc_now() + timedelta(hours=SET_UP_LINK_HOURS)
    db.session.add(SetUpLink(token_hash=hash_token(token), expires_at=expires_at))


def set_up_link_works(token: str) -> bool:
    link = db.session.get(SetUpLink, hash_token(token))
    return link is not None and link.expires_at > utc_now() and not has_owner()
