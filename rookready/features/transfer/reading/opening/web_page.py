"""The tables and the text of a saved web page. Nothing that it links to is fetched, and no script is run."""

import email
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.opening.round_titles import with_round_columns
from rookready.features.transfer.reading.opening.workbook import RawRow
from rookready.sdk import Refusal, gettext, whole_text
from rookready.sdk.text import fold, tidy

_PAGE_TAG = re.compile(r"<(?:!doctype html|html|body|table|pre|div|p|ul|ol)[\s>]", re.IGNORECASE)
_ARCHIVE_START = re.compile(rb"From: [<\"]Saved by |MIME-Version: 1\.0\r?\n")
_UNSEEN = ("head", "script", "style", "template", "select", "svg", "nav")
#: Such as a key to sort by. A hidden table is still read, since it may be on another tab of the page.
_HIDDEN_TEXT = "//span[@hidden or contains(translate(@style, ' ', ''), 'display:none')][not(.//table)]"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "li", "dt", "dd", "br", "hr", "tr", "caption", "pre", "section", "article")
_PARTED = frozenset((*_BLOCKS, "td", "th"))
_MAX_TABLE_NAME = 60
_FOOTNOTE_MARK = re.compile(r"[0-9*†‡,()]{1,6}|\[\w{1,3}\]")

#: An element of lxml, which has no types.
_Element: TypeAlias = Any


def is_web_page(text: str) -> bool:
    return text[:1000].lstrip().startswith("<") and bool(_PAGE_TAG.search(text[:100_000]))


def page_in_archive(data: bytes) -> bytes | None:
    """The page in an MHTML file, which is how a phone's browser saves one. Any other file gives None."""
    if not _ARCHIVE_START.match(data):
        return None
    if len(data) > limits.MAX_PAGE_LENGTH:
        raise _too_large()
    try:
        parts = list(email.message_from_bytes(data).walk())
    except RecursionError:
        raise _damaged() from None
    for part in parts:
        page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
        if page and isinstance(page, bytes):
            return page
    raise _damaged()


def read_web_page(html: str) -> tuple[dict[str, list[RawRow]], str]:
    """The page's tables by name, or where it is rather a page of text, no tables and that text."""
    page = _seen_part(html)
    tables = _tables(page)
    # Tables around a long stretch of fixed-width text are only the page's frame.
    fixed_width = "\n".join(_all_text(pre) for pre in page.xpath("//pre[not(ancestor::pre)]")).strip("\r\n")
    if fixed_width.strip() and fixed_width.count("\n") >= max(map(len, tables.values()), default=0):
        return {}, fixed_width
    if tables:
        return tables, ""
    return {}, _lines_of(page)


def page_text(html: str) -> str:
    """All that the page shows as lines, its tables' rows included."""
    return _lines_of(_seen_part(html))


def _seen_part(html: str) -> _Element:
    from lxml import etree  # slow to import

    page = parse_page(html)
    etree.strip_elements(page, *_UNSEEN, with_tail=False)
    for part in page.xpath(_HIDDEN_TEXT):
        part.clear(keep_tail=True)
    for raised in list(page.iter("sup")):
        if _is_a_footnote_mark(raised):
            raised.clear(keep_tail=True)
    for line_break in page.iter("br"):
        line_break.text = "\n"
    return page


def _is_a_footnote_mark(raised: _Element) -> bool:
    """It follows a word. The raised figure of a half doesn't, nor does the opponent's number beside a W."""
    previous = raised.getprevious()
    if previous is None:
        before = raised.xpath("string(preceding-sibling::text()[1])")
    else:
        before = previous.tail or previous.text or ""
    follows_a_word = re.search(r"[^\W\d]{2}[.)]?\s*$", str(before)[-20:])
    is_a_fraction = (raised.tail or "").startswith(("/", "⁄"))
    mark = "".join(map(str, islice(raised.itertext(), 5))).strip()
    return bool(follows_a_word and not is_a_fraction and _FOOTNOTE_MARK.fullmatch(mark))


def parse_page(html: str) -> _Element:
    from lxml import etree  # slow to import

    if len(html) > limits.MAX_PAGE_LENGTH or html.count("<") > limits.MAX_PAGE_TAGS:
        raise _too_large()
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    page = etree.fromstring(html.encode(errors="replace"), parser)
    # The parser mends what it can. After a fatal error, such as tags nested too deeply, the rest is missing.
    if page is None or parser.error_log.filter_from_fatals():
        raise _damaged()
    return page


def _damaged() -> Refusal:
    return Refusal(gettext("The web page is damaged. Copy its table, and paste that instead."))


def _too_large() -> Refusal:
    return Refusal(
        gettext(
            "The web page is over the limit of %(size)s MB, %(tables)s tables or %(tags)s tags or cells. "
            "Copy its table, and paste that instead.",
            size=limits.MAX_PAGE_LENGTH // 1_000_000,
            tables=limits.MAX_PAGE_TABLES,
            tags=whole_text(limits.MAX_PAGE_TAGS),
        )
    )


def _tables(page: _Element) -> dict[str, list[RawRow]]:
    tables: dict[str, list[RawRow]] = {}
    heading = ""
    cell_count = 0
    for element in page.iter("table", *_HEADINGS):
        if len(list(element.iterancestors("table", *_HEADINGS))) >= limits.MAX_PAGE_NESTING:
            text = gettext(
                "The web page nests tables more than %(most)s deep. Copy its table, and paste that instead.",
                most=limits.MAX_PAGE_NESTING,
            )
            raise Refusal(text)
        if element.tag != "table":
            heading = _cell_text(element)
            continue
        rows = []
        width = 0
        for number, cells in enumerate(_rows(element), 1):
            width = max(width, len(cells))
            cell_count += width
            if cell_count > limits.MAX_PAGE_TAGS:
                raise _too_large()
            if any(cells):
                rows.append((number, cells))
        if not _is_a_grid(rows):
            continue
        caption = element.find("caption")
        title = heading if caption is None else _cell_text(caption)
        name = title[:_MAX_TABLE_NAME].strip()
        if not name or fold(name) in map(fold, tables):
            name = f"{name} table {len(tables) + 1}".strip()  # fixed English, since `--sheet` takes it
        tables[name] = with_round_columns(rows, title)
        if len(tables) > limits.MAX_PAGE_TABLES:
            raise _too_large()
    return tables


def _is_a_grid(rows: list[RawRow]) -> bool:
    """A table of one row or one column only arranges the page."""
    return sum(len(set(cells) - {""}) > 1 for _, cells in rows) > 1


def _own_rows(element: _Element) -> Iterator[_Element]:
    """A table's rows, without those of the tables inside it."""
    for child in element:
        if child.tag == "tr":
            yield child
        elif child.tag not in ("table", "td", "th"):
            yield from _own_rows(child)


def _rows(table: _Element) -> Iterator[list[str]]:
    """A cell that spans columns stands in the first of them. One that spans rows stands in each."""
    from_above: dict[int, tuple[str, int]] = {}
    for row in _own_rows(table):
        spans = from_above
        column = 0
        for cell in row.iterchildren("td", "th"):
            while column in spans:
                column += 1
            if column > limits.MAX_COLUMNS:
                raise Refusal(
                    gettext("A table has more than the limit of %(most)s columns.", most=limits.MAX_COLUMNS)
                )
            width = min(_span(cell, "colspan"), limits.MAX_COLUMNS)
            for offset in range(width):
                spans[column + offset] = ("" if offset else _cell_text(cell), _span(cell, "rowspan"))
            column += width
        yield [spans[index][0] if index in spans else "" for index in range(max(spans, default=-1) + 1)]
        from_above = {index: (text, height - 1) for index, (text, height) in spans.items() if height > 1}


def _span(cell: _Element, attribute: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(attribute, ""))
    return max(int(digits[1]), 1) if digits else 1


def _cell_text(cell: _Element) -> str:
    """A table of several rows inside a cell is read by itself. One of a single row is part of the cell."""
    from lxml import etree  # slow to import

    pieces = []
    walk = etree.iterwalk(cell, events=("start", "end"))
    for event, element in walk:
        if element.tag in _PARTED:
            pieces.append(" ")
        if event == "end":
            pieces.append("" if element is cell else element.tail or "")
        elif element.tag == "table" and len(list(_own_rows(element))) > 1:
            walk.skip_subtree()
        else:
            pieces.append(element.text or "")
    # A cell that spans rows is repeated in each. One letter over the limit still shows that it is too long.
    return tidy("".join(pieces))[: limits.MAX_CELL_LENGTH + 1]


def _all_text(element: _Element) -> str:
    return str(element.xpath("string()")).replace("\xa0", " ")


def _lines_of(page: _Element) -> str:
    """The text in the lines that a browser shows, with a tab between cells."""
    from lxml import etree  # slow to import

    pieces = []
    for event, element in etree.iterwalk(page, events=("start", "end")):
        if element.tag in _BLOCKS:
            pieces.append("\n")
        elif element.tag in ("td", "th") and event == "end":
            pieces.append("\t")
        text = element.text if event == "start" else element.tail
        pieces.append(re.sub(r"\s+", " ", text or ""))
    lines = [line.strip() for line in "".join(pieces).split("\n")]
    return "\n".join(line for line in lines if line)
