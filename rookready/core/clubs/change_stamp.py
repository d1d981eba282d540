"""Gives a club a new stamp whenever anything of its own is written, so that a cached page can't outlive a change.

Taking the club's lock renews the stamp, which covers every user action, whatever it writes and however. The
session covers a write that is made without that lock.
"""

import secrets
from itertools import chain

from sqlalchemy import Table, Update, event, update
from sqlalchemy.orm import ORMExecuteState, Session

from rookready.core.clubs.models import Club
from rookready.core.clubs.revision import ACTING_CLUB, STAMP_BITS

#: No cached page shows these, and they are written often, without the club's lock.
_UNSHOWN_TABLES = frozenset({"jobs", "api_tokens"})
#: The execution option of a bulk statement that changes nothing which a cached page shows.
UNSHOWN = {"is_unshown": True}


def new_change_stamp() -> Update:
    """The statement for every club. Unlike a count, a random stamp is not given again after a restore."""
    return update(Club).values(change_stamp=secrets.randbits(STAMP_BITS))


@event.listens_for(Session, "before_flush")
def _before_flush(session: Session, _context: object, _instances: object) -> None:
    club_ids = {_club_id_of(row) for row in chain(session.new, session.dirty, session.deleted)}
    club_ids -= {None, session.info.get(ACTING_CLUB)}
    if club_ids:
        session.connection().execute(new_change_stamp().where(Club.id.in_(club_ids)))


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
        state.session.connection().execute(new_change_stamp())
