"""A table of plain values, written as CSV, XLSX or JSON. Text is never written as a formula."""

import csv
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from rookready.base.formulas import guarded

Value = str | int | float | Decimal | date | None

_WIDEST_COLUMN = 40
_ROWS_MEASURED = 200
_FIRST_SPREADSHEET_DAY = date(1900, 3, 1)


@dataclass(frozen=True)
class Sheet:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]


def as_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in (sheet.columns, *sheet.rows):
        writer.writerow([guarded(value) if isinstance(value, str) else value for value in row])
    return text.getvalue()


def as_json(sheets: Sequence[Sheet]) -> str:
    tables = {}
    for sheet in sheets:
        tables[sheet.title] = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]
    return json.dumps(tables, default=str, ensure_ascii=False, indent=2)


def as_xlsx(sheets: Sequence[Sheet], scratch: Path) -> bytes:
    """Each row goes straight to a file in `scratch`, since a large sheet would take hundreds of MB in memory."""
    import xlsxwriter  # slow to import

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch}) as workbook:
        heading_style = workbook.add_format({"bold": True})
        day_style = workbook.add_format({"num_format": "yyyy-mm-dd"})
        # Formatted as text, a cell stays text when someone edits it: 1-0 doesn't turn into a date.
        text_style = workbook.add_format({"num_format": "@"})
        for sheet, title in zip(sheets, _titles(sheets), strict=True):
            page = workbook.add_worksheet(title)
            page.freeze_panes(1, 0)
            for column, heading in enumerate(sheet.columns):
                page.set_column(column, column, _column_width(sheet, column))
                page.write_string(0, column, _cell_text(heading), heading_style)
            for line, row in enumerate(sheet.rows, 1):
                for column, value in enumerate(row):
                    if isinstance(value, date) and value >= _FIRST_SPREADSHEET_DAY:
                        page.write_datetime(line, column, value, day_style)
                    elif isinstance(value, int | float | Decimal):
                        page.write_number(line, column, value)
                    elif value:
                        page.write_string(line, column, _cell_text(str(value)), text_style)
    return file.getvalue()


def _column_width(sheet: Sheet, column: int) -> int:
    measured = [sheet.columns, *sheet.rows[:_ROWS_MEASURED]]
    longest = max(len(str(row[column] or "")) for row in measured)
    return min(longest + 2, _WIDEST_COLUMN)


def _cell_text(text: str) -> str:
    """A text cell needs no guard, but reading one back would take off an apostrophe that looks like one."""
    return guarded(text) if text.startswith("'") else text


def _titles(sheets: Sequence[Sheet]) -> list[str]:
    """A sheet's name has up to 31 characters, lacks some signs, and is used once."""
    titles = []
    taken = {"", "history"}  # Excel keeps "History" for itself
    for number, sheet in enumerate(sheets, 1):
        title = re.sub(r"[\[\]:*?/\\']", "", sheet.title)[:27]
        if title.lower() in taken:
            title = f"{title} {number}"
        titles.append(title)
        taken.add(title.lower())
    return titles
