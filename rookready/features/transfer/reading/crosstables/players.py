"""The players' rows of a crosstable: which column has the names, and which rows are players."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rookready.features.transfer.reading.crosstables import headings
from rookready.features.transfer.reading.crosstables.cells import is_blank_in_a_grid, read_points
from rookready.features.transfer.reading.crosstables.finding import FoundTable, result_texts
from rookready.features.transfer.reading.crosstables.headings import heading_key
from rookready.features.transfer.reading.game_rows import Side
from rookready.features.transfer.reading.layout import Column, labels_of
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.uscf.players import member_id
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold, tidy

#: What `--column` calls the column of names.
NAME_MEANING = "name"
_NUMBER_AND_TITLE = re.compile(r"(?:([0-9]{1,4})[.)]? )?(?:(?:W?[GIFC]M|NM|A[GIFC]M) (?=.*[ ,]))?(.*)")
#: Vega puts it after a name.
_WITHDRAWN = "(W)"
#: The dots that lead to the next column, or the star of a footnote.
_AFTER_A_NAME = re.compile(r"(?<![.*])(?:\.{2,}|\*+)$")
_SAMPLES = 3


@dataclass
class PlayerRow:
    line: int
    side: Side
    #: For each round, or each opponent of a grid.
    results: list[str]
    points: float | None
    #: The whole numbers in its other columns. One of them may be what opponents call the player by.
    numbers: dict[int, int]
    #: With the mark of a withdrawal, which takes room from a name that is cut.
    printed_name: str
    #: From a column of sections, or from the sub-heading just above the row.
    section: str = ""


def columns_of(table: FoundTable, chosen: Mapping[str, str]) -> list[Column]:
    """The columns that could hold the names."""
    name_column = _name_column(table, chosen)
    labels = _labels(table)
    columns = []
    for index in table.headings.other_columns:
        samples = list(dict.fromkeys(filter(None, _cells_under(table, index))))[:_SAMPLES]
        if samples or table.headings.texts[index]:
            columns.append(Column(labels[index], NAME_MEANING if index == name_column else "", samples))
    return columns


def _labels(table: FoundTable) -> list[str]:
    return labels_of([tidy(text) for text in table.headings.texts])


def _cell(cells: list[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _cells_under(table: FoundTable, index: int) -> list[str]:
    return [tidy(_cell(cells, index)) for _, cells in table.rows if any(result_texts(cells, table.headings))]


def _name_column(table: FoundTable, chosen: Mapping[str, str]) -> int | None:
    """The one that was chosen, or else the best heading that has a name for everyone, or else the wordiest."""
    meanings = {fold(label): meaning for label, meaning in chosen.items()}
    found = table.headings
    labels = _labels(table)
    open_columns = []
    for index in found.other_columns:
        meaning = meanings.get(fold(labels[index]))
        if meaning == NAME_MEANING:
            return index
        if meaning is None:
            open_columns.append(index)
    if found.name_column in open_columns:
        return found.name_column
    known = [index for index in found.columns_of(headings.LAST_NAME + headings.NAME) if index in open_columns]
    if known:
        return max(known, key=lambda index: sum(map(bool, _cells_under(table, index))))
    wordy = {
        index: len({cell for cell in _cells_under(table, index) if re.search(r"[^\W\d]{2}", cell)})
        for index in open_columns
    }
    return max((index for index in wordy if wordy[index] > 1), key=wordy.__getitem__, default=None)


def player_rows(table: FoundTable, chosen: Mapping[str, str]) -> list[PlayerRow]:
    """A row without a name, or with the same name and number again, goes on with the one above."""
    name_column = _name_column(table, chosen)
    if name_column is None:
        text = gettext("Line %(line)s: no column of names was found. Say which it is.", line=table.line)
        raise Refusal(text, "columns")
    reader = _RowReader(table, name_column)
    players: list[PlayerRow] = []
    problems = Problems()
    sub_heading = ""
    for line, cells in table.rows:
        row = reader.read(line, cells)
        if not row.side.name and not row.numbers and sum(map(bool, cells)) == 1 and not any(row.results):
            sub_heading = tidy("".join(cells))
            continue
        repeats = (
            players and row.numbers and (row.side, row.numbers) == (players[-1].side, players[-1].numbers)
        )
        if heading_key(row.side.name) in headings.POINTS:
            continue
        if row.side.name and not repeats:
            players.append(replace(row, section=row.section or sub_heading))
            sub_heading = ""
        elif players and (repeats or not row.numbers):
            pairs = zip(players[-1].results, row.results, strict=True)
            players[-1].results = [f"{first} {second}".strip() for first, second in pairs]
        elif row.numbers and not all(map(is_blank_in_a_grid, row.results)):
            with problems.gathering():
                raise Refusal(gettext("Line %(line)s: it has results, but no name.", line=line))
    problems.refuse_if_any()
    # A grid has a row for each column, even where the last is empty.
    while len(players) > len(table.headings.results) and not (
        any(players[-1].results) or players[-1].numbers
    ):
        players.pop()  # a footer
    return players


class _RowReader:
    def __init__(self, table: FoundTable, name_column: int) -> None:
        found = self._headings = table.headings
        self._name = name_column
        self._other_columns = found.other_columns
        self._first_name = next(
            (each for each in found.columns_of(headings.FIRST_NAME) if each != name_column), None
        )
        self._username = found.column_of(["username"])
        self._points = found.column_of(headings.POINTS)
        self._fide_id = found.column_of(headings.FIDE_ID)
        self._uscf_id = found.column_of(headings.USCF_ID)
        self._section = found.column_of(headings.SECTION)
        # chess-results has two spaces after the surname. In one name alone, they are a slip.
        gaps = ["  " in _cell(cells, name_column) for _, cells in table.rows]
        self._gap_ends_surname = 2 * sum(gaps) > len(gaps)

    def read(self, line: int, cells: list[str]) -> PlayerRow:
        name = _cell(cells, self._name) or _cell(cells, self._username)
        if self._gap_ends_surname and "," not in name:
            name = re.sub(r" {2,}", ", ", name, count=1)
        if name and (first_name := _cell(cells, self._first_name)):
            name = f"{name}, {first_name}"
        numbers = {}
        for index in self._other_columns:
            if number := re.fullmatch(r"([0-9]{1,4})(?:[.)]|[.,]0+)?", tidy(_cell(cells, index))):
                numbers[index] = int(number[1])
        parts = _NUMBER_AND_TITLE.fullmatch(tidy(name))
        assert parts  # its last group takes anything
        if parts[1]:
            numbers[self._name] = int(parts[1])
        return PlayerRow(
            line=line,
            side=Side(
                _AFTER_A_NAME.sub("", parts[2].removesuffix(_WITHDRAWN)).strip(),
                fide_id=tidy(_cell(cells, self._fide_id)).lstrip("0"),
                uscf_id=member_id(tidy(_cell(cells, self._uscf_id))),
            ),
            results=result_texts(cells, self._headings),
            points=read_points(tidy(_cell(cells, self._points))),
            numbers=numbers,
            printed_name=parts[2],
            section=tidy(_cell(cells, self._section)),
        )


def split_into_sections(players: list[PlayerRow]) -> list[list[PlayerRow]]:
    """One table holds several sections if each named part of it starts again at no. 1."""
    parts: list[list[PlayerRow]] = []
    for player in players:
        if not parts or player.section not in ("", parts[-1][0].section):
            parts.append([])
        parts[-1].append(player)
    start_again = all(len(part) > 1 and next(iter(part[0].numbers.values()), 0) == 1 for part in parts)
    return parts if len(parts) > 1 and start_again else [[replace(each, section="") for each in players]]


def numberings(players: list[PlayerRow]) -> list[list[int]]:
    """Each way in which the players could be numbered: by a column that tells them apart, or by their rows."""
    by_column = [[player.numbers.get(column, 0) for player in players] for column in players[0].numbers]
    by_row = list(range(1, len(players) + 1))
    return [*(each for each in by_column if all(each) and len(set(each)) == len(each)), by_row]
