"""What a person should know about how their files were read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rookready.sdk import gettext, ngettext

_SHOWN_OF_A_KIND = 3


class NoteKind(Enum):
    ENCODING_ASSUMED = auto()
    SHEET_CHOSEN = auto()
    COLUMNS_NOT_READ = auto()
    ERROR_CELLS = auto()
    DATE_ORDER = auto()
    CELLS_NOT_READ = auto()
    LINES_NOT_READ = auto()
    RESULTS_READ_AS = auto()
    OWN_WORDS = auto()
    YEAR_ASSUMED = auto()
    NUMBERS_DROPPED = auto()
    PLACEHOLDER_BYES = auto()
    MIRRORED_LINES = auto()
    BAD_CELLS = auto()
    NOT_PEOPLE = auto()
    NAMES_ALONE = auto()
    NAME_ORDER = auto()
    NO_GAMES = auto()
    GAMES_WITHOUT_RESULT = auto()
    GAMES_WITHOUT_PLAYER = auto()
    BYES_WITHOUT_POINTS = auto()
    BYES_OF_UNPLAYED_ROUND = auto()
    UNRATED_GAMES = auto()
    CLOCK_IN_SECONDS = auto()
    CLOCK_UNREADABLE = auto()
    NO_ROUND_DATES = auto()
    NO_COLOURS = auto()
    NAMES_CUT = auto()
    FORFEITS_AS_BYES = auto()
    SIGNS_AS_RESULTS = auto()
    DOUBLE_LOSS = auto()
    OPPONENTS_PAST_THE_END = auto()
    OTHER_SCORING = auto()
    BYES_FROM_POINTS = auto()
    FORFEITS_PAIRED = auto()
    SHARED_ID = auto()
    ROUNDS_ASSUMED = auto()
    ACCELERATION_DROPPED = auto()


class Note(NamedTuple):
    kind: NoteKind
    text: str


def numbers_dropped_note(written: str, name: str) -> Note:
    text = gettext(
        "Start numbers and ratings were dropped from names: “%(written)s” is read as “%(name)s”.",
        written=written,
        name=name,
    )
    return Note(NoteKind.NUMBERS_DROPPED, text)


def gathered_notes(notes_by_file: Sequence[tuple[str, Sequence[Note]]]) -> Iterator[str]:
    """A season's files tend to have the same things wrong with them, so each kind is told only a few times."""
    by_kind = defaultdict(list)
    for file_name, notes in notes_by_file:
        for note in notes:
            by_kind[note.kind].append(f"{file_name}: {note.text}")
    for texts in by_kind.values():
        yield from texts[:_SHOWN_OF_A_KIND]
        if len(texts) > _SHOWN_OF_A_KIND:
            yield ngettext(
                "Likewise in %(num)s more file.",
                "Likewise in %(num)s more files.",
                len(texts) - _SHOWN_OF_A_KIND,
            )
