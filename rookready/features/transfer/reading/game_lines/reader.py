"""Reading the lines of a text as the rows of a table of games."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import islice

from rookready.core.events.file_words import NO_OPPONENT
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.words import NO_RESULT
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_lines.grammar import (
    AGAINST,
    BYE,
    BYES,
    RESULT_IN_LINE,
    Grammar,
    LineGame,
    looks_like_a_game,
)
from rookready.features.transfer.reading.game_lines.headings import (
    Headings,
    has_round_or_date,
    may_be_a_heading,
    split_off_headings,
    with_round_in_figures,
    without_round,
    without_round_and_date,
)
from rookready.features.transfer.reading.game_rows import FileGames
from rookready.features.transfer.reading.game_tables.columns import Sides
from rookready.features.transfer.reading.game_tables.reader import (
    games_of_table,
    games_schema,
    passed_over_notes,
)
from rookready.features.transfer.reading.layout import Layout, all_layouts
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.lines import filled_lines
from rookready.features.transfer.reading.opening.sources import FileKind, Source
from rookready.features.transfer.reading.opening.web_page import page_text
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import Row, Table
from rookready.sdk import Refusal, gettext, ngettext, whole_text
from rookready.sdk.text import tidy

#: A file is taken for lines of games if one of its first lines is a game.
_LINES_SEARCHED = 200
_HEADINGS_REACH = 100_000
_MAX_LINES = 20_000
_MAX_LENGTH = 1_000_000
_MAX_LINE_LENGTH = 250
#: Such as a sender, a round and a board, each with its colon.
_MOST_LABELS = 4
_LINES_NAMED = 20

#: Between words, a tab parts the cells of a table, whose columns must be chosen. A wide gap parts two names.
_TAB = re.compile(r"(?<=[^\W\d])[ .)]*\t[\s\d]*+(?=[^\W\d])")
_GAP = re.compile(r"(?<=[^\W\d]{2})(?: {3,}(?=[^\W\d]{2})| ?\.{3,}+ ?(?=\w))")
_LABEL = re.compile(r"([^:]{1,60}): (?=\D|[0-9]+[.)]? ?\w)")
_DECORATION = re.compile(r"^(?:[^\w\[(#+½-]|- )+|(?<=[\w)\]+½=*?-])[^\w)\]+½=*?-]++$")


def as_lines_of_games(source: Source, choices: Choices) -> Source | None:
    """The source as text, if it is to be read as lines. A web page is, where none of its tables is about games."""
    if source.kind is FileKind.WEB_PAGE and not (choices.sheets or choices.columns):
        layouts = all_layouts(source, games_schema(choices), choices)
        if not any(map(_names_both_players, layouts)):
            source = Source(source.name, FileKind.TEXT_TABLE, page_text(source.text))
    return source if _is_lines_of_games(source, choices) else None


def _is_lines_of_games(source: Source, choices: Choices) -> bool:
    """Whether a text has games on its lines, and no headings or chosen columns that would make it a table."""
    if source.kind is not FileKind.TEXT_TABLE or choices.no_headings or not source.text.strip():
        return False
    with suppress(Refusal):
        start = replace(source, text=source.text[:_HEADINGS_REACH])
        [layout] = all_layouts(start, games_schema(choices), choices)
        if _names_both_players(layout):
            return False
    reader = _LineReader(choices)
    for number, text in islice(filled_lines(source.text), _LINES_SEARCHED):
        reader.read(number, text)
    return any(row.text("result") != NO_RESULT and row.text("black") != NO_OPPONENT for row in reader.rows)


def _names_both_players(layout: Layout) -> bool:
    return any(layout.meanings >= set(sides.value) for sides in Sides)


def read_game_lines(source: Source, choices: Choices, today: date, nobody: set[str]) -> FileGames:
    reader = _LineReader(choices)
    for number, text in _lines_within_limits(source.text):
        reader.read(number, text)
        if len(reader.rows) > _MAX_LINES:
            raise Refusal(
                gettext("The text has more than the limit of %(limit)s games.", limit=whole_text(_MAX_LINES))
            )
    reader.drop_byes_that_are_names()
    table = Table(reader.rows, [])
    games = games_of_table(source.name, table, Sides.COLOURS, choices, today, nobody, Problems())
    games.rows = [
        row._replace(colours_known=False) if row.black and row.line in reader.without_colours else row
        for row in games.rows
    ]
    if any(row.black and row.colours_known for row in games.rows):
        games.note(NoteKind.RESULTS_READ_AS, gettext("The first name on a line is read as White."))
    if reader.headings.assumed_years:
        years = "/".join(map(str, sorted(reader.headings.assumed_years)))
        text = gettext("A date without a year is read as in %(year)s.", year=years)
        games.note(NoteKind.YEAR_ASSUMED, text)
    games.notes += passed_over_notes(reader.passed_over)
    if reader.unreadable:
        games.doubts.append(_unreadable_lines(source.name, reader.unreadable))
    return games


def _lines_within_limits(text: str) -> list[tuple[int, str]]:
    """Counting is far quicker than reading, so a text that is too long is refused at once."""
    lines = list(islice(filled_lines(text), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES or sum(len(line.strip()) for _, line in lines) > _MAX_LENGTH:
        problem = gettext(
            "The text has more than the limit of %(lines)s lines or %(length)s characters.",
            lines=whole_text(_MAX_LINES),
            length=whole_text(_MAX_LENGTH),
        )
        raise Refusal(problem)
    return lines


def _unreadable_lines(file: str, lines: list[tuple[int, str]]) -> Doubt:
    named = [
        gettext("line %(line)s, “%(text)s”", line=number, text=text[:80])
        for number, text in lines[:_LINES_NAMED]
    ]
    if len(lines) > _LINES_NAMED:
        named.append("…")
    text = ngettext(
        "In %(file)s, %(num)s line looks like a game but can't be read, and is left out: %(lines)s. "
        "To bring it in, write it like “Ann Lee - Bo Ray 1-0” and import the text again.",
        "In %(file)s, %(num)s lines look like games but can't be read, and are left out: %(lines)s. "
        "To bring them in, write them like “Ann Lee - Bo Ray 1-0” and import the text again.",
        len(lines),
        file=file,
        lines="; ".join(named),
    )
    return Doubt(f"unreadable-lines {file}", text, {"leave": gettext("Import the other games")})


class _LineReader:
    def __init__(self, choices: Choices) -> None:
        self.headings = Headings(choices.day)
        self.rows: list[Row] = []
        self.without_colours: set[int] = set()
        self.unreadable: list[tuple[int, str]] = []
        self.passed_over: list[int] = []
        self._grammar = Grammar([*choices.words, *choices.remembered_words])
        #: By line, the byes that could as well be a name, as "Tom Bye" can.
        self._name_like_byes: dict[int, str] = {}
        self._names_have_commas = False

    def read(self, number: int, line: str) -> None:
        text = _GAP.sub(" - ", _TAB.sub(" | ", line[:_MAX_LINE_LENGTH]))
        text = _DECORATION.sub("", tidy(text))
        if len(line.strip()) > _MAX_LINE_LENGTH:
            self._leave(number, text, may_be_a_game=bool(RESULT_IN_LINE.search(line)))
            return
        labels, text = _split_off_labels(with_round_in_figures(self.headings.take_time_sent(text)))
        if self._is_a_heading(text):
            for each in (*labels, text):
                self.headings.take(each)
            if looks_like_a_game(without_round_and_date(text)):
                self.unreadable.append((number, text))
            return
        own_headings, text = split_off_headings(text)
        games = self._games(text)
        if not games:
            self._leave(number, text, looks_like_a_game(text))
            return
        for each in (*labels, *own_headings):
            self.headings.take(each)
        for game in games:
            self._add(number, game)
        if text.endswith(" Bye"):
            self._name_like_byes[number] = text

    def drop_byes_that_are_names(self) -> None:
        """In a text where Tom Bye plays, a line with only his name is no bye for a Tom."""
        names = {row.text(column) for row in self.rows for column in Sides.COLOURS.value}
        lines = {number for number, text in self._name_like_byes.items() if text in names}
        self.rows = [row for row in self.rows if row.line not in lines]
        self.passed_over = sorted([*self.passed_over, *lines])

    def _leave(self, number: int, text: str, may_be_a_game: bool) -> None:
        if may_be_a_game:
            self.unreadable.append((number, text))
        elif any(character.isalnum() for character in text):
            self.passed_over.append(number)

    def _add(self, number: int, game: LineGame) -> None:
        cells = {"white": game.first, "black": game.second, "result": game.result}
        self.rows.append(Row(number, cells | {"date": self.headings.date, "round": self.headings.round}))
        self.headings.round_has_games = True
        self._names_have_commas |= "," in game.first + game.second
        if not game.first_is_white:
            self.without_colours.add(number)

    def _is_a_heading(self, text: str) -> bool:
        if RESULT_IN_LINE.search(text) or not may_be_a_heading(text):
            return False
        return not self._games(without_round(text))

    def _games(self, text: str) -> list[LineGame]:
        return self._grammar.games(text, commas_part_names=bool(self.rows) and not self._names_have_commas)


def _split_off_labels(text: str) -> tuple[list[str], str]:
    """What stands before each colon at the start of a line, and then the rest of the line."""
    labels: list[str] = []
    while len(labels) < _MOST_LABELS and (label := _LABEL.match(text)):
        if RESULT_IN_LINE.search(label[1]) or BYES.fullmatch(text):
            break
        if AGAINST.search(label[1]) and not has_round_or_date(label[1]):
            break  # as in "Ann - Bo: draw"
        if BYE.fullmatch(text) and not BYE.fullmatch(text[label.end() :]):
            break  # as in "Ann: bye"
        labels.append(label[1])
        text = text[label.end() :]
    return labels, text
