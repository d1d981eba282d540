"""Reading a table as people save it: any common separator, title rows, empty rows and stray spaces."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from rookready.sdk import Refusal
from rookready.text import fold, listed, tidy
from rookready.transfer.decoding import decode

MAX_ROWS = 500_000
MAX_CELL_LENGTH = 500
_SEPARATORS = ",;\t|"
_ROWS_SEARCHED_FOR_HEADER = 30

#: For each column's name, the other headings that mean it.
Columns = Mapping[str, Sequence[str]]


class Row(NamedTuple):
    """A column that the file lacks, or that this row stops short of, is missing from `cells`."""

    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    #: What the person should know about how the file was read.
    notes: list[str]


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Line {line}: {refusal}") from None


def read_table(data: bytes, columns: Columns, missing: Callable[[set[str]], list[str]]) -> Table:
    """`missing` says which needed columns a set of found ones lacks."""
    text, notes = decode(data)
    if not text.strip():
        raise Refusal("The file is empty.")
    meanings = {_plain(heading): name for name, others in columns.items() for heading in (name, *others)}
    separator, header_line, headings = _find_header(text, meanings)
    positions = _positions(headings, meanings, header_line)
    if lacking := missing(set(positions)):
        raise Refusal(
            f"Line {header_line}: there is no {listed(lacking, 'or')} column. The headings should name them."
        )
    rows: list[Row] = []
    for line, cells in _records(text, separator):
        if line <= header_line or not any(cells) or cells == headings:
            continue
        if any(cells[len(headings) :]):
            raise Refusal(
                f"Line {line}: it has more cells than there are headings. Quote a cell that holds “{separator}”."
            )
        row = Row(line, {name: cells[index] for name, index in positions.items() if index < len(cells)})
        if any(len(cell) > MAX_CELL_LENGTH for cell in row.cells.values()):
            raise Refusal(f"Line {line}: a cell is longer than the limit of {MAX_CELL_LENGTH} characters.")
        if len(rows) == MAX_ROWS:
            raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} rows.")
        rows.append(row)
    ignored = [f"“{heading[:40]}”" for heading in headings if heading and _plain(heading) not in meanings]
    notes += [f"These columns were not read: {listed(ignored)}."] if ignored else []
    return Table([row for row in rows if any(row.cells.values())], notes)


def _plain(heading: str) -> str:
    return re.sub(r"\W|_|\(.*\)", "", fold(heading[:MAX_CELL_LENGTH]))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line, and its tidied cells."""
    # Strict reading finds a quote that is never closed, but objects to a space after a closing one.
    text = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, [tidy(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"Line {line}: a quotation mark is misplaced or never closed, or a cell is far too long."
        ) from None


def _find_header(text: str, meanings: Mapping[str, str]) -> tuple[str, int, list[str]]:
    """The separator and the early row that together give the most known headings."""
    best_count, best = 0, None
    for line, raw in enumerate(islice(io.StringIO(text, newline=""), _ROWS_SEARCHED_FOR_HEADER), 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([raw[:10_000]], delimiter=separator, skipinitialspace=True), [])
            count = len({meanings[key] for key in map(_plain, cells) if key in meanings})
            if count > best_count:
                best_count, best = count, (separator, line, [tidy(cell) for cell in cells])
    if best is None:
        expected = listed(dict.fromkeys(meanings.values()))
        raise Refusal(f"Line 1: no row of headings was found. The columns that can be read are {expected}.")
    return best


def _positions(headings: list[str], meanings: Mapping[str, str], line: int) -> dict[str, int]:
    """A column's own name wins over another heading for it, as "White" does over "Player 1"."""
    positions = {}
    for name in dict.fromkeys(meanings.values()):
        found = [index for index, heading in enumerate(headings) if meanings.get(_plain(heading)) == name]
        found = [index for index in found if _plain(headings[index]) == _plain(name)] or found
        if len(found) > 1:
            raise Refusal(
                f"Line {line}: {listed(f'“{headings[i]}”' for i in found)} all mean {name}. Keep one."
            )
        if found:
            positions[name] = found[0]
    return positions
