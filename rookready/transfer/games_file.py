"""Reading a table of games. Pure: it knows nothing of any club."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from rookready.events.models import MAX_EVENT_NAME, MAX_ROUND
from rookready.events.results import Result
from rookready.events.time_control import TimeControl, read_time_control
from rookready.members.names import check_name, name_key, split_name
from rookready.sdk import Refusal
from rookready.text import counted, day_text
from rookready.transfer.dates import DateOrder, read_dates
from rookready.transfer.spellings import as_bye, read_result, read_whole_number, read_yes_no
from rookready.transfer.table import Row, at_line, read_table

COLUMNS = {
    "date": ("day", "played", "played on", "game date", "date played"),
    "white": ("white player", "white name"),
    "black": ("black player", "black name"),
    "result": ("score", "outcome"),
    "event": ("tournament", "event name", "competition"),
    "round": ("rd", "rnd", "round number", "round no"),
    "time control": ("clock", "tc"),
    "rated": ("is rated",),
}
_NOBODY = ("", "-", "–", "bye", "(bye)")


class GameRow(NamedTuple):
    """`black` is None for a bye, whichever column the player stood in."""

    line: int
    day: date
    white: str
    black: str | None
    result: Result
    event: str
    round: int | None
    time_control: TimeControl | None
    rated: bool


@dataclass(frozen=True)
class GameDefaults:
    """What the person says about the file, for where the file itself is silent."""

    day: date | None = None
    time_control: TimeControl | None = None
    date_order: DateOrder | None = None


def read_games(
    data: bytes, defaults: GameDefaults, today: date, *, someone_is_called_bye: bool = False
) -> tuple[list[GameRow], list[str]]:
    """The games, and notes on what was left out."""
    needed = ["white", "black", "result"] if defaults.day else ["date", "white", "black", "result"]
    table = read_table(data, COLUMNS, lambda found: [name for name in needed if name not in found])
    # A year just ahead is a slip to refuse, not a game from a century ago.
    days = read_dates(table.rows, "date", today.year + 20, defaults.date_order)
    nobody = set(_NOBODY) - ({"bye"} if someone_is_called_bye else set())
    games, unplayed = [], []
    for row in table.rows:
        with at_line(row.line):
            game = _read_row(row, days.get(row.text("date"), defaults.day), defaults, nobody)
            if game is None:
                unplayed.append(row.line)
            elif game.day > today + timedelta(days=1):
                raise Refusal(f"the game has a result, but {day_text(game.day)} hasn't come yet.")
            else:
                games.append(game)
    if not games:
        raise Refusal("The file holds no games with a result.")
    if unplayed:
        table.notes.append(
            f"Left out {counted(len(unplayed), 'game')} with no result, the first on line {unplayed[0]}."
        )
    return games, table.notes


def _read_row(row: Row, day: date | None, defaults: GameDefaults, nobody: set[str]) -> GameRow | None:
    if "result" not in row.cells:
        raise Refusal("it stops before the result.")
    white, black = (
        None if row.text(side).lower() in nobody else row.text(side) for side in ("white", "black")
    )
    player = white or black
    if player is None:
        raise Refusal("it names no player.")
    result = _result(row, white, black)
    if result is None:
        return None
    if day is None:
        raise Refusal("the date is missing. Fill it in, or give one for all such lines with --date.")
    if len({_checked_key(name) for name in (white, black) if name}) == 1 and white and black:
        raise Refusal(f"{white} is both White and Black.")
    if len(row.text("event")) > MAX_EVENT_NAME:
        raise Refusal(f"an event's name can have up to {MAX_EVENT_NAME} characters.")
    clock, rated = row.text("time control"), row.text("rated")
    return GameRow(
        line=row.line,
        day=day,
        white=player,
        black=black if white else None,
        result=result,
        event=row.text("event"),
        round=_round(row.text("round")),
        time_control=defaults.time_control if clock in ("", "-", "?") else read_time_control(clock),
        rated=read_yes_no(rated, "rated") if rated else True,
    )


def _result(row: Row, white: str | None, black: str | None) -> Result | None:
    text = row.text("result")
    if white and black:
        return read_result(text)
    if text.lower() == "bye":
        return Result.FULL_BYE
    result = read_result(text)
    if result is None:
        return None
    bye = as_bye(result, stands_as_white=white is not None)
    # Nobody loses to an empty chair: there the opponent's name was left out by mistake.
    if result.points[1 if white else 0] == 1 and "-" in text and not row.text("black" if white else "white"):
        raise Refusal(f"{'Black' if white else 'White'} won, but has no name. For a bye, write “bye” there.")
    return bye


@lru_cache(maxsize=10_000)
def _checked_key(name: str) -> str:
    check_name(*split_name(name))
    return name_key(name)


def _round(text: str) -> int | None:
    if text in ("", "-", "?"):
        return None
    match = re.fullmatch(
        r"(?:r|rd|round)?\.? ?([0-9]+)(?:[.,][0-9]*)?", text.lower()
    )  # 3.1 is round 3, board 1
    return read_whole_number(match[1] if match else text, "round", 1, MAX_ROUND)
