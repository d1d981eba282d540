"""One club's IDs and ratings in one federation."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Table, bindparam, delete, func, insert, select, update

from rookready.sdk import ClubContext
from rookready_federation.federations import Federation, Kind
from rookready_federation.history import History, Observation
from rookready_federation.listings import Listing, Mark
from rookready_federation.sources import TYPED, source_text
from rookready_federation.tables import ids, ratings

#: A rating that was typed by hand is known by having this in place of the ID that it was found under.
_NO_NUMBER = ""
_IS_TYPED = ratings.c.number == _NO_NUMBER


def _given(table: Table, *columns: str) -> list[ColumnElement[bool]]:
    """Conditions that the club, the federation and these columns equal the parameters of their names."""
    return [table.c[name] == bindparam(name) for name in ("club_id", "federation", *columns)]


# An import runs these for each member while others wait, and building a statement costs more than running it.
_FIND_HOLDER = select(ids.c.member_id).where(*_given(ids, "number"))
_DELETE_ID = delete(ids).where(*_given(ids, "member_id"))
_INSERT_ID = insert(ids)
_DELETE_TYPED = delete(ratings).where(
    *_given(ratings, "member_id"), _IS_TYPED, ratings.c.day >= bindparam("since")
)
_INSERT_RATINGS = insert(ratings)


class StoredList(NamedTuple):
    source: str
    day: date
    members: int

    @property
    def title(self) -> str:
        return source_text(self.source)


@dataclass(frozen=True)
class Store:
    club: ClubContext
    federation: Federation

    def _own(self, table: Table) -> ColumnElement[bool]:
        return (table.c.club_id == self.club.club_id) & (table.c.federation == self.federation.key)

    def _keys(self, member_id: int) -> dict[str, Any]:
        return {"club_id": self.club.club_id, "federation": self.federation.key, "member_id": member_id}

    def numbers(self) -> dict[int, str]:
        query = select(ids.c.member_id, ids.c.number).where(self._own(ids))
        return dict(self.club.database.execute(query).all())

    def number_of(self, member_id: int) -> str:
        query = select(ids.c.number).where(self._own(ids), ids.c.member_id == member_id)
        return self.club.database.scalar(query) or ""

    def holder_of(self, number: str) -> int | None:
        wanted = {"club_id": self.club.club_id, "federation": self.federation.key, "number": number}
        holder: int | None = self.club.database.scalar(_FIND_HOLDER, wanted)
        return holder

    def confirmed(self) -> set[int]:
        return set(self.club.database.scalars(select(ids.c.member_id).where(self._own(ids), ids.c.confirmed)))

    def set_number(self, member_id: int, number: str, *, confirmed: bool = False) -> None:
        self.club.database.execute(_DELETE_ID, self._keys(member_id))
        if number:
            self.club.database.execute(
                _INSERT_ID, self._keys(member_id) | {"number": number, "confirmed": confirmed}
            )

    def confirm_number(self, member_id: int, number: str) -> None:
        """Record that the ID is the member's. If they already have it, its status stays."""
        if self.number_of(member_id) != number:
            self.set_number(member_id, number)
        this_id = update(ids).where(self._own(ids), ids.c.member_id == member_id)
        self.club.database.execute(this_id.values(confirmed=True))

    def set_status(self, member_id: int, status: str) -> None:
        this_id = update(ids).where(self._own(ids), ids.c.member_id == member_id)
        self.club.database.execute(this_id.values(status=status or None))

    def histories(self, member_ids: Collection[int] | None = None) -> defaultdict[int, History]:
        same_person = (ids.c.member_id == ratings.c.member_id) & (ids.c.federation == ratings.c.federation)
        query = (
            select(ratings)
            .outerjoin(ids, same_person)
            .where(self._own(ratings), _IS_TYPED | (ratings.c.number == ids.c.number))
            .order_by(ratings.c.day, ratings.c.number)
        )
        if member_ids is not None:
            query = query.where(ratings.c.member_id.in_(member_ids))
        found = defaultdict(list)
        for row in self.club.database.execute(query):
            mark = Mark(Kind(row.kind), row.day, row.rating, row.provisional, row.games, row.inactive)
            is_typed = row.number == _NO_NUMBER
            found[row.member_id].append(Observation(mark, row.title, row.expires_on, row.source, is_typed))
        statuses = self._statuses(member_ids)
        histories: defaultdict[int, History] = defaultdict(History)
        for member_id in dict.fromkeys([*found, *statuses]):
            histories[member_id] = History(found[member_id], statuses.get(member_id, ""))
        return histories

    def _statuses(self, member_ids: Collection[int] | None) -> dict[int, str]:
        query = select(ids.c.member_id, ids.c.status).where(self._own(ids), ids.c.status.is_not(None))
        if member_ids is not None:
            query = query.where(ids.c.member_id.in_(member_ids))
        return dict(self.club.database.execute(query).all())

    def history_of(self, member_id: int) -> History:
        return self.histories([member_id])[member_id]

    def latest_typed(self) -> dict[int, Mark]:
        """The latest rating that was typed for each member, by id."""
        query = select(ratings).where(self._own(ratings), _IS_TYPED).order_by(ratings.c.day)
        return {
            row.member_id: Mark(Kind(row.kind), row.day, row.rating, row.provisional, row.games)
            for row in self.club.database.execute(query)
        }

    def add(self, member_id: int, listing: Listing, source: str) -> None:
        """Store a listing's marks. Each replaces the one that is stored for its kind and day."""
        marks = self._marks_to_store(member_id, listing)
        same_listing = (ratings.c.member_id == member_id) & (ratings.c.number == listing.number)
        for kind in {mark.kind for mark in marks}:
            days = [mark.day for mark in marks if mark.kind is kind]
            same_marks = (ratings.c.kind == kind.value) & ratings.c.day.in_(days)
            self.club.database.execute(delete(ratings).where(self._own(ratings), same_listing, same_marks))
        self._insert(member_id, listing, marks, source)

    def _insert(self, member_id: int, listing: Listing, marks: list[Mark], source: str) -> None:
        shared = self._keys(member_id) | {
            "number": listing.number,
            "title": listing.title[:40],
            "expires_on": listing.expires_on,
            "source": source,
        }
        rows = [shared | mark._asdict() | {"kind": mark.kind.value} for mark in marks]
        self.club.database.execute(_INSERT_RATINGS, rows)

    def _marks_to_store(self, member_id: int, listing: Listing) -> list[Mark]:
        """One mark for each kind and day. Past ones that are already stored are left out, to keep their source."""
        marks = list({(mark.kind, mark.day): mark for mark in listing.marks}.values())
        past = set(marks) - set(listing.latest)
        if not past:
            return marks
        stored = {each.mark for each in self.history_of(member_id).observations if not each.is_typed}
        known = past & stored
        return [mark for mark in marks if mark not in known]

    def replace_typed(self, member_id: int, mark: Mark, since: date) -> None:
        """Store a typed rating in place of those typed from `since` on, which is no later than its own day."""
        self.clear_typed(member_id, since)
        self._insert(member_id, Listing(_NO_NUMBER, "", [mark]), [mark], source=TYPED)

    def clear_typed(self, member_id: int, since: date = date.min) -> None:
        self.club.database.execute(_DELETE_TYPED, self._keys(member_id) | {"since": since})

    def lists(self) -> list[StoredList]:
        """The lists and updates that were imported, newest first. Each is known by the name it was stored under."""
        day = func.max(ratings.c.day)
        query = (
            select(ratings.c.source, day, func.count(ratings.c.member_id.distinct()))
            .where(self._own(ratings), ~_IS_TYPED)
            .group_by(ratings.c.source)
            .order_by(day.desc())
        )
        return [StoredList(*row) for row in self.club.database.execute(query)]

    def remove_list(self, source: str) -> None:
        self.club.database.execute(
            delete(ratings).where(self._own(ratings), ~_IS_TYPED, ratings.c.source == source)
        )
