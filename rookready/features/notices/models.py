from datetime import date, datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, String, Text, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum, utc_now
from rookready.core.accounts.models import Account
from rookready.core.accounts.tokens import new_token
from rookready.core.clubs.models import Club, OfAClub


class Notice(OfAClub, Base):
    __tablename__ = "notices"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(Text)
    #: In Markdown.
    text: Mapped[str] = mapped_column(Text)
    #: The key of a `MemberGroup`. Whoever is in the group on a given day sees the notice then.
    group_key: Mapped[str] = mapped_column(Text)
    #: It shows until the end of this day, in the club's time zone.
    last_day: Mapped[date]
    posted_at: Mapped[datetime] = mapped_column(default=utc_now)
    poster_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    mailed_at: Mapped[datetime | None]
    #: It is on the public site too, while that shows notices. Only a notice for everyone can be.
    is_public: Mapped[bool] = mapped_column(default=False, server_default=false())

    club: Mapped[Club] = relationship()
    poster: Mapped[Account | None] = relationship(lazy="selectin")

    @property
    def has_expired(self) -> bool:
        return self.last_day < self.club.today()

    @property
    def posted_on(self) -> date:
        return self.club.local_time(self.posted_at).date()


class Mailbox(OfAClub, Base):
    """An address that the club's notices go to, and whether its owner has stopped them."""

    __tablename__ = "notice_mailboxes"
    __table_args__ = (UniqueConstraint("club_id", "address"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    #: In lower case.
    address: Mapped[str] = mapped_column(Text)
    #: It isn't hashed, since every mail carries the same link. It can only stop and start this mail.
    token: Mapped[str] = mapped_column(String(40), index=True, unique=True, default=new_token)
    is_stopped: Mapped[bool] = mapped_column(default=False)

    club: Mapped[Club] = relationship()


class State(StrEnum):
    """How a delivery stands. A member with several addresses is reported by the first of these that one has."""

    SENT = "sent"
    SENDING = "sending"
    WAITING = "waiting"
    #: The server may have taken it, so it is never sent again.
    UNCONFIRMED = "unconfirmed"
    FAILED = "failed"
    STOPPED = "stopped"
    #: When its turn came, the notice was no longer showing or no longer for this address.
    DROPPED = "dropped"
    NO_ADDRESS = "no_address"


class Delivery(Base):
    """A notice on its way to one address of one member. The rows that share an address are one message."""

    __tablename__ = "notice_deliveries"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    notice_id: Mapped[int] = mapped_column(ForeignKey("notices.id", ondelete="CASCADE"), index=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    mailbox_id: Mapped[int | None] = mapped_column(
        ForeignKey("notice_mailboxes.id", ondelete="SET NULL"), index=True
    )
    state: Mapped[State] = mapped_column(stored_enum(State))
    tries: Mapped[int] = mapped_column(default=0)
    #: Why the last try failed. It never holds an address or the server's own words.
    problem: Mapped[str] = mapped_column(Text, default="")
    #: When its next try is expected, or when its last one began.
    due_at: Mapped[datetime] = mapped_column(default=utc_now)
