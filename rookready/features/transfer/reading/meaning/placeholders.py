"""Finding the byes that a file writes as games against "not paired" or the like."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from rookready.core.events.file_words import BYE
from rookready.core.members.names import loose_key, name_key
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side
from rookready.features.transfer.reading.notes import NoteKind
from rookready.features.transfer.reading.spellings import as_bye
from rookready.sdk import gettext, ngettext

#: Loose keys. They are needed where the results can't show it, as when all of them are lone scores.
_USUAL_WORDS = frozenset(
    {BYE, "not paired", "unpaired", "no opponent", "half point bye", "full point bye", "zero point bye"}
    | {"spielfrei", "freilos", "nicht ausgelost", "exempt", "non apparie"}
    | {"descansa", "descanso", "sin emparejar", "no emparejado", "vrij", "oneven", "niet ingedeeld"}
)


def find_byes(file: FileGames, choices: Choices, is_a_member: Callable[[str], bool]) -> None:
    """Among full results, an opponent who has only lone scores is nobody."""
    games_of = defaultdict(list)
    for row in file.rows:
        if row.black and not row.facts:
            for side in row.sides:
                games_of[side].append(row)
    players = {side for side, rows in games_of.items() if not all(row.lone_score for row in rows)}
    player_keys = {name_key(side.name) for side in players}
    shapes = {_shape(side.name) for side in players}

    nobody = []
    for side, rows in games_of.items():
        if side.tag or side.fide_id or is_a_member(side.name):
            continue
        if loose_key(side.name) in _USUAL_WORDS:
            nobody.append(side)
        elif players and name_key(side.name) not in player_keys:
            as_opponent = [row.told_by != side if row.told_by else row.black == side for row in rows]
            is_unlike_a_player = _shape(side.name) not in shapes or _has_a_round_twice(rows)
            is_clear = any(as_opponent) and is_unlike_a_player
            if is_clear or (all(as_opponent) and _ask(file, side, rows, choices) == BYE):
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
