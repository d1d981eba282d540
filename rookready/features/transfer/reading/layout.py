"""Finding a table in a file: its sheet, its separator, its row of headings, and what each column means."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from rookready.base.formulas import unguarded
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.opening.lines import Lines, filled_lines
from rookready.features.transfer.reading.opening.sources import FileKind, Source, at_place
from rookready.features.transfer.reading.opening.workbook import RawRow
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold, listed, tidy

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 30
_SAMPLES = 3
_HINT = re.compile(
    r"\((?:(?:[dmy]+\W){2}[dmy]+|optional|required|w/[dl](?:/[dl])?|(?:e\.g\. )?1[-–:]0[^()]*)\)"
)


@dataclass(frozen=True)
class Schema:
    """The columns of one kind of table."""

    #: For each column's name, the other headings that mean it.
    columns: Mapping[str, Sequence[str]]
    #: Which needed columns a set of found ones lacks.
    missing: Callable[[set[str]], list[str]]
    #: Given all headings and their meanings, it changes those meanings that depend on the other columns.
    settle: Callable[[list[str], list[str]], list[str]] = lambda headings, meanings: meanings

    def meaning(self, heading: str) -> str:
        """The column that a heading means, or "".

        A column's own name comes before another heading for it, and a closer spelling before a looser one.
        """
        heading = heading[: limits.MAX_CELL_LENGTH]
        for simplify in (fold, plain_heading):
            key = simplify(heading)
            for name in self.columns:
                if key and simplify(name) == key:
                    return name
        key = plain_heading(heading)
        for name, other_headings in self.columns.items():
            if key and key in map(plain_heading, other_headings):
                return name
        return ""


@dataclass(frozen=True)
class Column:
    #: Its heading, or where that is blank or used twice, something that tells it apart.
    label: str
    #: "" if it is not read.
    meaning: str
    samples: Sequence[str]


@dataclass(frozen=True)
class Layout:
    source: Source
    sheet: str
    separator: str
    #: 0 if there are no headings.
    heading_line: int
    headings: list[str]
    columns: list[Column]

    @property
    def name(self) -> str:
        source = self.source
        return f"{source.name}, {source.sheet_word} {self.sheet}" if len(source.sheets) > 1 else source.name

    @property
    def meanings(self) -> set[str]:
        return {column.meaning for column in self.columns} - {""}

    @property
    def filled_columns(self) -> list[Column]:
        """The columns that have a heading, or something in their first rows."""
        pairs = zip(self.columns, self.headings, strict=True)
        return [column for column, heading in pairs if heading or column.samples]

    def titles(self) -> list[str]:
        """The rows above the headings, each as one text."""
        rows = _raw_rows(self.source, self.sheet, self.separator)
        above = takewhile(lambda row: row[0] < self.heading_line, rows)
        return [", ".join(filter(None, cells))[: limits.MAX_CELL_LENGTH] for _, cells in above]

    def raw_rows(self) -> Iterator[RawRow]:
        """The rows below the headings."""
        return _below(_raw_rows(self.source, self.sheet, self.separator), self.heading_line, self.headings)


class _EarlyRow(NamedTuple):
    """A row that may hold the headings, as one separator splits it."""

    separator: str
    line: int
    cells: list[str]


class _Claim(IntEnum):
    """Why a column has its meaning. Of several columns with one meaning, the highest claim wins."""

    OTHER_HEADING = 0
    OWN_NAME = 1
    CHOSEN = 2


def plain_heading(heading: str) -> str:
    """A hint such as (dd/mm/yyyy) or (1-0) goes, while (parent) or (FIDE) makes it another heading."""
    return _plain_heading(heading[: limits.MAX_CELL_LENGTH])


@lru_cache(maxsize=5000)  # each look at a file goes through some hundred known headings
def _plain_heading(heading: str) -> str:
    return re.sub(r"\W|_", "", _HINT.sub("", fold(heading)))


def all_layouts(source: Source, schema: Schema, choices: Choices) -> list[Layout]:
    """A layout for each sheet of a workbook, or the only one of a text file."""
    with at_place(source.name):
        if not (source.sheets or source.text.strip()):
            raise Refusal(gettext("The file is empty."))
        if not source.sheets:
            _check_line_count(source.text)
        return [_layout(source, sheet, schema, choices) for sheet in source.sheets or [""]]


def chosen_layouts(source: Source, schema: Schema, choices: Choices) -> list[Layout]:
    """The sheets that were named, or else the only one that has the needed columns."""
    layouts = all_layouts(source, schema, choices)
    if len(layouts) == 1:
        return layouts
    wanted = {fold(sheet) for sheet in choices.sheets}
    if named := [layout for layout in layouts if fold(layout.sheet) in wanted]:
        return named
    if choices.sheets:
        raise _which_sheets(source, layouts)
    fitting = [layout for layout in layouts if not schema.missing(layout.meanings)]
    if len(fitting) > 1:
        raise _which_sheets(source, fitting)
    return fitting or [max(layouts, key=lambda layout: len(layout.meanings))]


def _which_sheets(source: Source, layouts: Sequence[Layout]) -> Refusal:
    names = listed(f"“{layout.sheet}”" for layout in layouts)
    if source.kind is FileKind.WEB_PAGE:
        text = gettext(
            "%(file)s: Choose which tables to read: it has %(names)s.", file=source.name, names=names
        )
    else:
        text = gettext(
            "%(file)s: Choose which sheets to read: it has %(names)s.", file=source.name, names=names
        )
    return Refusal(text, "sheets")


def _check_line_count(text: str) -> None:
    """Counting is far quicker than reading, and the rows that a spreadsheet pads a file with don't count."""
    if max(text.count("\n"), text.count("\r")) <= limits.MAX_ROWS:
        return
    if next(islice(filled_lines(text), limits.MAX_ROWS + 1, None), None):
        raise limits.too_many_rows()


def _layout(source: Source, sheet: str, schema: Schema, choices: Choices) -> Layout:
    separator, line, headings = _find_headings(source, sheet, schema)
    if len(headings) > limits.MAX_COLUMNS:
        raise Refusal(
            gettext(
                "Line %(line)s: it has more than the limit of %(limit)s columns.",
                line=line,
                limit=limits.MAX_COLUMNS,
            )
        )
    if choices.no_headings:
        line = 0
        headings = [""] * len(headings)
    rows = _below(_raw_rows(source, sheet, separator), line, headings)
    first_rows = [cells for _, cells in islice(rows, _ROWS_SEARCHED)]
    if source.sheets:
        # Here a cell beyond the headings is a remark. In a text file it is a misplaced separator.
        widest = min(max(map(len, first_rows), default=0), limits.MAX_COLUMNS)
        headings = headings + [""] * (widest - len(headings))
    labels = labels_of(headings)
    meanings = _meanings(headings, labels, schema, choices)
    columns = [
        Column(label, meanings[index], _samples(first_rows, index)) for index, label in enumerate(labels)
    ]
    return Layout(source, sheet, separator, line, headings, columns)


def labels_of(headings: list[str]) -> list[str]:
    """The names by which columns are chosen. They are fixed English, since `--column` takes them."""
    uses = Counter(fold(heading) for heading in headings)
    labels = []
    for number, heading in enumerate(headings, 1):
        if heading and uses[fold(heading)] == 1:
            labels.append(heading[:60])
        else:
            labels.append(f"{heading[:60]} column {number}".strip())
    return labels


def _samples(rows: list[list[str]], index: int) -> list[str]:
    filled = [row[index][:40] for row in rows if index < len(row) and row[index]]
    return list(dict.fromkeys(filled))[:_SAMPLES]


def _meanings(headings: list[str], labels: list[str], schema: Schema, choices: Choices) -> list[str]:
    chosen = {fold(label): meaning for label, meaning in choices.columns.items()}
    claims = []
    for heading, label in zip(headings, labels, strict=True):
        if fold(label) in chosen:
            claims.append((chosen[fold(label)], _Claim.CHOSEN))
        else:
            meaning = schema.meaning(heading)
            is_own_name = plain_heading(heading) == plain_heading(meaning)
            claims.append((meaning, _Claim.OWN_NAME if is_own_name else _Claim.OTHER_HEADING))
    highest: dict[str, _Claim] = {}
    for meaning, claim in claims:
        highest[meaning] = max(claim, highest.get(meaning, claim))
    meanings = [meaning if claim == highest[meaning] else "" for meaning, claim in claims]
    settled = schema.settle(headings, meanings)
    return [chosen.get(fold(label), meaning) for label, meaning in zip(labels, settled, strict=True)]


def _find_headings(source: Source, sheet: str, schema: Schema) -> _EarlyRow:
    """The early row with the most known headings. Where no row has any, it is the first of the widest."""
    known = {
        plain_heading(heading) for name, others in schema.columns.items() for heading in (name, *others)
    } - {""}

    def merit(row: _EarlyRow) -> tuple[int, int]:
        headings = {plain_heading(cell) for cell in row.cells[: limits.MAX_COLUMNS]}
        filled = [cell for cell in row.cells if cell]
        return len(headings & known), len(filled)

    best = max(_early_rows(source, sheet), key=merit, default=None)
    if best is None:
        raise Refusal(gettext("The file is empty."))
    while best.cells and not best.cells[-1]:
        best.cells.pop()
    return best


def _early_rows(source: Source, sheet: str) -> Iterator[_EarlyRow]:
    if source.sheets:
        for line, cells in islice(_raw_rows(source, sheet, ""), _ROWS_SEARCHED):
            yield _EarlyRow("", line, cells)
        return
    for line, text in islice(filled_lines(source.text), _ROWS_SEARCHED):
        for separator in _SEPARATORS:
            reader = csv.reader([text[:50_000]], delimiter=separator, skipinitialspace=True)
            yield _EarlyRow(separator, line, _tidied(next(reader, [])))


def _tidied(cells: list[str]) -> list[str]:
    return [_tidied_cell(cell) for cell in cells]


def _tidied_cell(cell: str) -> str:
    return unguarded(tidy(cell)) if cell else ""


def _below(rows: Iterator[RawRow], heading_line: int, headings: list[str]) -> Iterator[RawRow]:
    """The rows after the headings, without blank ones and those that repeat the headings."""
    for line, cells in rows:
        while len(cells) > len(headings) and not cells[-1]:
            cells.pop()
        if line > heading_line and any(cells) and not _repeats(cells, headings):
            yield line, cells


def _repeats(cells: list[str], headings: list[str]) -> bool:
    return cells == headings[: len(cells)] and not any(headings[len(cells) :])


def _raw_rows(source: Source, sheet: str, separator: str) -> Iterator[RawRow]:
    """Each row's first line, and its tidied cells."""
    if source.sheets:
        for line, cells in source.sheets[sheet]:
            yield line, _tidied(cells)
        return
    # Strict reading finds a quote that is never closed, but objects to a space after a closing one.
    text = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', source.text)
    lines = Lines(text)
    tidied = cache(_tidied_cell)  # names, days and results come again and again
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        while lines.pass_blank_lines():
            line = lines.next_number
            yield line, [tidied(cell) for cell in next(reader)]
    except csv.Error:
        raise Refusal(
            gettext(
                "Line %(line)s: a quotation mark is misplaced or never closed, or a cell is far too long.",
                line=line,
            )
        ) from None
