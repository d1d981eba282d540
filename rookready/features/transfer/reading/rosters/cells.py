"""Reading a roster's optional cells. One that can't be read is left out with a note, and so counts as blank."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from rookready.base.access.permissions import STAFF_ROLES, Role
from rookready.core.accounts.service import checked_email
from rookready.core.members.addresses import MAX_ADDRESSES_LENGTH, join_addresses
from rookready.core.members.births import EARLIEST_BIRTH_YEAR
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING, MAX_PHONE
from rookready.features.transfer.choices import DateOrder
from rookready.features.transfer.reading.cells.dates import read_date, read_dates
from rookready.features.transfer.reading.cells.spellings import read_whole_number
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.table import Row, Table
from rookready.sdk import Refusal, gettext, ngettext

BLANKS = ("", "-", "–", "n/a", "#n/a", "na", "none", "null", "unknown", "?")
_UNRATED = (*BLANKS, "0", "0.0", "0,0", "unrated", "unr")
#: Words in the role column that give no staff role.
_NO_ROLE = (Role.MEMBER, "player", "junior", "and")
#: 2014, what a spreadsheet makes of it, and a date whose day and month are zeros or question marks.
_YEAR_ALONE = re.compile(r"'?(?:[0?]{2}\W[0?]{2}\W)?([12][,.]?[0-9]{3})(?:[.,]0+|\W[0?]{2}\W[0?]{2})?")
#: A DWZ with its index (1450-23), a provisional rating (1100P12, 1100/12, 1100*) and France's 1199 E, N or F.
_MARKED_RATING = re.compile(r"([0-9]{3,4}) ?(?:- ?[12]?[0-9]{1,2}|/[0-9]{1,2}|P[0-9]{0,2}|[*EFN])")
_ROUNDED_NUMBER = re.compile(r"\d[.,]?\d*E\+\d+", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r"[\s,;/|<>()\[\]]+|mailto:")
_CELLS_NAMED = 30


class BadCell(NamedTuple):
    line: int
    column: str
    reason: str


def bad_cell_notes(cells: Collection[BadCell], names: dict[int, str]) -> Iterator[Note]:
    """`names` has the name on each line."""
    for line, column, reason in sorted(cells)[:_CELLS_NAMED]:
        text = gettext(
            "Line %(line)s, %(name)s: the cell in “%(column)s” is left out. %(reason)s",
            line=line,
            name=names[line],
            column=column,
            reason=reason[0].upper() + reason[1:],
        )
        yield Note(NoteKind.BAD_CELLS, text)
    if len(cells) > _CELLS_NAMED:
        more = Counter(cell.column for cell in sorted(cells)[_CELLS_NAMED:])
        for column, count in more.items():
            text = ngettext(
                "%(num)s more cell of the column “%(column)s” can't be read, and is left out.",
                "%(num)s more cells of the column “%(column)s” can't be read, and are left out.",
                count,
                column=column,
            )
            yield Note(NoteKind.BAD_CELLS, text)


class RosterCells:
    def __init__(self, table: Table, order: DateOrder | None, today: date) -> None:
        self._table = table
        self._order = order
        self._today = today
        self.bad: list[BadCell] = []

    def leave_out(self, row: Row, column: str, reason: str) -> None:
        self.bad.append(BadCell(row.line, column, reason))
        row.cells[column] = ""

    def days(self, columns: Sequence[str], latest_year: int) -> dict[str, date]:
        """The day that each text stands for. A cell that is no date, or not in its column's order, is left out."""
        possible = [self._order] if self._order else [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]

        @cache
        def readings(text: str) -> dict[DateOrder, date]:
            return {order: day for order in possible if (day := read_date(text, order, latest_year))}

        filled = [(row, column) for row in self._table.rows for column in columns if row.text(column)]
        order = _usual_order([readings(row.text(column)) for row, column in filled], possible)
        for row, column in filled:
            text = row.text(column)
            if not readings(text):
                reason = gettext(
                    "“%(text)s” isn't a date that can be read. Write it like 2026-03-05.", text=text
                )
                self.leave_out(row, column, reason)
            elif order not in readings(text):
                reason = gettext(
                    "“%(text)s” has its day and month in another order than the rest.", text=text
                )
                self.leave_out(row, column, reason)
        return read_dates(self._table, columns, latest_year, self._order)

    def birth_date(self, row: Row, days: dict[str, date]) -> date | None:
        text = row.text("birth date")
        if text and days[text] > self._today:
            self.leave_out(row, "birth date", gettext("“%(text)s” is in the future.", text=text))
        return days.get(row.text("birth date"))

    def birth_year(self, row: Row) -> int | None:
        text = row.text("birth year")
        year = year_alone(text)
        if year and EARLIEST_BIRTH_YEAR <= year <= self._today.year:
            return year
        if text:
            reason = gettext(
                "“%(text)s” isn't a year from %(first)s to %(last)s.",
                text=text,
                first=EARLIEST_BIRTH_YEAR,
                last=self._today.year,
            )
            self.leave_out(row, "birth year", reason)
        return None

    def rating(self, row: Row, column: str) -> int | None:
        text = row.text(column)
        if text.lower() in _UNRATED or not text.strip("-–"):
            return None
        if marked := _MARKED_RATING.fullmatch(text):
            text = marked[1]
        try:
            return read_whole_number(text, "rating", LOWEST_RATING, HIGHEST_RATING)
        except Refusal as refusal:
            self.leave_out(row, column, str(refusal))
            return None

    def text(self, row: Row, column: str, limit: int) -> str:
        if len(row.text(column)) > limit:
            self.leave_out(row, column, gettext("It can have up to %(most)s characters.", most=limit))
        return row.text(column)

    def phone(self, row: Row, column: str) -> str:
        text = self.text(row, column, MAX_PHONE)
        if _ROUNDED_NUMBER.fullmatch(text):
            reason = gettext(
                "A spreadsheet has rounded it to “%(text)s”. Format the column as text.", text=text
            )
            self.leave_out(row, column, reason)
        elif text and not re.search(r"[^\D0]", text):
            self.leave_out(row, column, gettext("“%(text)s” isn't a phone number.", text=text))
        return row.text(column)

    def addresses(self, row: Row, *columns: str) -> list[str]:
        """The good addresses in the cells. Words beside them, as in "Ann <ann@example.org>", are passed over."""
        found: list[str] = []
        for column in filter(row.text, columns):
            for word in _address_words(row.text(column)):
                try:
                    checked_email(word)
                except Refusal as refusal:
                    self.bad.append(BadCell(row.line, column, str(refusal)))
                    continue
                if len(join_addresses([*found, word])) > MAX_ADDRESSES_LENGTH:
                    reason = gettext("There is no room for “%(text)s” as well.", text=word)
                    self.bad.append(BadCell(row.line, column, reason))
                elif word.lower() not in map(str.lower, found):
                    found.append(word)
        return found

    def roles(self, row: Row) -> frozenset[Role]:
        """A cell with an unknown word gives no role at all: it may say "former admin"."""
        words = [word for word in re.findall(r"\w+", row.text("role").lower()) if word not in _NO_ROLE]
        for word in words:
            if word not in STAFF_ROLES:
                reason = gettext(
                    "“%(text)s” isn't a role. Write admin, coach, director or member.", text=word
                )
                self.leave_out(row, "role", reason)
                return frozenset()
        return frozenset(map(Role, words))


def year_alone(text: str) -> int | None:
    found = _YEAR_ALONE.fullmatch(text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def _usual_order(readings: Sequence[dict[DateOrder, date]], possible: Sequence[DateOrder]) -> DateOrder:
    """The order that most dates show. If as many show the other, and it matters to any date, the admin is asked."""
    votes = Counter(order for days in readings if len(days) == 1 for order in days)
    is_tied = len(votes) == 2 and len(set(votes.values())) == 1
    if is_tied and any(len(set(days.values())) > 1 for days in readings):
        raise Refusal(
            gettext("Some dates are day-first and as many are month-first. Say which the others are."),
            "date_order",
        )
    return max(votes, key=votes.__getitem__, default=possible[0])


def _address_words(text: str) -> list[str]:
    """What is meant as an address. A bare word before one may be its first half, so then the cell is taken whole."""
    words = [word for word in _BETWEEN_ADDRESSES.split(text) if word]
    meant = [word for word in words if "@" in word or "." in word[1:-1]]
    without_labels = re.sub(r"\([^)]*\)|[^,;<>]*<|\w+:|\s(?:and|or|und|oder|y|et|ou|en|of|&|\+)\s", " ", text)
    is_broken = re.search(r"(?:^|[\s,;])[^\s,;@/|]+[ ,]+[^\s,;@]*@", without_labels)
    return [text] if is_broken or not meant else meant
