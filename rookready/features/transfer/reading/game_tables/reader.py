"""Reading a table of games."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import takewhile

from rookready.core.events import file_words
from rookready.core.events.models import MAX_HOME_CLUB, MAX_ROUND, MAX_SECTION_NAME, Kind, Status
from rookready.core.events.time_control import TimeControl, read_time_control
from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.clocks import Clocks
from rookready.features.transfer.reading.cells.dates import YEARS_AHEAD, read_date, read_dates
from rookready.features.transfer.reading.cells.spellings import ROUND_WORD, read_whole_number, read_yes_no
from rookready.features.transfer.reading.cells.words import UnknownWord, is_a_usual_bye, word_key
from rookready.features.transfer.reading.game_rows import (
    EventFacts,
    EventKey,
    FileGames,
    GameRow,
    Side,
    checked,
)
from rookready.features.transfer.reading.game_tables.columns import (
    Sides,
    headings_by_column,
    is_one_of_two,
    missing_columns,
    settled_meanings,
    sides_of,
)
from rookready.features.transfer.reading.game_tables.outcomes import Outcomes
from rookready.features.transfer.reading.layout import Layout, Schema
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.opening.round_titles import round_and_date
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import Row, Table, at_line, read_table
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import fold

_NOT_GIVEN = ("", "-", "?")
_UNFINISHED = (file_words.STATUS_WORDS[Status.DRAFT], file_words.STATUS_WORDS[Status.RUNNING])
#: 3.1 is round 3, board 1.
_ROUND = re.compile(rf"{ROUND_WORD}?\.? ?([0-9]{{1,6}})(?:[.,][0-9]*|st|nd|rd|th|e|a)?(?: {ROUND_WORD})?")
_WHITE_WORDS = {"white", "w", "weiss", "blancas", "blanco", "blancs", "blanc", "wit"}
_TOTAL_WORDS = ("total", "totals", "sum", "summe", "gesamt", "totaal")
_DRAW_REMARK = re.compile("drawn?|tied?|stalemate|remise?|patt|unentschieden|tablas|empate|nulle|½-½")
_BLACK_WORDS = {"black", "schwarz", "s", "negras", "negro", "noirs", "noir", "n", "zwart", "z"}


def games_schema(choices: Choices) -> Schema:
    has_a_day = choices.day is not None
    missing = partial(missing_columns, has_a_day=has_a_day)
    return Schema(headings_by_column(has_a_day=has_a_day), missing, settled_meanings)


def read_games_table(layout: Layout, choices: Choices, today: date, nobody: set[str]) -> FileGames:
    """`nobody` has the names that stand for no player."""
    problems = Problems()
    table = read_table(layout, games_schema(choices), problems)
    sides = sides_of(layout.meanings)
    _take_out_titles(table, sides, today)
    if "round" not in layout.meanings:
        _apply_round_above(table, sides, layout.titles())
    if sides is Sides.WINNER and not layout.meanings & {"result", "draw"}:
        _mark_remarked_draws(table, layout)
    headings = {column.meaning: column.label for column in layout.columns}
    if fold(headings.get("colour", "")) == "couleur":
        _spell_out_b(table, "blancs")
    games = games_of_table(layout.name, table, sides, choices, today, nobody, problems)
    if is_one_of_two(headings.get("player", "")):
        games.rows = [row._replace(told_by=None) for row in games.rows]
    return games


def games_of_table(
    file: str, table: Table, sides: Sides, choices: Choices, today: date, nobody: set[str], problems: Problems
) -> FileGames:
    """The games carry `problems` on, with all that is found here. Without any game, it is refused at once."""
    date_columns = ["date", "event start", "event end"]
    days = read_dates(table, date_columns, today.year + YEARS_AHEAD, choices.date_order, problems)
    if sides is Sides.PLAYERS:
        is_french_or_spanish = any(word_key(row.text("colour")) == "n" for row in table.rows)
        _spell_out_b(table, "blancs" if is_french_or_spanish else "black")
    reader = _RowReader(file, table, sides, days, choices, nobody)
    games = FileGames(file, notes=table.notes, problems=problems)
    unplayed_lines = []
    for row in table.rows:
        with problems.gathering(), at_line(row.line):
            try:
                game = reader.read(row)
            except Refusal as refusal:
                if reader.is_news(refusal):
                    raise
                continue
            if game:
                games.rows.append(checked(game, today))
            else:
                unplayed_lines.append(row.line)
    if not games.rows:
        problems.refuse_if_any()
    games.note_left_out(NoteKind.GAMES_WITHOUT_RESULT, unplayed_lines)
    games.notes += reader.notes()
    games.doubts += reader.outcomes.doubts()
    return games


def _take_out_titles(table: Table, sides: Sides, today: date) -> None:
    """A row of totals is no game, nor is one cell of text. A round or a date there holds for the games below."""
    rows = []
    above: dict[str, str] = {}
    passed_over = []
    for row in table.rows:
        filled = [text for text in row.cells.values() if text]
        names = [column for column in sides.value if row.text(column)]
        if len(names) < 2 and word_key(filled[0]).rstrip("-") in _TOTAL_WORDS:
            passed_over.append(row.line)
        elif len(filled) > 1:
            row.cells.update({column: text for column, text in above.items() if not row.text(column)})
            rows.append(row)
        elif title := round_and_date(filled[0]):
            above["round"] = title[0]
            above["date"] = title[1] or above.get("date", "")
        elif not row.text("date") and _is_a_date(filled[0], today):
            above = {"date": filled[0]}
        elif _is_a_remark(filled[0]) and not _is_a_date(filled[0], today):
            passed_over.append(row.line)
        else:
            rows.append(row)  # it may be a game's line that was cut short
    table.rows[:] = rows
    table.notes.extend(passed_over_notes(passed_over))


def _apply_round_above(table: Table, sides: Sides, titles: Sequence[str]) -> None:
    """A title such as "Club Cup - Round 3" is that of the first games, unless they can't be one round."""
    parts = [part for title in titles for part in re.split(r"[,:|] | [-–—|] ", title)]
    numbers = {found[0] for part in parts if (found := round_and_date(part))}
    if len(numbers) != 1:
        return
    [number] = numbers
    rows = list(takewhile(lambda row: not row.text("round"), table.rows))
    opponents = defaultdict(set)
    for row in rows:
        first, second = (fold(row.text(column)) for column in sides.value)
        opponents[first].add(second)
        opponents[second].add(first)
    if all(
        len(met) == 1 or name in file_words.NOBODY or is_a_usual_bye(name) for name, met in opponents.items()
    ):
        for row in rows:
            row.cells["round"] = number


def _is_a_remark(text: str) -> bool:
    """Several words, or only signs, such as the rule or the fence that ends a table in a message."""
    return " " in text or not any(map(str.isalnum, text))


def _is_a_date(text: str, today: date) -> bool:
    return not text.isdecimal() and any(read_date(text, order, today.year) for order in DateOrder)


def passed_over_notes(lines: Sequence[int]) -> Iterator[Note]:
    if lines:
        text = ngettext(
            "%(num)s line holds no game, and was passed over: line %(line)s.",
            "%(num)s lines hold no game, and were passed over. The first is line %(line)s.",
            len(lines),
            line=lines[0],
        )
        yield Note(NoteKind.LINES_NOT_READ, text)


def _mark_remarked_draws(table: Table, layout: Layout) -> None:
    """A table of winners and losers has no place for a draw, so a column of remarks may say it."""
    unread = [index for index, column in enumerate(layout.columns) if not column.meaning]
    lines = {
        line
        for line, cells in layout.raw_rows()
        if any(_DRAW_REMARK.fullmatch(word_key(cells[index][:20])) for index in unread if index < len(cells))
    }
    for row in table.rows:
        if row.line in lines:
            row.cells["draw"] = "yes"
    if lines:
        text = ngettext(
            "%(num)s game is read as a draw, since a remark on line %(line)s says so.",
            "%(num)s games are read as draws, since a remark says so. The first is on line %(line)s.",
            len(lines),
            line=min(lines),
        )
        table.notes.append(Note(NoteKind.RESULTS_READ_AS, text))


def _spell_out_b(table: Table, colour: str) -> None:
    """B is black in English, and white in French and Spanish."""
    for row in table.rows:
        if word_key(row.text("colour")) == "b":
            row.cells["colour"] = colour


class _RowReader:
    def __init__(
        self,
        file: str,
        table: Table,
        sides: Sides,
        days: Mapping[str, date],
        choices: Choices,
        nobody: set[str],
    ) -> None:
        self.outcomes = Outcomes(file, table.rows, sides, choices)
        self._file = file
        self._sides = sides
        self._days = days
        self._choices = choices
        self._nobody = nobody
        self._clocks = Clocks(choices)
        self._players: dict[tuple[str, str], Side | None] = {}
        #: The rows whose cell in an optional column can't be read, by column.
        self._unread: dict[str, list[Row]] = defaultdict(list)
        self._told: set[tuple[str, str]] = set()

    def is_news(self, refusal: Refusal) -> bool:
        """What one choice settles for all lines is told only once."""
        if not refusal.field:
            return True
        cause = (refusal.field, word_key(refusal.word) if isinstance(refusal, UnknownWord) else "")
        is_news = cause not in self._told
        self._told.add(cause)
        return is_news

    def read(self, row: Row) -> GameRow | None:
        """The row's game, or None if it has no result and is not waiting for one in a running event."""
        endings = ("result", "winner", *self._sides.scores)
        if not any(column in row.cells for column in endings):
            raise Refusal(gettext("it stops before the result."))
        first, second = (self._side(row, column) for column in self._sides.value)
        player = first or second
        if player is None:
            raise Refusal(gettext("it names no player."))
        if first and second:
            first_is_white = self._first_is_white(row)
            result = self.outcomes.of_game(row, first_is_white)
        else:
            first_is_white = True
            result = self.outcomes.of_bye(row, player_is_first=first is not None)
        facts = _event_facts(self._file, row, self._days)
        can_wait = facts and facts.running and first and second
        if result is None and not can_wait:
            return None
        if row.text("date") and row.text("date") not in self._days:
            return None  # the date is among the problems already
        day = self._days.get(row.text("date"), self._choices.day)
        if day is None:
            raise Refusal(gettext("the date is missing. Fill it in, or give one for all such lines."), "day")
        if len(row.text("section")) > MAX_SECTION_NAME:
            raise Refusal(
                gettext("a section's name can have up to %(limit)s characters.", limit=MAX_SECTION_NAME)
            )
        game = GameRow(
            file=self._file,
            line=row.line,
            day=day,
            white=player,
            black=second if first else None,
            result=result,
            event=row.text("event"),
            round=self._round(row),
            time_control=self._clock(row.text("time control")),
            rated=_yes_no(row, "rated", if_blank=True),
            section=row.text("section"),
            section_order=_number(row, "section order") or 0,
            # Only an export's boards count. In other files they may start again within what is stored as one round.
            board=self._board(row) if facts else None,
            knockout=_yes_no(row, "knockout", if_blank=False),
            facts=facts,
            colours_known=first_is_white is not None and _yes_no(row, "colours known", if_blank=True),
            lone_score=self.outcomes.is_lone_score(row),
            told_by=first if self._sides is Sides.PLAYERS else None,
        )
        return game.turned() if first_is_white is False else game

    def _side(self, row: Row, column: str) -> Side | None:
        name_and_tag = (row.text(column), row.text(f"{column} ref"))
        if name_and_tag not in self._players:
            self._players[name_and_tag] = self._read_side(*name_and_tag)
        return self._players[name_and_tag]

    def _read_side(self, name: str, tag: str) -> Side | None:
        is_a_tagged_player = name and tag  # such as a member who is called Bye
        is_nobody = name.lower() in self._nobody or not name.strip("-–— ")
        if not is_a_tagged_player and (self.outcomes.vocabulary.means_a_bye(name) or is_nobody):
            return None
        return Side(name, tag[: len(file_words.VISITOR_TAG) + MAX_HOME_CLUB])

    def _first_is_white(self, row: Row) -> bool | None:
        if self._sides is not Sides.PLAYERS:
            return True if self._sides is Sides.COLOURS else None
        colour = word_key(row.text("colour"))
        if colour in _WHITE_WORDS or colour in _BLACK_WORDS:
            return colour in _WHITE_WORDS
        if colour not in _NOT_GIVEN:
            self._unread["colour"].append(row)
        return None

    def _round(self, row: Row) -> int | None:
        text = row.text("round")
        if text in _NOT_GIVEN:
            return None
        match = _ROUND.fullmatch(text.lower().lstrip("'+#"))
        if match and 1 <= int(match[1]) <= MAX_ROUND:
            return int(match[1])
        self._unread["round"].append(row)
        return None

    def _board(self, row: Row) -> int | None:
        try:
            return _number(row, "board")
        except Refusal:
            self._unread["board"].append(row)
            return None

    def _clock(self, text: str) -> TimeControl | None:
        if self._choices.replace_clocks or text in _NOT_GIVEN:
            return self._choices.time_control
        try:
            return read_time_control(text)
        except Refusal:
            return self._clocks.read(text, in_seconds=False)

    def notes(self) -> Iterator[Note]:
        yield from self.outcomes.notes()
        yield from self._clocks.notes()
        for column, rows in self._unread.items():
            text = ngettext(
                "%(num)s cell in the %(column)s column can't be read, and is taken as blank: "
                "“%(text)s” on line %(line)s.",
                "%(num)s cells in the %(column)s column can't be read, and are taken as blank. "
                "The first is “%(text)s” on line %(line)s.",
                len(rows),
                column=column,
                text=rows[0].text(column),
                line=rows[0].line,
            )
            yield Note(NoteKind.CELLS_NOT_READ, text)


def _event_facts(file: str, row: Row, days: Mapping[str, date]) -> EventFacts | None:
    order = _number(row, "event order")
    if order is None:
        return None
    kind_text = row.text("event kind").lower()
    is_casual = kind_text == file_words.KIND_WORDS[Kind.CASUAL]
    is_night = is_casual or file_words.NIGHT_KIND_WORD in kind_text
    facts = EventFacts(
        key=EventKey(file, order),
        kind=Kind.NIGHT if is_night else Kind.TOURNAMENT,
        starts_on=days.get(row.text("event start")),
        ends_on=days.get(row.text("event end")),
        running=row.text("event status").lower() in _UNFINISHED,
        counts_for_ratings=_yes_no(row, "event rated", if_blank=True),
        rates_each_game=_yes_no(row, "rated by game", if_blank=False),
    )
    # An event that differs from a day of casual games stays in sight, so that a director can finish or change it.
    is_one_day = facts.starts_on is not None and facts.starts_on == facts.ends_on
    if is_casual and is_one_day and facts.rates_each_game and facts.counts_for_ratings and not facts.running:
        return facts._replace(kind=Kind.CASUAL)
    return facts


def _yes_no(row: Row, column: str, *, if_blank: bool) -> bool:
    text = row.text(column)
    return read_yes_no(text, column) if text else if_blank


def _number(row: Row, column: str) -> int | None:
    text = row.text(column)
    return read_whole_number(text, column, 1, limits.MAX_ROWS) if text else None
