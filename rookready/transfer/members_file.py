"""Reading a roster. Pure: it knows nothing of any club."""

import re
from datetime import date
from typing import NamedTuple

from rookready.access.permissions import STAFF_ROLES, Role
from rookready.accounts.service import checked_email
from rookready.members.models import HIGHEST_RATING, LOWEST_RATING, MAX_PHONE
from rookready.members.names import split_name
from rookready.members.service import MemberDetails
from rookready.sdk import Refusal
from rookready.transfer.dates import DateOrder, read_dates
from rookready.transfer.spellings import read_whole_number
from rookready.transfer.table import Columns, Row, at_line, read_table

COLUMNS = {
    "first name": ("first", "given name", "forename"),
    "last name": ("last", "surname", "family name"),
    "name": ("full name", "player", "member"),
    "email": ("email address", "mail"),
    "phone": ("telephone", "mobile", "phone number"),
    "birth date": ("date of birth", "dob", "born", "birthday"),
    "role": ("roles",),
    "club rating": ("rating", "club-recorded rating"),
}
_BLANKS = ("", "-", "–", "n/a", "na", "none", "null", "unknown", "?")
_UNRATED = (*_BLANKS, "0", "0.0", "0,0", "unrated", "unr")
_PLAIN_MEMBER = ("member", "player", "junior")


class MemberRow(NamedTuple):
    line: int
    details: MemberDetails
    #: The filled cells of the columns that plugins add.
    added: dict[str, str]


def read_members(
    data: bytes, today: date, date_order: DateOrder | None, added: Columns
) -> tuple[list[MemberRow], list[str]]:
    """The members, and notes on what was left out."""
    table = read_table(data, {**added, **COLUMNS}, _missing)
    for row in table.rows:
        for column in ("email", "phone", "birth date", "role", *added):
            if row.text(column).lower() in _BLANKS:
                row.cells[column] = ""
    birth_dates = read_dates(table.rows, "birth date", today.year, date_order)
    members = []
    for row in table.rows:
        with at_line(row.line):
            details = _details(row, birth_dates.get(row.text("birth date")))
            details.check(today)
        members.append(
            MemberRow(row.line, details, {column: row.text(column) for column in added if row.text(column)})
        )
    if not members:
        raise Refusal("The file holds no members.")
    return members, table.notes


def _missing(found: set[str]) -> list[str]:
    return (
        [] if "name" in found else [column for column in ("first name", "last name") if column not in found]
    )


def _details(row: Row, birth_date: date | None) -> MemberDetails:
    first, last = _name(row)
    if not last and first.lower().rstrip(":") in ("total", "totals", "sum", "average"):
        raise Refusal(f"“{first}” looks like a sum under the table, not a member. Delete that line.")
    rating = row.text("club rating")
    if len(row.text("phone")) > MAX_PHONE:
        raise Refusal(f"a phone number can have up to {MAX_PHONE} characters.")
    return MemberDetails(
        first_name=first or last,
        last_name=last if first else "",
        email=checked_email(row.text("email")) if row.text("email") else "",
        phone=row.text("phone"),
        birth_date=birth_date,
        club_rating=None
        if rating.lower() in _UNRATED
        else read_whole_number(rating, "club rating", LOWEST_RATING, HIGHEST_RATING),
        staff_roles=_roles(row.text("role")),
    )


def _name(row: Row) -> tuple[str, str]:
    first, last, name = row.text("first name"), row.text("last name"), row.text("name")
    if first and last:
        return first, last
    # Beside one of the other two, a column headed "Name" may hold the whole name or just the missing part.
    if name and (first or last) in name:
        return split_name(name)
    return (first, name) if first else (name, last)


def _roles(text: str) -> frozenset[Role]:
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in (*_PLAIN_MEMBER, "and")]
    for word in words:
        if word not in STAFF_ROLES:
            raise Refusal(f"“{word}” isn't a role. Write admin, coach, director or member.")
    return frozenset(map(Role, words))
