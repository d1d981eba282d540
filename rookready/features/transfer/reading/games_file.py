"""Reading a table of games."""

import re
from collections.abc import Mapping
from datetime import date

from rookready.core.events import file_words
from rookready.core.events.models import MAX_HOME_CLUB, MAX_ROUND, MAX_SECTION_NAME, Kind, Status
from rookready.core.events.results import Result
from rookready.core.events.time_control import read_time_control
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.dates import YEARS_AHEAD, read_dates
from rookready.features.transfer.reading.game_rows import (
    EventFacts,
    EventKey,
    FileGames,
    GameRow,
    Side,
    checked,
)
from rookready.features.transfer.reading.layout import Layout, Schema
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.spellings import as_bye, read_result, read_whole_number, read_yes_no
from rookready.features.transfer.reading.table import Row, at_line, read_table
from rookready.sdk import Refusal

_NOT_GIVEN = ("", "-", "?")
_LONE_SCORE = re.compile(r"[01]([.,]0+)?|0?[.,]50*|½|1/2")
_UNFINISHED = (file_words.STATUS_WORDS[Status.DRAFT], file_words.STATUS_WORDS[Status.RUNNING])


def games_schema(choices: Choices) -> Schema:
    needed = ["white", "black", "result"] if choices.day else ["date", "white", "black", "result"]
    return Schema(
        columns=file_words.COMMON_COLUMNS | dict.fromkeys(file_words.EXPORT_COLUMNS, ()),
        missing=lambda found: [name for name in needed if name not in found],
    )


def read_games_table(layout: Layout, choices: Choices, today: date, nobody: set[str]) -> FileGames:
    """`nobody` has the names that stand for no player."""
    table = read_table(layout, games_schema(choices))
    days = read_dates(
        table, ["date", "event start", "event end"], today.year + YEARS_AHEAD, choices.date_order
    )
    games = FileGames(layout.name, notes=table.notes)
    unplayed_lines = []
    for row in table.rows:
        with at_line(row.line):
            if game := _read_row(games.name, row, days, choices, nobody):
                games.rows.append(checked(game, today))
            else:
                unplayed_lines.append(row.line)
    games.note_left_out(NoteKind.GAMES_WITHOUT_RESULT, unplayed_lines)
    return games


def _read_row(
    file: str, row: Row, days: Mapping[str, date], choices: Choices, nobody: set[str]
) -> GameRow | None:
    """The row's game, or None if it has no result and is not waiting for one in a running event."""
    if "result" not in row.cells:
        raise Refusal("it stops before the result.")
    white, black = _side(row, "white", nobody), _side(row, "black", nobody)
    player = white or black
    if player is None:
        raise Refusal("it names no player.")
    result = _result(row, white, black)
    facts = _event_facts(file, row, days)
    can_wait = facts and facts.running and white and black
    if result is None and not can_wait:
        return None
    day = days.get(row.text("date"), choices.day)
    if day is None:
        raise Refusal("the date is missing. Fill it in, or give one for all such lines.", "day")
    if len(row.text("section")) > MAX_SECTION_NAME:
        raise Refusal(f"a section's name can have up to {MAX_SECTION_NAME} characters.")
    clock = "" if choices.replace_clocks else row.text("time control")
    return GameRow(
        file=file,
        line=row.line,
        day=day,
        white=player,
        black=black if white else None,
        result=result,
        event=row.text("event"),
        round=_round(row.text("round")),
        time_control=choices.time_control if clock in _NOT_GIVEN else read_time_control(clock),
        rated=_yes_no(row, "rated", if_blank=True),
        section=row.text("section"),
        section_order=_number(row, "section order") or 0,
        # Only an export's boards count. In other files they may start again within what is stored as one round.
        board=_number(row, "board") if facts else None,
        knockout=_yes_no(row, "knockout", if_blank=False),
        facts=facts,
        lone_score=bool(_LONE_SCORE.fullmatch(row.text("result"))),
    )


def _side(row: Row, colour: str, nobody: set[str]) -> Side | None:
    name = row.text(colour)
    tag = row.text(f"{colour} ref")
    is_a_tagged_player = name and tag  # such as a member who is called Bye
    if name.lower() in nobody and not is_a_tagged_player:
        return None
    return Side(name, tag[: len(file_words.VISITOR_TAG) + MAX_HOME_CLUB])


def _result(row: Row, white: Side | None, black: Side | None) -> Result | None:
    text = row.text("result")
    if white and black:
        return read_result(text)
    if text.lower() == file_words.BYE:
        return Result.FULL_BYE
    result = read_result(text)
    if result is None:
        return None
    # Nobody loses to an empty chair: there the opponent's name was left out by mistake.
    white_points, black_points = result.points
    has_both_scores = "-" in text
    if has_both_scores and white and black_points == 1 and not row.text("black"):
        raise Refusal("Black won, but has no name. For a bye, write “bye” there.")
    if has_both_scores and black and white_points == 1 and not row.text("white"):
        raise Refusal("White won, but has no name. For a bye, write “bye” there.")
    return as_bye(result, stands_as_white=white is not None)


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


def _round(text: str) -> int | None:
    if text in _NOT_GIVEN:
        return None
    # 3.1 is round 3, board 1.
    match = re.fullmatch(r"(?:r|rd|round)?\.? ?([0-9]+)(?:[.,][0-9]*)?", text.lower())
    return read_whole_number(match[1] if match else text, "round", 1, MAX_ROUND)
