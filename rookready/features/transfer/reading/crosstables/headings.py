"""Knowing a crosstable by its row of headings, which counts the rounds or lists the opponents."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from rookready.features.transfer.reading.cells.spellings import ROUND_WORD
from rookready.features.transfer.reading.crosstables.cells import is_blank_in_a_grid
from rookready.features.transfer.reading.opening.workbook import RawRow
from rookready.sdk.text import fold

#: The headings of each kind of column, as `heading_key` spells them. Of two in one table, the earlier here wins.
NAME = (
    *("name", "playername", "fullname", "player", "players", "names", "spieler", "teilnehmer", "nombre"),
    *("jugador", "nom", "joueur", "naam", "speler", "nome", "nazwisko", "username"),
)
FIRST_NAME = ("firstname", "first", "forename", "givenname", "vorname", "prenom", "voornaam")
LAST_NAME = ("lastname", "last", "surname", "familyname", "nachname", "apellido", "apellidos", "achternaam")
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
USCF_ID = ("uscfid", "uschessid")
SECTION = ("section", "group", "division", "gruppe", "grupo", "groupe", "groep")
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

#: What one of a round's several columns holds.
PART_OF_A_ROUND = r"(?:opp|opponent|vs|col|colou?r|res|result)"
_WORDED_ROUND = re.compile(
    rf"(?=.*[a-z])(?:{ROUND_WORD}|{PART_OF_A_ROUND}|game|week)?(?P<number>[0-9]{{1,3}})"
    rf"(?:(?:st|nd|th)?{ROUND_WORD})?{PART_OF_A_ROUND}?"
)
#: Such as the date in “Round 1 (4 March)” or “R1 04/03”.
_REMARK_AFTER_A_NUMBER = re.compile(r"(?<=[0-9])(?:\s?\(|[\s:,–-]{1,3}[0-9]).*", re.DOTALL)
_BARE_NUMBER = re.compile(r"(?P<number>[0-9]{1,3})(?:[.,]0+)?")
_MAX_COLUMNS_BEFORE_NAMES = 3
_MAX_HEADING = 100
#: A round may have a column each for the opponent, the colour and the result.
_MAX_COLUMNS_A_ROUND = 3


class Headings(NamedTuple):
    texts: list[str]
    #: For each round, or each opponent of a grid, the columns that hold its cell.
    results: list[list[int]]
    #: Where the opponents are listed by name: the column that has the same names.
    name_column: int | None = None
    #: The headings have a word for “round”, and not only numbers.
    says_rounds: bool = False

    @property
    def other_columns(self) -> list[int]:
        taken = {column for columns in self.results for column in columns}
        return [column for column in range(len(self.texts)) if column not in taken]

    def columns_of(self, kind: Sequence[str]) -> list[int]:
        keys = {column: heading_key(self.texts[column]) for column in self.other_columns}
        return [column for word in kind for column, key in keys.items() if key == word]

    def column_of(self, kind: Sequence[str]) -> int | None:
        return next(iter(self.columns_of(kind)), None)


def heading_key(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text[:_MAX_HEADING]))


def numbered_headings(cells: list[str]) -> Headings | None:
    """Headings that count from 1, as in “1 2 3”, “Rd 1” or “1.Rd”, or from A. A grid may count twice."""
    keys = [heading_key(cell) for cell in cells]
    without_remarks = [heading_key(_REMARK_AFTER_A_NUMBER.sub("", cell)) for cell in cells]
    worded = _columns_by_number(without_remarks, _WORDED_ROUND)
    if len(worded) > 1 or (worded and any(key in NAME for key in keys)):
        return Headings(cells, _with_unheaded_columns(worded, keys), says_rounds=True)
    bare = _columns_by_number([cell.strip(". ") for cell in cells], _BARE_NUMBER)
    if not all(bare) or bare != sorted(bare):
        return None  # without a word for “round”, only figures in their order are headings
    found = Headings(cells, _with_unheaded_columns(bare, keys) if len(bare) > 1 else _lettered(keys))
    # A line of a table without headings can hold a 1 and a 2, but then it has other figures too.
    has_figures = any(keys[column][:1].isdecimal() for column in found.other_columns if column)
    if has_figures and not found.columns_of(NAME):
        return None
    return found if len(found.results) > 1 and 0 in found.other_columns else None


def _columns_by_number(keys: list[str], pattern: re.Pattern[str]) -> list[list[int]]:
    """The columns of each number from 1 on, wherever they stand. A number that is missing has none."""
    columns = defaultdict(list)
    for column, key in enumerate(keys):
        if found := pattern.fullmatch(key):
            columns[int(found["number"])].append(column)
    if not columns or max(columns) > 2 * len(columns):
        return []
    return [columns[number] for number in range(1, max(columns) + 1)] if 1 in columns else []


def _with_unheaded_columns(rounds: list[list[int]], keys: list[str]) -> list[list[int]]:
    """Where each round's heading is followed by blank ones, it stands over those columns too."""
    starts = sorted(column for columns in rounds for column in columns)
    width = min((later - earlier for earlier, later in pairwise(starts)), default=1)
    if width > _MAX_COLUMNS_A_ROUND or any(keys[starts[0] + 1 : starts[0] + width]):
        return rounds
    return [[column + offset for column in columns for offset in range(width)] for columns in rounds]


def _lettered(keys: list[str]) -> list[list[int]]:
    if "a" not in keys:
        return []
    start = keys.index("a")
    pairs = zip(keys[start:], ascii_lowercase, strict=False)
    length = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return [[column] for column in range(start, start + length)]


def named_headings(cells: list[str], below: Sequence[RawRow]) -> Headings | None:
    """Headings that are the players of the rows below: in full in any order, or shortened in the same order."""
    for name_column in range(min(len(cells), _MAX_COLUMNS_BEFORE_NAMES + 1)):
        rows = [row for _, row in below if any(row[name_column : name_column + 1])]
        columns = [
            column
            for column in range(name_column + 1, len(cells))
            if cells[column] and heading_key(cells[column]) not in POINTS
        ]
        headings = {column: cells[column] for column in columns}
        in_any_order = _in_any_order(headings, [row[name_column] for row in rows])
        best = max(in_any_order, _in_order(headings, rows, name_column), key=len)
        if len(best) > 1:
            return Headings(cells, [[column] for column in best], name_column)
    return None


def _in_any_order(headings: Mapping[int, str], names: list[str]) -> list[int]:
    free = {column: heading_key(text) for column, text in headings.items()}
    columns = []
    for name in names:
        key = heading_key(name)
        column = next((column for column in free if free[column] == key), None)
        if column is None or not re.search(r"[^\W\d]{2}", key):
            break
        columns.append(column)
        del free[column]
    return columns


def _in_order(headings: Mapping[int, str], rows: list[list[str]], name_column: int) -> list[int]:
    """A heading that is spelt another way counts if its player's own cell is crossed out, and most others fit."""
    candidates = list(headings)
    for start in range(len(candidates)):
        columns = []
        fitting = 0
        for column, row in zip(candidates[start:], rows, strict=False):
            if _shortens(headings[column], row[name_column]):
                fitting += 1
            elif column >= len(row) or not is_blank_in_a_grid(row[column]) or not any(row[name_column + 1 :]):
                break
            columns.append(column)
        if fitting > 1 and 2 * fitting > len(columns):
            return columns
    return []


def _shortens(heading: str, name: str) -> bool:
    """“Ora”, “O. Quill” and “OQ” all stand for Ora Quill."""
    parts, words = (re.findall(r"[^\W\d_]+", fold(text[:_MAX_HEADING])) for text in (heading, name))
    if not parts or not words:
        return False
    initials = "".join(word[0] for word in words)
    return parts == [initials] or all(any(word.startswith(part) for word in words) for part in parts)
