"""Games as every reader gives them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from rookready.base.terms import Plural
from rookready.core.events.file_words import GUEST_TAG, NIGHT_EVENT, START_NUMBER_TAG, VISITOR_TAG
from rookready.core.events.models import MAX_EVENT_NAME, Kind
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.time_control import TimeControl
from rookready.core.members.births import Born
from rookready.core.members.names import check_name, name_key, split_name
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import day_text

#: The numbers that stood beside a namesake's name follow it.
NUMBER_TAG = "numbered "
#: Marks one seat in one game, where a name that members share is asked about line by line.
SEAT_TAG = "seat "

_TURNED: dict[Result | None, Result] = {
    Result.WHITE_WINS: Result.BLACK_WINS,
    Result.BLACK_WINS: Result.WHITE_WINS,
    Result.WHITE_FORFEITS: Result.BLACK_FORFEITS,
    Result.BLACK_FORFEITS: Result.WHITE_FORFEITS,
}
_LEFT_OUT = {
    NoteKind.GAMES_WITHOUT_RESULT: Plural(
        "Left out %(num)s game with no result, the first on line %(line)s.",
        "Left out %(num)s games with no result, the first on line %(line)s.",
    ),
    NoteKind.GAMES_WITHOUT_PLAYER: Plural(
        "Left out %(num)s game with an unknown player, the first on line %(line)s.",
        "Left out %(num)s games with an unknown player, the first on line %(line)s.",
    ),
    NoteKind.BYES_WITHOUT_POINTS: Plural(
        "Left out %(num)s bye whose points the file doesn't give, the first on line %(line)s.",
        "Left out %(num)s byes whose points the file doesn't give, the first on line %(line)s.",
    ),
    NoteKind.BYES_OF_UNPLAYED_ROUND: Plural(
        "Left out %(num)s bye of a round that has no results yet, the first on line %(line)s.",
        "Left out %(num)s byes of a round that has no results yet, the first on line %(line)s.",
    ),
}


class Side(NamedTuple):
    """A player as a file has them. `tag` tells namesakes apart, or says that they are no member."""

    name: str
    tag: str = ""
    #: Whatever stood in the place for a FIDE ID. It may be a national number.
    fide_id: str = ""
    born: Born | None = None
    #: The name as the file has it, where `name` has it in another order.
    written: str = ""
    uscf_id: str = ""
    #: Their pairing number in the section, where the file's is to be kept.
    start_number: int | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def as_written(self) -> str:
        return self.written or self.name

    @property
    def ids(self) -> dict[str, str]:
        """The IDs that the file gives, by federation."""
        ids = {"uscf": self.uscf_id, "fide": self.fide_id}
        return {federation: number for federation, number in ids.items() if number}

    @property
    def is_outsider(self) -> bool:
        return self.tag == GUEST_TAG or self.tag.startswith(VISITOR_TAG)

    @property
    def is_one_seat(self) -> bool:
        return self.tag.startswith(SEAT_TAG)

    @property
    def has_passing_tag(self) -> bool:
        """Whether the tag would mean someone else in the next file."""
        return self.tag.startswith((START_NUMBER_TAG, NUMBER_TAG, SEAT_TAG))

    @property
    def home_club(self) -> str:
        return self.tag.removeprefix(VISITOR_TAG) if self.tag.startswith(VISITOR_TAG) else ""


class EventKey(NamedTuple):
    file: str
    #: The event's place among the file's, in the order that they were completed.
    order: int


class EventFacts(NamedTuple):
    """What a file says about an event, where it says itself which games make one."""

    key: EventKey
    kind: Kind = Kind.TOURNAMENT
    starts_on: date | None = None
    ends_on: date | None = None
    running: bool = False
    counts_for_ratings: bool = True
    rates_each_game: bool = False


class GameRow(NamedTuple):
    """`black` is None for a bye, whichever column the player stood in. Only a running event has unplayed games."""

    file: str
    line: int
    day: date
    white: Side
    black: Side | None
    result: Result | None
    event: str = ""
    round: int | None = None
    time_control: TimeControl | None = None
    rated: bool = True
    section: str = ""
    #: The section's place among the event's.
    section_order: int = 0
    #: How many rounds the section has, where the file says.
    section_rounds: int | None = None
    board: int | None = None
    knockout: bool = False
    facts: EventFacts | None = None
    #: Tells apart games that have no round and agree in all else, such as an evening's rematches.
    stamp: str = ""
    #: For a bye: it was asked for.
    requested: bool = False
    postponed: bool = False
    #: False where the file gives no colours. `white` is then only the first of the two.
    colours_known: bool = True
    #: The result's cell had one score, such as "1" or "½", and not one for each player.
    lone_score: bool = False
    #: For a line of a player and an opponent, the player. The opponent may have a line for the same game.
    told_by: Side | None = None

    @property
    def place(self) -> str:
        return gettext("%(file)s: Line %(line)s", file=self.file, line=self.line)

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.white, self.black) if self.black else (self.white,)

    @property
    def key(self) -> str:
        """What a decision about the row is kept under. A crosstable has several games on one line."""
        return f"{self.file}: Line {self.line} {self.round} {self.white} {self.black}"

    @property
    def evening(self) -> tuple[str, date]:
        """What the games of one event on one day have in common."""
        return self.event.casefold(), self.day

    @property
    def text(self) -> str:
        return game_text([side.name for side in self.sides], self.result)

    def renamed(self, sides: Mapping[Side, Side]) -> "GameRow":
        return self._replace(
            white=sides.get(self.white, self.white),
            black=self.black and sides.get(self.black, self.black),
            told_by=self.told_by and sides.get(self.told_by, self.told_by),
        )

    def turned(self) -> "GameRow":
        """The same game, with the other player standing first."""
        if self.black is None:
            return self
        return self._replace(white=self.black, black=self.white, result=turned_result(self.result))

    @property
    def fits_any_night(self) -> bool:
        """Whether the row belongs to its day's club night, whatever that is called."""
        if not self.event:
            return True
        return self.facts is None and self.event.casefold() == NIGHT_EVENT

    @property
    def event_kind(self) -> Kind:
        if self.facts:
            return self.facts.kind
        return Kind.NIGHT if self.fits_any_night else Kind.TOURNAMENT


@dataclass(frozen=True)
class RunningSwiss:
    """What it takes, besides the games, to pair the next round. Players are their start numbers."""

    file: str
    name: str
    starts_on: date
    ends_on: date
    time_control: TimeControl | None
    entrants: Mapping[int, Side]
    rounds: int
    top_seed_is_white: bool | None
    bye_result: Result
    #: By player and round.
    requests: Mapping[tuple[int, int], Result]
    apart: Collection[tuple[int, int]]


@dataclass
class FileGames:
    """What a reader finds in one file, or in one sheet of a workbook."""

    name: str
    rows: list[GameRow] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    #: Each player's points as the file itself totals them, by their section's name and their side.
    totals: dict[tuple[str, Side], float] = field(default_factory=dict)
    swiss: RunningSwiss | None = None
    #: What is wrong with its other lines. It is refused together with what the checks of meaning find.
    problems: Problems = field(default_factory=Problems)
    #: It is a crosstable, whose names may have ratings beside them although it states its events.
    is_a_crosstable: bool = False

    def note(self, kind: NoteKind, text: str) -> None:
        self.notes.append(Note(kind, text))

    def leave_out(self, rows: Iterable[GameRow]) -> None:
        if identities := {id(row) for row in rows}:
            self.rows = [row for row in self.rows if id(row) not in identities]

    def rename(self, sides: Mapping[Side, Side]) -> None:
        self.rows = [row.renamed(sides) for row in self.rows]
        self.totals = {
            (section, sides.get(side, side)): total for (section, side), total in self.totals.items()
        }

    def note_left_out(self, kind: NoteKind, lines: Sequence[int]) -> None:
        if lines:
            forms = _LEFT_OUT[kind]
            self.note(kind, ngettext(forms.one, forms.several, len(lines), line=lines[0]))


@dataclass(frozen=True)
class Games:
    """The games of all of an import's files."""

    rows: list[GameRow]
    notes: list[str]
    swiss: RunningSwiss | None = None
    doubts: Sequence[Doubt] = ()
    #: The rows that were dropped because an earlier file has the very same game, each with that file's row.
    repeats: Sequence[tuple[GameRow, GameRow]] = ()

    @property
    def entrants(self) -> list[Side]:
        """The players of a running Swiss, who may have no games yet."""
        return list(self.swiss.entrants.values()) if self.swiss else []


def turned_result(result: Result | None) -> Result | None:
    """The result as it is written when the other player stands first."""
    return _TURNED.get(result, result)


def game_text(names: Sequence[str], result: Result | None) -> str:
    outcome = result.short if result else "*"
    if result and result not in PLAYED:
        outcome = result.mid_sentence
    return f"{' – '.join(names)}, {outcome}"


def checked(row: GameRow, today: date) -> GameRow:
    """The row itself, unless it can't be a game."""
    for side in row.sides:
        checked_key(side.name)
    if len(row.event) > MAX_EVENT_NAME:
        raise Refusal(gettext("an event's name can have up to %(limit)s characters.", limit=MAX_EVENT_NAME))
    may_be_ahead = row.facts and row.facts.running and row.result not in PLAYED
    if row.day > today + timedelta(days=1) and not may_be_ahead:
        raise Refusal(gettext("the game has a result, but %(day)s hasn't come yet.", day=day_text(row.day)))
    return row


@lru_cache(maxsize=10_000)
def checked_key(name: str) -> str:
    """The name's key. A name that no member could have is refused."""
    check_name(*split_name(name))
    return name_key(name)
