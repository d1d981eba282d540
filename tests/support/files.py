"""Workbooks, PGN and TRF files, made from plain values."""

import io
import zipfile
from datetime import date, time
from xml.sax.saxutils import escape

import xlsxwriter
import xlwt


def xlsx(sheets, hidden=(), merged=()):
    """`sheets` is a list of rows, or such lists by name."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as workbook:
        workbook.set_properties({"created": date(2025, 1, 1)})
        formats = {
            date: workbook.add_format({"num_format": "d-mmm"}),
            time: workbook.add_format({"num_format": "h:mm"}),
        }
        for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
            sheet = workbook.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for cells in merged:
                sheet.merge_range(cells, "")
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    sheet.write(line, column, value, formats.get(type(value)))
    return file.getvalue()


def xls(rows):
    workbook, file = xlwt.Workbook(), io.BytesIO()
    sheet, day = workbook.add_sheet("Sheet1"), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for line, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(line, column, value, *[day] * isinstance(value, date))
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, int | float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        if value is None:
            return "<table:table-cell/>"
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'

    # As office suites do, it pads each row and the sheet to their full size.
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="Sheet1">{body}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{sheet}</office:body>"
            "</office:document-content>",
        }
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def pgn(white, black, result, moves="1. e4 e5", **tags):
    """None leaves a tag out."""
    tags = {
        "Event": "Cup",
        "Date": "2025.01.07",
        "Round": "1",
        "White": white,
        "Black": black,
        "Result": result,
    } | tags
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
        + f"\n{moves} {result}\n\n"
    )


def trf(*players, header="012 Cup\n042 2025/01/07\n"):
    """Each player is a name, or a name and an ID, followed by cells such as "2 w 1"."""
    lines = []
    for number, (who, *cells) in enumerate(players, 1):
        name, fide_id = who if isinstance(who, tuple) else (who, "")
        lines.append(
            f"001 {number:4}      {name:33} {'':8} {fide_id:>11} {'':10}  0.0 {number:4}"
            + "".join(f"{cell:>10}" for cell in cells)
        )
    return header + "\n".join(lines) + "\n"
