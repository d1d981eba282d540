"""Making two roster entries one person, and undoing that. Each owner of member data does its own part."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import func, select

from rookready.base.database import Base, db, rehearsal
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import AuditEntry
from rookready.core.identity.log_actions import MERGE_UNDONE, MERGED
from rookready.core.identity.models import Merge
from rookready.core.members.member_data import Details
from rookready.core.members.models import Member
from rookready.core.members.ownership import member_data_owners
from rookready.core.members.service import keeping_an_admin
from rookready.sdk import Refusal, gettext


def merges_into(member: Member) -> list[Merge]:
    """The merges that made this member, the newest first."""
    return list(db.session.scalars(select(Merge).where(Merge.kept_id == member.id).order_by(Merge.id.desc())))


def ids_of(member: Member) -> set[int]:
    """The member's own id, and those of every entry that was merged into them."""
    ids: set[int] = set()
    found = {member.id}
    while found:
        ids |= found
        found = set(db.session.scalars(select(Merge.duplicate_id).where(Merge.kept_id.in_(found))))
    return ids


def obstacle(actor: Actor, kept: Member, duplicate: Member) -> str | None:
    """Why the two can't be merged, found by trying."""
    try:
        with rehearsal():
            merge_members(actor, kept, duplicate)
    except Refusal as refusal:
        return str(refusal)
    return None


@user_action
def merge_members(actor: Actor, kept: Member, duplicate: Member) -> Merge:
    _check(kept, duplicate)
    with keeping_an_admin(actor.club), _logged_about(kept, duplicate.id):
        memo = {owner.key: owner.merge(actor, kept, duplicate) for owner in member_data_owners}
    _check_nothing_is_left(duplicate)
    merge = Merge(
        club_id=actor.club.id,
        kept_id=kept.id,
        duplicate_id=duplicate.id,
        duplicate_name=duplicate.name,
        memo=memo,
    )
    db.session.add(merge)
    _log(actor, MERGED, kept, duplicate)
    db.session.delete(duplicate)
    return merge


@user_action
def undo_merge(actor: Actor, merge: Merge) -> Member:
    """Returns the member who is back."""
    kept = db.session.get(Member, merge.kept_id)
    if kept is None or merges_into(kept)[0] is not merge:
        raise Refusal(gettext("A later merge builds on this one. Undo that first."))
    with keeping_an_admin(actor.club), _logged_about(kept, merge.duplicate_id):
        duplicate = Details.rebuild(merge.duplicate_id, kept, merge.memo[Details.key])
        db.session.add(duplicate)
        db.session.flush()
        for owner in reversed(member_data_owners):
            if owner.key in merge.memo:  # an owner that is newer than the merge had no part in it
                owner.unmerge(actor, kept, duplicate, merge.memo[owner.key])
    _log(actor, MERGE_UNDONE, kept, duplicate)
    db.session.delete(merge)
    return duplicate


def _check(kept: Member, duplicate: Member) -> None:
    kept.check_not_erased()
    duplicate.check_not_erased()
    if kept is duplicate:
        raise Refusal(gettext("Choose two different members."))
    if kept.account_id and duplicate.account_id:
        raise Refusal(
            gettext("Both have an account, and a member can have only one. Unlink the one that isn't used.")
        )
    if kept.account in duplicate.guardians or duplicate.account in kept.guardians:
        raise Refusal(gettext("One of them is the other's guardian, so they can't be one person."))


def _check_nothing_is_left(duplicate: Member) -> None:
    """Deleting the duplicate would silently take along any row that its owner has overlooked."""
    db.session.flush()
    for table in Base.metadata.tables.values():
        for key in table.foreign_keys:
            if key.target_fullname != "members.id":
                continue
            if db.session.scalar(select(key.parent).where(key.parent == duplicate.id).limit(1)):
                raise RuntimeError(f"no owner has merged the rows of {key.parent}")


@contextmanager
def _logged_about(kept: Member, duplicate_id: int) -> Iterator[None]:
    """What is logged inside holds details of both, so erasing either has to find it."""
    newest = db.session.scalar(select(func.max(AuditEntry.id))) or 0
    yield
    logged = select(AuditEntry).where(AuditEntry.club_id == kept.club_id, AuditEntry.id > newest)
    for entry in db.session.scalars(logged):
        entry.member_ids = sorted({*entry.member_ids, kept.id, duplicate_id})


def _log(actor: Actor, action: audit.Action, kept: Member, duplicate: Member) -> None:
    what = action(duplicate=duplicate.name, duplicate_id=duplicate.id, kept=kept.name, kept_id=kept.id)
    audit.record(actor, what, member_ids=[kept.id, duplicate.id])
