import secrets
from datetime import date, datetime

from sqlalchemy import ForeignKey, String, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from rookready.base.access.permissions import STAFF_ROLES, Role
from rookready.base.database import NEVER_REUSE_IDS, Base, stored_enum
from rookready.core.accounts.models import Account
from rookready.core.clubs.models import Club
from rookready.core.clubs.revision import FeedsRatings
from rookready.core.members.addresses import split_addresses
from rookready.core.members.births import Born
from rookready.core.members.names import MAX_NAME, MAX_NAME_PART, full_name
from rookready.sdk import Refusal, gettext, lazy_gettext
from rookready.sdk.text import fold

MAX_PHONE = 40
LOWEST_RATING = 100
HIGHEST_RATING = 3500
MAX_REFERENCE = 20


def new_reference() -> str:
    """Consonants only, so that a spreadsheet takes it for neither a number nor a date, and it spells nothing."""
    return "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(10))


class Member(FeedsRatings, Base):
    """A roster entry. Most children have one without an account."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("account_id", "club_id"), NEVER_REUSE_IDS)
    inert_columns = frozenset(
        {"first_name", "last_name", "sort_name", "email", "phone", "birth_date", "account_id", "archived_on"}
        | {"birth_year", "parent_name", "parent_email", "parent_phone", "reference", "erased_on"}
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    first_name: Mapped[str] = mapped_column(String(MAX_NAME_PART), default="")
    last_name: Mapped[str] = mapped_column(String(MAX_NAME_PART), default="")
    #: "last first" without case or accents, since the two databases compare text differently.
    sort_name: Mapped[str] = mapped_column(Text)
    email: Mapped[str] = mapped_column(String(254), default="")
    phone: Mapped[str] = mapped_column(String(MAX_PHONE), default="")
    birth_date: Mapped[date | None]
    #: Set only where the day isn't known.
    birth_year: Mapped[int | None]
    #: Whom to contact about a child. It gives nobody a way in: a guardian is an account.
    parent_name: Mapped[str] = mapped_column(String(MAX_NAME), default="", server_default="")
    #: One address, or several with commas between them.
    parent_email: Mapped[str] = mapped_column(String(254), default="", server_default="")
    parent_phone: Mapped[str] = mapped_column(String(MAX_PHONE), default="", server_default="")
    #: Tells namesakes apart in exported files. Unlike the id, it stays the same in a club that imports them.
    reference: Mapped[str] = mapped_column(String(MAX_REFERENCE), default=new_reference, server_default="")
    #: The rating that the club has on file. Calculators may start from it; nothing ever updates it.
    club_rating: Mapped[int | None]
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    archived_on: Mapped[date | None]
    #: An erased member is a nameless stand-in, kept so that their opponents' ratings stay as they were.
    erased_on: Mapped[date | None]

    club: Mapped[Club] = relationship()
    account: Mapped[Account | None] = relationship()
    role_rows: Mapped[list["MemberRole"]] = relationship(cascade="all, delete-orphan")
    guardians: Mapped[list[Account]] = relationship(secondary="guardianships", order_by=Account.name)

    @property
    def name(self) -> str:
        return full_name(self.first_name, self.last_name)

    @property
    def born(self) -> Born | None:
        return self.birth_date or self.birth_year

    @property
    def parent_emails(self) -> list[str]:
        return split_addresses(self.parent_email)

    @property
    def staff_roles(self) -> list[Role]:
        held = {row.role for row in self.role_rows}
        return [role for role in STAFF_ROLES if role in held]

    @property
    def name_once_erased(self) -> str:
        return self.club.worded(lazy_gettext("Erased member %(number)s", number=self.id))

    def check_not_erased(self) -> None:
        if self.erased_on:
            raise Refusal(
                gettext(
                    "This person was erased. What is left only keeps their opponents' ratings as they were."
                )
            )

    def matters_by_existing(self) -> bool:
        return self.club_rating is not None

    @validates("first_name", "last_name")
    def _keep_sort_name(self, key: str, value: str) -> str:
        parts = {"last_name": self.last_name, "first_name": self.first_name, key: value}
        self.sort_name = fold(" ".join(part or "" for part in parts.values()))
        return value


class MemberRole(Base):
    __tablename__ = "member_roles"

    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), primary_key=True)
    role: Mapped[Role] = mapped_column(stored_enum(Role), primary_key=True)


class Guardianship(Base):
    __tablename__ = "guardianships"

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    member_id: Mapped[int] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True, index=True
    )


class Invitation(Base):
    """A link that ties an account to a member, as that member or as their guardian. Using it deletes it."""

    __tablename__ = "invitations"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    as_guardian: Mapped[bool]
    token_hash: Mapped[str] = mapped_column(String(64), unique=True)
    expires_at: Mapped[datetime]
    #: The link works only while this account is an admin. Empty if the operator made it.
    invited_by: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))

    member: Mapped[Member] = relationship()


class KnownName(Base):
    """An admin's answer to "who is this?", kept for the next file."""

    __tablename__ = "known_names"

    club_id: Mapped[int] = mapped_column(ForeignKey("clubs.id"), primary_key=True)
    #: The name key of what the file said, and what it told namesakes apart by, if anything.
    name: Mapped[str] = mapped_column(Text, primary_key=True)
    tag: Mapped[str] = mapped_column(Text, primary_key=True, default="")
    #: Empty for a guest.
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)
    #: The newest member at the time. If a later one has this name, the question is open again.
    newest_member_id: Mapped[int]
