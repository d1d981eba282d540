"""The layouts of two programs, each turned into a plain row for each player."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rookready.features.transfer.reading.crosstables.headings import heading_key
from rookready.features.transfer.reading.opening.web_page import parse_page, read_web_page
from rookready.features.transfer.reading.opening.workbook import RawRow

#: By the class of the element that holds the opponent. In cf, the game wasn't played.
_VEGA_COLOURS = {"cw": "w", "cb": "b", "cf": ""}
_VEGA_FORFEITS = {"1": "+", "0": "-"}


def with_us_chess_lines_joined(rows: Iterable[RawRow]) -> Iterator[RawRow]:
    """US Chess has two lines of headings, and under each player a line with their ID and their colours."""
    waiting: RawRow | None = None
    has_two_lines = False
    for line, cells in rows:
        if waiting and heading_key(waiting[1][0]) == "pair" and heading_key(cells[0]) == "num":
            has_two_lines = True
            waiting = (line, [*waiting[1][:3], "USCF ID", *cells[3:]])
            continue
        if has_two_lines and len(cells) > 3:
            if waiting and _is_an_id_line(cells):
                below = ["", "", "", re.sub(r"[^0-9].*", "", cells[1]), *cells[3:]]
                pairs = zip_longest(waiting[1], below, fillvalue="")
                waiting = (waiting[0], [f"{upper} {lower}".strip() for upper, lower in pairs])
                continue
            if cells[0].isdecimal():
                cells = [*cells[:3], "", *cells[3:]]  # room for the ID
        if waiting:
            yield waiting
        waiting = (line, cells)
    if waiting:
        yield waiting


def _is_an_id_line(cells: list[str]) -> bool:
    return not cells[0].strip().isdecimal() and heading_key(cells[0]) != "pair"


def is_vega_page(html: str) -> bool:
    return bool(re.search(r"""class=["']?c[wb]\b""", html) and re.search(r"""class=["']?res\b""", html))


def vega_tables(html: str) -> dict[str, list[RawRow]]:
    """Vega shows colours and forfeits only by style, so they are first written into the cells."""
    from lxml import etree  # slow to import

    page = parse_page(html)
    for cell in list(page.iter("td")):
        parts = {part.get("class", "").partition(" ")[0]: part for part in cell.iter("div", "span")}
        if "title" in parts:
            parts["title"].text = " "
        for style, colour in _VEGA_COLOURS.items():
            if style in parts and "res" in parts:
                score, opponent = (_printable(str(parts[key].xpath("string()"))) for key in ("res", style))
                cell.clear(keep_tail=True)
                cell.text = _vega_cell(score, opponent, colour)
                break
    tables, _ = read_web_page(etree.tostring(page, encoding="unicode", method="html"))
    return tables


def _printable(text: str) -> str:
    """The parser reads control characters that it then refuses to write."""
    words = " ".join(text.split())
    return "".join(filter(str.isprintable, words))


def _vega_cell(score: str, opponent: str, colour: str) -> str:
    if not opponent.isdecimal():
        return f"{score} {opponent}"
    if colour:
        return opponent + colour + score
    return f"{opponent}:{_VEGA_FORFEITS.get(score, score)}"
