"""Asking whether games that look alike are the same games, and acting on the answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.import_keys import without
from rookready.core.identity.models import ChangeKind, ImportChange, ImportRecord
from rookready.features.transfer.choices import Choices, Overlap
from rookready.features.transfer.importing.edited_rows import edited_rows
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.known_games import SiftedGames, import_key
from rookready.features.transfer.importing.likeness import Likeness
from rookready.features.transfer.importing.look_alikes import Pool
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.importing.sketches import Groups, Sketch, group_of, sketch_row, sketch_stored
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.reading.game_rows import GameRow, game_text
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import day_text

_NAMED_IN_A_REFUSAL = 5


class LookAlike(NamedTuple):
    """A row, and the game that stays if the two are the same."""

    row: GameRow
    other: GameRow | StoredGame
    #: The other game's players and result, in words.
    other_text: str
    results_differ: bool

    @property
    def key(self) -> str:
        return f"overlap {self.row.key}"

    def exception(self, choices: Choices) -> Overlap | None:
        """The answer that was given for this line alone."""
        chosen = choices.decisions.get(self.key)
        return Overlap(chosen) if chosen else None

    def answer(self, choices: Choices) -> Overlap | None:
        return self.exception(choices) or choices.overlap


@dataclass(frozen=True)
class Overlaps:
    """All that is asked about, in the files' order, and how it has been answered."""

    asked: list[LookAlike]
    same: list[LookAlike]
    unanswered: list[LookAlike]

    def refuse_if_unanswered(self) -> None:
        if not self.unanswered:
            return
        lines = [_describe(each) for each in self.unanswered[:_NAMED_IN_A_REFUSAL]]
        question = ngettext(
            "%(num)s game looks like another. Are they the same game?",
            "%(num)s games look like others. Are they the same games?",
            len(self.unanswered),
        )
        raise Refusal("\n".join([*lines, question]), "overlap")

    def notes(self) -> Iterator[str]:
        if self.same:
            yield ngettext(
                "%(num)s game is the same as another, and counts once.",
                "%(num)s games are the same as others, and count once.",
                len(self.same),
            )
        if differing := [each for each in self.same if each.results_differ]:
            yield ngettext(
                "For %(num)s of them the results differ: %(place)s has %(lost)s, and %(kept)s is kept. "
                "Change it on the event's page if that is wrong.",
                "For %(num)s of them the results differ. The first is %(place)s, which has %(lost)s, "
                "and %(kept)s is kept. Change them on the event's page if that is wrong.",
                len(differing),
                place=differing[0].row.place,
                lost=differing[0].row.text,
                kept=differing[0].other_text,
            )
        if different := len(self.asked) - len(self.same):
            yield ngettext(
                "%(num)s game looks like another, and is added as a different game.",
                "%(num)s games look like others, and are added as different games.",
                different,
            )

    def remember(self, journal: Journal) -> None:
        """Keep the answer with the import, so that the same file isn't asked about again until that is undone."""
        journal.digest.add([(each.key, _trace(each.row, each.other)) for each in self.same])
        if self.same:
            traces = sorted({_trace(each.row, each.other) for each in self.same})
            journal.note(ChangeKind.SAME_GAMES, None, {"traces": traces})


def settle_overlap(
    club: Club, games: SiftedGames, roster: RosterIndex, choices: Choices
) -> tuple[SiftedGames, Overlaps]:
    """Take the rows that are the same as other games out of the new ones. Unanswered ones stay new."""
    files = {row.file for row in games.new} | {row.file for row, _ in games.known}
    if not games.new or not (games.unclaimed or len(files) > 1):
        return games, Overlaps([], [], [])
    search = _Search(games, roster, choices, _remembered_traces(club))
    search.compare_files()
    search.find_edited_rows()
    positions = {id(row): index for index, row in enumerate(games.new)}
    asked = sorted(search.asked, key=lambda each: positions[id(each.row)])
    overlaps = Overlaps(
        asked,
        same=[each for each in asked if each.answer(choices) is Overlap.SAME],
        unanswered=[each for each in asked if each.answer(choices) is None],
    )
    same = [(each.row, each.other) for each in (*search.settled, *overlaps.same)]
    dropped = {id(row) for row, _ in same}
    same += games.same
    return replace(games, new=[row for row in games.new if id(row) not in dropped], same=same), overlaps


class _Search:
    def __init__(self, games: SiftedGames, roster: RosterIndex, choices: Choices, traces: set[str]) -> None:
        self._games = games
        self._choices = choices
        self._traces = traces
        self._stored = [*games.unclaimed, *(game for _, game in games.known)]
        self._names = _player_names(games, self._stored, roster)
        self.asked: list[LookAlike] = []
        #: The look-alikes that are the same without asking.
        self.settled: list[LookAlike] = []

    def compare_files(self) -> None:
        """Compare each file with the club's records, and with the files that say more about their games."""
        stored = sketch_stored(self._stored)
        files = [
            [sketch_row(row, self._games.players) for row in rows]
            for rows in _fullest_files_first(self._games.new)
        ]
        self._mark_files(stored, [sketch for sketches in files for sketch in sketches])
        pool = Pool(self._names)
        pool.add(stored)
        one_event = self._groups_with_games_in_common()
        for sketches in files:
            found = pool.look_alikes(sketches, one_event=one_event, is_settled=self._is_settled)
            dropped = {each.new for each in found if self._take(each)}
            pool.add(sketch for sketch in sketches if sketch not in dropped)

    def _mark_files(self, stored: Sequence[Sketch], new: Sequence[Sketch]) -> None:
        """Note which files have each game. Two games that one file has are never the same."""
        by_id = {game.id: sketch for game, sketch in zip(self._stored, stored, strict=True)}
        for row, game in self._games.known:
            by_id[game.id].files.add(row.file)
        if not self._games.same:
            return
        by_key = {row.key: by_id[game.id] for row, game in self._games.known}
        by_key |= {_row_of(sketch).key: sketch for sketch in new}
        for row, kept in self._games.same:
            if isinstance(kept, GameRow) and kept.key in by_key:
                by_key[kept.key].files.add(row.file)

    def _groups_with_games_in_common(self) -> set[Groups]:
        """Two sources that agree on some of an event's games may have the others a little differently."""
        groups: set[Groups] = set()
        for row, game in self._games.known:
            if game.import_key != import_key(row):
                groups.add((group_of(row), game.event_id))
        event_ids = {row.key: game.event_id for row, game in self._games.known} if self._games.same else {}
        for row, kept in self._games.same:
            if isinstance(kept, GameRow):
                groups |= {(group_of(row), group_of(kept)), (group_of(kept), group_of(row))}
                if kept.key in event_ids:
                    groups |= {(group_of(each), event_ids[kept.key]) for each in (row, kept)}
        return groups

    def find_edited_rows(self) -> None:
        found = [*self.asked, *self.settled]
        used = {id(each.row) for each in found} | {id(each.other) for each in found}
        for row, game in edited_rows(self._games):
            if id(row) in used or id(game) in used:
                continue
            used.update((id(row), id(game)))
            facing = row.turned() if self._games.players.find(row.white) == game.black else row
            alike = LookAlike(row, game, self._text(game), facing.result is not game.result)
            (self.settled if _trace(row, game) in self._traces else self.asked).append(alike)

    def _is_settled(self, each: Likeness) -> bool:
        row, other = _row_of(each.new), each.other.game
        if self._traces and _trace(row, other) in self._traces:
            return True
        # With the players the other way round, the club has this very game.
        return isinstance(other, StoredGame) and each.lacks_colours and each.is_close and other.fits(row)

    def _take(self, each: Likeness) -> bool:
        """Record a look-alike, and return whether its row is dropped."""
        row = _row_of(each.new)
        alike = LookAlike(row, each.other.game, self._text(each.other.game), not each.same_points)
        is_settled = self._is_settled(each)
        (self.settled if is_settled else self.asked).append(alike)
        if not is_settled and alike.answer(self._choices) is not Overlap.SAME:
            return False
        if not each.is_correction:
            for side, player in zip(row.sides, each.players, strict=True):
                self._games.players.take_as(side, player, self._names[player])
        return True

    def _text(self, game: GameRow | StoredGame) -> str:
        if isinstance(game, GameRow):
            return game.text
        return game_text([self._names[player] for player in game.players], game.result)


def _row_of(sketch: Sketch) -> GameRow:
    assert isinstance(sketch.game, GameRow)
    return sketch.game


def _player_names(
    games: SiftedGames, stored: Sequence[StoredGame], roster: RosterIndex
) -> Mapping[PlayerKey, str]:
    names: dict[PlayerKey, str] = {member.id: member.name for member in roster.members.values()}
    for game in stored:
        names.update((player, player.title()) for player in game.players if isinstance(player, str))
    names.update((player, stranger.name) for player, stranger in games.players.strangers.items())
    return names


def _fullest_files_first(rows: Sequence[GameRow]) -> list[list[GameRow]]:
    """Of two rows for one game, the one that says more is kept."""
    by_file = defaultdict(list)
    for row in rows:
        by_file[row.file].append(row)

    def fullness(rows: Sequence[GameRow]) -> tuple[bool, ...]:
        return (
            any(not row.fits_any_night for row in rows),
            all(row.colours_known for row in rows),
            any(row.round for row in rows),
            len({row.day for row in rows}) > 1,
            any(row.time_control for row in rows),
        )

    return sorted(by_file.values(), key=fullness, reverse=True)


def _trace(row: GameRow, other: GameRow | StoredGame) -> str:
    """What is kept of two games that are the same. It holds nothing of a name, so erasing has nothing to do here."""
    if isinstance(other, GameRow):
        other_part = _nameless(import_key(other))
    else:
        other_part = _nameless(other.import_key) if other.import_key else f"game {other.id}"
    return f"{_nameless(import_key(row))} {other_part}"


def _nameless(key: str) -> str:
    return without(key, white=True, black=True)


def _remembered_traces(club: Club) -> set[str]:
    query = (
        select(ImportChange.memo)
        .join(ImportRecord)
        .where(ImportRecord.club_id == club.id, ImportChange.kind == ChangeKind.SAME_GAMES)
    )
    return {trace for memo in db.session.scalars(query) for trace in memo["traces"]}


def _describe(alike: LookAlike) -> str:
    row, other = alike.row, alike.other
    if isinstance(other, GameRow):
        return gettext(
            "%(place)s: %(game)s looks like %(other)s (%(other_place)s).",
            place=row.place,
            game=row.text,
            other=other.text,
            other_place=other.place,
        )
    return gettext(
        "%(place)s: %(game)s looks like a game already recorded as %(result)s in round %(round)s of "
        "%(event)s (%(day)s).",
        place=row.place,
        game=row.text,
        result=other.result.short if other.result else gettext("not played yet"),
        round=other.round,
        event=other.event_name,
        day=day_text(other.day),
    )
