"""Reading a roster."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from rookready.core.members.addresses import join_addresses
from rookready.core.members.age_groups import ADULT_AGE, age_on
from rookready.core.members.headings import PART_COLUMNS, ROSTER_COLUMNS
from rookready.core.members.models import MAX_REFERENCE
from rookready.core.members.names import MAX_NAME, full_name
from rookready.core.members.service import MemberDetails
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.dates import YEARS_AHEAD
from rookready.features.transfer.reading.layout import Layout, Schema, plain_heading
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.rosters.cells import (
    BLANKS,
    BadCell,
    RosterCells,
    bad_cell_notes,
    year_alone,
)
from rookready.features.transfer.reading.rosters.names import RosterNames
from rookready.features.transfer.reading.rosters.not_people import NAME_COLUMNS, people_among
from rookready.features.transfer.reading.table import Row, Table, at_line, read_table
from rookready.sdk import Refusal, gettext, whole_text
from rookready.sdk.text import fold, listed

_OWN_COLUMNS = {**ROSTER_COLUMNS, **PART_COLUMNS}
#: The columns in which any of `BLANKS` means a blank. In a name it may be meant.
_MAY_SAY_BLANK = [column for column in _OWN_COLUMNS if column not in ("name", "first name", "last name")]


class MemberRow(NamedTuple):
    file: str
    line: int
    details: MemberDetails
    #: The filled cells of custom and plugins' columns. Dates are written like 2026-03-05.
    added: dict[str, str]
    reference: str
    archived_on: date | None
    #: What their club ratings started from in the club that exported them, if that wasn't its own record.
    outside_start: int | None
    #: The fields of `details` that have only a part of what the file meant, and so replace no stored value.
    incomplete: frozenset[str] = frozenset()

    @property
    def name(self) -> str:
        return full_name(self.details.first_name, self.details.last_name)

    @property
    def place(self) -> str:
        return gettext("%(file)s: Line %(line)s", file=self.file, line=self.line)


def roster_schema(added: Mapping[str, Sequence[str]]) -> Schema:
    taken = set(map(fold, added))
    parts = {column: headings for column, headings in PART_COLUMNS.items() if column not in taken}
    return Schema({**ROSTER_COLUMNS, **added, **parts}, _missing)


def read_members(
    layout: Layout,
    schema: Schema,
    date_columns: Collection[str],
    choices: Choices,
    today: date,
    is_known: Callable[[str], bool] = lambda name: False,
) -> tuple[list[MemberRow], list[Note]]:
    """The members, and notes on how the file was read.

    `date_columns` are the added ones that hold dates. `is_known` says whether the club knows someone by a name.
    """
    own = [column for column in _OWN_COLUMNS if schema.columns.get(column) == _OWN_COLUMNS[column]]
    added_columns = [column for column in schema.columns if column not in own]
    problems = Problems()
    table = _table_of_people(
        layout, schema, [*(each for each in _MAY_SAY_BLANK if each in own), *date_columns], problems
    )
    roster_names = RosterNames(layout, table.rows, choices, is_known)
    names = {}
    for row in table.rows:
        with problems.gathering(), at_line(row.line):
            names[row.line] = roster_names.of(row)

    cells = RosterCells(table, choices.date_order, today)
    for column in date_columns:
        with problems.gathering():
            _rewrite_dates(table, column, cells, today)
    added = {row.line: {each: row.cells.pop(each, "") for each in added_columns} for row in table.rows}
    with problems.gathering():
        _set_years_apart(table)
        days = cells.days(["birth date", "archived on"], today.year)
    problems.refuse_if_any()

    members = []
    for row in table.rows:
        details = _details(row, names[row.line], cells, days)
        details, incomplete = _with_addresses(details, row, cells, today)
        member = MemberRow(
            file=layout.name,
            line=row.line,
            details=details,
            added={column: text for column, text in added[row.line].items() if text},
            reference=row.text("rookready ref")[:MAX_REFERENCE],
            archived_on=days.get(row.text("archived on")),
            outside_start=cells.rating(row, "outside start"),
            incomplete=incomplete,
        )
        members.append(member)
    cell_notes = bad_cell_notes(cells.bad, {each.line: each.name for each in members})
    return members, [*table.notes, *roster_names.notes, *cell_notes]


def _table_of_people(
    layout: Layout, schema: Schema, may_say_blank: Sequence[str], problems: Problems
) -> Table:
    table = _read_with_alternatives(layout, schema, problems)
    if len(table.rows) > limits.MAX_ROSTER_ROWS:
        raise Refusal(
            gettext(
                "The roster has more than the limit of %(limit)s rows.",
                limit=whole_text(limits.MAX_ROSTER_ROWS),
            )
        )
    for row in table.rows:
        for column in may_say_blank:
            if row.text(column).lower() in BLANKS:
                row.cells[column] = ""
    people, notes = people_among([row for row in table.rows if any(row.cells.values())])
    if not people:
        problems.refuse_if_any()
        raise Refusal(gettext("The file holds no members."))
    return Table(people, [*table.notes, *notes])


def _read_with_alternatives(layout: Layout, schema: Schema, problems: Problems) -> Table:
    """Where two headings mean one detail, as “Telefon” and “Handy” do, a line's first filled cell is read."""
    alternatives = _alternatives(layout, schema)
    columns = list(layout.columns)
    for meaning, indexes in alternatives.items():
        for index in indexes[1:]:
            columns[index] = replace(columns[index], meaning=f"{meaning} {index}")
    table = read_table(replace(layout, columns=columns), schema, problems)
    for meaning, indexes in alternatives.items():
        for row in table.rows:
            texts = [row.cells.pop(columns[index].meaning, "") for index in indexes]
            filled = [text for text in texts if text.lower() not in BLANKS]
            row.cells[meaning] = "; ".join(filled if meaning == "parent email" else filled[:1])
        if meaning != "parent email":
            text = gettext(
                "%(columns)s mean the same. On each line, the first of them that is filled is read.",
                columns=listed(f"“{columns[index].label}”" for index in indexes),
            )
            table.notes.append(Note(NoteKind.COLUMNS_NOT_READ, text))
    return table


def _alternatives(layout: Layout, schema: Schema) -> dict[str, list[int]]:
    """The places of the columns that share a detail, in the order in which the schema lists their headings."""
    sharing = defaultdict(list)
    for index, column in enumerate(layout.columns):
        if column.meaning and column.meaning not in NAME_COLUMNS:
            sharing[column.meaning].append(index)
    headings = [plain_heading(heading) for heading in layout.headings]
    alternatives = {}
    for meaning, indexes in sharing.items():
        ranks = {plain_heading(heading): rank for rank, heading in enumerate(schema.columns[meaning])}
        ranked = {ranks[headings[index]]: index for index in indexes if headings[index] in ranks}
        # One heading twice may be the child's and a parent's, which only the admin can say.
        if len(ranked) == len(indexes) > 1:
            alternatives[meaning] = [ranked[rank] for rank in sorted(ranked)]
    return alternatives


def _set_years_apart(table: Table) -> None:
    """Move each year that stands alone among the birth dates to the column of years."""
    for row in table.rows:
        if year_alone(row.text("birth date")):
            row.cells["birth year"] = row.cells.pop("birth date")


def _rewrite_dates(table: Table, column: str, cells: RosterCells, today: date) -> None:
    """Write the column's dates like 2026-03-05, as a custom field takes them."""
    days = cells.days([column], today.year + YEARS_AHEAD)
    for row in table.rows:
        if text := row.text(column):
            row.cells[column] = days[text].isoformat()


def _missing(found: set[str]) -> list[str]:
    if "name" in found:
        return []
    return [column for column in ("first name", "last name") if column not in found]


def _details(row: Row, name: tuple[str, str], cells: RosterCells, days: dict[str, date]) -> MemberDetails:
    return MemberDetails(
        *name,
        phone=cells.phone(row, "phone"),
        birth_date=cells.birth_date(row, days),
        birth_year=cells.birth_year(row),
        club_rating=cells.rating(row, "club rating"),
        staff_roles=cells.roles(row),
        parent_name=cells.text(row, "parent name", MAX_NAME),
        parent_phone=cells.phone(row, "parent phone"),
    )


def _with_addresses(
    details: MemberDetails, row: Row, cells: RosterCells, today: date
) -> tuple[MemberDetails, frozenset[str]]:
    """The details with the row's addresses, and the fields that lack some of what their cells hold."""
    incomplete = set()
    bad_before = len(cells.bad)
    parents = cells.addresses(row, "parent email", "second parent email")
    if len(cells.bad) > bad_before:
        incomplete.add("parent_email")

    bad_before = len(cells.bad)
    own = cells.addresses(row, "email")
    is_adult = details.born is not None and age_on(details.born, today) >= ADULT_AGE
    is_child = not is_adult and bool(details.born or details.parent_name or details.parent_phone)
    if len(own) > 1 and is_child and not parents:
        reason = gettext("A child's addresses are taken as their parents' when there are several.")
        cells.bad.append(BadCell(row.line, "email", reason))
        incomplete.add("parent_email")
        own, parents = [], own
    for address in own[1:]:
        reason = gettext("A member has one address of their own, so “%(text)s” isn't kept.", text=address)
        cells.bad.append(BadCell(row.line, "email", reason))
    if len(cells.bad) > bad_before:
        incomplete.add("email")
    with_addresses = replace(details, email=own[0] if own else "", parent_email=join_addresses(parents))
    return with_addresses, frozenset(incomplete)
