from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import Base, stored_enum, utc_now
from rookready.core.accounts.tokens import derived_token
from rookready.core.members.models import Invitation, Member

BATCH_KEY_LENGTH = 32


class Delivery(StrEnum):
    SLIP = "slip"
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class BatchedInvitation(Base):
    """An invitation that was made with others. It holds no address: mail goes to the one on the roster."""

    __tablename__ = "batched_invitations"

    invitation_id: Mapped[int] = mapped_column(
        ForeignKey("invitations.id", ondelete="CASCADE"), primary_key=True
    )
    batch: Mapped[str] = mapped_column(String(BATCH_KEY_LENGTH), index=True)
    #: The link is derived from this, so that it can be printed again or mailed later.
    seed: Mapped[str] = mapped_column(String(64))
    delivery: Mapped[Delivery] = mapped_column(stored_enum(Delivery))
    queued_at: Mapped[datetime] = mapped_column(default=utc_now)
    tries: Mapped[int] = mapped_column(default=0)
    failure: Mapped[str] = mapped_column(Text, default="")

    invitation: Mapped[Invitation] = relationship(lazy="joined")

    @property
    def token(self) -> str:
        return derived_token("invitation", self.seed)

    @property
    def address(self) -> str:
        return address_for(self.invitation.member, as_guardian=self.invitation.as_guardian)


def address_for(member: Member, *, as_guardian: bool) -> str:
    """A child's own address is never used for a guardian's invitation. A link works once, so one parent gets it."""
    if as_guardian:
        return member.parent_emails[0] if member.parent_emails else ""
    return member.email
