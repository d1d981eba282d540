"""The players' rows of a crosstable: which column has the names, and which rows are players."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rookready.features.transfer.reading.crosstables import headings
from rookready.features.transfer.reading.crosstables.cells import read_points
from rookready.features.transfer.reading.crosstables.finding import FoundTable, result_texts
from rookready.features.transfer.reading.crosstables.headings import heading_key
from rookready.features.transfer.reading.game_rows import Side
from rookready.features.transfer.reading.layout import Column
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold, tidy

#: What `--column` calls the column of names.
NAME_MEANING = "name"
_NUMBER_AND_TITLE = re.compile(r"(?:([0-9]{1,4})[.)]? )?(?:(?:W?[GIFC]M|NM|A[GIFC]M) (?=.*[ ,]))?(.*)")
#: Vega puts it after a name.
_WITHDRAWN = "(W)"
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


def columns_of(table: FoundTable, chosen: Mapping[str, str]) -> list[Column]:
    """The columns that could hold the names."""
    name_column = _name_column(table, chosen)
    columns = []
    for index in table.headings.other_columns:
        samples = list(dict.fromkeys(filter(None, _cells_under(table, index))))[:_SAMPLES]
        if samples or table.headings.texts[index]:
            columns.append(
                Column(_label(table, index), NAME_MEANING if index == name_column else "", samples)
            )
    return columns


def _label(table: FoundTable, index: int) -> str:
    """As in any table, a heading that is blank or used twice is told apart by its place."""
    texts = table.headings.texts
    heading = tidy(texts[index])[:60]
    return heading if heading and texts.count(texts[index]) == 1 else f"{heading} column {index + 1}".strip()


def _cell(cells: list[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


def _cells_under(table: FoundTable, index: int) -> list[str]:
    return [tidy(_cell(cells, index)) for _, cells in table.rows if any(result_texts(cells, table.headings))]


def _name_column(table: FoundTable, chosen: Mapping[str, str]) -> int | None:
    """The one that was chosen, or else the best heading that has a name for everyone, or else the wordiest."""
    meanings = {fold(label): meaning for label, meaning in chosen.items()}
    found = table.headings
    open_columns = []
    for index in found.other_columns:
        meaning = meanings.get(fold(_label(table, index)))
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
    for line, cells in table.rows:
        row = reader.read(line, cells)
        repeats = (
            players and row.numbers and (row.side, row.numbers) == (players[-1].side, players[-1].numbers)
        )
        if heading_key(row.side.name) in headings.POINTS:
            continue
        if row.side.name and not repeats:
            players.append(row)
        elif players and (repeats or not row.numbers):
            pairs = zip(players[-1].results, row.results, strict=True)
            players[-1].results = [f"{first} {second}".strip() for first, second in pairs]
        elif row.numbers and any(row.results):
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
        self._username = next(iter(found.columns_of(["username"])), None)
        self._points = next(iter(found.columns_of(headings.POINTS)), None)
        self._fide_id = next(iter(found.columns_of(headings.FIDE_ID)), None)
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
                parts[2].removesuffix(_WITHDRAWN).strip(),
                fide_id=tidy(_cell(cells, self._fide_id)).lstrip("0"),
            ),
            results=result_texts(cells, self._headings),
            points=read_points(tidy(_cell(cells, self._points))),
            numbers=numbers,
            printed_name=parts[2],
        )


def numberings(players: list[PlayerRow]) -> list[list[int]]:
    """Each way in which the players could be numbered: by a column that tells them apart, or by their rows."""
    by_column = [[player.numbers.get(column, 0) for player in players] for column in players[0].numbers]
    by_row = list(range(1, len(players) + 1))
    return [*(each for each in by_column if all(each) and len(set(each)) == len(each)), by_row]
