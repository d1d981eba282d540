"""Gives a club a new stamp whenever anything of its own is written, so that a cached page can't outlive a change.

Taking the club's lock renews the stamp, which covers every user action, whatever it writes and however. The
session covers a write that is made without that lock.
"""

from itertools import chain

from sqlalchemy import Table, bindparam, event, update
from sqlalchemy.orm import ORMExecuteState, Session

from rookready.core.clubs.models import Club
from rookready.core.clubs.revision import ACTING_CLUB, new_stamp

#: No cached page shows these, and they are written often, without the club's lock.
_UNSHOWN_TABLES = frozenset({"jobs", "api_tokens"})
#: The execution option of a bulk statement that changes nothing which a cached page shows.
UNSHOWN = {"is_unshown": True}
# Every action sends one of these, and building a statement takes longer than running it.
_STAMP_EVERY_CLUB = update(Club).values(change_stamp=bindparam("new_stamp"))
_STAMP_ONE_CLUB = _STAMP_EVERY_CLUB.where(Club.id == bindparam("club_id"))


def renew_change_stamp(session: Session, club_id: int) -> None:
    session.connection().execute(_STAMP_ONE_CLUB, {"new_stamp": new_stamp(), "club_id": club_id})


@event.listens_for(Session, "before_flush")
def _before_flush(session: Session, _context: object, _instances: object) -> None:
    club_ids = {_club_id_of(row) for row in chain(session.new, session.dirty, session.deleted)}
    for club_id in club_ids:
        if club_id and club_id != session.info.get(ACTING_CLUB):
            renew_change_stamp(session, club_id)


def _club_id_of(row: object) -> int | None:
    if isinstance(row, Club):
        return row.id
    if getattr(row, "__tablename__", None) in _UNSHOWN_TABLES:
        return None
    return getattr(row, "club_id", None)


@event.listens_for(Session, "do_orm_execute")
def _before_bulk_write(state: ORMExecuteState) -> None:
    """Outside a user action, nothing says which clubs a bulk statement concerns."""
    table: Table | None = getattr(state.statement, "table", None)
    if table is None or ACTING_CLUB in state.session.info or table.name in _UNSHOWN_TABLES:
        return
    if state.execution_options.get("is_unshown"):
        return
    if table.name == Club.__tablename__ or "club_id" in table.c:
        state.session.connection().execute(_STAMP_EVERY_CLUB, {"new_stamp": new_stamp()})
