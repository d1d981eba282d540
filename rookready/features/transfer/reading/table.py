"""Reading the rows of a table whose layout is known."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.layout import Layout, Schema, all_layouts
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.opening.sources import FileKind, Source, at_place
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext, lazy_gettext, ngettext
from rookready.sdk.text import fold, listed

#: What a spreadsheet shows for a formula that failed. A CSV file saved from it has the same.
_FORMULA_ERROR = re.compile(
    r"#N/A|#NAME\?|#GETTING_DATA|#(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|Err:5[0-9][0-9]"
)
#: The shape of an error in any language, as in #NV, #¡REF! or #ДЕЛ/0!, and LibreOffice's as in Fehler:502.
_ERROR_WORD = re.compile(r"#[¡¿]?[^\W\d]+(?:/\w+)?[!?]?")
_ERROR_NUMBER = re.compile(r"[^\W\d]+\s?:\s?5[0-9][0-9]")
#: A blank here would make a bye, or another person.
_NAME_COLUMNS = ("white", "black", "player", "opponent", "winner", "loser", "name", "first name", "last name")


class NoHeadings(Refusal):
    """No heading is known, so the first row may be data."""


class Row(NamedTuple):
    """A column that the file lacks, or that this row stops short of, is missing from `cells`."""

    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    #: What the person should know about how the file was read.
    notes: list[Note]


def at_line(line: int) -> AbstractContextManager[None]:
    return at_place(lazy_gettext("Line %(line)s", line=line))  # worded only if the line is refused


def check_chosen_columns(sources: Sequence[Source], schema: Schema, choices: Choices) -> None:
    if not choices.columns:
        return
    labels: dict[str, str] = {}
    for source in sources:
        if source.is_table:
            for layout in all_layouts(source, schema, choices):
                labels |= {fold(column.label): column.label for column in layout.columns}
    for label, meaning in choices.columns.items():
        if fold(label) not in labels:
            raise no_such_column(label, labels.values())
        if meaning and meaning not in schema.columns:
            raise Refusal(
                gettext(
                    "A column can't mean “%(meaning)s”. It can mean %(columns)s.",
                    meaning=meaning,
                    columns=listed(schema.columns, "or"),
                )
            )


def no_such_column(label: str, labels: Collection[str], field: str | None = None) -> Refusal:
    if not labels:
        return Refusal(gettext("No column is headed “%(label)s”. There are none.", label=label), field)
    text = gettext(
        "No column is headed “%(label)s”. There are %(labels)s.", label=label, labels=listed(labels)
    )
    return Refusal(text, field)


def read_table(layout: Layout, schema: Schema, problems: Problems) -> Table:
    """The sound rows. What is wrong with the others is added to `problems`, which the caller refuses at its end."""
    positions = _positions(layout, schema)
    rows: list[Row] = []
    errors: list[tuple[int, str]] = []
    for line, cells in layout.raw_rows():
        with problems.gathering():
            row = _row(layout, positions, line, cells)
            errors += _blank_out_errors(row)
            if any(row.cells.values()):
                rows.append(row)
    return Table(rows, [*_notes(layout), *_error_notes(errors)])


def _row(layout: Layout, positions: Mapping[str, int], line: int, cells: list[str]) -> Row:
    width = len(layout.headings)
    if layout.source.sheets:
        cells += [""] * (width - len(cells))
    elif len(cells) > width:
        raise Refusal(
            gettext(
                "Line %(line)s: it has more cells than there are headings. Quote a cell that holds "
                "“%(separator)s”.",
                line=line,
                separator=layout.separator,
            )
        )
    row = Row(line, {name: cells[index] for name, index in positions.items() if index < len(cells)})
    if max(map(len, row.cells.values()), default=0) > limits.MAX_CELL_LENGTH:
        raise Refusal(
            gettext(
                "Line %(line)s: a cell is longer than the limit of %(limit)s characters.",
                line=line,
                limit=limits.MAX_CELL_LENGTH,
            )
        )
    return row


def _is_error(column: str, text: str) -> bool:
    """No name looks like #NV. Another cell may hold such a tag, so there the shape counts only with its ! or ?."""
    if "#" not in text and ":" not in text:
        return False
    if _FORMULA_ERROR.fullmatch(text):
        return True
    is_name = column in _NAME_COLUMNS
    if _ERROR_WORD.fullmatch(text) and text.isupper():
        return is_name or text.endswith(("!", "?"))
    return is_name and ":" in text and bool(_ERROR_NUMBER.fullmatch(text))


def _blank_out_errors(row: Row) -> list[tuple[int, str]]:
    """Empty the cells that hold a formula's error, and return the line and the text of each."""
    errors = []
    for column, text in row.cells.items():
        if _is_error(column, text):
            if column in _NAME_COLUMNS:
                problem = gettext(
                    "Line %(line)s: a name is the spreadsheet's error %(error)s. Mend the formula, or type the name.",
                    line=row.line,
                    error=text,
                )
                raise Refusal(problem)
            row.cells[column] = ""
            errors.append((row.line, text))
    return errors


def _error_notes(errors: Sequence[tuple[int, str]]) -> Iterator[Note]:
    if errors:
        line, error = errors[0]
        text = ngettext(
            "%(num)s cell holds a spreadsheet's error, and was read as blank: %(error)s on line %(line)s.",
            "%(num)s cells hold a spreadsheet's error, and were read as blank. "
            "The first is %(error)s on line %(line)s.",
            len(errors),
            error=error,
            line=line,
        )
        yield Note(NoteKind.ERROR_CELLS, text)


def _positions(layout: Layout, schema: Schema) -> dict[str, int]:
    """Each meaning's place in a row. A layout that lacks a needed column, or has one twice, is refused."""
    line = layout.heading_line or 1
    lacking = schema.missing(layout.meanings)
    if lacking == ["date"]:
        raise Refusal(
            gettext("Line %(line)s: there is no date column. Give one date for all its games.", line=line),
            "day",
        )
    if lacking and not _can_be_chosen(lacking, layout, schema):
        if len(layout.meanings) > 1:
            raise Refusal(
                gettext(
                    "Line %(line)s: there is no %(columns)s column. Add it to the file.",
                    line=line,
                    columns=listed(lacking, "or"),
                )
            )
        raise Refusal(
            gettext(
                "No games were found in it. Games can be a table with headings such as White, Black and Result, "
                "a crosstable, lines such as “Ada King 1-0 Bo Lind”, PGN, TRF or US Chess's DBF files."
            )
        )
    if not layout.meanings:
        raise NoHeadings(
            gettext(
                "Line %(line)s: no row of headings was found. Say which columns hold %(columns)s.",
                line=line,
                columns=listed(lacking),
            ),
            "columns",
        )
    if lacking:
        raise Refusal(
            gettext(
                "Line %(line)s: there is no %(columns)s column.", line=line, columns=listed(lacking, "or")
            ),
            "columns",
        )
    for meaning in layout.meanings:
        same = [f"“{column.label}”" for column in layout.columns if column.meaning == meaning]
        if len(same) > 1:
            raise Refusal(
                gettext(
                    "Line %(line)s: %(columns)s all mean %(meaning)s. Keep one.",
                    line=line,
                    columns=listed(same),
                    meaning=meaning,
                ),
                "columns",
            )
    return {column.meaning: index for index, column in enumerate(layout.columns) if column.meaning}


def _can_be_chosen(lacking: list[str], layout: Layout, schema: Schema) -> bool:
    """Whether saying what the columns hold could help. A roster needs one column, and a game at least two."""
    if "name" in schema.columns:
        return True
    unread = [column for column in layout.filled_columns if not column.meaning]
    if len(layout.filled_columns) == 2:
        unread = [column for column in unread if column.samples]  # a sentence with a comma is no table
    return len(unread) >= min(len(set(lacking) - {"date"}), 2)


def _notes(layout: Layout) -> Iterator[Note]:
    ignored = [f"“{column.label}”" for column in layout.filled_columns if not column.meaning]
    if ignored:
        yield Note(
            NoteKind.COLUMNS_NOT_READ,
            gettext("These columns were not read: %(columns)s.", columns=listed(ignored)),
        )
    sheet_count = len(layout.source.sheets)
    if sheet_count > 1:
        source = layout.source
        values = {"name": layout.sheet, "count": sheet_count, "file": source.name}
        if source.kind is FileKind.WEB_PAGE:
            text = gettext("The table “%(name)s” was read, of the %(count)s in %(file)s.", **values)
        else:
            text = gettext("The sheet “%(name)s” was read, of the %(count)s in %(file)s.", **values)
        yield Note(NoteKind.SHEET_CHOSEN, text)
