"""The owners of the club's records of what was done: the log, and what merges and imports keep for undoing."""

from collections.abc import Collection, Iterable
from itertools import product

from sqlalchemy import delete, select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db, in_batches
from rookready.base.sheets import Sheet
from rookready.base.terms import stored
from rookready.core.accounts.models import Account
from rookready.core.clubs import audit
from rookready.core.clubs.actions import ERASED_ACTOR, Actor
from rookready.core.clubs.models import AuditEntry, Club, Topic
from rookready.core.identity.models import (
    ChangeKind,
    GuestLink,
    ImportChange,
    ImportRecord,
    ImportWord,
    Merge,
)
from rookready.core.members.log_actions import FIRST_NAME, GUEST_NAME, LAST_NAME
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import Member
from rookready.core.members.names import full_name, loose_key, split_name
from rookready.core.members.ownership import (
    AccountDataOwner,
    UnmovedByMerges,
    members_named_in,
    registered,
)
from rookready.core.members.roster import people
from rookready.core.members.traces import Redactor, Traces


class _RecordOfActions(UnmovedByMerges):
    """Rows that only admins read, and that keep the id that a member had at the time."""

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        return []


@registered
class Merges(_RecordOfActions):
    key = "merges"
    columns = (Merge.kept_id, Merge.duplicate_id)

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        db.session.execute(delete(Merge).where(Merge.kept_id.in_(ids)))

    def members_in_use(self, club: Club) -> Iterable[int]:
        return members_named_in(Merge.kept_id, club)

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        return _duplicates_names(ids)


@registered
class GuestLinks(MemberRows):
    key = "guest_links"
    columns = (GuestLink.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        return []  # the games are among the member's own

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        return db.session.scalars(select(GuestLink.guest_name).where(GuestLink.member_id.in_(ids))).all()


@registered
class Imports(_RecordOfActions):
    key = "imports"
    columns = (ImportChange.member_id,)

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        self.delete_rows(ids)

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        links = select(ImportChange.memo).where(
            ImportChange.member_id.in_(ids), ImportChange.kind == ChangeKind.GUEST_LINKED
        )
        return [memo["was"]["guest_name"] for memo in db.session.scalars(links)]

    def redact(self, club: Club, traces: Traces) -> None:
        for record in db.session.scalars(select(ImportRecord).where(ImportRecord.club_id == club.id)):
            record.title = traces.redact_other(record.title)
        # A word for a bye stands where names do, so it may be one.
        for each in db.session.scalars(
            select(ImportWord).join(ImportRecord).where(ImportRecord.club_id == club.id)
        ):
            if traces.redact_own(each.word) != each.word:
                db.session.delete(each)


@registered
class Log(_RecordOfActions):
    key = "log"
    columns = (AuditEntry.member_ids,)
    #: So that it is cleaned after the other owners, which may add to it.
    position = 1

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """Entries about the person alone go. Those about games stay, since they are other people's record too."""
        for entry in audit.whole_log(actor.club):
            if entry.topic is Topic.RESULT or set(entry.member_ids).isdisjoint(ids):
                continue
            if _is_only_about(entry, ids):
                db.session.delete(entry)
            else:  # such as the details that went to another member in a merge which was undone
                entry.changes = []

    def remove(self, actor: Actor, member_ids: Collection[int]) -> None:
        """A removed member leaves the log too: afterwards there is nobody left to erase them for."""
        removed = set(member_ids)
        everyone = people(actor.club)
        theirs_alone = []
        for entry_id, about in _members_by_entry(actor.club):
            if about and removed.issuperset(about):
                theirs_alone.append(entry_id)
            elif named := removed.intersection(about):
                redactor = Redactor([everyone[key].name for key in named], "a removed member")
                audit.rewrite_texts(db.session.get_one(AuditEntry, entry_id), redactor)
        for batch in in_batches(theirs_alone):
            db.session.execute(delete(AuditEntry).where(AuditEntry.id.in_(batch)))

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        """Their names as a guest, and each first name that they have had with each last name."""
        names = [
            (member.first_name, member.last_name),
            *map(split_name, [member.name, *_duplicates_names(ids)]),
        ]
        first_names = {first for first, _last in names}
        last_names = {last for _first, last in names}
        guest_names = set()
        for entry in audit.whole_log(member.club):
            if set(entry.member_ids).isdisjoint(ids):
                continue
            for label, before, after in entry.changes:
                texts = {str(before), str(after)}
                if label == stored(FIRST_NAME):
                    first_names |= texts
                elif label == stored(LAST_NAME):
                    last_names |= texts
                elif label == stored(GUEST_NAME) and before:
                    guest_names.add(str(before))
                elif label == stored(GUEST_NAME):  # the link was undone, so that was someone else
                    guest_names = {name for name in guest_names if loose_key(name) != loose_key(str(after))}
        return guest_names | {full_name(first, last) for first, last in product(first_names, last_names)}

    def redact(self, club: Club, traces: Traces) -> None:
        for entry in audit.whole_log(club):
            about = set(entry.member_ids)
            # A result that doesn't name two members may be one that the person played as a guest.
            may_be_as_guest = entry.topic is Topic.RESULT and len(about) != 2 and not about & traces.namesakes
            is_about_them = bool(about & traces.ids) or may_be_as_guest or _names_as_guest(entry, traces)
            audit.rewrite_texts(entry, traces.redact_own if is_about_them else traces.redact_other)
            entry.actor_name = traces.redact_other(entry.actor_name)


@registered
class LogActors(AccountDataOwner):
    columns = (AuditEntry.account_id,)

    def release(self, club: Club, account: Account) -> None:
        theirs = select(AuditEntry).where(AuditEntry.club_id == club.id, AuditEntry.account_id == account.id)
        for entry in db.session.scalars(theirs):
            entry.account_id = None
            entry.actor_name = ERASED_ACTOR


def _duplicates_names(ids: Collection[int]) -> list[str]:
    return list(db.session.scalars(select(Merge.duplicate_name).where(Merge.kept_id.in_(ids))))


def _names_as_guest(entry: AuditEntry, traces: Traces) -> bool:
    guests = [before or after for label, before, after in entry.changes if label == stored(GUEST_NAME)]
    return any(loose_key(str(name)) in traces.name_keys for name in guests)


def _members_by_entry(club: Club) -> Iterable[tuple[int, list[int]]]:
    return db.session.execute(
        select(AuditEntry.id, AuditEntry.member_ids).where(AuditEntry.club_id == club.id)
    ).all()


def _is_only_about(entry: AuditEntry, ids: Collection[int]) -> bool:
    return bool(entry.member_ids) and all(member_id in ids for member_id in entry.member_ids)
