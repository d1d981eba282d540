"""Finding the byes that a file writes as games against "not paired" or the like."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from rookready.core.events.file_words import BYE
from rookready.core.events.results import Result
from rookready.core.members.names import name_key
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.spellings import as_bye
from rookready.features.transfer.reading.cells.words import is_a_usual_bye
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side
from rookready.features.transfer.reading.notes import NoteKind
from rookready.sdk import gettext, ngettext

#: A file has a word for a bye, and perhaps one for an absence. More names than that are players.
_MOST_PLACEHOLDERS = 2


def find_byes(file: FileGames, choices: Choices, is_a_member: Callable[[str], bool]) -> None:
    """Among full results, an opponent who has only lone scores is nobody."""
    games = [row for row in file.rows if row.black and not row.facts]
    games_of = defaultdict(list)
    for row in games:
        for side in row.sides:
            games_of[side].append(row)
    full_games = [row for row in games if not row.lone_score]
    players = {side for row in full_games for side in row.sides}
    player_keys = {name_key(side.name) for side in players}
    shapes = {_shape(side.name) for side in players}

    nobody = []
    opponents = []
    for side, rows in games_of.items():
        if side.tag or side.fide_id or is_a_member(side.name):
            continue
        if is_a_usual_bye(side.name):
            nobody.append(side)
        elif players and name_key(side.name) not in player_keys:
            if _is_unlike_a_player(side, rows, shapes):
                nobody.append(side)
            elif all(_opponent(row) == side for row in rows):
                opponents.append(side)
    found = set(nobody)
    opponents = [side for side in opponents if all(found.isdisjoint(row.sides) for row in games_of[side])]

    # Some files write games with a lone score too: now and then, or all of their draws, or all of their wins.
    has_short_games = len(opponents) > _MOST_PLACEHOLDERS or any(
        row.lone_score and players.issuperset(row.sides) for row in games
    )
    written_in_full = {row.result is Result.DRAW for row in full_games}
    for side in opponents:
        stands_out = any((row.result is Result.DRAW) in written_in_full for row in games_of[side])
        if (stands_out and not has_short_games) or _ask(file, side, games_of[side], choices) == BYE:
            nobody.append(side)
    if not nobody:
        return
    nobody_set = set(nobody)
    file.rows = [_as_read(row, nobody_set) for row in file.rows if not nobody_set.issuperset(row.sides)]
    for side in nobody[:3]:
        text = ngettext(
            "“%(name)s” is no player, so %(num)s line is read as a bye.",
            "“%(name)s” is no player, so %(num)s lines are read as byes.",
            len(games_of[side]),
            name=side.name,
        )
        file.note(NoteKind.PLACEHOLDER_BYES, text)


def _opponent(row: GameRow) -> Side | None:
    return row.white if row.told_by == row.black else row.black


def _is_unlike_a_player(side: Side, rows: Sequence[GameRow], shapes: set[tuple[bool, bool]]) -> bool:
    """`shapes` are those of the players' names."""
    is_an_opponent = any(_opponent(row) == side for row in rows)
    if is_an_opponent and _has_a_round_twice(rows):
        return True
    shapes = shapes | {_shape(other.name) for row in rows for other in row.sides if other != side}
    return (is_an_opponent or side.name.islower()) and _shape(side.name) not in shapes


def _shape(name: str) -> tuple[bool, bool]:
    """Whether it has several words, and whether the first and the last begin with capitals."""
    words = name_key(name).split()
    written = name.replace(",", " ").split()
    has_capitals = written[-1][0].isupper() and (written[0][0].isupper() or "," in name)
    return len(words) > 1, has_capitals


def _has_a_round_twice(rows: Sequence[GameRow]) -> bool:
    """Whether the name has several opponents in one round, which no player can."""
    opponents = defaultdict(set)
    for row in rows:
        if row.round:
            opponents[row.day, row.event, row.round].add(frozenset(row.sides))
    return any(len(each) > 1 for each in opponents.values())


def _ask(file: FileGames, side: Side, rows: Sequence[GameRow], choices: Choices) -> str:
    """The name is written like the players', so it may be a newcomer's whose result was typed in short."""
    text = gettext(
        "%(place)s: “%(name)s” has only lone scores, which among full results often mark a bye.",
        place=rows[0].place,
        name=side.name,
    )
    options = {"player": gettext("This is a player"), BYE: gettext("This stands for a bye")}
    doubt = Doubt(f"placeholder {file.name} {side.name}", text, options)
    file.doubts.append(doubt)
    return doubt.decision(choices)


def _as_read(row: GameRow, nobody: Collection[Side]) -> GameRow:
    if row.black is None or row.result is None or not any(side in nobody for side in row.sides):
        return row
    player = row.black if row.white in nobody else row.white
    result = as_bye(row.result, stands_as_white=player == row.white)
    return row._replace(white=player, black=None, result=result, colours_known=True, told_by=None)
