"""Every column that refers to a member or an account has an owner, which looks after its rows.

A subject registers its owners in a module called `member_data.py`. Merging, erasing, undoing an import and "all your
data" ask every owner, and keep no list of tables themselves. A test fails for a column that has no owner.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from sqlalchemy import delete, select
from sqlalchemy.orm import InstrumentedAttribute

from rookready.base.access.viewer import Viewer
from rookready.base.database import Memo, db
from rookready.base.sheets import Sheet, Value
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.models import Member
from rookready.core.members.traces import Traces

ModelColumn = InstrumentedAttribute[Any]


class MemberDataOwner(ABC):
    """Looks after one kind of data about members. Each method is called inside the club's transaction."""

    #: Names this owner's part of a merge's memo, which is stored: never change it.
    key: str
    #: The columns that hold members' ids.
    columns: Sequence[ModelColumn]
    #: Exporting and merging go from the lowest position up. Undoing a merge, erasing and removing go down.
    position = 100

    @abstractmethod
    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        """The sheets for "all your data". The viewer is one of the member's family, or an admin."""

    @abstractmethod
    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """Give the duplicate's rows to the kept member, and return what `unmerge` needs."""

    @abstractmethod
    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        """Give the duplicate, who is back on the roster, what was theirs."""

    @abstractmethod
    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """Take out whatever says who the member is. `ids` are theirs and those of entries merged into them."""

    @abstractmethod
    def members_in_use(self, club: Club) -> Iterable[int]:
        """The members whom these rows keep on the roster when the import that added them is undone."""

    def remove(self, actor: Actor, member_ids: Collection[int]) -> None:
        """Delete the rows of members who are about to be deleted, and whom no owner has in use."""
        self.delete_rows(member_ids)

    def removal_warnings(self, club: Club, member_ids: Collection[int]) -> Iterable[tuple[str, set[int]]]:
        """What `remove` would delete that an admin wouldn't expect: its title, and whose it is."""
        return []

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        """The names that these rows have for the member, which an erasure then looks for everywhere."""
        return []

    def redact(self, club: Club, traces: Traces) -> None:  # noqa: B027
        """Take an erased person's names out of free text in rows that are not theirs."""

    def delete_rows(self, member_ids: Collection[int]) -> None:
        for column in self.columns:
            db.session.execute(delete(column.class_).where(column.in_(member_ids)))


class UnmovedByMerges(MemberDataOwner):
    """For rows that a merge leaves as they are, and that keep nobody on the roster."""

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        return {}

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        pass

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []


class AccountDataOwner(ABC):
    """Looks after one kind of row that refers to an account."""

    #: The columns that hold accounts' ids.
    columns: Sequence[ModelColumn]

    @abstractmethod
    def release(self, club: Club, account: Account) -> None:
        """Take an erased person's account out of this club's rows. Other clubs' rows stay."""

    def follow_address(self, actor: Actor, account: Account, old_address: str) -> None:  # noqa: B027
        """Bring this club's rows up to date after the account's address has changed."""

    def keeps(self, account: Account) -> bool:
        """Whether the account is still needed, and so can't be deleted."""
        return any(
            db.session.scalar(select(column).where(column == account.id).limit(1)) for column in self.columns
        )


member_data_owners: list[MemberDataOwner] = []
account_data_owners: list[AccountDataOwner] = []

Owner = TypeVar("Owner", bound=type[MemberDataOwner] | type[AccountDataOwner])


def registered(owner_class: Owner) -> Owner:
    owner = owner_class()
    if isinstance(owner, AccountDataOwner):
        account_data_owners.append(owner)
        return owner_class
    if any(other.key == owner.key for other in member_data_owners):
        raise ValueError(f"two owners have the key {owner.key}")
    member_data_owners.append(owner)
    member_data_owners.sort(key=lambda each: (each.position, each.key))
    return owner_class


def members_named_in(column: ModelColumn, club: Club) -> set[int]:
    """The club's members whose id stands in this column."""
    in_club = select(Member.id).where(Member.club_id == club.id)
    return set(db.session.scalars(select(column).where(column.in_(in_club)).distinct()))


def details_sheet(details: Iterable[tuple[str, Value]]) -> Sheet:
    """An owner's lines of the first sheet of "all your data". Blank values are left out."""
    rows = [(name, value) for name, value in details if value not in (None, "")]
    return Sheet("Details", ["detail", "value"], rows)
