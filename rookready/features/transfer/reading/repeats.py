"""Reading a game once when two files give it alike in every detail."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from rookready.core.members.names import loose_key
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, turned_result


def without_repeats(files: Sequence[FileGames]) -> tuple[list[GameRow], list[tuple[GameRow, GameRow]]]:
    """Return the rows to keep, and each other row with the one that it repeats. Equal lines of one file all stay."""
    name_key = cache(loose_key)
    rows = []
    repeats = []
    most_in_an_earlier_file: Counter[object] = Counter()
    earlier_on_the_day: Counter[object] = Counter()
    first_rows: dict[object, GameRow] = {}
    for file in files:
        in_this_file: Counter[object] = Counter()
        repeated = {}
        for index, row in enumerate(file.rows):
            game = _game_of(row, tuple(name_key(side.name) for side in row.sides))
            in_this_file[game] += 1
            first = first_rows.setdefault(game, row)
            if in_this_file[game] <= most_in_an_earlier_file[game]:
                repeated[index] = first
        on_the_day = Counter(row.evening for row in file.rows)
        in_both = Counter(row.evening for row in repeated.values())
        kept = []
        for index, row in enumerate(file.rows):
            evening = row.evening
            if index in repeated and not may_be_a_rematch(
                row, in_both=in_both[evening], here=on_the_day[evening], there=earlier_on_the_day[evening]
            ):
                repeats.append((row, repeated[index]))
            else:
                kept.append(row)
        rows += kept
        earlier_on_the_day.update(row.evening for row in kept)
        most_in_an_earlier_file |= in_this_file
    return rows, repeats


def may_be_a_rematch(row: GameRow, *, in_both: int, here: int, there: int) -> bool:
    """Whether a row may equal another game by chance, since the two lists of its day have little else in common.

    `here` counts the day's games in the row's file, and `there` those in the other list.
    """
    if row.round or row.stamp or row.facts or row.black is None:
        return False
    return in_both < here / 2 and in_both <= there / 2


def _game_of(row: GameRow, names: tuple[str, ...]) -> object:
    result = row.result
    if not row.colours_known and names[0] > names[-1]:
        names, result = names[::-1], turned_result(result)
    return row.evening, row.round, row.stamp, names, result
