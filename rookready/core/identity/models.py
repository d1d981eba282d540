"""What is kept so that a merge, a guest's link or an import can be undone, and an erasure finished."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, String, Text, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum, utc_now
from rookready.core.clubs.models import OfAClub


class Merge(OfAClub, Base):
    """The duplicate's row is deleted. `memo` holds what it takes to bring it back under the same id."""

    __tablename__ = "merges"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=utc_now)
    #: No foreign key: this member may be merged into a third.
    kept_id: Mapped[int] = mapped_column(index=True)
    duplicate_id: Mapped[int]
    duplicate_name: Mapped[str] = mapped_column(Text)
    memo: Mapped[dict[str, Any]] = mapped_column(JSON)


class GuestLink(OfAClub, Base):
    """A guest's games were made a member's. `memo` holds what it takes to give them back."""

    __tablename__ = "guest_links"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=utc_now)
    guest_name: Mapped[str] = mapped_column(Text)
    memo: Mapped[dict[str, Any]] = mapped_column(JSON)


class OwedRewrite(Base):
    """An erasure is committed, but what it deleted may still be readable in SQLite's files."""

    __tablename__ = "owed_rewrites"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    #: The file has been rewritten into SQLite's log, which a reader kept from being emptied.
    is_vacuumed: Mapped[bool] = mapped_column(default=False, server_default=false())


class ImportRecord(OfAClub, Base):
    """Its games carry its id. Everything else that it did is a change."""

    __tablename__ = "imports"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=utc_now)
    title: Mapped[str] = mapped_column(Text)
    summary: Mapped[str] = mapped_column(Text)
    undone_at: Mapped[datetime | None]
    #: The draft that the pages saved it from. The command has none.
    draft_token: Mapped[str | None] = mapped_column(String(32))

    changes: Mapped[list["ImportChange"]] = relationship(
        order_by="ImportChange.id", cascade="all, delete-orphan"
    )


class ChangeKind(StrEnum):
    MEMBER_ADDED = "member added"
    DETAILS = "details"
    CUSTOM_VALUE = "custom value"
    PLUGIN_VALUE = "plugin value"
    FIELD_ADDED = "field added"
    NAME_REMEMBERED = "name remembered"
    GUEST_LINKED = "guest linked"
    EVENT_ADDED = "event added"
    EVENT_DAYS = "event days"
    ENTRY_IDS = "entry ids"
    SAME_GAMES = "same games"


class ImportChange(Base):
    """One row for each member, so that erasing one leaves the rest of the import undoable."""

    __tablename__ = "import_changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id", ondelete="CASCADE"), index=True)
    kind: Mapped[ChangeKind] = mapped_column(stored_enum(ChangeKind))
    #: No foreign key: the member may be merged away, and come back.
    member_id: Mapped[int | None] = mapped_column(index=True)
    memo: Mapped[dict[str, Any]] = mapped_column(JSON)


class ImportWord(Base):
    """What a club's own word for a result or a bye meant in an import. The newest holds for the next one."""

    __tablename__ = "import_words"

    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True)
    word: Mapped[str] = mapped_column(Text, primary_key=True)
    meaning: Mapped[str] = mapped_column(Text)
