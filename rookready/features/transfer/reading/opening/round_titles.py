"""A page of pairings gives each round's number and date in a title. Here they become columns of its table."""

import re

from rookready.features.transfer.reading.opening.workbook import RawRow
from rookready.sdk.text import fold

_ROUND_WORDS = ("round", "rd", "rd.", "runde", "ronda", "ronde")
_DATE_WORDS = ("date", "datum", "fecha")
_RESULT_WORDS = ("result", "res.", "ergebnis", "erg.", "resultado", "resultat", "uitslag")
_ROUND_WORD = "|".join(map(re.escape, _ROUND_WORDS))
_ROUND = re.compile(rf"(?:{_ROUND_WORD}) ?([0-9]{{1,3}})\b|([0-9]{{1,3}})\. ?(?:{_ROUND_WORD})\b")
#: Only with the year first, which leaves no doubt about the order.
_DATE = re.compile(r"\b[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}\b")


def with_round_columns(rows: list[RawRow], title: str) -> list[RawRow]:
    """`title` stands above the table. A row with nothing but "Round 2 on 2026/03/05" is the title of those below."""
    headings = next((cells for _, cells in rows if _has(cells, _RESULT_WORDS)), None)
    if headings is None or _has(headings, _ROUND_WORDS):
        return rows
    facts = round_and_date(title) or ["", ""]
    titled = []
    for line, cells in rows:
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and (own_facts := round_and_date(filled[0])):
            facts = own_facts
        else:
            titled.append((line, cells, facts))
    added = []
    if any(number for _, _, (number, _) in titled):
        added.append("Round")
    if any(day for _, _, (_, day) in titled) and not _has(headings, _DATE_WORDS):
        added.append("Date")
    if not added:
        return rows
    width = max(len(cells) for _, cells in rows)
    widened = []
    for line, cells, facts in titled:
        is_a_remark = sum(map(bool, cells)) < 2
        more = added if cells == headings else facts[: len(added)]
        widened.append((line, cells if is_a_remark else [*cells, *[""] * (width - len(cells)), *more]))
    return widened


def _has(cells: list[str], words: tuple[str, ...]) -> bool:
    return any(fold(cell) in words for cell in cells if len(cell) < 20)


def round_and_date(title: str) -> list[str] | None:
    number = _ROUND.match(fold(title))
    if number is None:
        return None
    day = _DATE.search(title)
    return [number[1] or number[2], day[0] if day else ""]
