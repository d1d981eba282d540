from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import JSON, BigInteger, ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum, utc_now
from rookready.base.terms import Stored
from rookready.base.translation import ENGLISH, MAX_LANGUAGE_CODE, in_language
from rookready.sdk import ClubKind

MAX_SLUG = 40
MAX_CLUB_NAME = 100
MAX_PLACE = 200
MAX_ACTIVE_MONTHS = 60
#: The hour of the morning until which a game belongs to the evening before.
_NIGHT_ENDS_AT = 4


class Club(Base):
    __tablename__ = "clubs"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(String(MAX_SLUG), unique=True)
    name: Mapped[str] = mapped_column(String(MAX_CLUB_NAME))
    time_zone: Mapped[str] = mapped_column(String(64), default="UTC")
    language: Mapped[str] = mapped_column(String(MAX_LANGUAGE_CODE), server_default=ENGLISH)
    #: What its founder said it is, if they did. It chooses the first steps on the home page, and nothing else.
    kind: Mapped[ClubKind | None] = mapped_column(stored_enum(ClubKind))
    ratings_are_open: Mapped[bool] = mapped_column(default=False)
    #: The name of the rating system that the club chose to lead with; see `ratings/headline.py`.
    headline_system: Mapped[str | None] = mapped_column(String(100))
    #: A player is active for this long after a rated game.
    active_months: Mapped[int] = mapped_column(server_default="6")
    #: The month in which the club's year begins.
    season_starts: Mapped[int] = mapped_column(server_default="9")
    #: The usual place and hours, which hold for an event that has none of its own; see `events/coming.py`.
    venue: Mapped[str] = mapped_column(String(MAX_PLACE), server_default="")
    meets_from: Mapped[time | None]
    meets_until: Mapped[time | None]
    #: The keys of the extras that are on; see `extras.py`.
    extras: Mapped[list[str]] = mapped_column(JSON, server_default="[]")
    #: Rises with every change that can move a rating; see `revision.py`.
    revision: Mapped[int] = mapped_column(BigInteger, default=0)
    #: Renewed whenever a roster rating, a start or a correction changes. Each event has its own.
    members_stamp: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    #: Renewed by every change to the club, whether or not it can move a rating; see `change_stamp.py`.
    change_stamp: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    #: The last number given to a completion, a round or a correction; see `next_in_order`.
    last_order: Mapped[int] = mapped_column(default=0)

    plugins: Mapped[list["ClubPlugin"]] = relationship(order_by="ClubPlugin.name")

    def worded(self, lazy_text: str) -> str:
        """The text in the club's language, for a name that is made up and then stored."""
        with in_language(self.language):
            return str(lazy_text)

    def local_time(self, moment: datetime) -> datetime:
        return moment.replace(tzinfo=UTC).astimezone(ZoneInfo(self.time_zone))

    def moment(self, day: date, clock_time: time) -> datetime:
        """When the club's clock shows this time on this day, whether or not that is in summer time."""
        return datetime.combine(day, clock_time, ZoneInfo(self.time_zone))

    def today(self) -> date:
        return self.local_time(utc_now()).date()

    @property
    def active_time(self) -> timedelta:
        return timedelta(days=self.active_months * 365 // 12)

    def playing_day(self) -> date:
        """Today, except that the small hours still belong to the evening before."""
        return (self.local_time(utc_now()) - timedelta(hours=_NIGHT_ENDS_AT)).date()

    def next_in_order(self) -> int:
        """Orders things that share a day. Call it inside a `user_action`, which holds the club's lock."""
        self.last_order += 1
        return self.last_order


class OfAClub:
    """A row that belongs to one club, and is found only under that club's URLs."""

    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), index=True)

    @property
    def is_hidden(self) -> bool:
        """A hidden row is found under no URL, unless a view asks for it."""
        return False


class ClubPlugin(Base):
    """A club's choices for one plugin. The row outlives both turning it off and uninstalling it."""

    __tablename__ = "club_plugins"

    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), primary_key=True)
    name: Mapped[str] = mapped_column(String(100), primary_key=True)
    enabled: Mapped[bool] = mapped_column(default=False)
    settings: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    failure: Mapped[str | None] = mapped_column(Text)
    failed_at: Mapped[datetime | None]


class Topic(StrEnum):
    RESULT = "result"
    RATING = "rating"
    EVENT = "event"
    MEMBER = "member"
    ROLE = "role"
    SETTING = "setting"
    IMPORT = "import"
    PLUGIN = "plugin"


class AuditEntry(Base):
    __tablename__ = "audit_entries"

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=utc_now)
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    actor_name: Mapped[str] = mapped_column(String(130))
    topic: Mapped[Topic] = mapped_column(stored_enum(Topic))
    #: The action's key and data, as `base/terms.py` stores them. Empty where the entry came already worded.
    action: Mapped[Stored | None] = mapped_column(JSON(none_as_null=True))
    #: The action in English. Where there is no `action`, this is what is shown.
    summary: Mapped[str] = mapped_column(Text)
    #: The label, the old value and the new one, for each thing that changed.
    changes: Mapped[list[list[Stored]]] = mapped_column(JSON)
    #: The actor, the summary and the changes in English, without case or accents. `audit.py` keeps it up to date.
    search_text: Mapped[str] = mapped_column(Text, server_default="")
    #: The members that the text speaks of, so that one person's traces can be found.
    member_ids: Mapped[list[int]] = mapped_column(JSON)
