"""What a plugin gets from the core. The core implements these, so none of its models becomes a promise."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from rookready.sdk.event import Event

if TYPE_CHECKING:
    from sqlalchemy import Connection

#: One club's settings for a plugin: the validated data of its settings form, by field name.
Settings: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Member:
    """One of the club's members. `name` tells namesakes apart."""

    id: int
    name: str
    first_name: str
    last_name: str
    birth_date: date | None
    archived: bool
    url: str
    #: The year of `birth_date`, or the year alone where the club doesn't know the day.
    birth_year: int | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """One of a plugin's jobs. `progress` runs from 0 to 1. `message` is the current step, or the cause of a failure."""

    id: int
    title: str
    status: Literal["waiting", "running", "done", "failed"]
    progress: float
    message: str
    result: Any
    day: date


class ClubContext(Protocol):
    """One plugin's view of one club."""

    @property
    def club_id(self) -> int: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def today(self) -> date: ...

    @property
    def is_demo(self) -> bool:
        """The demo's people are made up, so nothing should be looked up for them."""

    @property
    def database(self) -> "Connection":
        """The connection for the plugin's own tables. Write only inside `change`."""

    def members(self) -> Mapping[int, Member]:
        """Everyone by id, archived members too, in order of last name."""

    def event_ids(self) -> Sequence[int]:
        """The ids of the events on record, the one that ends last first."""

    def event(self, event_id: int) -> Event:
        """One event as it stands. It raises `Refusal` if the club has no such event."""

    def set_federation_id(self, entry_id: int, federation: str, number: str) -> None:
        """Give a player an ID for one event, inside `change`. A blank number takes it away."""

    def change(self) -> AbstractContextManager[None]:
        """One transaction, holding the club's lock. An exception undoes all of it."""

    def log(
        self, summary: str, member_id: int | None = None, changes: Iterable[tuple[str, str, str]] = ()
    ) -> None:
        """Add to the audit log, inside `change`. Each change is a label, the old value and the new one.

        Text from `lazy_gettext` is stored with its values, and shown in each reader's language.
        """

    def url(self, page: str, **query: object) -> str:
        """The address of one of the plugin's pages."""

    def keep_upload(self, stream: IO[bytes]) -> str:
        """Store a file for a day, and give the token that finds it again."""

    def upload(self, token: str) -> Path:
        """The kept file. Delete it when it has been used."""

    def start_job(self, name: str, title: str, **arguments: Any) -> int:
        """Queue one of the plugin's jobs and give its id. The arguments must be JSON values."""

    def jobs(self) -> Sequence[Job]:
        """The plugin's jobs in this club, newest first."""

    def forget_job(self, job_id: int) -> None:
        """Drop a job and its result, inside `change`."""

    def progress(self, fraction: float, message: str) -> None:
        """Move the bar of the running job or command. It raises once the job is cancelled."""
