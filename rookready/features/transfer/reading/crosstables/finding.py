"""Finding the crosstables in a text, a workbook or a web page."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice, zip_longest

from rookready.base.formulas import unguarded
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.spellings import ROUND_WORD
from rookready.features.transfer.reading.crosstables import headings, programs
from rookready.features.transfer.reading.crosstables.cells import (
    SwissCells,
    is_blank_in_a_grid,
    read_grid_cell,
)
from rookready.features.transfer.reading.crosstables.headings import (
    Headings,
    heading_key,
    named_headings,
    numbered_headings,
)
from rookready.features.transfer.reading.crosstables.spaced_text import spaced_rows
from rookready.features.transfer.reading.opening.lines import Lines, filled_lines
from rookready.features.transfer.reading.opening.sources import FileKind, Source
from rookready.features.transfer.reading.opening.workbook import RawRow
from rookready.sdk import Refusal, gettext, whole_text
from rookready.sdk.text import tidy

_ROWS_SEARCHED = 30
_MAX_LINE = 10_000

#: Gives a sheet's rows from the top, each time that it is called.
_Rows = Callable[[], Iterable[RawRow]]


@dataclass
class FoundTable:
    #: The lines above the headings.
    titles: list[str]
    line: int
    headings: Headings
    rows: list[RawRow] = field(default_factory=list)


def find_tables(source: Source) -> dict[str, list[FoundTable]]:
    """The crosstables of each sheet that has any. A text's only sheet is called ""."""
    found = {}
    for sheet, readings in _readings(source).items():
        rows = next((rows for rows in readings if _starts_a_crosstable(_first_rows(rows))), None)
        if rows:
            found[sheet] = _tables(_all_rows(rows))
    return found


def is_a_list_of_players(source: Source) -> bool:
    """Whether the file has a start list's headings, or those of standings without the rounds."""
    for readings in _readings(source).values():
        for rows in readings:
            for _, cells in _first_rows(rows)[:_ROWS_SEARCHED]:
                keys = [heading_key(cell) for cell in cells]
                kinds = (headings.NUMBER, headings.RATING, headings.POINTS, headings.FIDE_ID)
                facts = sum(any(key in kind for key in keys) for kind in kinds)
                others = sum(
                    bool(key) and not any(key in kind for kind in (*kinds, headings.NAME)) for key in keys
                )
                has_results = any(key in headings.OF_GAMES or re.fullmatch(ROUND_WORD, key) for key in keys)
                if (
                    sum(key in headings.NAME for key in keys) == 1
                    and facts >= min(others + 1, 2)
                    and not has_results
                ):
                    return True
    return False


def _readings(source: Source) -> dict[str, list[_Rows]]:
    """For each sheet, the ways in which it could be cut into cells."""
    if source.kind is FileKind.TEXT_TABLE:
        separated: list[_Rows] = [partial(_separated_rows, source.text, separator) for separator in "\t|;,"]
        return {
            "": [*separated, lambda: spaced_rows(_lines(source.text)), partial(_gapped_rows, source.text)]
        }
    is_vega = source.kind is FileKind.WEB_PAGE and programs.is_vega_page(source.text)
    sheets = programs.vega_tables(source.text) if is_vega else source.sheets
    return {sheet: [rows.__iter__] for sheet, rows in sheets.items()}


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line[:_MAX_LINE].replace("\xa0", " ")) for number, line in filled_lines(text))


def _gapped_rows(text: str) -> Iterator[RawRow]:
    return ((number, re.split(r" {2,}", line)) for number, line in _lines(text))


def _separated_rows(text: str, separator: str) -> Iterator[RawRow]:
    lines = Lines(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    while lines.pass_blank_lines():
        line = lines.next_number
        try:
            cells = next(reader)
        except csv.Error:
            raise _open_quote(line) from None
        if lines.next_number - line > 2:  # a heading may be broken in two, but no cell has more lines
            raise _open_quote(line)
        yield line, cells


def _open_quote(line: int) -> Refusal:
    return Refusal(
        gettext("Line %(line)s: a quotation mark is never closed, or a cell is far too long.", line=line)
    )


def _filled(rows: Iterable[RawRow]) -> Iterator[RawRow]:
    """Without blank rows and rules. Runs of spaces stay, since chess-results parts a name with one."""
    trimmed = ((line, [_trimmed(cell) for cell in cells[: limits.MAX_COLUMNS + 1]]) for line, cells in rows)
    return programs.with_us_chess_lines_joined(
        row for row in trimmed if re.search(r"[^\W_]", "".join(row[1]))
    )


def _trimmed(cell: str) -> str:
    return unguarded(cell[: limits.MAX_CELL_LENGTH].replace("\xa0", " ").strip())


def _first_rows(rows: _Rows) -> list[RawRow]:
    first = []
    with suppress(Refusal):  # with the wrong separator, quotation marks seem misplaced
        for row in islice(_filled(rows()), 2 * _ROWS_SEARCHED):
            first.append(row)
    return first


def _all_rows(rows: _Rows) -> list[RawRow]:
    found = list(islice(_filled(rows()), limits.MAX_CROSSTABLE_ROWS + 1))
    if len(found) > limits.MAX_CROSSTABLE_ROWS or any(len(cells) > limits.MAX_COLUMNS for _, cells in found):
        raise Refusal(
            gettext(
                "A crosstable can have up to %(rows)s rows and %(columns)s columns.",
                rows=whole_text(limits.MAX_CROSSTABLE_ROWS),
                columns=limits.MAX_COLUMNS,
            )
        )
    return found


def _starts_a_crosstable(rows: list[RawRow]) -> bool:
    for index, (_, cells) in enumerate(rows[:_ROWS_SEARCHED]):
        if _headings_at(rows, index):
            return True
        if len({heading_key(cell) for cell in cells}.intersection(headings.OF_GAMES)) > 1:
            break  # it heads a table of games, whose lines need no search
    return False


def _headings_at(rows: list[RawRow], index: int) -> Headings | None:
    """The row as headings, if it looks like them and most of what stands below looks like results."""
    cells = rows[index][1]
    if len(cells) < 2:
        return None
    below = rows[index + 1 : index + 1 + len(cells)]
    found = numbered_headings(cells)
    if found is None and sum(bool(re.search(r"[^\W\d]", cell)) for cell in cells) > 1:
        found = named_headings(cells, below)
    if found is None:
        return None
    if found.says_rounds and len(found.results) > 1 and found.columns_of(headings.NAME):
        return found
    if below and _goes_on_with_headings(below[0][1], found):
        return found
    texts = [text for _, row in below[:3] for text in result_texts(row, found) if text]
    swiss = SwissCells(texts)
    readable = [text for text in texts if swiss.read(text) or read_grid_cell(text) is not None]
    if found.name_column is not None and not any(map(read_grid_cell, texts)):
        return None
    if texts:
        return found if 2 * len(readable) >= len(texts) else None
    return found if found.columns_of(headings.NAME) else None


def result_texts(cells: list[str], found: Headings) -> list[str]:
    return [tidy(" ".join(cells[each] for each in columns if each < len(cells))) for columns in found.results]


def _tables(rows: list[RawRow]) -> list[FoundTable]:
    """Sections stand one under another. Lines of a single cell between them are the next one's titles."""
    tables: list[FoundTable] = []
    above: list[RawRow] = []
    for index, (line, cells) in enumerate(rows):
        found = _headings_at(rows, index) if not tables or _may_be_headings(cells, tables[-1]) else None
        if found:
            titles = [tidy(", ".join(filter(None, title))) for _, title in above]
            tables.append(FoundTable(titles, line, found))
            above = []
        elif tables and not tables[-1].rows and _goes_on_with_headings(cells, tables[-1].headings):
            pairs = zip_longest(tables[-1].headings.texts, cells, fillvalue="")
            texts = [upper or lower for upper, lower in pairs]
            tables[-1].headings = tables[-1].headings._replace(texts=texts)
        elif tables and (sum(map(bool, cells)) > 1 or _lacks_one_row(tables[-1])):
            tables[-1].rows += [*above, (line, cells)]
            above = []
        else:
            above.append((line, cells))
    return tables


def _goes_on_with_headings(cells: list[str], found: Headings) -> bool:
    """Under “Round 1”, a second row may have “Opponent” and “Result”."""
    first_round = heading_key(result_texts(cells, found)[0])
    return bool(re.fullmatch(f"{headings.PART_OF_A_ROUND}+", first_round))


def _lacks_one_row(table: FoundTable) -> bool:
    """The last row of a half-filled grid has only a name."""
    if len(table.rows) != len(table.headings.results) - 1:
        return False
    own_cells = [result_texts(cells, table.headings)[index] for index, (_, cells) in enumerate(table.rows)]
    return all(map(is_blank_in_a_grid, own_cells))


def _may_be_headings(cells: list[str], table: FoundTable) -> bool:
    """A player's row can have 1, 2 and 3 side by side too, but later headings begin as the first ones did."""
    first_result = min(chain(*table.headings.results))
    if table.headings.name_column is not None:
        return not any(read_grid_cell(text) for text in result_texts(cells, table.headings)[:2])
    # The corner may hold the section's name, unless it heads the names.
    start = 1 if first_result > 1 else 0
    return cells[start : first_result + 1] == table.headings.texts[start : first_result + 1]
