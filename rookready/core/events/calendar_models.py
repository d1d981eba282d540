"""The rules by which a club's nights repeat, its holidays and its calendar feeds."""

from datetime import date, time
from enum import StrEnum

from sqlalchemy import ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.core.accounts.tokens import derived_token, hash_token
from rookready.core.clubs.models import MAX_PLACE, OfAClub
from rookready.core.events.models import MAX_EVENT_NAME, Event

FEED_PURPOSE = "calendar feed"
MAX_HOLIDAY_NAME = 60


class Repeat(StrEnum):
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    FOURTH = "fourth"
    LAST = "last"


class NightRule(OfAClub, Base):
    __tablename__ = "night_rules"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(MAX_EVENT_NAME))
    repeat: Mapped[Repeat] = mapped_column(stored_enum(Repeat))
    #: Monday is 0.
    weekday: Mapped[int]
    first_day: Mapped[date]
    last_day: Mapped[date | None]
    starts_at: Mapped[time | None]
    ends_at: Mapped[time | None]
    place: Mapped[str] = mapped_column(String(MAX_PLACE), default="")
    description: Mapped[str] = mapped_column(Text, default="")


class RuleNight(Base):
    """A day that a rule has planned. It outlives a deleted event, so that the day isn't planned again."""

    __tablename__ = "rule_nights"

    rule_id: Mapped[int] = mapped_column(ForeignKey("night_rules.id", ondelete="CASCADE"), primary_key=True)
    day: Mapped[date] = mapped_column(primary_key=True)
    event_id: Mapped[int | None] = mapped_column(
        ForeignKey("events.id", ondelete="SET NULL"), index=True, unique=True
    )
    #: Someone has changed this one night, so the rule no longer does.
    is_edited: Mapped[bool] = mapped_column(default=False)
    #: A digest of the set-up that the night was last given, which shows whether someone has changed that.
    set_up_digest: Mapped[str] = mapped_column(String(32), default="")

    event: Mapped[Event | None] = relationship()


class Holiday(OfAClub, Base):
    """Days on which no rule plans a night."""

    __tablename__ = "holidays"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(String(MAX_HOLIDAY_NAME))
    first_day: Mapped[date]
    last_day: Mapped[date]


class CalendarFeed(OfAClub, Base):
    __tablename__ = "calendar_feeds"
    __table_args__ = (UniqueConstraint("club_id", "account_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"), index=True)
    token_hash: Mapped[str] = mapped_column(String(64), index=True, unique=True)
    #: The secret in the feed's address is derived from this, so that the address can be shown again.
    seed: Mapped[str] = mapped_column(String(64))

    @property
    def token(self) -> str | None:
        """It is None if the feed wasn't made with this installation's key. Its address still works."""
        token = derived_token(FEED_PURPOSE, self.seed)
        return token if hash_token(token) == self.token_hash else None
