"""Writing down what an import does, so that it can be undone."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, insert, select

from rookready.base.database import Memo, db, utc_now
from rookready.base.prepared_writes import PreparedWrites, Row, reserve_ids
from rookready.base.terms import Phrase
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Topic
from rookready.core.identity.models import ChangeKind, ImportChange, ImportRecord
from rookready.core.members.known_names import known_names
from rookready.core.members.models import KnownName, Member
from rookready.core.members.names import name_key
from rookready.features.transfer.importing.digest import ChangesDigest
from rookready.features.transfer.importing.report import Report
from rookready.features.transfer.reading.opening.sources import Source
from rookready.sdk import in_english, lazy_gettext

IMPORTED = audit.Action("import.saved", Topic.IMPORT, lazy_gettext("Imported %(files)s: %(summary)s"))


class Change(NamedTuple):
    kind: ChangeKind
    member_id: int | None
    memo: Memo


def changes_of(record: ImportRecord) -> list[Change]:
    """In the order that they were made."""
    query = select(ImportChange.kind, ImportChange.member_id, ImportChange.memo)
    rows = db.session.execute(query.where(ImportChange.import_id == record.id).order_by(ImportChange.id))
    return [Change(*row) for row in rows]


def files_title(sources: Sequence[Source]) -> str:
    first, *others = [source.name for source in sources]
    if not others:
        return first
    if len(others) == 1:
        return f"{first} and {others[0]}"
    return f"{first} and {len(others)} more files"


class Journal:
    """The changes of one import. An import that changes nothing leaves no record.

    `prepare` ends the planning, and `close` is called under the lock. Changes can be noted before either.
    """

    def __init__(self, actor: Actor, sources: Sequence[Source], writes: PreparedWrites) -> None:
        self.writes = writes
        self.digest = ChangesDigest()
        self._actor = actor
        self._title = files_title(sources)
        self._import_id: int | None = None
        self._changes: list[Row] = []
        self._earlier_answers = {(each.name, each.tag): each.member_id for each in known_names(actor.club)}
        self._answers: dict[tuple[str, str], int | None] = {}

    @property
    def import_id(self) -> int:
        """The id of the import's record. Asking for it while planning makes one."""
        if self._import_id is None:
            [self._import_id] = reserve_ids(ImportRecord, 1)
            self.writes.insert(ImportRecord, [{"id": self._import_id} | self._new_record()])
        return self._import_id

    def note(self, kind: ChangeKind, member_id: int | None, memo: Memo | None = None) -> None:
        self._changes.append({"kind": kind, "member_id": member_id, "memo": memo or {}})
        self.digest.add_change(kind, member_id, memo or {})

    def remember(self, name: str, tag: str, member_id: int | None) -> None:
        """Remember a name as that member's, or without one as a guest's."""
        key = (name_key(name), tag)
        known = self._answers if key in self._answers else self._earlier_answers
        if key not in known or known[key] != member_id:
            self.note(ChangeKind.NAME_REMEMBERED, member_id, {"name": name, "tag": tag})
        self._answers[key] = member_id

    def prepare(self) -> None:
        self._prepare_answers()
        self.writes.insert(ImportChange, [change | {"import_id": self.import_id} for change in self._changes])
        self._changes = []

    def close(self, summary: Phrase, notes: list[str]) -> Report:
        if self._import_id is not None:
            record = db.session.get_one(ImportRecord, self._import_id)
        elif self._changes:
            record = ImportRecord(**self._new_record())
            db.session.add(record)
        else:
            return Report(self._title, str(summary), notes, digest=self.digest.value)
        db.session.flush()  # so that whatever the import has logged is earlier
        if self._changes:
            changes = [change | {"import_id": record.id} for change in self._changes]
            db.session.execute(insert(ImportChange).execution_options(render_nulls=True), changes)
        with in_english():
            record.summary = str(summary)
        record.at = utc_now()
        audit.record(self._actor, IMPORTED(files=self._title, summary=summary))
        return Report(self._title, str(summary), notes, record.id, self.digest.value)

    def _new_record(self) -> Row:
        return {"club_id": self._actor.club.id, "title": self._title, "summary": ""}

    def _prepare_answers(self) -> None:
        if not self._answers:
            return
        added = [each["member_id"] for each in self._changes if each["kind"] is ChangeKind.MEMBER_ADDED]
        newest = max([db.session.scalar(select(func.max(Member.id))) or 0, *added])
        shared = {"club_id": self._actor.club.id, "newest_member_id": newest}
        rows = [
            shared | {"name": name, "tag": tag, "member_id": member_id}
            for (name, tag), member_id in self._answers.items()
        ]
        self.writes.replace(KnownName, rows)
