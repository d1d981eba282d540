from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum, utc_now
from rookready.base.translation import ENGLISH, MAX_LANGUAGE_CODE, current_language

#: Stands in place of a plugin's name for the core's own jobs.
NO_PLUGIN = ""
#: The stored arguments of a core job hold the account that started it, under this key.
ACCOUNT_ARGUMENT = "actor.account_id"


class JobStatus(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class JobRow(Base):
    """Huey carries only this row's id. Progress lives here, so that it survives a reload and any worker sees it."""

    __tablename__ = "jobs"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), index=True)
    plugin: Mapped[str] = mapped_column(String(100))
    name: Mapped[str] = mapped_column(String(100))
    title: Mapped[str] = mapped_column(Text)
    arguments: Mapped[dict[str, Any]] = mapped_column(JSON)
    actor_name: Mapped[str] = mapped_column(String(130))
    #: The job's messages are worded for whoever started it.
    language: Mapped[str] = mapped_column(
        String(MAX_LANGUAGE_CODE), default=current_language, server_default=ENGLISH
    )
    status: Mapped[JobStatus] = mapped_column(stored_enum(JobStatus), default=JobStatus.WAITING)
    progress: Mapped[float] = mapped_column(default=0.0)
    message: Mapped[str] = mapped_column(Text, default="")
    result: Mapped[Any] = mapped_column(JSON, nullable=True)
    created_at: Mapped[datetime] = mapped_column(default=utc_now)
    #: A running job renews this every second. One that stops doing so was interrupted.
    alive_at: Mapped[datetime] = mapped_column(default=utc_now)
