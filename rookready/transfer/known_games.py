"""Telling which rows of a file the club already has.

Each stored game answers for one row. So a file imported twice adds nothing, while two equal rows are two games.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Row, func, select

from rookready.clubs.models import Club
from rookready.database import db
from rookready.errors import Refusal
from rookready.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.transfer.games_file import GameRow
from rookready.transfer.players import Player, Players


class Sorted(NamedTuple):
    new: list[GameRow]
    #: Each row that is already there, with the ids of its game's white and black entries.
    known: list[tuple[GameRow, int, int | None]]


def import_key(row: GameRow, key: Callable[[str], str]) -> str:
    facts = (row.day, key(row.white), key(row.black or ""), row.result, row.event.casefold(), row.round)
    return hashlib.blake2b("\n".join(map(str, facts)).encode(), digest_size=12).hexdigest()


def sort_out(club: Club, rows: Sequence[GameRow], players: Players) -> Sorted:
    stored = _stored_games(club, rows)
    by_key = defaultdict(list)
    by_pairing: dict[tuple[date, Player | None, Player | None], list[Row[Any]]] = defaultdict(list)
    who = _players_by_entry(club, players) if stored else {}
    for game in stored:
        by_key[game.import_key].append(game)
        by_pairing[game.day, who[game.white_id], who.get(game.black_id)].append(game)
    matched: dict[int, Row[Any]] = {}
    for row in rows:
        if same := by_key.get(import_key(row, players.key)):
            matched[row.line] = same.pop()
    taken = {game.id for game in matched.values()}

    def same_pairing(row: GameRow) -> list[Row[Any]]:
        games = by_pairing.get((row.day, players.find(row.white), players.find(row.black)), ())
        return [game for game in games if game.id not in taken and _same_place(row, game)]

    players.check(row for row in rows if row.line not in matched)
    for row in (row for row in rows if row.line not in matched):
        if same := [game for game in same_pairing(row) if game.result is row.result]:
            matched[row.line] = same[0]
            taken.add(same[0].id)
    new = [row for row in rows if row.line not in matched]
    for row in new:
        if others := same_pairing(row):
            stands = others[0].result.short if others[0].result else "not played yet"
            raise Refusal(
                f"Line {row.line}: {row.white} – {row.black or 'bye'} on that day is already recorded as {stands}. "
                "To change it, correct it on the event's page. If they played twice, list both games in the file."
            )
    return Sorted(
        new, [(row, twin.white_id, twin.black_id) for row in rows if (twin := matched.get(row.line))]
    )


def _same_place(row: GameRow, game: Row[Any]) -> bool:
    same_event = game.name.casefold() == row.event.casefold() if row.event else game.kind is Kind.NIGHT
    return same_event and row.round in (None, game.number)


def _stored_games(club: Club, rows: Sequence[GameRow]) -> Sequence[Row[Any]]:
    day = func.coalesce(Game.played_on, Round.played_on, Event.starts_on)
    in_range = day.between(min(row.day for row in rows), max(row.day for row in rows))
    return db.session.execute(
        select(Game.id, Game.import_key, Game.white_id, Game.black_id, Game.result, day.label("day"))
        .add_columns(Round.number, Event.name, Event.kind)
        .select_from(Game)
        .join(Round)
        .join(Section)
        .join(Event)
        .where(Game.club_id == club.id, in_range | Game.import_key.is_not(None))
    ).all()


def _players_by_entry(club: Club, players: Players) -> dict[int, Player]:
    entries = select(Entry.id, Entry.member_id, Entry.guest_name).where(Entry.club_id == club.id)
    return {key: member_id or players.key(name) for key, member_id, name in db.session.execute(entries)}
