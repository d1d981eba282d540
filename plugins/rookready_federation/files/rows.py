"""Going through a delimited list, whose every player is on one line."""

import csv
from collections.abc import Callable, Iterator
from functools import partial

from rookready.sdk import Refusal
from rookready_federation.files.layout import CUT_SHORT, NO_PLAYERS, Reading
from rookready_federation.files.source import text_of
from rookready_federation.records import Record


def separator_in(header: str) -> str:
    return max(",;\t", key=header.count)


def cells_of(line: str, separator: str) -> list[str]:
    try:
        return [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error:
        return []


def first_lines(head: bytes) -> list[str]:
    return [text_of(line) for line in head.splitlines()[:200] if line.strip()]


def sift(
    reading: Reading,
    rows: Iterator[list[str]],
    width: int,
    identify: Callable[[list[str]], tuple[str, str]],
    parse: Callable[[list[str]], Record],
) -> None:
    """`identify` gives a row's ID and name. A row needs `width` cells."""
    is_whole, has_players = True, False
    for cells in (cells for cells in rows if any(cells)):
        is_whole = len(cells) >= width
        number, name = (text.encode() for text in identify(cells + [""] * (width - len(cells))))
        number = number.removesuffix(b".00").removesuffix(b".0")  # as a spreadsheet may save it
        has_players = has_players or number.isdigit()
        if reading.sieve.wants(number, name):
            reading.sieve.keep(number, partial(parse, cells))
    if not has_players:
        raise Refusal(NO_PLAYERS)
    if not is_whole:
        raise Refusal(CUT_SHORT)


def delimited_rows(reading: Reading, separator: str) -> Iterator[list[str]]:
    return (cells_of(text_of(line), separator) for line in reading.source.lines())
