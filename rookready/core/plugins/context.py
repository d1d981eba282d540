"""The core's side of the SDK's `ClubContext`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO, Any, ClassVar, Protocol

from flask import current_app, has_request_context, url_for
from sqlalchemy import Connection, select

from rookready import sdk
from rookready.base.database import db
from rookready.base.terms import from_plugin
from rookready.base.translation import in_english
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.models import Club
from rookready.core.jobs import service as jobs
from rookready.core.jobs import uploads
from rookready.core.members.models import Member
from rookready.core.members.roster import people
from rookready.core.plugins.changes import announce, data_changed
from rookready.core.plugins.hooks import ClubHooks

#: Gives the address of one of the club's pages, from its endpoint and values.
UrlMaker = Callable[..., str]


class EventSource(Protocol):
    """Events are a subject above this one, so `events/event_data.py` provides this."""

    def ids(self, club: Club) -> Sequence[int]: ...

    def read(self, club: Club, event_id: int, url: UrlMaker, plugin_name: str) -> sdk.Event: ...

    def set_federation_id(self, club: Club, entry_id: int, federation: str, number: str) -> None: ...


@dataclass(frozen=True)
class PluginContext:
    events: ClassVar[EventSource]

    actor: Actor
    hooks: ClubHooks
    on_progress: Callable[[float, str], None] | None = None

    @property
    def club_id(self) -> int:
        return self.actor.club.id

    @property
    def settings(self) -> sdk.Settings:
        return self.hooks.settings

    @property
    def today(self) -> date:
        return self.actor.club.today()

    @property
    def is_demo(self) -> bool:
        return bool(current_app.config["IS_DEMO"])

    @property
    def database(self) -> Connection:
        return db.session.connection()

    def members(self) -> Mapping[int, sdk.Member]:
        details = select(Member.id, Member.first_name, Member.last_name, Member.birth_date, Member.birth_year)
        rows = {row.id: row for row in db.session.execute(details.where(Member.club_id == self.club_id))}
        members = {}
        for person in sorted(people(self.actor.club).values(), key=lambda each: (each.sort_name, each.id)):
            if row := rows.get(person.id):
                members[person.id] = sdk.Member(
                    id=person.id,
                    name=person.label,
                    first_name=row.first_name,
                    last_name=row.last_name,
                    birth_date=row.birth_date,
                    birth_year=row.birth_date.year if row.birth_date else row.birth_year,
                    archived=person.archived,
                    url=self._url("members.profile", member_id=person.id),
                )
        return members

    def event_ids(self) -> Sequence[int]:
        return self.events.ids(self.actor.club)

    def event(self, event_id: int) -> sdk.Event:
        return self.events.read(self.actor.club, event_id, self._url, self.hooks.plugin.name)

    def set_federation_id(self, entry_id: int, federation: str, number: str) -> None:
        self.events.set_federation_id(self.actor.club, entry_id, federation, number)

    @contextmanager
    def change(self) -> Iterator[None]:
        with club_transaction(self.actor.club):
            yield
            announce(data_changed, self.actor)

    @in_english()
    def log(
        self, summary: str, member_id: int | None = None, changes: Iterable[tuple[str, str, str]] = ()
    ) -> None:
        before = {}
        after = {}
        for label, old, new in changes:
            before[from_plugin(label)] = from_plugin(old)
            after[from_plugin(label)] = from_plugin(new)
        audit.record_for_plugin(self.actor, from_plugin(summary), before or None, after or None, [member_id])

    def url(self, page: str, **query: object) -> str:
        return self._url("plugin_pages.page", name=self.hooks.plugin.name, page=page, **query)

    def _url(self, endpoint: str, /, **values: Any) -> str:
        values["slug"] = self.actor.club.slug
        if has_request_context():
            return url_for(endpoint, **values)
        return current_app.url_map.bind("").build(endpoint, values)

    def keep_upload(self, stream: IO[bytes]) -> str:
        return uploads.keep_upload(self.actor.club, stream)

    def upload(self, token: str) -> Path:
        return uploads.find_upload(self.actor.club, token)

    def start_job(self, name: str, title: str, **arguments: Any) -> int:
        if name not in self.hooks.plugin.actions.jobs:
            raise ValueError(f"{name!r} is not one of the plugin's jobs")
        return jobs.start_job(self.actor, self.hooks.plugin.name, name, title, arguments)

    def jobs(self) -> Sequence[sdk.Job]:
        return jobs.jobs_of(self.actor.club, self.hooks.plugin.name)

    def forget_job(self, job_id: int) -> None:
        jobs.forget_job(self.actor, self.hooks.plugin.name, job_id)

    def progress(self, fraction: float, message: str) -> None:
        if self.on_progress:
            self.on_progress(min(1.0, max(0.0, fraction)), message)


def context_for(
    actor: Actor, hooks: ClubHooks, on_progress: Callable[[float, str], None] | None = None
) -> sdk.ClubContext:
    return PluginContext(actor, hooks, on_progress)
