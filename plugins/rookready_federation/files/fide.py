"""FIDE's lists, as fixed-width text and as XML."""

import re
from collections.abc import Mapping
from datetime import date
from functools import partial
from xml.etree.ElementTree import ParseError

from defusedxml import ElementTree

from rookready.sdk import Refusal, gettext
from rookready_federation.federations import FIDE, Kind
from rookready_federation.files.fide_columns import cells_of, columns_of
from rookready_federation.files.layout import CUT_SHORT, NO_PLAYERS, Layout, Reading
from rookready_federation.files.source import MAX_LINE_BYTES, text_of
from rookready_federation.listings import Listing, Mark, read_mark
from rookready_federation.sources import MONTHS

_MONTH_HEADING = re.compile(rf"({'|'.join(MONTHS)})([0-9]{{2}})")
_COMBINED_TEXT = {Kind.STANDARD: "srtng", Kind.RAPID: "rrtng", Kind.BLITZ: "brtng"}
_COMBINED_XML = {Kind.STANDARD: "rating", Kind.RAPID: "rapid_rating", Kind.BLITZ: "blitz_rating"}
_XML_ID = re.compile(rb"<fideid>([^<]*)")
_XML_NAME = re.compile(rb"<name>([^<]*)")


def month_in(text: str) -> date | None:
    """The first day of the month that a heading such as MAR26, or a name such as standard_mar26frl.txt, gives."""
    match = re.search(rf"(?<![a-z]){_MONTH_HEADING.pattern}(?![0-9])", text.lower())
    return date(2000 + int(match[2]), MONTHS.index(match[1]) + 1, 1) if match else None


def recognise(head: bytes) -> Layout | None:
    start = head.lstrip().lower()
    if start.startswith(b"id_number"):
        raise Refusal(gettext("This FIDE list is too old to read. Lists from September 2012 on can be."))
    if start.startswith(b"id number"):
        return _text_layout(text_of(start.splitlines()[0]))
    if b"<playerslist" in start[:2000]:
        if b"<player>" not in start:
            raise Refusal(NO_PLAYERS)
        is_combined = b"<rapid_rating" in start
        return Layout(FIDE, partial(_read_xml, is_combined), has_one_kind=not is_combined)
    return None


def _text_layout(header: str) -> Layout:
    """A list of one kind heads its ratings with the month. The combined list has a column for each kind."""
    columns = columns_of(header)
    month = next(filter(_MONTH_HEADING.fullmatch, columns), None)
    needed = {"name", "tit", "b-day"}
    if month is None:
        needed.update(_COMBINED_TEXT.values())
    if not needed <= set(columns):
        raise Refusal(gettext("This looks like a FIDE list, but its headings aren't the known ones."))
    read = partial(_read_text, columns, month)
    return Layout(FIDE, read, month_in(month or ""), has_one_kind=month is not None)


def _read_text(columns: Mapping[str, slice], month: str | None, reading: Reading) -> None:
    number = columns["id number"]
    name = columns["name"]
    ratings = {reading.kind: month} if month else _COMBINED_TEXT

    def parse(line: bytes) -> Listing:
        cells = cells_of(line, columns, list(ratings.values()))
        written = {kind: cells[heading] for kind, heading in ratings.items()}
        marks = _marks(reading, written, cells.get("flag", ""))
        return _listing(cells["id number"], cells["name"], cells["tit"], cells["b-day"], marks)

    last = b""
    for batch in reading.source.line_batches():
        for line in reading.sieve.wanted_lines(batch, number, name):
            reading.sieve.keep(line[number], partial(parse, line))
        last = next((line for line in reversed(batch) if line.strip()), last)
    if last.lower().startswith(b"id number"):
        raise Refusal(NO_PLAYERS)
    if len(last) <= columns["b-day"].start:
        raise Refusal(CUT_SHORT)


def _read_xml(is_combined: bool, reading: Reading) -> None:
    """Cut at each player's end, and parse only the wanted ones: a full parse of two million takes minutes."""
    ratings = _COMBINED_XML if is_combined else {reading.kind: "rating"}

    def parse(block: bytes) -> Listing:
        try:
            player = ElementTree.fromstring(
                text_of(block[block.index(b"<player>") :]) + "</player>", forbid_dtd=True
            )
        except ParseError:
            raise Refusal(gettext("Its XML is broken.")) from None
        values = {kind: player.findtext(tag, "") for kind, tag in ratings.items()}
        number, name, title, born = (
            player.findtext(tag, "") for tag in ("fideid", "name", "title", "birthday")
        )
        return _listing(number, name, title, born, _marks(reading, values, player.findtext("flag", "")))

    rest = b""
    for chunk in reading.source.chunks():
        *blocks, rest = (rest + chunk).split(b"</player>")
        if len(rest) > MAX_LINE_BYTES:
            raise Refusal(gettext("The XML doesn't have the layout of a FIDE list."))
        for block in blocks:
            number = _XML_ID.search(block)
            name = _XML_NAME.search(block)
            if number and reading.sieve.wants(number[1], name[1] if name else b""):
                reading.sieve.keep(number[1], partial(parse, block))
    if b"</playerslist>" not in rest:
        raise Refusal(CUT_SHORT)


def _marks(reading: Reading, ratings: Mapping[Kind, str], flag: str) -> list[Mark]:
    """The flag is about a list's first kind of rating: in the combined list, about standard play only."""
    first, *others = (read_mark(kind, reading.day, written) for kind, written in ratings.items())
    is_inactive = first.rating is not None and "i" in flag.lower()
    return [first._replace(inactive=is_inactive), *others]


def _listing(number: str, name: str, title: str, born: str, marks: list[Mark]) -> Listing:
    year = int(born[:4]) if re.match(r"[12][0-9]{3}", born) else None
    return Listing(FIDE.tidy_id(number), name.strip(" ,"), marks, year, title.strip().upper())
