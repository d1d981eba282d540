"""Cutting a line of FIDE's fixed-width text into its values, which aren't always under their headings."""

import re
from collections.abc import Mapping, Sequence

from rookready.sdk import Refusal, gettext
from rookready_federation.files.source import text_of

_FURTHEST_PUSH = 60
_STARTS_AT_THE_LEFT = re.compile(r"\S* *")
_END_OF_TITLES_AND_RATING = re.compile(r"[A-Za-z,]+([0-9]*)")
_DIGIT = re.compile(r"[0-9]")


def columns_of(header: str) -> dict[str, slice]:
    """Where each heading's values lie. A value starts where its heading does, and FIDE has moved them before."""
    headings = list(re.finditer(r"id number|\S+", header))
    ends = [*(heading.start() for heading in headings[1:]), None]
    return {heading[0]: slice(heading.start(), end) for heading, end in zip(headings, ends, strict=True)}


def cells_of(line: bytes, columns: Mapping[str, slice], ratings: Sequence[str]) -> dict[str, str]:
    """A line's values, by heading. `ratings` has the headings of the ratings, from left to right.

    Too long a row of titles pushes the figures to the right. An accented name that is padded by bytes,
    and not by characters, pulls them to the left.
    """
    if len(line) <= columns["b-day"].start:
        raise Refusal(gettext("It is cut short."))
    text = text_of(line)
    extra_bytes = len(line) - len(text)
    for shift in range(-extra_bytes, _FURTHEST_PUSH):
        if figures := _figures(text, columns, ratings, shift):
            is_padded_by_bytes = shift < 0 or text[columns["name"].stop - 1] != " "
            words = {
                heading: text_of(line[span]) if is_padded_by_bytes else text[span]
                for heading, span in columns.items()
            }
            return {heading: cell.strip() for heading, cell in (words | figures).items()}
    raise Refusal(gettext("Its figures aren't under their headings."))


def _figures(
    text: str, columns: Mapping[str, slice], ratings: Sequence[str], shift: int
) -> dict[str, str] | None:
    """The cells from the first rating on, if they fit their columns when taken `shift` places to the right."""
    start = columns[ratings[0]].start
    titles = text[columns["tit"].start : start + shift]
    rest = text[start + shift :]
    aligned = " " * start + rest
    cells = {heading: aligned[span] for heading, span in columns.items() if span.start >= start}
    if not titles.endswith(" ") and (run_together := _END_OF_TITLES_AND_RATING.match(rest)):
        cells[ratings[0]] = run_together[1]
    if _DIGIT.search(titles) or _DIGIT.search(cells.get("flag", "")):
        return None
    if not all(_STARTS_AT_THE_LEFT.fullmatch(cells[heading]) for heading in (*ratings, "b-day")):
        return None
    return cells
