"""The CFC's two lists: tdlist.txt and cfc-ratings.csv."""

from datetime import date
from functools import partial

from rookready.sdk import Refusal, gettext
from rookready_federation.federations import CFC, Kind
from rookready_federation.files.layout import Layout, Reading
from rookready_federation.files.rows import cells_of, delimited_rows, first_lines, separator_in, sift
from rookready_federation.files.source import text_of
from rookready_federation.listings import Listing, read_cfc_mark, read_day, read_expiry, read_mark

_CSV_COLUMNS = ("cfc_id", "name_first", "name_last", "cfc_expiry", "cfc_rating", "cfc_rating_rapid")
_DATE_ROW = "-100"


def recognise(head: bytes) -> Layout | None:
    header, *rows = first_lines(head)
    separator = separator_in(header)
    headings = [heading.lower() for heading in cells_of(header, separator)]
    if headings[:1] == ["cfc#"]:
        return Layout(CFC, partial(_read_tdlist, separator))
    if "cfc_id" not in headings:
        return None
    if missing := [name for name in _CSV_COLUMNS if name not in headings]:
        raise Refusal(
            gettext("This looks like the CFC's list, but it has no %(column)s column.", column=missing[0])
        )
    day = None
    if rows:
        day = _date_of_list(dict(zip(headings, cells_of(rows[0], separator), strict=False)))
    return Layout(CFC, partial(_read_csv, separator, headings), day)


def _date_of_list(first_row: dict[str, str]) -> date | None:
    """The first row of cfc-ratings.csv is no player: its first name is the list's date, year first."""
    written = first_row.get("name_first", "")
    if first_row.get("cfc_id") != _DATE_ROW or not written[:4].isdecimal():
        return None
    return read_day(written, day_first=True, latest_year=date.max.year)


def _read_tdlist(separator: str, reading: Reading) -> None:
    """tdlist.txt is not valid CSV: the city has a closing quote and no opening one, and may hold commas.

    So the six figures are taken from the right, and the rest from the left, where the city comes last.
    """

    def cells(line: bytes) -> list[str]:
        left, *figures = text_of(line).rsplit(separator, 6)
        return cells_of(left, separator)[:4] + [figure.strip(' "') for figure in figures]

    def parse(row: list[str]) -> Listing:
        number, expiry, last, first, regular, high, quick, quick_high, _, _ = row
        marks = [
            read_cfc_mark(Kind.STANDARD, reading.day, regular, high),
            read_cfc_mark(Kind.RAPID, reading.day, quick, quick_high),
        ]
        expires_on = read_expiry(expiry, reading.today, day_first=True)
        return Listing(CFC.tidy_id(number), f"{last}, {first}", marks, expires_on=expires_on)

    sift(reading, map(cells, reading.source.lines()), 10, lambda row: (row[0], f"{row[2]} {row[3]}"), parse)


def _read_csv(separator: str, headings: list[str], reading: Reading) -> None:
    places = [headings.index(name) for name in _CSV_COLUMNS]
    number, first, last, expiry, regular, quick = places

    def parse(row: list[str]) -> Listing:
        marks = [
            read_mark(Kind.STANDARD, reading.day, row[regular]),
            read_mark(Kind.RAPID, reading.day, row[quick]),
        ]
        expires_on = read_expiry(row[expiry], reading.today)
        return Listing(CFC.tidy_id(row[number]), f"{row[last]}, {row[first]}", marks, expires_on=expires_on)

    rows = delimited_rows(reading, separator)
    sift(reading, rows, max(places) + 1, lambda row: (row[number], f"{row[last]} {row[first]}"), parse)
