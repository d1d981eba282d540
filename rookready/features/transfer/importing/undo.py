"""Undoing an import as a whole. What has been built on it since is kept, and named."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from sqlalchemy import Select, func, select

from rookready.base.database import db, utc_now
from rookready.base.prepared_writes import PreparedWrites
from rookready.base.terms import Phrase
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import AuditEntry, Club, Topic
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.service import delete_field
from rookready.core.custom_fields.values import value_counts
from rookready.core.events import losses
from rookready.core.events.models import Event, Game
from rookready.core.events.titles import event_title
from rookready.core.identity.models import ChangeKind, ImportChange, ImportRecord, ImportWord, Merge
from rookready.core.identity.removal import (
    members_in_use,
    removal_warnings,
    remove_members,
)
from rookready.core.members.known_names import known_names
from rookready.core.members.models import KnownName
from rookready.core.members.names import name_key
from rookready.core.members.roster import Person, people
from rookready.features.transfer.importing import summaries
from rookready.features.transfer.importing.guest_links import prepare_unlinking
from rookready.features.transfer.importing.journal import Change, changes_of
from rookready.features.transfer.importing.planning import UNWATCHED, Finish, plan_then_write
from rookready.features.transfer.importing.player_ids import take_back_entry_ids
from rookready.features.transfer.importing.report import Report, a_few
from rookready.features.transfer.importing.undo_edits import EditsTakenBack
from rookready.features.transfer.importing.undo_games import (
    Deleted,
    Emptied,
    delete_emptied_events,
    prepare_deleting_games,
)
from rookready.sdk import Refusal, gettext, lazy_gettext, ngettext
from rookready.sdk.text import listed

_UNDONE = audit.Action(
    "import.undone", Topic.IMPORT, lazy_gettext("Undid the import of %(title)s: %(summary)s")
)


def imports_query(club: Club) -> Select[ImportRecord]:
    return select(ImportRecord).where(ImportRecord.club_id == club.id).order_by(ImportRecord.id.desc())


def undo_import(actor: Actor, record: ImportRecord) -> Report:
    return plan_then_write(actor, partial(_plan, actor, record), UNWATCHED, reads_files=False)


def _plan(actor: Actor, record: ImportRecord, writes: PreparedWrites) -> Finish:
    if record.undone_at:
        raise Refusal(gettext("This import has been undone already."))
    changes = changes_of(record)
    _check_not_merged_away(actor, changes)
    notes = list(_corrected_games_note(record))
    members = people(actor.club)
    added = members.keys() & {
        change.member_id for change in changes if change.kind is ChangeKind.MEMBER_ADDED
    }
    field_ids = [change.memo["field_id"] for change in changes if change.kind is ChangeKind.FIELD_ADDED]

    emptied = prepare_deleting_games(record, writes)
    _take_back_names(actor.club, changes, writes)
    take_back_entry_ids(changes, writes)
    edits = EditsTakenBack(actor, writes)
    edits.prepare([change for change in changes if change.member_id not in added])
    writes.delete(ImportChange, [{"import_id": record.id}])
    writes.delete(ImportWord, [{"import_id": record.id}])

    def finish() -> Report:
        deleted, loss_notes = _delete_events(emptied, changes)
        notes.extend(loss_notes)
        leaving = added - members_in_use(actor.club)
        notes.extend(_roster_notes(record, actor.club, members, added, leaving))
        if edits.edited_since:
            names = a_few(edits.edited_since)
            notes.append(
                gettext(
                    "Some details were changed again after the import, and keep their newer values: %(names)s.",
                    names=names,
                )
            )
        record.undone_at = utc_now()
        remove_members(actor, leaving)
        edits.save_plugin_values()
        _delete_unused_fields(actor, field_ids)
        summary = _summary(deleted, len(leaving), len(edits.member_ids))
        audit.record(actor, _UNDONE(title=record.title, summary=summary))
        return Report(record.title, str(summary), notes)

    return finish


def _delete_events(emptied: Emptied, changes: Sequence[Change]) -> tuple[Deleted, list[str]]:
    """Delete the emptied events and sections, and say what else went with them."""
    added = {change.memo["event_id"] for change in changes if change.kind is ChangeKind.EVENT_ADDED}
    before = losses.count_rows(emptied.event_ids | added)
    events = db.session.scalars(select(Event).where(Event.id.in_({event_id for event_id, _ in before})))
    titles = {event.id: str(event_title(event)) for event in events}
    deleted = delete_emptied_events(emptied, changes)
    lost = before - losses.count_rows(titles.keys())
    if not lost:
        return deleted, []
    note = gettext(
        "These go too, and importing again won't bring them back: %(things)s. They belong to %(events)s.",
        things=listed(losses.in_words(lost)),
        events=a_few(titles[event_id] for event_id, _ in sorted(lost)),
    )
    return deleted, [note]


def _check_not_merged_away(actor: Actor, changes: Sequence[Change]) -> None:
    touched = {change.member_id for change in changes}
    for merge in db.session.scalars(select(Merge).where(Merge.club_id == actor.club.id)):
        if merge.duplicate_id in touched:
            raise Refusal(
                gettext(
                    "%(name)s has since been merged into member no. %(number)s. Undo that merge first.",
                    name=merge.duplicate_name,
                    number=merge.kept_id,
                )
            )


def _take_back_names(club: Club, changes: Sequence[Change], writes: PreparedWrites) -> None:
    """Guests whom the import linked to members are guests again, and its answers about names are forgotten."""
    answers = {(known.name, known.tag, known.member_id) for known in known_names(club)}
    links = []
    forgotten = []
    for kind, member_id, memo in reversed(changes):
        if kind is ChangeKind.GUEST_LINKED and member_id:
            links.append((member_id, memo))
        elif kind is ChangeKind.NAME_REMEMBERED:
            name = name_key(memo["name"])
            if (name, memo["tag"], member_id) in answers:  # or else a later answer has replaced it
                forgotten.append({"club_id": club.id, "name": name, "tag": memo["tag"]})
    prepare_unlinking(club.id, links, writes)
    writes.delete(KnownName, forgotten)


def _delete_unused_fields(actor: Actor, field_ids: Collection[int]) -> None:
    for custom_field in db.session.scalars(select(CustomField).where(CustomField.id.in_(field_ids))).all():
        if not value_counts(custom_field):
            delete_field(actor, custom_field)


def _corrected_games_note(record: ImportRecord) -> Iterator[str]:
    if count := db.session.scalar(select(func.count()).where(Game.import_id == record.id, Game.version > 1)):
        yield ngettext(
            "%(num)s of these games was edited after the import.",
            "%(num)s of these games were edited after the import.",
            count,
        )


def _roster_notes(
    record: ImportRecord, club: Club, members: Mapping[int, Person], added: set[int], leaving: set[int]
) -> Iterator[str]:
    """Say who stays although the import added them, and what goes with those who leave."""

    def names(member_ids: Collection[int]) -> str:
        return a_few(members[member_id].name for member_id in sorted(member_ids))

    if staying := added - leaving:
        yield gettext(
            "Kept on the roster, since they have other games, an account or the like: %(names)s.",
            names=names(staying),
        )
    for title, member_ids in removal_warnings(club, leaving):
        yield gettext(
            "What %(plugin)s keeps about these members goes with them: %(names)s.",
            plugin=title,
            names=names(member_ids),
        )
    later_edits = select(AuditEntry.member_ids).where(
        AuditEntry.club_id == club.id, AuditEntry.topic == Topic.MEMBER, AuditEntry.at > record.at
    )
    edited = {member_id for member_ids in db.session.scalars(later_edits) for member_id in member_ids}
    if edited & leaving:
        yield gettext("These go, though edited after the import: %(names)s.", names=names(edited & leaving))


def _summary(deleted: Deleted, members_removed: int, members_restored: int) -> Phrase:
    counts = {
        summaries.RESULTS: deleted.games,
        summaries.EVENTS: deleted.events,
        summaries.MEMBERS: members_removed,
    }
    removed = [term(num=count) for term, count in counts.items() if count]
    if not removed:
        return summaries.PUT_BACK(num=members_restored) if members_restored else summaries.NOTHING_REMOVED()
    things = summaries.as_one(removed)
    if members_restored:
        return summaries.REMOVED_AND_PUT_BACK(things=things, num=members_restored)
    return summaries.REMOVED(things=things)
