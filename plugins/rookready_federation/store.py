"""One club's IDs and ratings in one federation."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, delete, func, insert, select

from rookready.sdk import ClubContext
from rookready_federation.federations import Federation, Kind
from rookready_federation.history import TYPED, History, Observation
from rookready_federation.records import Mark, Record
from rookready_federation.tables import ids, ratings


class StoredList(NamedTuple):
    source: str
    day: date
    members: int


@dataclass(frozen=True)
class Store:
    club: ClubContext
    federation: Federation

    def _own(self, table: Table) -> ColumnElement[bool]:
        return (table.c.club_id == self.club.club_id) & (table.c.federation == self.federation.key)

    def _keys(self, member_id: int) -> dict[str, Any]:
        return {"club_id": self.club.club_id, "federation": self.federation.key, "member_id": member_id}

    def numbers(self) -> dict[int, str]:
        return dict(
            self.club.database.execute(select(ids.c.member_id, ids.c.number).where(self._own(ids))).all()
        )

    def number_of(self, member_id: int) -> str:
        return (
            self.club.database.scalar(
                select(ids.c.number).where(self._own(ids), ids.c.member_id == member_id)
            )
            or ""
        )

    def holder_of(self, number: str) -> int | None:
        query = select(ids.c.member_id).where(self._own(ids), ids.c.number == number)
        holder: int | None = self.club.database.scalar(query)
        return holder

    def confirmed(self) -> set[int]:
        return set(self.club.database.scalars(select(ids.c.member_id).where(self._own(ids), ids.c.confirmed)))

    def set_number(self, member_id: int, number: str, *, confirmed: bool = False) -> None:
        self.club.database.execute(delete(ids).where(self._own(ids), ids.c.member_id == member_id))
        if number:
            self.club.database.execute(
                insert(ids), self._keys(member_id) | {"number": number, "confirmed": confirmed}
            )

    def histories(self, member_ids: Collection[int] | None = None) -> defaultdict[int, History]:
        same_person = (ids.c.member_id == ratings.c.member_id) & (ids.c.federation == ratings.c.federation)
        query = (
            select(ratings)
            .outerjoin(ids, same_person)
            .where(self._own(ratings), (ratings.c.number == "") | (ratings.c.number == ids.c.number))
            .order_by(ratings.c.day, ratings.c.number)
        )
        found = defaultdict(list)
        for row in self.club.database.execute(
            query if member_ids is None else query.where(ratings.c.member_id.in_(member_ids))
        ):
            mark = Mark(Kind(row.kind), row.day, row.rating, row.provisional, row.games)
            found[row.member_id].append(Observation(mark, row.title, row.expires_on, row.source))
        return defaultdict(History, {member_id: History(each) for member_id, each in found.items()})

    def add(self, member_id: int, record: Record, source: str) -> None:
        """A mark replaces the one that is stored for its kind and day."""
        marks = {(mark.kind, mark.day): mark for mark in record.marks}
        if past := set(marks.values()) - set(
            record.latest
        ):  # history that is already here keeps its first source
            for known in past & {
                each.mark
                for each in self.histories([member_id])[member_id].observations
                if each.source != TYPED
            }:
                del marks[known.kind, known.day]
        person = self._own(ratings) & (ratings.c.member_id == member_id) & (ratings.c.number == record.number)
        for kind in {kind for kind, _ in marks}:
            days = [day for each, day in marks if each is kind]
            self.club.database.execute(
                delete(ratings).where(person, ratings.c.kind == kind.value, ratings.c.day.in_(days))
            )
        shared = self._keys(member_id) | {
            "number": record.number,
            "title": record.title[:40],
            "source": source,
        }
        rows = [
            shared | mark._asdict() | {"kind": mark.kind.value, "expires_on": record.expires_on}
            for mark in marks.values()
        ]
        self.club.database.execute(insert(ratings), rows)

    def clear_typed(self, member_id: int, since: date = date.min) -> None:
        typed = (ratings.c.member_id == member_id) & (ratings.c.number == "")
        self.club.database.execute(delete(ratings).where(self._own(ratings), typed, ratings.c.day >= since))

    def lists(self) -> list[StoredList]:
        """What was imported, newest first."""
        day, members = func.max(ratings.c.day), func.count(ratings.c.member_id.distinct())
        query = select(ratings.c.source, day, members).where(self._own(ratings), ratings.c.source != TYPED)
        return [
            StoredList(*row)
            for row in self.club.database.execute(query.group_by(ratings.c.source).order_by(day.desc()))
        ]

    def remove_list(self, source: str) -> None:
        self.club.database.execute(delete(ratings).where(self._own(ratings), ratings.c.source == source))
