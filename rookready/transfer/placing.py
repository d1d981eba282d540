"""Deciding which event each imported game belongs to.

Clubs reuse a name such as "Monthly Blitz", so one name can stand for several editions.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import select

from rookready.clubs.models import Club
from rookready.database import db
from rookready.events.models import Event
from rookready.events.service import NIGHT_NAME
from rookready.transfer.games_file import GameRow
from rookready.transfer.known_games import Comparison, StoredGame
from rookready.transfer.players import Player, Players

MAX_DAYS_BETWEEN_GAMES = 300
MAX_DAYS_OF_AN_EVENT = 365

#: A player in a round.
Seat = tuple[int, Player]


@dataclass
class Placed:
    """An event that exists, or is about to, with the rows that go into it."""

    name: str
    first_day: date
    last_day: date
    event: Event | None = None
    seats: set[Seat] = field(default_factory=set)
    days: set[date] = field(default_factory=set)
    rows: list[GameRow] = field(default_factory=list)

    def takes(self, day: date, seats: set[Seat]) -> bool:
        """A postponed game fills an empty seat. A player who has round 1 again is in the next edition."""
        if day in self.days or is_night(self.name):
            return day in self.days
        if any(number == 1 or day < self.first_day for number, _ in seats & self.seats):
            return False
        gap = max(day - self.last_day, self.first_day - day)
        length = max(day, self.last_day) - min(day, self.first_day)
        return gap.days <= MAX_DAYS_BETWEEN_GAMES and length.days < MAX_DAYS_OF_AN_EVENT

    def note(self, day: date, seats: Iterable[Seat]) -> None:
        self.first_day, self.last_day = min(self.first_day, day), max(self.last_day, day)
        self.days.add(day)
        self.seats.update(seats)


def is_night(name: str) -> bool:
    return name.casefold() == NIGHT_NAME.casefold()


def _series(name: str, day: date) -> tuple[str, date | None]:
    return (NIGHT_NAME, day) if is_night(name or NIGHT_NAME) else (name.casefold(), None)


def place_rows(club: Club, games: Comparison, players: Players) -> list[Placed]:
    """Events in the order that the file first mentions them, each with its rows in file order."""
    editions = _earlier_editions(club, games)
    evenings = defaultdict(list)
    for row in sorted(games.new, key=lambda row: row.day):
        evenings[_series(row.event, row.day), row.day].append(row)
    used = {}
    for (series, day), rows in evenings.items():
        sides = ((row.round, players.find(name)) for row in rows for name in (row.white, row.black))
        seats = {(number, player) for number, player in sides if number and player}
        placed = _nearest(editions[series], day)
        if placed is None or not placed.takes(day, seats):
            editions[series].append(placed := Placed(rows[0].event or NIGHT_NAME, day, day))
        placed.note(day, seats)
        placed.rows += rows
        used[id(placed)] = placed
    for placed in used.values():
        placed.rows.sort(key=lambda row: row.line)
    return sorted(used.values(), key=lambda placed: placed.rows[0].line)


def _nearest(editions: Sequence[Placed], day: date) -> Placed | None:
    """The last edition to have begun by that day, or else the first."""
    begun = [placed for placed in editions if placed.first_day <= day]
    if begun:
        return max(begun, key=lambda placed: placed.first_day)
    return min(editions, key=lambda placed: placed.first_day, default=None)


def _earlier_editions(club: Club, games: Comparison) -> defaultdict[tuple[str, date | None], list[Placed]]:
    """The events of earlier imports, under their names and under what this file still calls them."""
    events = db.session.scalars(
        select(Event).where(Event.club_id == club.id, Event.imported).order_by(Event.id)
    )
    by_id = {event.id: Placed(event.name, event.starts_on, event.ends_on, event) for event in events}
    stored: list[StoredGame] = [*games.unclaimed, *(game for _, game in games.known)]
    for game in (game for game in stored if game.event_id in by_id):
        by_id[game.event_id].note(
            game.day, [(game.round, player) for player in (game.white, game.black) if player]
        )
    names = [(_series(placed.name, placed.first_day), event_id) for event_id, placed in by_id.items()]
    names += [
        (_series(row.event, row.day), game.event_id) for row, game in games.known if game.event_id in by_id
    ]
    editions = defaultdict(list)
    for series, event_id in dict.fromkeys(names):
        editions[series].append(by_id[event_id])
    return editions
