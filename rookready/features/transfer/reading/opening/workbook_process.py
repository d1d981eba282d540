"""Run as a program: reads a workbook from standard input, and writes its sheets as JSON.

A damaged or far-flung sheet can make the reader ask for more memory than there is, which ends the process that it
runs in. So it gets one of its own, which imports nothing else of the app.
"""

import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MAX_MEMORY = 2 * 1024**3
#: Twice what a cell may have, so that one which is cut here is still refused as too long.
_MAX_TEXT = 1000
_XLSX_ERROR_TYPE = re.compile(rb"""( t=["'])e(["'][^<>]*>)""")
_ODS_ERROR_TYPE = re.compile(rb'(?: office:string-value="")? calcext:value-type="error"')


def _made_readable(data: bytes) -> bytes:
    """The workbook with error cells as text and long shared texts cut.

    The library reads an error as a blank, and copies a shared text for every cell that has it.
    """
    if not data.startswith(b"PK"):
        return data
    mended = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as original,
        zipfile.ZipFile(mended, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
    ):
        for name in original.namelist():
            part = original.read(name)
            if name.lower().endswith("sharedstrings.xml"):
                part = _with_texts_cut(part)
            elif name == "content.xml":
                part = _ODS_ERROR_TYPE.sub(b"", part)
            elif name.endswith(".xml"):
                part = _XLSX_ERROR_TYPE.sub(rb"\1str\2", part)
            copy.writestr(name, part)
    return mended.getvalue()


def _with_texts_cut(part: bytes) -> bytes:
    table = ElementTree.fromstring(part)
    is_cut = False
    for item in table:
        pieces = item.findall(".//{*}t")
        text = "".join(piece.text or "" for piece in pieces)
        if len(text) > _MAX_TEXT:
            item.clear()
            ElementTree.SubElement(item, pieces[0].tag).text = _cut(text)
            is_cut = True
    return ElementTree.tostring(table) if is_cut else part


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else " ".join(text.split())[:_MAX_TEXT]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, timedelta):
        hours = value.days * 24 + value.seconds // 3600
        return f"{hours:02}:{value.seconds // 60 % 60:02}:{value.seconds % 60:02}"
    if isinstance(value, date | time):
        return value.isoformat()
    return _cut(str(value))


def _filled_rows(sheet: CalamineSheet, max_rows: int) -> list[tuple[int, list[str]]]:
    """The rows that hold anything, by number, starting at the first column that does. At most one too many."""
    if sheet.start is None:
        return []
    found = {}
    for index, row in enumerate(sheet.iter_rows()):
        if row.count("") < len(row):
            found[index] = [_text(value) for value in row]
        if len(found) > max_rows:
            break
    # A cell that is merged downwards, such as one date beside an evening's games, holds for each of its rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        place = column - sheet.start[1]
        if top in found and 0 <= place < len(found[top]):
            for index in found.keys() & range(top + 1, min(bottom, top + max_rows) + 1):
                found[index][place] = found[top][place]
    for cells in found.values():
        while cells and not cells[-1]:
            cells.pop()
    return [(index + 1, cells) for index, cells in found.items()]


def main(max_rows: int, max_characters: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system has such limits
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(_made_readable(sys.stdin.buffer.read())))
    except PasswordError:
        print(json.dumps("password"))
        return
    sheets = [
        (each.name, _filled_rows(workbook.get_sheet_by_name(each.name), max_rows))
        for each in workbook.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    characters = sum(len(cell) for _, rows in sheets for _, cells in rows for cell in cells)
    print(json.dumps("too much text" if characters > max_characters else sheets))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
