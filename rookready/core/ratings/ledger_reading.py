"""Reading a ledger from the database: all of it, or only what has changed since an earlier one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, String, bindparam, case, select, type_coerce
from sqlalchemy.orm import aliased

from rookready.base.database import in_batches, snapshot
from rookready.base.giving_way import give_way, giving_way
from rookready.core.clubs.models import Club
from rookready.core.events.counting import Exclusion, exclusion, outsider_reason
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section, Status
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.time_control import stored_time_control
from rookready.core.members.models import Member
from rookready.core.ratings.ledger import (
    KnownRating,
    Ledger,
    LedgerCorrection,
    LedgerEvent,
    LedgerGame,
    LedgerRound,
    Pin,
)
from rookready.core.ratings.models import Correction, PinnedStart, StartingRating
from rookready.core.ratings.start_sources import outside_source
from rookready.sdk import Clock

_ROWS_AT_ONCE = 200
_EVENTS_AT_ONCE = 20


def read_ledger(club_id: int, earlier: Ledger | None = None) -> Ledger:
    with snapshot() as connection:
        return ledger_from(connection, club_id, earlier)


def read_revision(connection: Connection, club_id: int) -> int:
    return connection.execute(select(Club.revision).where(Club.id == club_id)).scalar_one()


def ledger_from(connection: Connection, club_id: int, earlier: Ledger | None = None) -> Ledger:
    """The ledger as this connection sees it. What hasn't changed is taken from `earlier`."""
    marks = select(Club.revision, Club.members_stamp).where(Club.id == club_id)
    revision, members_stamp = connection.execute(marks).one()
    earlier = earlier or Ledger()
    events = _read_events(connection, club_id, earlier)
    game_count = sum(len(event.games) for event in events.values())
    ledger = replace(earlier, revision=revision, events=events, game_count=game_count)
    ledger = _with_members_games(ledger, earlier)
    if members_stamp == earlier.members_stamp:
        return ledger
    return replace(
        ledger,
        members_stamp=members_stamp,
        corrections=_read_corrections(connection, club_id),
        roster_ratings=_read_roster_ratings(connection, club_id),
        outside_ratings=_read_outside_ratings(connection, club_id),
        pins=_read_pins(connection, club_id),
    )


def _read_events(connection: Connection, club_id: int, earlier: Ledger) -> dict[int, LedgerEvent]:
    events = {}
    changed = {}
    stamps = connection.execute(select(Event.id, Event.stamp).where(Event.club_id == club_id))
    for event_id, stamp in stamps.all():
        kept = earlier.events.get(event_id)
        if kept and kept.stamp == stamp:
            events[event_id] = kept
        else:
            changed[event_id] = stamp
    reader = _GameReader(connection)
    for event_ids in in_batches(changed, _EVENTS_AT_ONCE):
        games_by_event = reader.games_of(event_ids)
        for event_id in event_ids:
            give_way()
            games = _keeping_unchanged(games_by_event[event_id], earlier.event(event_id))
            events[event_id] = LedgerEvent.of(changed[event_id], games)
    return events


def _keeping_unchanged(games: list[LedgerGame], earlier: LedgerEvent) -> list[LedgerGame]:
    """The games, with the earlier object for each that is the same. Identity then tells what has changed."""
    if not earlier.games:
        return games
    known = {game.id: game for game in earlier.games}
    return [known[game.id] if known.get(game.id) == game else game for game in games]


def _with_members_games(ledger: Ledger, earlier: Ledger) -> Ledger:
    """Bring the lists of games and days up to date, for the members whose games have changed."""
    gone, new = ledger.games_changed_since(earlier)
    gone_ids = {game.id for game in gone}
    added: dict[int | None, list[LedgerGame]] = defaultdict(list)
    for game in giving_way(new):
        added[game.white].append(game)
        added[game.black].append(game)
    changed_members = added.keys() | {game.white for game in gone} | {game.black for game in gone}
    games_by_member = dict(earlier.games_by_member)
    days_by_member = dict(earlier.days_by_member)
    for member_id in filter(None, changed_members):
        give_way()
        games = [game for game in games_by_member.pop(member_id, ()) if game.id not in gone_ids]
        games += added[member_id]
        days_by_member.pop(member_id, None)
        if games:
            games_by_member[member_id] = games
            days_by_member[member_id] = sorted([game.day for game in games if game.result in PLAYED])
    return replace(ledger, games_by_member=games_by_member, days_by_member=days_by_member)


def _read_corrections(connection: Connection, club_id: int) -> list[LedgerCorrection]:
    columns = [getattr(Correction, name) for name in LedgerCorrection._fields]
    rows = connection.execute(select(*columns).where(Correction.club_id == club_id))
    return [LedgerCorrection(*row) for row in rows]


def _read_roster_ratings(connection: Connection, club_id: int) -> dict[int, int]:
    rows = connection.execute(select(Member.id, Member.club_rating).where(Member.club_id == club_id))
    return {member_id: rating for member_id, rating in rows if rating is not None}


def _read_outside_ratings(connection: Connection, club_id: int) -> dict[int, list[KnownRating]]:
    known = defaultdict(list)
    own = select(StartingRating).where(StartingRating.club_id == club_id)
    for row in connection.execute(own.order_by(StartingRating.day, StartingRating.rating)):
        known[row.member_id].append(KnownRating(row.rating, outside_source(row.source, row.day), row.day))
    return dict(known)


def _read_pins(connection: Connection, club_id: int) -> dict[tuple[str, int], Pin]:
    pins = {}
    for row in connection.execute(select(PinnedStart).where(PinnedStart.club_id == club_id)):
        start = KnownRating(row.rating, row.source) if row.rating else None
        pins[row.system, row.member_id] = Pin(start, row.last_game_id)
    return pins


@cache  # the two queries take longer to build than to run for one event
def _rounds_query() -> Select[*tuple[Any, ...]]:
    return (
        select(
            Round.id, Round.section_id, Round.number, Round.is_knockout, Round.paired_order, Round.played_on
        )
        .add_columns(Section.event_id, Section.time_control.label("section_control"))
        .add_columns(Event.starts_on, Event.ends_on, Event.status, Event.completed_order)
        .add_columns(Event.counts_for_ratings, Event.rates_each_game, Event.time_control, Event.kind)
        .select_from(Round)
        .join(Section)
        .join(Event)
        .where(Event.id.in_(bindparam("event_ids", expanding=True)))
    )


def _read_rounds(connection: Connection, event_ids: Sequence[int]) -> dict[int, LedgerRound]:
    rounds = {}
    for row in connection.execute(_rounds_query(), {"event_ids": event_ids}):
        control = row.section_control or row.time_control
        rounds[row.id] = LedgerRound(
            event_id=row.event_id,
            event_ends_on=row.ends_on,
            event_counts=row.counts_for_ratings,
            event_is_completed=row.status is Status.COMPLETED,
            rates_each_game=row.rates_each_game,
            completed_order=row.completed_order or 0,
            section_id=row.section_id,
            number=row.number,
            is_knockout=row.is_knockout,
            paired_order=row.paired_order or 0,
            day=row.played_on or row.starts_on,
            clock=control.clock if control else None,
            is_casual=row.kind is Kind.CASUAL,
        )
    return rounds


def _outcome(
    stored_result: str | None,
    white_home_club: str | None,
    black_home_club: str | None,
    rated: bool,
    knockout: bool,
    event_counts: bool,
) -> tuple[Result | None, float, Exclusion | None]:
    """A game's result, White's points, and why it doesn't count. A player's home club is None if they are a member."""
    outsider = None
    if white_home_club is not None:
        outsider = outsider_reason(None, white_home_club)
    elif black_home_club is not None:
        outsider = outsider_reason(None, black_home_club)
    result = Result(stored_result) if stored_result else None
    reason = exclusion(result, outsider, knockout=knockout, rated=rated, event_counts=event_counts)
    return result, result.points[0] if result else 0.0, reason


def _clock(stored: str) -> Clock:
    return stored_time_control(stored).clock


@cache
def _games_query() -> Select[*tuple[Any, ...]]:
    """Some events' games. Results and clocks come as stored text: they repeat, so each is understood only once."""
    white, black = aliased(Entry), aliased(Entry)
    return (
        select(
            Game.id,
            Game.round_id,
            Game.board,
            Game.file_order,
            Game.played_on,
            white.member_id,
            black.member_id,
        )
        .add_columns(case((white.member_id.is_(None), white.home_club)))
        .add_columns(case((black.member_id.is_(None), black.home_club)))
        .add_columns(type_coerce(Game.result, String), Game.rated, type_coerce(Game.time_control, String))
        .add_columns(Game.colours_known)
        .select_from(Section)
        .join(Round)
        .join(Game)
        .join(white, white.id == Game.white_id)
        .outerjoin(black, black.id == Game.black_id)
        .where(Section.event_id.in_(bindparam("event_ids", expanding=True)))
    )


class _GameReader:
    """Reads games, and gives them all one object for each value that repeats, to save time and memory."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._outcome = cache(_outcome)
        self._clock = cache(_clock)
        self._seen: dict[Any, Any] = {}

    def games_of(self, event_ids: Sequence[int]) -> dict[int, list[LedgerGame]]:
        rounds = _read_rounds(self._connection, event_ids)
        shared = self._seen.setdefault
        games = defaultdict(list)
        result_rows = self._connection.execute(_games_query(), {"event_ids": event_ids})
        for rows in result_rows.partitions(_ROWS_AT_ONCE):
            give_way()
            for row in rows:
                id_, round_id, board, order, day, white, black = row[:7]
                white_club, black_club, stored, rated, control, colours_known = row[7:]
                round_ = rounds[round_id]
                result, score, reason = self._outcome(
                    stored, white_club, black_club, rated, round_.is_knockout, round_.event_counts
                )
                day = shared(day, day) if day else round_.day
                board = shared(board, board)
                white = shared(white, white)
                black = shared(black, black)
                clock = self._clock(control) if control else round_.clock
                games[round_.event_id].append(
                    LedgerGame(
                        id_,
                        round_,
                        day,
                        board,
                        order,
                        white,
                        black,
                        result,
                        score,
                        clock,
                        reason,
                        colours_known,
                    )
                )
        return games
