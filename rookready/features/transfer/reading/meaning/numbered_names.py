"""Dropping the start numbers and ratings that stand before or after names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rookready.core.members.names import loose_key
from rookready.features.transfer.reading.game_rows import NUMBER_TAG, FileGames, GameRow, Side
from rookready.features.transfer.reading.notes import numbers_dropped_note

_LIST = "(?:elo|dwz|ecf|fide|uscf|rtg|rating)"
# A provisional rating is written 1710P, 1710P12, 1710/12, 1710* or 1710?.
_FIGURES = r"(?:[12][.,][0-9]{3}|[0-9]{1,4})(?:[.,][05]|½|p[0-9]{0,2}|/[0-9]{1,2}|[*?])?"
_NUMBER = rf"(?:(?:#|no\.|nr\.|{_LIST}):? ?)?{_FIGURES}"
# A letter or a word after a rating says which list it is from, as in 1710 F.
_RATING = rf"(?:[0-9]{{3,4}} ?(?:{_LIST}|[a-z])|{_NUMBER}|unr\.?|unrated)"
_IN_BRACKETS = rf"(?:{_RATING}|½|nnnn|new|nc)"
_BRACKETED = rf"[(\[{{] ?(?:{_IN_BRACKETS}(?:[ ,;/+-]{{1,3}}{_IN_BRACKETS}){{0,2}}|-*) ?[)\]}}]"
_GAP = r"[ ,:/–-]"
_BEFORE = re.compile(rf"(?:{_BRACKETED}{_GAP}{{0,3}}|{_NUMBER}(?:[.)] ?| {_GAP}{{0,2}})){{1,3}}", re.I)
_AFTER = re.compile(rf"(?:{_GAP}{{0,3}}{_BRACKETED}|{_GAP}{{0,2}}[ ,]{_RATING}){{1,4}}$", re.I)
_BIRTH_YEARS = range(1920, 2040)
#: How far one player's rating may move within a file.
_RATING_DRIFT = 150
_RATINGS = range(100, 3501)


class _Numbered(NamedTuple):
    written: str
    bare: str
    numbers: list[str]

    @property
    def is_one_word(self) -> bool:
        return " " not in loose_key(self.bare)

    @property
    def has_a_rating(self) -> bool:
        """The 120 of "Player 120" is no rating. In brackets, by another number or by a full name, it is."""
        if not self.numbers:
            return True  # it says "unrated"
        stands_apart = self.written.endswith((")", "]")) or len(self.numbers) > 1 or not self.is_one_word
        return stands_apart and any(int(number) in _RATINGS for number in self.numbers)


def drop_numbers(file: FileGames, is_a_member: Callable[[str], bool]) -> None:
    """Numbers stay where a member has that very name, and where they are all that tells two players apart."""
    # An export and a TRF keep numbers in places of their own, so their names are as they should be.
    rows = [row for row in file.rows if file.is_a_crosstable or not row.facts]
    sides = dict.fromkeys(side for row in rows for side in row.sides)
    names = list(dict.fromkeys(side.name for side in sides))
    by_bare_name = defaultdict(list)
    games = {frozenset(side.name for side in row.sides) for row in rows}
    for name in names:
        numbered = _split(name)
        if numbered and not is_a_member(name) and frozenset((name, numbered.bare)) not in games:
            by_bare_name[loose_key(numbered.bare)].append(numbered)
    if not by_bare_name:
        return

    plain_count = len(names) - sum(map(len, by_bare_name.values()))
    is_the_habit = len(by_bare_name) > max(1, plain_count)
    shared = _shared_by_two_players(file.rows, by_bare_name.values())
    renamed = {}
    for key, forms in by_bare_name.items():
        if _are_no_part_of_the_name(forms, is_the_habit=is_the_habit, is_shared=key in shared):
            for form in forms:
                tag = NUMBER_TAG + " ".join(form.numbers) if key in shared else ""
                renamed[form.written] = Side(form.bare, tag)
    if not renamed:
        return

    file.rename(
        {
            side: side._replace(name=renamed[side.name].name, tag=side.tag or renamed[side.name].tag)
            for side in sides
            if side.name in renamed
        }
    )
    written, side = next(iter(renamed.items()))
    file.notes.append(numbers_dropped_note(written, side.name))


def _split(name: str) -> _Numbered | None:
    before = _BEFORE.match(name)
    start = before.end() if before else 0
    after = _AFTER.search(name, start)
    end = after.start() if after else len(name)
    bare = name[start:end].strip()
    if bare == name or not any(character.isalpha() for character in bare):
        return None
    return _Numbered(name, bare, re.findall("[0-9]+", f"{name[:start]} {name[end:]}"))


def _are_no_part_of_the_name(forms: Sequence[_Numbered], *, is_the_habit: bool, is_shared: bool) -> bool:
    """`forms` are all the ways that one name is numbered. `is_the_habit` says that most names have numbers."""
    all_rated = all(form.has_a_rating for form in forms)
    if len(forms) == 1:
        return is_the_habit or all_rated
    if is_shared:
        return is_the_habit and all_rated and not forms[0].is_one_word
    # A rating changes from week to week, and a start number from event to event.
    if is_the_habit:
        return all_rated or not forms[0].is_one_word
    return all_rated and _is_one_moving_rating(forms)


def _is_one_moving_rating(forms: Sequence[_Numbered]) -> bool:
    """Namesakes are told apart by years of birth too, or by ratings that lie far apart."""
    ratings = [max(map(int, form.numbers)) for form in forms if form.numbers and form.written.endswith(")")]
    if len(ratings) < len(forms) or all(rating in _BIRTH_YEARS for rating in ratings):
        return False
    return max(ratings) - min(ratings) <= _RATING_DRIFT


def _shared_by_two_players(rows: Sequence[GameRow], groups: Iterable[list[_Numbered]]) -> set[str]:
    """The loose keys of the bare names that have two numberings at one time, and so are two people's."""
    forms = {form.written: (loose_key(form.bare), form) for group in groups for form in group}
    seen: dict[object, list[str]] = {}
    shared = set()
    for index, row in enumerate(rows):
        for side in row.sides:
            if side.name not in forms:
                continue
            key, form = forms[side.name]
            # Without rounds, only one game is sure to be one time for a rating. A start number lasts the day.
            time = (row.day, row.event, row.round) if row.round or not form.has_a_rating else index
            if seen.setdefault((key, time), form.numbers) != form.numbers:
                shared.add(key)
    return shared
