"""Reading the results in a PGN file. Only tags matter, so this goes line by line, and no comment can swallow a game."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from rookready.core.events.models import MAX_ROUND, MAX_SECTION_NAME
from rookready.core.events.results import Result
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.cells.clocks import Clocks
from rookready.features.transfer.reading.cells.dates import YEARS_AHEAD, read_dates
from rookready.features.transfer.reading.cells.spellings import as_bye, read_result
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side, checked
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.opening.lines import filled_lines
from rookready.features.transfer.reading.opening.sources import Source
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import Row, Table, at_line
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import tidy

_TAG_START = re.compile(r'[ \t\ufeff]*\[\s*(?:\w+\s*["“]|(?:Event|Date|Round|White|Black|Result)\b)')
_TAG = re.compile(r'[ \t\ufeff]*\[\s*(\w+)\s*["“]((?:[^\\]|\\.)*?)["”]\s*\]')
_TAG_NAME = re.compile(r"\w+")
_JOINED_ON = re.compile(r'\[Event "')
_TAGS_READ = {
    "event",
    "section",
    "date",
    "utcdate",
    "eventdate",
    "utctime",
    "round",
    "board",
    "white",
    "black",
    "result",
    "whitefideid",
    "blackfideid",
    "timecontrol",
    "termination",
    "variant",
}
_ENDING = re.compile(r"(?:^|\s)(1-0|0-1|1/2-1/2|½-½)\s*$")
_UNKNOWN_PLAYER = ("?", "nn", "n.n.")
_INCOMPLETE_DATE = re.compile(r"\?|^\d{0,4}$|^\d{4}\W\d\d?$|\W00\b$|^-$")
# What sites write where there was no event, or where each game of a broadcast has a title of its own.
_NO_EVENT = re.compile(r"(rated|casual) .*game|(live chess|let's play!?)|round \d+: .* - .*|[?-]*")
# "Time forfeit" is a game that was played, and lost on time.
_NOT_PLAYED = re.compile(r"(?!.*time)(unplayed|forfeit|default|no.?show)")
_ORDINARY_CHESS = ("", "standard", "chess", "normal", "from position")
_FORFEITS = {Result.WHITE_WINS: Result.BLACK_FORFEITS, Result.BLACK_WINS: Result.WHITE_FORFEITS}
_MOVES_KEPT = 400


@dataclass
class _PgnGame:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    first_moves: str = ""
    last_line: str = ""
    #: One of its tags was refused, so whatever else it seems to lack is not worth telling.
    is_broken: bool = False

    def tag(self, name: str) -> str:
        return self.tags.get(name, "")

    def ends_before(self, tag_name: str) -> bool:
        """Whether this tag opens the next game: it comes after moves, or is one that a game has only once."""
        return bool(self.last_line) or (tag_name in ("event", "white") and tag_name in self.tags)

    def add_moves(self, moves: str) -> None:
        self.last_line = moves[-20:]
        if len(self.first_moves) < _MOVES_KEPT:
            self.first_moves += f" {moves[:_MOVES_KEPT]}"


def read_pgn(source: Source, choices: Choices, today: date, nobody: set[str]) -> FileGames:
    """`nobody` has the names that stand for no player."""
    if source.text.count('[White "') > limits.MAX_ROWS:
        raise limits.too_many_games()
    finished = []
    nameless_lines, unplayed_lines, bye_lines = [], [], []
    problems = Problems()
    for game in _games(source.text, problems):
        if game.is_broken:
            continue
        with problems.gathering(), at_line(game.line):
            names = {game.tag("white").lower(), game.tag("black").lower()}
            if names.intersection(_UNKNOWN_PLAYER) or names <= nobody:
                nameless_lines.append(game.line)
            elif result := _result(game):
                finished.append((game, result))
            elif names & nobody:
                bye_lines.append(game.line)
            else:
                unplayed_lines.append(game.line)

    games = FileGames(source.name, problems=problems)
    date_column = Table([Row(game.line, {"date": _date_text(game)}) for game, _ in finished], games.notes)
    days = read_dates(date_column, ["date"], today.year + YEARS_AHEAD, choices.date_order, problems)
    if undated := [game.line for game, _ in finished if not (_date_text(game) or choices.day)]:
        with problems.gathering(), at_line(undated[0]):
            raise Refusal(gettext("the game has no full date. Give one for all such games."), "day")
    clocks = Clocks(choices)
    for game, result in finished:
        # A game whose date was refused above is still checked for all else.
        day = days.get(_date_text(game), choices.day or today)
        with problems.gathering(), at_line(game.line):
            games.rows.append(checked(_row(source.name, game, result, day, clocks, nobody), today))
    if not games.rows:
        problems.refuse_if_any()

    games.note_left_out(NoteKind.GAMES_WITHOUT_RESULT, unplayed_lines)
    games.note_left_out(NoteKind.BYES_WITHOUT_POINTS, bye_lines)
    games.note_left_out(NoteKind.GAMES_WITHOUT_PLAYER, nameless_lines)
    if unrated := [row for row in games.rows if not row.rated]:
        text = ngettext(
            "%(num)s game is marked unrated, as casual or a variant.",
            "%(num)s games are marked unrated, as casual or a variant.",
            len(unrated),
        )
        games.note(NoteKind.UNRATED_GAMES, text)
    games.notes += clocks.notes()
    return games


def _games(text: str, problems: Problems) -> Iterator[_PgnGame]:
    game = None
    for number, line in _lines(text):
        position = 0
        while _TAG_START.match(line, position):
            tag = _TAG.match(line, position)
            name = tag[1].lower() if tag else _TAG_NAME.findall(line, position)[0].lower()
            if game is None:
                game = _PgnGame(number)
            elif game.ends_before(name):
                yield game
                game = _PgnGame(number)
            position = tag.end() if tag else len(line)
            try:
                if tag is None or name in _TAGS_READ:
                    game.tags[name] = _tag_value(tag, number)
            except Refusal:
                game.is_broken = True
                with problems.gathering():
                    raise
        moves = line[position:].strip()
        if game and moves and not moves.startswith(("%", ";")):
            game.add_moves(moves)
    if game:
        yield game


def _tag_value(tag: re.Match[str] | None, line: int) -> str:
    if tag is None:
        raise Refusal(
            gettext('Line %(line)s: a tag is broken. It should look like [White "Lind, Bo"].', line=line)
        )
    text = tag[2]
    if len(text) > limits.MAX_CELL_LENGTH:
        raise Refusal(
            gettext(
                "Line %(line)s: a tag is longer than the limit of %(limit)s characters.",
                line=line,
                limit=limits.MAX_CELL_LENGTH,
            )
        )
    return tidy(re.sub(r'\\(["\\])', r"\1", text))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Files that were joined end to end can have a game's first tag on the last line of the one before."""
    for number, line in filled_lines(text):
        start = 0
        for joined in _JOINED_ON.finditer(line, 1):
            yield number, line[start : joined.start()]
            start = joined.start()
        yield number, line[start:]


def _result(game: _PgnGame) -> Result | None:
    """The tag decides: some programs write only `*` after it, though the game was played."""
    ending = _ENDING.search(game.last_line)
    tagged = read_result(game.tag("result"))
    written = read_result(ending[1]) if ending else None
    if tagged and written and tagged.points != written.points:
        raise Refusal(
            gettext(
                "the Result tag says %(tagged)s, but the moves end in %(written)s.",
                tagged=tagged.short,
                written=written.short,
            )
        )
    result = tagged or written
    if result and _NOT_PLAYED.match(game.tag("termination").lower()):
        return _FORFEITS.get(result, result)
    return result


def _date_text(game: _PgnGame) -> str:
    """The first of the game's dates that gives a day, or ""."""
    for name in ("date", "utcdate", "eventdate"):
        if not _INCOMPLETE_DATE.search(game.tag(name)):
            return game.tag(name)
    return ""


def _row(file: str, game: _PgnGame, result: Result, day: date, clocks: Clocks, nobody: set[str]) -> GameRow:
    for tag_name in ("White", "Black"):
        if tag_name.lower() not in game.tags:
            raise Refusal(gettext("the game has no %(tag_name)s tag.", tag_name=tag_name))
    white, black = _side(game, "white", nobody), _side(game, "black", nobody)
    player = white or black
    assert player is not None  # a game of nobody's has been left out
    event = game.tag("event")
    is_casual = re.fullmatch(r"casual .*game", event.lower())
    round_, board = _round_and_board(game)
    return GameRow(
        file=file,
        line=game.line,
        day=day,
        white=player,
        black=black if white else None,
        result=result if white and black else as_bye(result, stands_as_white=white is not None),
        event="" if _NO_EVENT.fullmatch(event.lower()) else event,
        round=round_,
        time_control=clocks.read(game.tag("timecontrol"), in_seconds=True),
        rated=game.tag("variant").lower() in _ORDINARY_CHESS and not is_casual,
        section=game.tag("section")[:MAX_SECTION_NAME],
        board=board,
        stamp="" if round_ else _stamp(game),
    )


def _side(game: _PgnGame, colour: str, nobody: set[str]) -> Side | None:
    if game.tag(colour).lower() in nobody:
        return None
    return Side(game.tag(colour), fide_id=game.tag(f"{colour}fideid").lstrip("0"))


def _round_and_board(game: _PgnGame) -> tuple[int | None, int | None]:
    """A Round tag of 3.1 is round 3, board 1. Without a round, a board means nothing."""
    found = re.match(r"\D*?([0-9]{1,9})(?:\.([0-9]{1,4}))?", game.tag("round"))
    if found is None or not 1 <= int(found[1]) <= MAX_ROUND:
        return None, None
    board_text = found[2] or game.tag("board")
    board = int(board_text) if re.fullmatch(r"[1-9][0-9]{0,3}", board_text) else None
    return int(found[1]), board


def _stamp(game: _PgnGame) -> str:
    """When the game began, or else its first moves. Comments are left out, so an annotated copy is the same game."""
    if re.fullmatch(r"\d\d:\d\d:\d\d", game.tag("utctime")):
        return f"@{game.tag('utctime').replace(':', '')}"
    moves = re.sub(r"\{[^}]*\}?|\([^)]*\)?", " ", game.first_moves)
    squares = re.findall(r"[a-h][1-8]", moves)[:12]
    return hashlib.blake2b(" ".join(squares).encode(), digest_size=3).hexdigest() if squares else ""


def in_playing_order(rows: list[GameRow]) -> list[GameRow]:
    """Sites write the newest game first, and a folder lists round 10 before round 2."""
    first_seen: dict[tuple[date, str], int] = {}
    for index, row in enumerate(rows):
        first_seen.setdefault((row.day, row.event), index)

    def position(row: GameRow) -> tuple[date, str, int, int]:
        time = row.stamp if row.stamp.startswith("@") else ""
        return row.day, time, first_seen[row.day, row.event], row.round or 0

    return sorted(rows, key=position)
