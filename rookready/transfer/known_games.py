"""Telling which rows of a file the club already has.

Each stored game answers for one row. So a file imported twice adds nothing, while two equal rows are two games.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from rookready.clubs.models import Club
from rookready.database import db
from rookready.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.events.results import Result
from rookready.events.time_control import TimeControl
from rookready.transfer.games_file import GameRow
from rookready.transfer.players import Player, Players


class StoredGame(NamedTuple):
    id: int
    import_key: str | None
    day: date
    result: Result | None
    rated: bool
    time_control: TimeControl | None
    round: int
    event_id: int
    event_name: str
    event_kind: Kind
    white_entry: int
    black_entry: int | None
    white: Player
    black: Player | None

    def is_in_event_of(self, row: GameRow) -> bool:
        return (
            self.event_name.casefold() == row.event.casefold() if row.event else self.event_kind is Kind.NIGHT
        )

    def is_in_round_of(self, row: GameRow) -> bool:
        return row.round in (None, self.round)


@dataclass(frozen=True)
class Comparison:
    new: list[GameRow]
    known: list[tuple[GameRow, StoredGame]]
    #: The club's games that no row answers for.
    unclaimed: list[StoredGame]


def import_key(row: GameRow, key: Callable[[str], str]) -> str:
    facts = (row.day, key(row.white), key(row.black or ""), row.result, row.event.casefold(), row.round)
    return hashlib.blake2b("\n".join(map(str, facts)).encode(), digest_size=12).hexdigest()


def compare(club: Club, rows: Sequence[GameRow], players: Players) -> Comparison:
    """A row is found by what it said when it was imported, or else by what the game says now."""
    stored = _stored_games(club, players)
    by_key = defaultdict(list)
    for game in stored:
        by_key[game.import_key].append(game)
    twins = {row: same.pop() for row in rows if stored and (same := by_key.get(import_key(row, players.key)))}
    players.learn_former_names([(row, game.white, game.black) for row, game in twins.items()], rows)
    players.check(row for row in rows if row not in twins)

    by_facts: dict[tuple[object, ...], list[StoredGame]] = defaultdict(list)
    for game in (game for games in by_key.values() for game in games):
        by_facts[game.day, game.white, game.black, game.result].append(game)
    for row in (row for row in rows if row not in twins):
        alike = by_facts.get((row.day, players.find(row.white), players.find(row.black), row.result), [])
        if twin := next(
            (game for game in alike if game.is_in_event_of(row) and game.is_in_round_of(row)), None
        ):
            alike.remove(twin)
            twins[row] = twin
    unclaimed = [game for games in by_facts.values() for game in games]
    return Comparison([row for row in rows if row not in twins], list(twins.items()), unclaimed)


def _stored_games(club: Club, players: Players) -> list[StoredGame]:
    entries = select(Entry.id, Entry.member_id, Entry.guest_name).where(Entry.club_id == club.id)
    who = {key: member_id or players.key(name) for key, member_id, name in db.session.execute(entries)}
    rows = db.session.execute(
        select(Game.id, Game.import_key, func.coalesce(Game.played_on, Round.played_on, Event.starts_on))
        .add_columns(
            Game.result,
            Game.rated,
            func.coalesce(Game.time_control, Section.time_control, Event.time_control),
        )
        .add_columns(Round.number, Event.id, Event.name, Event.kind, Game.white_id, Game.black_id)
        .select_from(Game)
        .join(Round)
        .join(Section)
        .join(Event)
        .where(Game.club_id == club.id)
    )
    return [StoredGame._make((*row, who[row.white_id], who.get(row.black_id))) for row in rows]
