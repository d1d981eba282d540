"""How an import or its undoing keeps out of other people's way: it plans without the lock, and only writes under it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Integer, Select, bindparam, func, select

from rookready.base.database import IS_AN_ACTION, db, on_one_connection
from rookready.base.prepared_writes import PreparedWrites
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.models import AuditEntry, Club, Topic
from rookready.core.events.models import Entry, Event, Round, Section
from rookready.core.identity.log_actions import GUARDIAN_ERASED, GUEST_ERASED, MEMBER_ERASED
from rookready.core.jobs.declaring import Progress
from rookready.core.members.models import Member
from rookready.features.transfer.importing.report import Report
from rookready.sdk import Refusal, gettext

_TRIES = 5

#: Runs under the lock once the prepared writes are made. It does what is left, and says what was done.
Finish = Callable[[], Report]


class ClubChanged(Refusal):
    """Nothing is wrong with the files, but the club's records moved on. Its text names nobody."""


@dataclass(frozen=True)
class Watcher:
    """Whoever follows an import. Either function may stop it by raising a `Refusal`."""

    progress: Progress = lambda fraction, step: None
    #: Is called last in the transaction that saves the import.
    before_commit: Callable[[Report], None] = lambda report: None


UNWATCHED = Watcher()


def plan_then_write(
    actor: Actor, plan: Callable[[PreparedWrites], Finish], watcher: Watcher, *, reads_files: bool = True
) -> Report:
    """Make a plan, and write it in one transaction if the club is still as the plan found it. If not, plan again.

    A plan that reads files stops at an erasure instead, since the files would bring the person back.
    """
    erasures = _count_erasures(actor.club.id)

    def plan_unless_erased(writes: PreparedWrites) -> Finish:
        if reads_files and _count_erasures(actor.club.id) != erasures:
            raise ClubChanged(
                gettext(
                    "Someone was erased from the club meanwhile. "
                    "Check that the files don't name them, and then import the files again."
                )
            )
        return plan(writes)

    with on_one_connection():
        for _ in range(_TRIES):
            writes = PreparedWrites()
            report = _try_once(actor, plan_unless_erased, writes, watcher)
            writes.discard()
            if report:
                return report
            db.session.expire_all()
    raise ClubChanged(
        gettext("The club's records kept changing meanwhile. Try again when nobody is entering results.")
    )


def _try_once(
    actor: Actor, plan: Callable[[PreparedWrites], Finish], writes: PreparedWrites, watcher: Watcher
) -> Report | None:
    club_id = actor.club.id
    state = _state_of(club_id)
    db.session.expire_all()  # nothing that the plan reads may be older than `state`
    try:
        finish = plan(writes)
    except (Refusal, LookupError):
        if _state_of(club_id) == state:
            raise
        return None  # it may have read half of someone's change
    watcher.progress(0.9, gettext("Saving"))
    with club_transaction(actor.club):
        if _state_of(club_id) != state:
            db.session.info.pop(IS_AN_ACTION)  # nothing is saved this time
            return None
        writes.write()
        report = finish()
        watcher.before_commit(report)
        return report


def _count_erasures(club_id: int) -> int:
    keys = [action.key for action in (MEMBER_ERASED, GUEST_ERASED, GUARDIAN_ERASED)]
    query = select(func.count()).where(
        AuditEntry.club_id == club_id,
        AuditEntry.topic == Topic.MEMBER,
        AuditEntry.action["term"].as_string().in_(keys),
    )
    return db.session.execute(query).scalar_one()


def _state_of(club_id: int) -> tuple[object, ...]:
    """A value that differs after any change to what a plan reads."""
    return tuple(db.session.execute(_state_query(), {"club_id": club_id}).one())


@cache
def _state_query() -> Select[Any]:
    """The query for a club's state, as one row.

    The revision covers what ratings rest on, and the log covers names, details and settings. The counts cover
    the rows that come and go without either.
    """
    club_id = bindparam("club_id", type_=Integer)
    own_log = AuditEntry.club_id == club_id
    parts: list[Select[Any]] = [
        select(column).where(own_log).order_by(AuditEntry.id.desc()).limit(1)
        for column in (AuditEntry.id, AuditEntry.at)
    ]
    for model in (Member, Event, Section, Round, Entry):
        parts.append(select(func.count(model.id)).where(model.club_id == club_id))
        parts.append(select(func.max(model.id)).where(model.club_id == club_id))
    columns = [Club.revision, Club.last_order, *(part.scalar_subquery() for part in parts)]
    return select(*columns).where(Club.id == club_id)
