"""An import that is being prepared on the pages. It waits among the uploads, so the club's records are untouched."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import IO, Any, Literal

from rookready.base.database import rehearsal_aside
from rookready.core.clubs.actions import Actor
from rookready.core.events.time_control import stored_time_control
from rookready.core.jobs import uploads
from rookready.features.transfer.choices import Choices, DateOrder, NameOrder, Overlap
from rookready.features.transfer.importing.digest import digest_of
from rookready.features.transfer.importing.games import GamesReview, import_games, review_games
from rookready.features.transfer.importing.members import RosterReview, import_members, review_members
from rookready.features.transfer.importing.planning import UNWATCHED, Watcher
from rookready.features.transfer.importing.report import Report
from rookready.features.transfer.importing.summaries import title_text
from rookready.features.transfer.reading.opening.sources import Source, open_sources
from rookready.features.transfer.reading.problems import Refusals, each_of
from rookready.sdk import Refusal, ngettext

Subject = Literal["members", "games"]


@dataclass
class Draft:
    actor: Actor
    token: str
    subject: Subject
    #: Each file's name, and the token of its upload.
    files: list[tuple[str, str]]
    choices: Choices
    #: The digest that the confirm page last showed for these choices. It serves a request that sends none.
    last_shown: str | None = None

    @cached_property
    def sources(self) -> list[Source]:
        club = self.actor.club
        contents = [(name, uploads.find_upload(club, token).read_bytes()) for name, token in self.files]
        return open_sources(contents, self.choices.encoding)

    @property
    def files_text(self) -> str:
        first, *others = [title_text(name) for name, _ in self.files]
        return (
            ngettext(
                "%(file)s and %(num)s more file", "%(file)s and %(num)s more files", len(others), file=first
            )
            if others
            else first
        )

    @property
    def size(self) -> int:
        return sum(uploads.find_upload(self.actor.club, token).stat().st_size for _, token in self.files)

    def review(self) -> RosterReview | GamesReview:
        if self.subject == "members":
            return review_members(self.actor, self.sources, self.choices)
        return review_games(self.actor, self.sources, self.choices)

    def run(self, watcher: Watcher = UNWATCHED) -> Report:
        if self.subject == "members":
            return import_members(self.actor, self.sources, self.choices, watcher)
        return import_games(self.actor, self.sources, self.choices, watcher)

    def rehearse(self) -> Report:
        """Say what saving would do, and remember that this is what was shown."""
        with rehearsal_aside():
            report = self.run()
        # The rehearsal may have been long, and choices made meanwhile must stay.
        current = find_draft(self.actor, self.token)
        if current and _choice_values(current.choices) == _choice_values(self.choices):
            self.last_shown = self.digest(report)
            self._keep()
        return report

    def digest(self, report: Report) -> str:
        """What an admin confirms. The choices settle how the files are read, and the report what that changes."""
        return digest_of(_choice_values(self.choices), report.digest)

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
        self.last_shown = None
        if "encoding" in changes:
            self.__dict__.pop("sources", None)
        self._keep()

    def read_as(self, subject: Subject) -> None:
        """Start afresh with files that were uploaded as the wrong subject."""
        self.subject = subject
        self.choices = Choices(add_members=True, encoding=self.choices.encoding)
        self.last_shown = None
        self._keep()

    def _keep(self) -> None:
        uploads.rewrite_upload(self.actor.club, self.token, _as_json(self))

    def discard(self) -> None:
        uploads.drop_upload(self.actor.club, self.token)
        for _, token in self.files:
            uploads.drop_upload(self.actor.club, token)


def start_draft(actor: Actor, subject: Subject, files: Sequence[tuple[str, IO[bytes]]]) -> Draft:
    """A file that can't be opened at all is refused here, and not kept. One in another code page can be."""
    contents = [(name, stream.read()) for name, stream in files]
    try:
        open_sources(contents)
    except Refusal as refusal:
        if hopeless := [each for each in each_of(refusal) if each.field != "encoding"]:
            raise Refusals(hopeless) from None
    draft = Draft(actor, "", subject, [], Choices(add_members=True))
    try:
        for name, data in contents:
            draft.files.append((name, uploads.keep_upload(actor.club, io.BytesIO(data))))
        draft.token = uploads.keep_upload(actor.club, io.BytesIO(_as_json(draft)))
    except OSError:
        draft.discard()
        raise
    return draft


def find_draft(actor: Actor, token: str) -> Draft | None:
    try:
        saved = json.loads(uploads.find_upload(actor.club, token).read_bytes())
        choices = _saved_choices(saved["choices"])
        return Draft(actor, token, saved["subject"], saved["files"], choices, saved.get("last_shown"))
    except (Refusal, ValueError, LookupError, TypeError):  # gone, or some other upload
        return None


def _saved_choices(values: dict[str, Any]) -> Choices:
    if values["day"]:
        values["day"] = date.fromisoformat(values["day"])
    if values["time_control"]:
        values["time_control"] = stored_time_control(values["time_control"])
    for name, kind in {"date_order": DateOrder, "name_order": NameOrder, "overlap": Overlap}.items():
        if values.get(name):
            values[name] = kind(values[name])
    return Choices(**values)


def _choice_values(choices: Choices) -> dict[str, Any]:
    values = {field.name: getattr(choices, field.name) for field in fields(choices)}
    if choices.time_control:
        values["time_control"] = choices.time_control.stored
    return values


def _as_json(draft: Draft) -> bytes:
    saved = {
        "subject": draft.subject,
        "files": draft.files,
        "choices": _choice_values(draft.choices),
        "last_shown": draft.last_shown,
    }
    return json.dumps(saved, default=str).encode()
