"""What has been chosen about a member's place on public pages."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.core.accounts.models import Account


class NameForm(StrEnum):
    """How much of a name is public, from the most to the least."""

    FULL = "full"
    INITIAL = "initial"
    HIDDEN = "hidden"

    @property
    def privacy(self) -> int:
        return list(NameForm).index(self)


class Voice(StrEnum):
    """In which capacity someone chooses for a member."""

    MEMBER = "member"
    GUARDIAN = "guardian"
    ADMIN = "admin"


class NameChoice(Base):
    """A member has at most one in each voice. An admin's choice of the full name marks the member as an adult."""

    __tablename__ = "name_choices"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), primary_key=True)
    voice: Mapped[Voice] = mapped_column(stored_enum(Voice), primary_key=True)
    form: Mapped[NameForm] = mapped_column(stored_enum(NameForm))
    chosen_at: Mapped[datetime]
    #: Empty if they have been erased.
    chosen_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))

    chosen_by: Mapped[Account | None] = relationship()


class RatingConsent(Base):
    """Agreement that a member's ratings may be public. Consent that is given again is a new row."""

    __tablename__ = "rating_consents"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    given_at: Mapped[datetime]
    by_guardian: Mapped[bool]
    #: Empty if they have been erased.
    given_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    withdrawn_at: Mapped[datetime | None]
    withdrawn_by_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))

    given_by: Mapped[Account | None] = relationship(foreign_keys=given_by_id)
    withdrawn_by: Mapped[Account | None] = relationship(foreign_keys=withdrawn_by_id)
