"""Deciding which event each imported game belongs to.

Clubs reuse a name such as "Monthly Blitz", so one name can stand for several editions.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from sqlalchemy import select

from rookready.base.database import db
from rookready.base.translation import in_language
from rookready.core.clubs.models import Club
from rookready.core.events.file_words import NIGHT_EVENT
from rookready.core.events.models import Event, Kind
from rookready.core.events.service import NIGHT_NAME
from rookready.features.transfer.importing.known_games import SiftedGames
from rookready.features.transfer.importing.players import PlayerKey, Players
from rookready.features.transfer.importing.sketches import group_of
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.reading.game_rows import EventFacts, EventKey, GameRow

MAX_DAYS_BETWEEN_GAMES = 300
MAX_DAYS_OF_AN_EVENT = 365

#: A round's number and a player in it.
Seat = tuple[int, PlayerKey]
#: What the editions of one event share: a name, or for club nights, a day.
_Series = str | date


@dataclass(eq=False)
class TargetEvent:
    """An event that exists, or is about to, with the new rows that go into it."""

    name: str
    kind: Kind
    first_day: date
    last_day: date
    #: None until it is saved.
    event: Event | None = None
    seats: set[Seat] = field(default_factory=set)
    days: set[date] = field(default_factory=set)
    rows: list[GameRow] = field(default_factory=list)

    @classmethod
    def of_event(cls, event: Event) -> Self:
        return cls(event.name, event.kind, event.starts_on, event.ends_on, event)

    @classmethod
    def for_row(cls, row: GameRow) -> Self:
        return cls(row.event or str(NIGHT_NAME), row.event_kind, row.day, row.day)

    def can_take(self, day: date, seats: set[Seat]) -> bool:
        """A postponed game fills an empty seat. A player who has round 1 again is in the next edition."""
        if day in self.days:
            return True
        if any(number == 1 or day < self.first_day for number, _ in seats & self.seats):
            return False
        gap = max(day - self.last_day, self.first_day - day)
        length = max(day, self.last_day) - min(day, self.first_day)
        return gap.days <= MAX_DAYS_BETWEEN_GAMES and length.days < MAX_DAYS_OF_AN_EVENT

    def include(self, day: date, seats: Iterable[Seat] = ()) -> None:
        self.first_day = min(self.first_day, day)
        self.last_day = max(self.last_day, day)
        self.days.add(day)
        self.seats.update(seats)


def place_rows(club: Club, games: SiftedGames) -> list[TargetEvent]:
    """The new rows' events, in the order that they were completed in, or else that the files first mention them."""
    earlier = _earlier_events(club, games)
    with in_language(club.language):  # a night's usual name is the same whoever imports
        by_name = _place_by_name(games, earlier)
        by_facts = _place_by_facts(games, earlier, club.today())
    positions = {id(row): index for index, row in enumerate(games.new)}
    for target in by_name:
        target.rows.sort(key=lambda row: positions[id(row)])
    only_by_name = [target for target in by_name if target not in by_facts]
    only_by_name.sort(key=lambda target: positions[id(target.rows[0])])
    return _with_same_events_joined(by_facts + only_by_name, games)


def _with_same_events_joined(targets: list[TargetEvent], games: SiftedGames) -> list[TargetEvent]:
    """Where two files hold one tournament, the games that only one of them has go in with the rest."""
    if not games.same:
        return targets
    target_of = {row.key: target for target in targets for row in target.rows}
    joins = {}
    for row, kept in games.same:
        if isinstance(kept, GameRow) and kept.key in target_of and _names_another_event(row, kept):
            joins[group_of(row)] = target_of[kept.key]
    for target in targets:
        joined = joins.get(group_of(target.rows[0]), target) if target.rows else target
        if joined is not target and joined.rows and joined.kind is Kind.TOURNAMENT and target.event is None:
            for row in target.rows:
                joined.include(row.day)
            joined.rows += target.rows
            target.rows = []
    return [target for target in targets if target.rows]


def _names_another_event(row: GameRow, kept: GameRow) -> bool:
    return row.event_kind is Kind.TOURNAMENT and group_of(row) != group_of(kept)


def _rows_with_stored_games(games: SiftedGames) -> list[tuple[GameRow, StoredGame]]:
    """The rows that show which stored event their file means. A tournament doesn't join a club night."""
    same = [
        (row, game)
        for row, game in games.same
        if isinstance(game, StoredGame) and row.event_kind is game.event_kind is Kind.TOURNAMENT
    ]
    return same + games.known


def _earlier_events(club: Club, games: SiftedGames) -> dict[int, TargetEvent]:
    """The events that earlier imports made, by id."""
    query = select(Event).where(Event.club_id == club.id, Event.imported).order_by(Event.id)
    targets = {event.id: TargetEvent.of_event(event) for event in db.session.scalars(query)}
    known = [game for _, game in games.known]
    for game in games.unclaimed + known:
        if game.event_id in targets:
            targets[game.event_id].include(game.day, [(game.round, player) for player in game.players])
    return targets


def _place_by_facts(games: SiftedGames, earlier: Mapping[int, TargetEvent], today: date) -> list[TargetEvent]:
    """Place the rows whose file says which event they are in. The club has it only if it has some of its games."""
    targets = {}
    for row, game in _rows_with_stored_games(games):
        if row.facts and game.event_id in earlier:
            targets[row.facts.key] = earlier[game.event_id]
    file_order: dict[str, int] = {}
    with_new_rows: dict[EventKey, EventFacts] = {}
    for row in games.new:
        if row.facts is None:
            continue
        key = row.facts.key
        if key not in targets:
            targets[key] = TargetEvent.for_row(row)
        targets[key].include(row.day)
        targets[key].rows.append(row)
        file_order.setdefault(row.file, len(file_order))
        with_new_rows.setdefault(key, row.facts)
    for key, facts in with_new_rows.items():
        for day in (facts.starts_on, facts.ends_on):
            if day:
                targets[key].include(day if facts.running else min(day, today))
    keys = sorted(with_new_rows, key=lambda key: (file_order[key.file], key.order))
    return list(dict.fromkeys(targets[key] for key in keys))


def _place_by_name(games: SiftedGames, earlier: Mapping[int, TargetEvent]) -> list[TargetEvent]:
    """Place the rows that have at most an event's name, an evening at a time."""
    evenings = defaultdict(list)
    for row in sorted(games.new, key=lambda row: row.day):
        if row.facts is None:
            evenings[_series_of(row), row.day].append(row)
    editions = _earlier_editions(games, earlier)
    used = []
    for (series, day), rows in evenings.items():
        seats = _seats(rows, games.players)
        if rows[0].fits_any_night:
            target = _usual_night(editions[series], day)
        else:
            target = _edition_for(editions[series], day, seats)
        if target is None:
            target = TargetEvent.for_row(rows[0])
            editions[series].append(target)
        target.include(day, seats)
        target.rows += rows
        used.append(target)
    return list(dict.fromkeys(used))


def _series_of(row: GameRow) -> _Series:
    return row.day if row.fits_any_night else row.event.casefold()


def _seats(rows: Sequence[GameRow], players: Players) -> set[Seat]:
    return {(row.round, players.find(side)) for row in rows if row.round for side in row.sides}


def _usual_night(nights: Sequence[TargetEvent], day: date) -> TargetEvent | None:
    """Of the day's nights, the one that has no name of its own, or else the first."""
    that_day = [night for night in nights if day in night.days]
    usual_names = (NIGHT_EVENT, str(NIGHT_NAME).casefold())
    return min(that_day, key=lambda night: night.name.casefold() not in usual_names, default=None)


def _edition_for(editions: Sequence[TargetEvent], day: date, seats: set[Seat]) -> TargetEvent | None:
    nearest = _nearest(editions, day)
    return nearest if nearest and nearest.can_take(day, seats) else None


def _nearest(editions: Sequence[TargetEvent], day: date) -> TargetEvent | None:
    """The last edition to have begun by that day, or else the first."""
    begun = [target for target in editions if target.first_day <= day]
    if begun:
        return max(begun, key=lambda target: target.first_day)
    return min(editions, key=lambda target: target.first_day, default=None)


def _earlier_editions(
    games: SiftedGames, earlier: Mapping[int, TargetEvent]
) -> defaultdict[_Series, list[TargetEvent]]:
    """The earlier events under what the files still call them, under their own names, and nights under their days."""
    event_ids = [
        (_series_of(row), game.event_id)
        for row, game in _rows_with_stored_games(games)
        if game.event_id in earlier
    ]
    for event_id, target in earlier.items():
        if target.kind is not Kind.CASUAL:
            event_ids.append((target.name.casefold(), event_id))
        if target.kind is Kind.NIGHT:
            event_ids += [(day, event_id) for day in sorted(target.days)]
    editions = defaultdict(list)
    for series, event_id in dict.fromkeys(event_ids):
        editions[series].append(earlier[event_id])
    return editions
