"""Knowing a crosstable by its row of headings, which counts the rounds or lists the opponents."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from rookready.features.transfer.reading.workbook import RawRow
from rookready.sdk.text import fold

#: The headings of each kind of column, as `heading_key` spells them. Of two in one table, the earlier here wins.
NAME = (
    *("name", "playername", "fullname", "player", "players", "names", "spieler", "teilnehmer", "nombre"),
    *("jugador", "nom", "joueur", "naam", "speler", "nome", "nazwisko", "username"),
)
FIRST_NAME = ("firstname", "forename", "givenname", "vorname", "prenom", "voornaam")
LAST_NAME = ("lastname", "surname", "familyname", "nachname", "apellido", "apellidos", "achternaam")
POINTS = (
    "pts",
    "points",
    "total",
    "tot",
    "score",
    "pkt",
    "punkte",
    "puntos",
    "ptos",
    "punten",
    "pnt",
    "totaal",
)
FIDE_ID = ("fideid", "idfide", "intlid")
NUMBER = ("no", "n", "nr", "num", "number", "sno", "snr", "pair", "rk", "rank", "rg", "pl", "place", "pos")
RATING = ("rtg", "rtng", "rating", "elo", "rtgi", "rtgn", "dwz", "twz")
#: A table with one of these holds games, even if it can't be read as it stands.
OF_GAMES = (
    "result",
    "res",
    "opponent",
    "opp",
    "white",
    "black",
    "winner",
    "ergebnis",
    "resultado",
    "resultat",
)

ROUND_WORD = r"(?:r|rd|rnd|round|runde|ronde|ronda|rda|turno|runda)"
_ROUND = re.compile(rf"{ROUND_WORD}?0*([0-9]{{1,3}})(?:st|nd|th)?{ROUND_WORD}?")
_MAX_HEADING = 100
#: A round may have a column each for the opponent, the colour and the result.
_MAX_COLUMNS_A_ROUND = 3


class Headings(NamedTuple):
    texts: list[str]
    #: For each round, or each opponent of a grid, the columns that hold its cell.
    results: list[list[int]]
    #: Where the opponents are listed by name: the column that has the same names.
    name_column: int | None = None

    @property
    def other_columns(self) -> list[int]:
        taken = {column for columns in self.results for column in columns}
        return [column for column in range(len(self.texts)) if column not in taken]

    def columns_of(self, kind: Sequence[str]) -> list[int]:
        keys = {column: heading_key(self.texts[column]) for column in self.other_columns}
        return [column for word in kind for column, key in keys.items() if key == word]


def heading_key(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text[:_MAX_HEADING]))


def numbered_headings(cells: list[str]) -> Headings | None:
    """Headings that count from 1, as in “1 2 3”, “Rd 1” or “1.Rd”, or from A. A grid may count twice."""
    keys = [heading_key(cell) for cell in cells]
    numbers = [_number_in(key) for key in keys]
    runs = [_run_from(start, keys, numbers) for start, number in enumerate(numbers) if number == 1]
    longest = max(runs, key=len, default=[])
    says_round = bool(longest) and len(keys[longest[0][0]]) > 1 and not keys[longest[0][0]].isdecimal()
    has_names = any(key in NAME for key in keys)
    if len(longest) < 2 and not (says_round and has_names):
        return None
    same_length = [run for run in runs if len(run) == len(longest)]
    results = [[column for run in same_length for column in run[index]] for index in range(len(longest))]
    return Headings(cells, results)


def _number_in(key: str) -> int:
    if len(key) == 1 and key in ascii_lowercase:
        return ascii_lowercase.index(key) + 1
    found = _ROUND.fullmatch(key)
    return int(found[1]) if found else 0


def _run_from(start: int, keys: list[str], numbers: list[int]) -> list[list[int]]:
    """The columns under 1, 2, 3 and so on. Those without a heading belong to the one before them."""
    width = 1
    while start + width < len(keys) and keys[start + width] in ("", keys[start]):
        width += 1
    if width > _MAX_COLUMNS_A_ROUND or numbers[start + width : start + width + 1] != [2]:
        return [[start]]
    run: list[list[int]] = []
    for column in range(start, len(keys), width):
        if numbers[column] != len(run) + 1:
            break
        run.append(list(range(column, column + width)))
    return run


def named_headings(cells: list[str], below: Sequence[RawRow]) -> Headings | None:
    """Headings that are the players of the rows below: in full in any order, or shortened in the same order."""
    for name_column in range(min(len(cells), 3)):
        names = [row[name_column] if name_column < len(row) else "" for _, row in below[: len(cells)]]
        names = [name for name in names if name]
        columns = _in_any_order(cells, names, name_column) or _in_order(cells, names, name_column)
        if len(columns) > 1:
            return Headings(cells, [[column] for column in columns], name_column)
    return None


def _in_any_order(cells: list[str], names: list[str], name_column: int) -> list[int]:
    free = {column: heading_key(cell) for column, cell in enumerate(cells) if column > name_column}
    columns = []
    for name in names:
        key = heading_key(name)
        column = next((column for column in free if free[column] == key), None)
        if column is None or not re.search(r"[^\W\d]{2}", key):
            break
        columns.append(column)
        del free[column]
    # With a gap among the columns, a name is spelt in two ways.
    is_whole = bool(columns) and max(columns) - min(columns) == len(columns) - 1
    return columns if is_whole and len(columns) >= len(_in_order(cells, names, name_column)) else []


def _in_order(cells: list[str], names: list[str], name_column: int) -> list[int]:
    for start in range(name_column + 1, len(cells)):
        length = 0
        for heading, name in zip(cells[start:], names, strict=False):
            if not _shortens(heading, name):
                break
            length += 1
        if length > 1:
            return list(range(start, start + length))
    return []


def _shortens(heading: str, name: str) -> bool:
    """“Ora”, “O. Quill” and “OQ” all stand for Ora Quill."""
    parts, words = (re.findall(r"[^\W\d_]+", fold(text[:_MAX_HEADING])) for text in (heading, name))
    if not parts or not words:
        return False
    initials = "".join(word[0] for word in words)
    return parts == [initials] or all(any(word.startswith(part) for word in words) for part in parts)
