"""Reading the roster."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, bindparam, func, select
from sqlalchemy.orm import selectinload

from rookready.base.access.permissions import STAFF_ROLES, Role
from rookready.base.access.viewer import Viewer
from rookready.base.database import db, in_batches
from rookready.base.translation import current_language
from rookready.core.accounts.models import Account
from rookready.core.clubs.models import Club
from rookready.core.members.alphabet import alphabetical_column, alphabetically
from rookready.core.members.models import Guardianship, Member, MemberRole
from rookready.core.members.names import full_name, name_key
from rookready.sdk import gettext
from rookready.sdk.text import fold

_MOST_READ_BY_ID = 500
# Every request sends these two, and building a statement takes longer than running it.
_OWN_ROLES = (
    select(Member.id, MemberRole.role)
    .outerjoin(MemberRole)
    .where(Member.club_id == bindparam("club_id"), Member.account_id == bindparam("account_id"))
    .where(Member.archived_on.is_(None))
)
_CHILDREN = (
    select(Member.id, Member.archived_on)
    .join(Guardianship)
    .where(Member.club_id == bindparam("club_id"), Guardianship.account_id == bindparam("account_id"))
)

_PersonRows = tuple[tuple[Any, ...], ...]


class Person(NamedTuple):
    """What any page may say about a member. `label` adds the member number where two share a name."""

    id: int
    name: str
    label: str
    sort_name: str
    archived_on: date | None
    erased: bool

    @property
    def archived(self) -> bool:
        return self.archived_on is not None

    def matches(self, folded_words: list[str]) -> bool:
        return all(word in self.sort_name for word in folded_words)


def people(club: Club) -> dict[int, Person]:
    """Everyone, former members too, by last name. The order and the labels follow the reader's language."""
    return dict(_everyone_in(_person_rows(Member.club_id == club.id), current_language()))


def people_among(club: Club, member_ids: Collection[int]) -> dict[int, Person]:
    """Some of the club's people, in order of last name. A page of a large club needn't read them all."""
    wanted = set(member_ids)
    if not wanted:
        return {}
    if len(wanted) > _MOST_READ_BY_ID:
        found = people(club)
    else:
        # Their namesakes are read too, since a label depends on having one.
        names = select(Member.sort_name).where(Member.id.in_(wanted)).correlate(None)
        found = _people_in(_person_rows((Member.club_id == club.id) & Member.sort_name.in_(names)))
    return {member_id: person for member_id, person in found.items() if member_id in wanted}


def member_ids_by_name(club: Club, folded_words: Sequence[str] = (), *, current_only: bool) -> list[int]:
    """The ids of the members whose name has all of these words, in the reader's order of last names."""
    query = select(Member.id).where(Member.club_id == club.id).order_by(alphabetical_column(club), Member.id)
    if current_only:
        query = query.where(Member.archived_on.is_(None))
    for word in folded_words:
        query = query.where(Member.sort_name.contains(word, autoescape=True))
    db.session.flush()
    return list(db.session.connection().scalars(query).all())


def former_member_ids(club: Club, by: date | None = None) -> set[int]:
    """Those who were archived by that day, or by now. An erased member counts as having left on any day."""
    query = select(Member.id).where(Member.club_id == club.id, Member.archived_on.is_not(None))
    if by:
        query = query.where((Member.archived_on <= by) | Member.erased_on.is_not(None))
    return set(db.session.scalars(query))


def _person_rows(condition: ColumnElement[bool]) -> _PersonRows:
    db.session.flush()
    rows = db.session.connection().execute(
        select(Member.id, Member.first_name, Member.last_name, Member.sort_name, Member.archived_on)
        .add_columns(Member.erased_on)
        .where(condition)
        .order_by(Member.sort_name, Member.id)
    )
    return tuple(map(tuple, rows.all()))


@lru_cache(maxsize=8)  # keyed by the rows themselves, so it can't be out of date
def _everyone_in(rows: _PersonRows, _language: str) -> dict[int, Person]:
    return _people_in(rows)


def _people_in(rows: _PersonRows) -> dict[int, Person]:
    uses = Counter(sort_name for _id, _first, _last, sort_name, *_days in rows)
    found = []
    for member_id, first, last, sort_name, archived_on, erased_on in rows:
        name = full_name(first, last)
        label = numbered_name(name, member_id) if uses[sort_name] > 1 else name
        found.append(Person(member_id, name, label, sort_name, archived_on, erased_on is not None))
    return {person.id: person for person in alphabetically(found)}


def numbered_name(name: str, member_id: int) -> str:
    number = gettext("no. %(number)s", number=member_id).replace(" ", "\N{NO-BREAK SPACE}")
    return f"{name} ({number})"


def members_by_name(club: Club) -> defaultdict[str, list[Member]]:
    found = defaultdict(list)
    for member in db.session.scalars(select(Member).where(Member.club_id == club.id).order_by(Member.id)):
        found[name_key(member.name)].append(member)
    return found


def roster_query(club: Club, viewer: Viewer, search: str, show: str, sort: str) -> Select[Member]:
    """Only a viewer who may see a column for everyone can sort by it: an order tells as much as a value."""
    query = select(Member).where(Member.club_id == club.id)
    if show == "former":
        query = query.where(Member.archived_on.is_not(None))
    else:
        query = query.where(Member.archived_on.is_(None))
    if show == "staff":
        query = query.where(Member.role_rows.any())
    if show == "no-birth-date" and viewer.private_details.everyone:
        query = query.where(Member.birth_date.is_(None), Member.birth_year.is_(None))
    for word in fold(search).replace(",", " ").split():
        query = query.where(Member.sort_name.contains(word, autoescape=True))
    by_name = alphabetical_column(club)
    columns: dict[str, list[SQLColumnExpression[Any]]] = {"name": [by_name]}
    if viewer.private_details.everyone:
        year = func.coalesce(Member.birth_year, func.extract("year", Member.birth_date))
        columns |= {"born": [year, Member.birth_date.expression], "rating": [Member.club_rating.expression]}
    chosen = columns.get(sort.removeprefix("-"), columns["name"])
    order = [column.desc() if sort.startswith("-") else column.asc() for column in chosen]
    return query.order_by(*(each.nulls_last() for each in order), by_name, Member.id).options(
        selectinload(Member.role_rows), selectinload(Member.guardians)
    )


def own_entry(club: Club, account_id: int) -> Member | None:
    return db.session.scalar(select(Member).where(Member.club_id == club.id, Member.account_id == account_id))


def viewer_for(club: Club, account_id: int) -> Viewer | None:
    """What the account is to the club, or None if it has no place there. An archived member gives it none."""
    who = {"club_id": club.id, "account_id": account_id}
    db.session.flush()  # the bare connection is quicker than the session, but doesn't flush
    connection = db.session.connection()
    own_rows = connection.execute(_OWN_ROLES, who).all()
    children = connection.execute(_CHILDREN, who).all()
    member_id = own_rows[0].id if own_rows else None
    roles = {role for _, role in own_rows if role in STAFF_ROLES}
    if member_id:
        roles.add(Role.MEMBER)
    if any(archived_on is None for _, archived_on in children):
        roles.add(Role.GUARDIAN)
    if not roles:
        return None
    child_ids = frozenset(child_id for child_id, _ in children)
    return Viewer(frozenset(roles), member_id, child_ids, club.ratings_are_open)


def clubs_of(account: Account) -> list[Club]:
    linked = (Member.account_id == account.id) | Member.id.in_(
        select(Guardianship.member_id).where(Guardianship.account_id == account.id)
    )
    club_ids = select(Member.club_id).where(linked, Member.archived_on.is_(None))
    return list(db.session.scalars(select(Club).where(Club.id.in_(club_ids)).order_by(Club.name)))


def signed_up_admins() -> Select[Member]:
    return select(Member).where(
        Member.role_rows.any(MemberRole.role == Role.ADMIN),
        Member.account_id.is_not(None),
        Member.archived_on.is_(None),
    )


def accounts_in(club: Club) -> list[Account]:
    """The accounts that the club already knows, as guardians or as members."""
    here = Member.club_id == club.id, Member.archived_on.is_(None)
    guardians = select(Guardianship.account_id).join(Member).where(*here)
    members = select(Member.account_id).where(*here)
    known = Account.id.in_(guardians) | Account.id.in_(members)
    return list(db.session.scalars(select(Account).where(known).order_by(Account.name)))


def members_with_roles(member_ids: Iterable[int]) -> dict[int, Member]:
    """These members by id, read in a few queries however many they are."""
    query = select(Member).options(selectinload(Member.role_rows))
    return {
        member.id: member
        for batch in in_batches(set(member_ids))
        for member in db.session.scalars(query.where(Member.id.in_(batch)))
    }
