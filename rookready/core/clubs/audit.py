"""The log: who changed what, from what to what.

An entry stores its action's key and data, and is worded when it is shown.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Select, event, select

from rookready.base.database import db
from rookready.base.prepared_writes import Row, row_of
from rookready.base.terms import Phrase, Plural, Stored, Term, rewritten, stored, worded
from rookready.base.translation import in_english
from rookready.core.clubs.actions import Actor, worded_actor
from rookready.core.clubs.models import AuditEntry, Club, Topic
from rookready.sdk.text import fold

#: Values by their label: a term, a phrase, or plain text where the words are the club's or a plugin's own.
Facts = Mapping[Any, object]


class Action(Term):
    """One kind of entry. Its text is a whole sentence, with placeholders for the entry's data."""

    def __init__(self, key: str, topic: Topic, text: str | Plural) -> None:
        super().__init__(key, text)
        self.topic = topic


class Wording(NamedTuple):
    actor: str
    summary: str
    #: The label, the old value and the new one, for each thing that changed.
    changes: list[list[str]]


def record(
    actor: Actor,
    what: Phrase,
    before: Facts | None = None,
    after: Facts | None = None,
    member_ids: Iterable[int | None] = (),
) -> None:
    """Log an action, as in `record(actor, ARCHIVED(member=member.name), member_ids=[member.id])`.

    Given both `before` and `after`, it is logged only if they differ.
    """
    if entry := entry_for(actor, what, before, after, member_ids):
        db.session.add(entry)


def entry_for(
    actor: Actor,
    what: Phrase,
    before: Facts | None = None,
    after: Facts | None = None,
    member_ids: Iterable[int | None] = (),
) -> AuditEntry | None:
    """The entry that `record` would log, not yet saved."""
    if not isinstance(what.term, Action):
        raise TypeError(f"{what.term.key} is not an Action")
    if entry := _new_entry(actor, what.term.topic, before, after, member_ids):
        entry.action = stored(what)
        entry.summary = _in_english(entry.action)
    return entry


def as_row(entry: AuditEntry) -> Row:
    """A new entry's values, for saving many at once."""
    _keep_search_text(None, None, entry)
    return row_of(entry)


def record_for_plugin(
    actor: Actor,
    summary: object,
    before: Facts | None = None,
    after: Facts | None = None,
    member_ids: Iterable[int | None] = (),
) -> None:
    """Log a plugin's action, which is a `PluginText` or comes already worded."""
    if entry := _new_entry(actor, Topic.PLUGIN, before, after, member_ids):
        what = stored(summary)
        entry.summary = _in_english(what)
        if not isinstance(what, str):
            entry.action = what
        db.session.add(entry)


def _new_entry(
    actor: Actor, topic: Topic, before: Facts | None, after: Facts | None, member_ids: Iterable[int | None]
) -> AuditEntry | None:
    changes = _changes(before or {}, after or {})
    if before is not None and after is not None and not changes:
        return None
    return AuditEntry(
        club_id=actor.club.id,
        account_id=actor.account_id,
        actor_name=actor.name,
        topic=topic,
        changes=changes,
        member_ids=sorted({member_id for member_id in member_ids if member_id}),
    )


def _changes(before: Mapping[Any, object], after: Mapping[Any, object]) -> list[list[Stored]]:
    changes = []
    for label in {**before, **after}:
        old, new = stored(before.get(label)), stored(after.get(label))
        if old != new:
            changes.append([stored(label), old, new])
    return changes


def _in_english(value: Stored) -> str:
    if isinstance(value, str):
        return value
    with in_english():
        return worded(value)


def wording_of(entry: AuditEntry) -> Wording:
    summary = worded(entry.action) if entry.action else entry.summary
    changes = [[worded(part) for part in change] for change in entry.changes]
    return Wording(worded_actor(entry.actor_name), summary, changes)


def rewrite_texts(entry: AuditEntry, rewrite: Callable[[str], str]) -> None:
    """Pass every name and other plain text of the entry's action and changes through `rewrite`."""
    changes = [[rewritten(part, rewrite) for part in change] for change in entry.changes]
    if changes != entry.changes:
        entry.changes = changes
    if not entry.action:
        entry.summary = rewrite(entry.summary)
    elif (action := rewritten(entry.action, rewrite)) != entry.action:
        entry.action, entry.summary = action, _in_english(action)


def whole_log(club: Club) -> list[AuditEntry]:
    """The oldest entry first."""
    query = select(AuditEntry).where(AuditEntry.club_id == club.id).order_by(AuditEntry.id)
    return list(db.session.scalars(query))


def log_query(club: Club, topic: str = "", search: str = "") -> Select[AuditEntry]:
    query = select(AuditEntry).where(AuditEntry.club_id == club.id).order_by(AuditEntry.id.desc())
    if topic in list(Topic):
        query = query.where(AuditEntry.topic == Topic(topic))
    for word in search.split():
        query = query.where(AuditEntry.search_text.contains(fold(word), autoescape=True))
    return query


@event.listens_for(AuditEntry, "before_insert")
@event.listens_for(AuditEntry, "before_update")
def _keep_search_text(_mapper: object, _connection: object, entry: AuditEntry) -> None:
    """On every write, so that a name which an erasure takes out of an entry goes from this copy too."""
    parts = [_in_english(part) for change in entry.changes for part in change]
    entry.search_text = fold(" ".join([entry.actor_name, entry.summary, *parts]))
