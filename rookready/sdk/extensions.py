"""What a plugin can add besides a rating system: member fields, outside ratings, pages, commands and jobs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any, Literal, Protocol

from rookready.sdk.context import ClubContext, Settings
from rookready.sdk.event import Event

if TYPE_CHECKING:
    import click
    from werkzeug.datastructures import FileStorage, MultiDict


@dataclass(frozen=True)
class Partial:
    """A Jinja template from the plugin's `templates` folder, and the values that it is given."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class OutsideRating:
    """A dated rating that a club rating may start from. `source` is its name, such as "FIDE standard rating"."""

    member_id: int
    day: date
    rating: int
    source: str


@dataclass(frozen=True)
class MemberField:
    """A line of text on the member form, and a column in roster files.

    `clean` gives the tidy form of what was typed, or raises `Refusal`. It isn't called for a blank.
    `label` is for people, and may be translated. `heading` is the column's fixed heading in files: without one, it
    is the untranslated label. An import also takes any of `other_headings`.
    `holds="fide_id"` says that the field has the member's FIDE ID, for which PGN and TRF files have a place.
    `holds="uscf_id"` says the same of the US Chess ID, which an imported rating report gives.
    """

    key: str
    label: str
    clean: Callable[[str], str]
    description: str = ""
    other_headings: Sequence[str] = ()
    heading: str = ""
    holds: Literal["fide_id", "uscf_id"] | None = None


@dataclass(frozen=True, slots=True)
class RosterCell:
    """`warning` is shown only to those who may see the member's private details."""

    text: str
    warning: str = ""


class MemberFields(Protocol):
    """It may also have `values_by_member(member_ids)`, which gives what `values` does, by member id.

    Without that, a file of the roster calls `values` once for each member.
    One that holds the FIDE ID may have `fide_ratings(member_ids, day, clock)`, which gives ratings by member id.
    """

    @property
    def fields(self) -> Sequence[MemberField]: ...

    def values(self, member_id: int) -> Mapping[str, str]:
        """The stored text, by field key."""

    def save(self, member_id: int, key: str, text: str) -> None:
        """Store a changed, clean value; "" clears it. A `Refusal` must come before any write."""

    def roster_columns(self, member_ids: Collection[int]) -> Mapping[str, Mapping[int, RosterCell]]:
        """Cells by column title and member id. Called only for a viewer who may see every rating."""


class MemberData(Protocol):
    """What a plugin keeps about people. The core holds the transaction, and asks even while the plugin is off.

    It may also have `erase_members(member_ids)`, which the core then calls in place of `erase` for each of them.
    """

    def export(self, member_id: int) -> Sequence[Mapping[str, str]]:
        """Everything kept about the member, as the rows of a table, for them to download."""

    def erase(self, member_id: int) -> None:
        """Delete everything kept about the member."""

    def merge(self, kept_id: int, duplicate_id: int) -> Any:
        """Give the duplicate's data to the member who stays. Return a JSON value that `unmerge` can work from."""

    def unmerge(self, kept_id: int, duplicate_id: int, memo: Any) -> None:
        """Put both members' data back. `memo` is what `merge` returned."""


@dataclass(frozen=True)
class Request:
    """`form` is None unless the page was submitted. The CSRF token has been checked."""

    query: Mapping[str, str]
    form: "MultiDict[str, str] | None"
    files: Mapping[str, "FileStorage"]


@dataclass(frozen=True)
class Redirect:
    """`message` is shown on the next page."""

    url: str
    message: str = ""


@dataclass(frozen=True)
class Page:
    """A page for the club's admins. The first of a plugin's pages is the one that the core links to."""

    name: str
    title: str
    view: Callable[[ClubContext, Request], Partial | Redirect]


@dataclass(frozen=True)
class Download:
    """A file for the browser to save."""

    name: str
    content: bytes
    media_type: str = "application/octet-stream"


@dataclass(frozen=True)
class EventPage:
    """A page in each event's menu. Those who may see private details can open it, and admins can submit it."""

    title: str
    view: Callable[[ClubContext, Event, Request], Partial | Redirect | Download]


@dataclass(frozen=True)
class Notice:
    """Something that staff should know about an event."""

    title: str
    lines: Sequence[str] = ()
    is_warning: bool = False


@dataclass(frozen=True)
class Demo:
    """How the plugin shows itself in the demo club: its settings there, and a function that makes up its data."""

    settings: Settings
    fill: Callable[[ClubContext], None]


@dataclass(frozen=True)
class Actions:
    """A command's callback and a job's function get a `ClubContext` first. A job returns a JSON value."""

    pages: Sequence[Page] = ()
    commands: Sequence["click.Command"] = ()
    jobs: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    demo: Demo | None = None
    event_page: EventPage | None = None
