"""Raises a club's revision, in the same transaction, whenever something that ratings depend on is written.

The part that changed gets a new stamp: an event, or the facts about members. Only that part is then
read again. A model opts in by inheriting `FeedsRatings`. The session does the rest, so a service can't forget.
"""

import secrets
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

from sqlalchemy import Connection, Table, Update, bindparam, event, inspect, select, true, update
from sqlalchemy.orm import ORMExecuteState, Session

from rookready.base.database import Base, in_batches
from rookready.core.clubs.models import Club, OfAClub

#: The key in `Session.info` under which a user action names its club.
ACTING_CLUB = "acting_club"
_FLUSHED = "flushed_changes"
_EVENTS = "events"
_STAMP_BITS = 52
_RAISE_REVISION = update(Club).values(revision=Club.revision + 1)


class FeedsRatings(OfAClub):
    """A table that the ledger is read from. Every column matters, unless it is listed as inert."""

    inert_columns: ClassVar[frozenset[str]] = frozenset()
    #: The column that leads from a row toward its event. A table without one holds facts about members.
    toward_event: ClassVar[str | None] = None

    def matters_by_existing(self) -> bool:
        """Whether adding or deleting this row can move a rating."""
        return True


#: The models that ratings depend on, by their table's name.
FEEDING_MODELS: dict[str, type[FeedsRatings]] = {}


@event.listens_for(FeedsRatings, "after_mapper_constructed", propagate=True)
def _note_feeding_model(mapper: Any, model: type[FeedsRatings]) -> None:
    FEEDING_MODELS[mapper.local_table.name] = model


@dataclass
class _Changes:
    """What one flush, or one bulk statement, has changed in one club."""

    can_move_ratings: bool = False
    member_facts: bool = False
    every_event: bool = False
    #: The ids of events, or of rows that lead to them, by their table's name.
    leads: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))


def _note(row: FeedsRatings, *, can_move_ratings: bool) -> _Changes:
    state: Any = inspect(row)
    changes: _Changes = state.session.info.setdefault(_FLUSHED, {}).setdefault(row.club_id, _Changes())
    changes.can_move_ratings |= can_move_ratings
    if row.toward_event is None:
        changes.member_facts |= can_move_ratings
    else:
        table_name = _table_led_to(state.mapper.local_table, row.toward_event)
        changes.leads[table_name].add(getattr(row, row.toward_event))
    return changes


def _table_led_to(table: Table, column_name: str) -> str:
    if table.name == _EVENTS:
        return _EVENTS
    (key,) = table.c[column_name].foreign_keys
    return key.column.table.name


@event.listens_for(FeedsRatings, "after_insert", propagate=True)
@event.listens_for(FeedsRatings, "before_delete", propagate=True)
def _came_or_went(_mapper: object, _connection: Connection, row: FeedsRatings) -> None:
    # A round moves nothing by existing, but it is noted: once it is deleted, its games no longer lead to their event.
    _note(row, can_move_ratings=row.matters_by_existing())


@event.listens_for(FeedsRatings, "after_update", propagate=True)
def _updated(_mapper: object, _connection: Connection, row: FeedsRatings) -> None:
    state: Any = inspect(row)
    keys = {column.key for column in state.mapper.column_attrs} - row.inert_columns
    changed = {key for key in keys if state.attrs[key].history.has_changes()}
    if changed:
        changes = _note(row, can_move_ratings=True)
        changes.every_event |= row.toward_event in changed  # the event that it has left is no longer known


@event.listens_for(Session, "after_flush")
def _after_flush(session: Session, _context: object) -> None:
    for club_id, changes in session.info.pop(_FLUSHED, {}).items():
        if changes.can_move_ratings:
            _raise_revision(session.connection(), club_id, changes)


@event.listens_for(Session, "do_orm_execute")
def _before_bulk_write(state: ORMExecuteState) -> None:
    """Bulk statements skip the flush, and their rows are unknown. So is their club, outside a user action."""
    table: Table | None = getattr(state.statement, "table", None)
    if table is not None and table.name in FEEDING_MODELS:
        is_of_events = FEEDING_MODELS[table.name].toward_event is not None
        changes = _Changes(can_move_ratings=True, member_facts=not is_of_events, every_event=is_of_events)
        _raise_revision(state.session.connection(), state.session.info.get(ACTING_CLUB), changes)


def new_stamp() -> int:
    """Unlike a count, a random stamp is not given again after a rollback or a restore."""
    return secrets.randbits(_STAMP_BITS)


def _raise_revision(connection: Connection, club_id: int | None, changes: _Changes) -> None:
    """Without a club's id, it is done for every club."""
    stamp = new_stamp()
    raised = _RAISE_REVISION.values(members_stamp=stamp) if changes.member_facts else _RAISE_REVISION
    connection.execute(raised.where(true() if club_id is None else Club.id == club_id))
    if changes.every_event:
        events = Base.metadata.tables[_EVENTS]
        of_the_club = true() if club_id is None else events.c.club_id == club_id
        connection.execute(update(events).values(stamp=stamp).where(of_the_club))
        return
    for table_name, ids in changes.leads.items():
        for batch in in_batches(ids):
            connection.execute(_stamping_events_of(table_name), {"new_stamp": stamp, "ids": batch})


@cache  # every result sends one of these, and building it takes longer than running it
def _stamping_events_of(table_name: str) -> Update:
    """The statement that gives `new_stamp` to the events that this table's rows with the `ids` lead to."""
    wanted: Any = bindparam("ids", expanding=True)
    while table_name != _EVENTS:
        table = Base.metadata.tables[table_name]
        column_name = FEEDING_MODELS[table_name].toward_event
        assert column_name  # only rows of events lead anywhere
        wanted = select(table.c[column_name]).where(table.c.id.in_(wanted))
        table_name = _table_led_to(table, column_name)
    events = Base.metadata.tables[_EVENTS]
    return update(events).values(stamp=bindparam("new_stamp")).where(events.c.id.in_(wanted))
