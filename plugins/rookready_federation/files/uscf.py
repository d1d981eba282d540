"""US Chess's lists: its database and supplement as DBF or CSV, and the tab-delimited list."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import partial

from rookready.sdk import Refusal, gettext
from rookready_federation.federations import USCF, Kind
from rookready_federation.files import dbf
from rookready_federation.files.layout import Layout, Reading
from rookready_federation.files.rows import cells_of, delimited_rows, first_lines, separator_in, sift
from rookready_federation.files.source import text_of
from rookready_federation.listings import Listing, read_day, read_expiry, read_mark

#: The monthly supplement has its own names for the database's fields.
_SUPPLEMENT = {
    "R_MEM_ID": "MEM_ID",
    "R_MEM_NAME": "MEM_NAME",
    "R_EXP_DATE": "EXPIRED",
    "R_RATING1": "R_LPB_RAT",
    "R_RATING2": "Q_LPB_RAT",
}
_LETTERS = {Kind.STANDARD: "R", Kind.RAPID: "Q", Kind.BLITZ: "B"}
# The places of columns in the tab-delimited list.
_TAB_EXPIRY = 4
_TAB_DATE = 8
_TAB_REGULAR = 9
_TAB_WIDE_FROM = 19


def month_in(name: str) -> date | None:
    match = re.search(r"allrtg([0-9]{2})(0[1-9]|1[0-2])", name.lower())
    return date(2000 + int(match[1]), int(match[2]), 1) if match else None


def recognise(head: bytes) -> Layout | None:
    if header := dbf.read_header(head):
        if not _is_a_list(_field_names(header.fields)):
            return None
        return Layout(USCF, partial(_read_dbf, header))
    first, *rows = first_lines(head)
    if "rtgreg" in first.lower() and "\t" in first:
        columns = len(first.rstrip().split("\t"))
        return Layout(USCF, partial(_read_tabs, columns), _newest_day_in(rows))
    separator = separator_in(first)
    names = _field_names(cells_of(first, separator))
    return Layout(USCF, partial(_read_csv, separator, names)) if _is_a_list(names) else None


def _newest_day_in(tab_delimited_rows: list[str]) -> date | None:
    days = []
    for row in tab_delimited_rows:
        cells = row.split("\t")
        if len(cells) > _TAB_DATE and (day := read_day(cells[_TAB_DATE], day_first=False, latest_year=2079)):
            days.append(day)
    return max(days, default=None)


def _field_names(headings: Iterable[str]) -> list[str]:
    """A converted DBF keeps each field's type in its heading, as in "R_PLR_TYP,C,1"."""
    names = (heading.partition(",")[0].upper() for heading in headings)
    return [_SUPPLEMENT.get(name, name) for name in names]


def _is_a_list(names: list[str]) -> bool:
    missing = [name for name in ("MEM_NAME", "R_LPB_RAT") if name not in names]
    if "MEM_ID" in names and missing:
        raise Refusal(
            gettext("This looks like a US Chess list, but it has no %(column)s column.", column=missing[0])
        )
    return "MEM_ID" in names


def _listing(reading: Reading, fields: Mapping[str, str]) -> Listing:
    marks = []
    for kind, letter in _LETTERS.items():
        if (written := fields.get(f"{letter}_LPB_RAT")) is not None:
            state = fields.get(f"{letter}_PLR_TYP", "").upper()
            marks.append(
                read_mark(kind, reading.day, "" if state == "U" else written, provisional=state == "P")
            )
    if not marks:
        raise ValueError
    born = fields.get("BYEAR", "")
    return Listing(
        USCF.tidy_id(fields["MEM_ID"]),
        re.sub(r",\s*", ", ", fields["MEM_NAME"]),
        marks,
        birth_year=int(born) if re.fullmatch(r"[12][0-9]{3}", born) else None,
        title=fields.get("TITLE", ""),
        expires_on=read_expiry(fields.get("EXPIRED"), reading.today, day_first=False),
    )


def _read_dbf(header: dbf.Header, reading: Reading) -> None:
    spans = dict(zip(_field_names(header.fields), header.fields.values(), strict=True))

    def parse(raw: bytes) -> Listing:
        return _listing(reading, {key: text_of(raw[span]).strip() for key, span in spans.items()})

    for raw in dbf.rows(reading.source, header):
        if reading.sieve.wants(raw[spans["MEM_ID"]], raw[spans["MEM_NAME"]]):
            reading.sieve.keep(raw[spans["MEM_ID"]], partial(parse, raw))


def _read_csv(separator: str, names: list[str], reading: Reading) -> None:
    number = names.index("MEM_ID")
    name = names.index("MEM_NAME")
    sift(
        reading,
        delimited_rows(reading, separator),
        len(names),
        lambda row: (row[number], row[name]),
        lambda row: _listing(reading, dict(zip(names, row, strict=False))),
    )


def _read_tabs(columns: int, reading: Reading) -> None:
    step = 2 if columns >= _TAB_WIDE_FROM else 1  # newer lists have another column after each rating

    rating_fields = [f"{letter}_LPB_RAT" for letter in _LETTERS.values()]

    def parse(row: list[str]) -> Listing:
        fields = {"MEM_ID": row[0], "MEM_NAME": row[1], "EXPIRED": row[_TAB_EXPIRY]}
        fields.update(zip(rating_fields, row[_TAB_REGULAR::step], strict=False))
        return _listing(reading, fields)

    sift(reading, delimited_rows(reading, "\t"), _TAB_REGULAR + 1, lambda row: (row[0], row[1]), parse)
