"""Exporting, erasing and merging a member's IDs and official ratings."""

from collections.abc import Collection
from datetime import date
from typing import Any

from sqlalchemy import Date, Table, delete, insert, select

from rookready.sdk import ClubContext
from rookready_federation.federations import FEDERATIONS
from rookready_federation.reports.details import forget_officials
from rookready_federation.tables import ids, ratings

_Row = dict[str, Any]
#: Each heading of the export, and the column that fills it.
_EXPORTED = {
    "number": "number",
    "kind": "kind",
    "day": "day",
    "rating": "rating",
    "games": "games",
    "title": "title",
    "expires on": "expires_on",
    "source": "source",
    "inactive": "inactive",
    "status": "status",
}


class FederationData:
    def __init__(self, club: ClubContext) -> None:
        self._club = club

    def export(self, member_id: int) -> list[dict[str, str]]:
        exported = []
        for table in (ids, ratings):
            for row in self._rows(table, member_id):
                cells = {heading: str(row.get(column) or "") for heading, column in _EXPORTED.items()}
                exported.append({"federation": FEDERATIONS[row["federation"]].title, **cells})
        return exported

    def erase(self, member_id: int) -> None:
        self.erase_members([member_id])

    def erase_members(self, member_ids: Collection[int]) -> None:
        forget_officials(self._club, set(member_ids))
        for table in (ids, ratings):
            self._club.database.execute(delete(table).where(table.c.member_id.in_(member_ids)))

    def merge(self, kept_id: int, duplicate_id: int) -> dict[str, list[_Row]]:
        """Where both have an ID in one federation, or a rating of one day, the kept member's stays."""
        memo = {}
        for table in (ids, ratings):
            rows = self._rows(table, duplicate_id)
            self._club.database.execute(delete(table).where(table.c.member_id == duplicate_id))
            taken = {_key(table, row) for row in self._rows(table, kept_id)}
            memo[table.name] = [_as_json(row) | {"moved": _key(table, row) not in taken} for row in rows]
            self._add(table, kept_id, [row for row in rows if _key(table, row) not in taken])
        return memo

    def unmerge(self, kept_id: int, duplicate_id: int, memo: dict[str, list[_Row]]) -> None:
        for table in (ids, ratings):
            for saved in memo[table.name]:
                row = _from_json(table, saved)
                if saved["moved"]:
                    same = {*_key_columns(table), "number"}
                    moved = [table.c[name] == row[name] for name in same]
                    self._club.database.execute(delete(table).where(table.c.member_id == kept_id, *moved))
                if table is ratings or not self._is_held(row):
                    self._add(table, duplicate_id, [row])

    def _is_held(self, row: _Row) -> bool:
        """Whether any member has this row's ID. Someone else may have been given it since the merge."""
        same = [ids.c[name] == row[name] for name in ("club_id", "federation", "number")]
        return self._club.database.scalar(select(ids.c.member_id).where(*same)) is not None

    def _rows(self, table: Table, member_id: int) -> list[_Row]:
        query = select(table).where(table.c.member_id == member_id).order_by(*table.primary_key)
        return [dict(row) for row in self._club.database.execute(query).mappings()]

    def _add(self, table: Table, member_id: int, rows: list[_Row]) -> None:
        if rows:
            self._club.database.execute(insert(table), [row | {"member_id": member_id} for row in rows])


def _key_columns(table: Table) -> list[str]:
    return [column.name for column in table.primary_key if column.name != "member_id"]


def _key(table: Table, row: _Row) -> tuple[object, ...]:
    return tuple(row[name] for name in _key_columns(table))


def _as_json(row: _Row) -> _Row:
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in row.items()}


def _from_json(table: Table, saved: _Row) -> _Row:
    saved = {"status": None, "inactive": False} | saved  # a merge made by version 0.1 has neither
    row = {column.name: saved[column.name] for column in table.columns}
    days = [column.name for column in table.columns if isinstance(column.type, Date) and row[column.name]]
    return row | {name: date.fromisoformat(row[name]) for name in days}
