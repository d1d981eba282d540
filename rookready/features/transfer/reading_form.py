"""The step of an import where a person sees how the files were understood, and changes that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import request
from wtforms import BooleanField, RadioField

from rookready.base.web.forms import Form, OptionalChoiceField, TextField, TickListField, field_name
from rookready.core.events.models import MAX_EVENT_NAME
from rookready.core.events.time_control_field import TimeControlField
from rookready.features.transfer.choices import Choices, DateOrder, NameOrder
from rookready.features.transfer.column_labels import GAME_COLUMN_LABELS, ROSTER_COLUMN_LABELS
from rookready.features.transfer.drafts import Draft
from rookready.features.transfer.importing.added_columns import NEW_FIELD, AddedColumns
from rookready.features.transfer.reading.crosstables.players import NAME_MEANING
from rookready.features.transfer.reading.crosstables.reader import Crosstables
from rookready.features.transfer.reading.game_lines.reader import as_lines_of_games
from rookready.features.transfer.reading.game_tables.reader import games_schema
from rookready.features.transfer.reading.layout import Column, Schema, all_layouts, chosen_layouts
from rookready.features.transfer.reading.opening.decoding import ASSUMED_CODE_PAGE, CODE_PAGES
from rookready.features.transfer.reading.opening.sources import Source
from rookready.features.transfer.words_form import posted_words
from rookready.sdk import DayField, Refusal, gettext, lazy_gettext
from rookready.sdk.text import fold

_DATE_ORDERS = {
    "": lazy_gettext("Work it out from the file"),
    DateOrder.DAY_FIRST.value: lazy_gettext("Day first: 03/04/25 is 3 April"),
    DateOrder.MONTH_FIRST.value: lazy_gettext("Month first: 03/04/25 is 4 March"),
    DateOrder.YEAR_FIRST.value: lazy_gettext("Year first: 25/04/03 is 3 April"),
}
_NAME_ORDERS = {
    "": lazy_gettext("As the file shows"),
    NameOrder.FIRST_NAME_FIRST.value: lazy_gettext("First name first: Ada King"),
    NameOrder.SURNAME_FIRST.value: lazy_gettext("Surname first: King Ada"),
}
_ENCODINGS = {"" if name == ASSUMED_CODE_PAGE else name: label for name, label in CODE_PAGES.items()}


@dataclass(frozen=True)
class ColumnChoice:
    field_name: str
    column: Column


class ReadingForm(Form):
    sheets = TickListField(lazy_gettext("Sheets or tables to read"))
    no_headings = BooleanField(lazy_gettext("The first row is not headings"))
    date_order = OptionalChoiceField(lazy_gettext("Order of dates"), _DATE_ORDERS)
    name_order = OptionalChoiceField(lazy_gettext("Order of names"), _NAME_ORDERS)
    encoding = OptionalChoiceField(lazy_gettext("Language of the file"), _ENCODINGS)

    def choices(self) -> dict[str, Any]:
        """What was chosen, by the names of the fields of `Choices`."""
        order = self.date_order.data
        return {
            "sheets": self.sheets.data or [],
            "no_headings": self.no_headings.data,
            "date_order": DateOrder(order) if order else None,
            "name_order": NameOrder(self.name_order.data) if self.name_order.data else None,
            "encoding": self.encoding.data or "",
        }


class GamesReadingForm(ReadingForm):
    day = DayField(lazy_gettext("Date"), description=lazy_gettext("For games that have none."))
    time_control = TimeControlField(
        lazy_gettext("For games that have none, such as 15+10. Some ratings have a list for each speed.")
    )
    replace_clocks = BooleanField(lazy_gettext("Use it for every game, whatever the files say"))
    event = TextField(
        lazy_gettext("One event for all"),
        MAX_EVENT_NAME,
        description=lazy_gettext("A name here replaces the files' own events."),
    )
    in_progress = BooleanField(lazy_gettext("This is a Swiss in progress, to be paired here from now on"))
    unknown = RadioField(
        lazy_gettext("Names that aren't on the roster"),
        choices=lambda: {
            "members": gettext("Become members, so that their games are rated"),
            "guests": gettext("Are guests, whose games count for no rating"),
        },
    )

    def choices(self) -> dict[str, Any]:
        return super().choices() | {
            "day": self.day.data,
            "time_control": self.time_control.data,
            "replace_clocks": self.replace_clocks.data,
            "event": self.event.data,
            "in_progress": self.in_progress.data,
            "add_members": self.unknown.data == "members",
        }


@dataclass
class _Tables:
    """What the tables among a draft's files hold."""

    #: The sheets of the workbooks that have several.
    sheets: list[str] = field(default_factory=list)
    sheets_read: list[str] = field(default_factory=list)
    #: By folded label. Files that have the same heading share a column.
    columns: dict[str, Column] = field(default_factory=dict)
    #: The folded labels of the columns that only crosstables have.
    of_crosstables: set[str] = field(default_factory=set)

    def add_crosstables(self, source: Source, crosstables: Crosstables) -> None:
        if len(source.sheets) > 1:
            self.sheets += source.sheets
        if not crosstables.needs_a_choice:
            self.sheets_read += crosstables.sheets
            for column in crosstables.columns():
                if self.columns.setdefault(fold(column.label), column) is column:
                    self.of_crosstables.add(fold(column.label))

    def add(self, source: Source, schema: Schema, choices: Choices) -> None:
        layouts = all_layouts(source, schema, choices)
        if len(layouts) > 1:
            self.sheets += [layout.sheet for layout in layouts]
        for layout in chosen_layouts(source, schema, choices):
            self.sheets_read.append(layout.sheet)
            for column in layout.filled_columns:
                self.columns.setdefault(fold(column.label), column)
                self.of_crosstables.discard(fold(column.label))


def _has_cells(source: Source) -> bool:
    return bool(source.sheets) or "\t" in source.text


def _find_tables(
    sources: Sequence[Source], schema: Schema, choices: Choices, *, of_games: bool = False
) -> _Tables:
    tables = _Tables()
    for source in sources:
        if source.is_table:
            with suppress(Refusal):  # reading the file says why
                if of_games and (crosstables := Crosstables(source, choices)).sheets:
                    tables.add_crosstables(source, crosstables)
                # Lines of games have no columns, but in cells they may be meant as a table.
                elif not of_games or _has_cells(source) or not as_lines_of_games(source, choices):
                    tables.add(source, schema, choices)
    return tables


class ReadingStep:
    """The form for one draft, with a drop-down list for each column that its tables have."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.sources: Sequence[Source] = []
        with suppress(Refusal):  # reading the files says why
            self.sources = draft.sources
        base_form: type[ReadingForm]
        if draft.subject == "members":
            added = AddedColumns(draft.actor, draft.choices)
            tables = _find_tables(self.sources, added.schema, added.choices)
            meanings = ROSTER_COLUMN_LABELS | added.labels() | {NEW_FIELD: gettext("A new member field")}
            base_form = ReadingForm
        else:
            tables = _find_tables(self.sources, games_schema(draft.choices), draft.choices, of_games=True)
            meanings = {} if tables.of_crosstables == tables.columns.keys() else GAME_COLUMN_LABELS
            if tables.of_crosstables:
                meanings = meanings | {NAME_MEANING: gettext("Players' names")}
            base_form = GamesReadingForm
        self.columns = [
            ColumnChoice(field_name("column", key), column) for key, column in tables.columns.items()
        ]
        self.has_sheets = bool(tables.sheets)
        self._sheets_read = set(tables.sheets_read) & set(tables.sheets)

        form_class = self._with_column_lists(base_form, {"": gettext("Leave it out")} | meanings)
        self.form = form_class(data=self._shown(tables)) if request.method == "GET" else form_class()
        self.form.sheets.offer({sheet: sheet for sheet in tables.sheets})

    def _with_column_lists(self, base_form: type[ReadingForm], meanings: dict[str, str]) -> type[ReadingForm]:
        lists = {
            each.field_name: OptionalChoiceField(
                each.column.label, meanings, default=self._meaning(each.column)
            )
            for each in self.columns
        }
        return type("ReadingForm", (base_form,), lists)

    def _shown(self, tables: _Tables) -> dict[str, Any]:
        """What the form opens with."""
        choices = self._draft.choices
        return {
            "sheets": tables.sheets_read,
            "no_headings": choices.no_headings,
            "date_order": choices.date_order or "",
            "name_order": choices.name_order or "",
            "encoding": choices.encoding,
            "day": choices.day,
            "time_control": choices.time_control,
            "replace_clocks": choices.replace_clocks,
            "event": choices.event,
            "in_progress": choices.in_progress,
            "unknown": "members" if choices.add_members else "guests",
        }

    def _meaning(self, column: Column) -> str:
        return self._draft.choices.columns.get(column.label, column.meaning)

    def changes(self) -> dict[str, Any]:
        """The choices that differ from the draft's. With other headings, the columns start afresh."""
        current = self._draft.choices
        wanted = self.form.choices() | {"words": posted_words(current.words)}
        if set(wanted["sheets"]) == self._sheets_read:
            del wanted["sheets"]
        changes = {key: value for key, value in wanted.items() if value != getattr(current, key)}
        if "encoding" in changes and current.sheets:
            changes["sheets"] = []  # a web page's tables may now have other names
        if changes.keys() & {"sheets", "no_headings", "encoding"}:
            changes["columns"] = {}
        elif changed_meanings := self._changed_meanings():
            changes["columns"] = {**current.columns, **changed_meanings}
        return changes

    def _changed_meanings(self) -> dict[str, str]:
        changed = {}
        for each in self.columns:
            meaning = self.form[each.field_name].data
            if each.field_name in request.form and meaning != self._meaning(each.column):
                changed[each.column.label] = meaning or ""
        return changed
