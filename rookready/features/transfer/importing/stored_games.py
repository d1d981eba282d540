"""The club's games, in the shape that a file's rows are compared with."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.import_keys import stamp_of
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.core.events.results import Result
from rookready.core.events.time_control import TimeControl
from rookready.features.transfer.importing.players import PlayerKey, guest_key
from rookready.features.transfer.reading.game_rows import GameRow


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
    event_imported: bool
    colours_known: bool
    white_entry: int
    black_entry: int | None
    white: PlayerKey
    black: PlayerKey | None

    @property
    def players(self) -> tuple[PlayerKey, ...]:
        return (self.white, self.black) if self.black else (self.white,)

    @property
    def evening(self) -> tuple[int, date]:
        """What the games of one event on one day have in common."""
        return self.event_id, self.day

    def has_event_name_of(self, row: GameRow) -> bool:
        return self.event_name.casefold() == row.event.casefold()

    def is_in_event_of(self, row: GameRow) -> bool:
        return self.has_event_name_of(row) or (self.event_kind is Kind.NIGHT and row.fits_any_night)

    def is_in_round_of(self, row: GameRow) -> bool:
        return row.round in (None, self.round)

    def began_like(self, row: GameRow) -> bool:
        """False only if the two are known to have begun at different times, or with different moves."""
        stamp = stamp_of(self.import_key)
        return not stamp or not row.stamp or stamp == row.stamp

    def is_still_as_in(self, row: GameRow, pair: tuple[PlayerKey, PlayerKey | None]) -> bool:
        """`pair` has the row's players."""
        is_unchanged = (self.day, self.result, (self.white, self.black)) == (row.day, row.result, pair)
        return is_unchanged and self.fits(row)

    def fits(self, row: GameRow) -> bool:
        """Whether the event, the round and the beginning all agree. Players, day and result aren't looked at."""
        return self.is_in_event_of(row) and self.is_in_round_of(row) and self.began_like(row)


def stored_games(club: Club) -> list[StoredGame]:
    entries = select(Entry.id, Entry.member_id, Entry.guest_name, Entry.home_club)
    players = {}
    for entry_id, member_id, name, home_club in db.session.execute(entries.where(Entry.club_id == club.id)):
        players[entry_id] = member_id or guest_key(name, home_club)
    day = func.coalesce(Game.played_on, Round.played_on, Event.starts_on)
    clock = func.coalesce(Game.time_control, Section.time_control, Event.time_control)
    # The columns are in the order of StoredGame's fields.
    query = (
        select(Game.id, Game.import_key, day, Game.result, Game.rated, clock, Round.number)
        .add_columns(Event.id, Event.name, Event.kind, Event.imported)
        .add_columns(Game.colours_known, Game.white_id, Game.black_id)
        .select_from(Game)
        .join(Round)
        .join(Section)
        .join(Event)
        .where(Game.club_id == club.id)
        .order_by(Game.id)
    )
    return [
        StoredGame._make((*row, players[row.white_id], players.get(row.black_id)))
        for row in db.session.execute(query)
    ]


def erased_guests(club: Club) -> set[str]:
    """The player keys of the club's erased guests."""
    query = select(Entry.guest_name, Entry.home_club).where(Entry.club_id == club.id, Entry.erased)
    return {guest_key(name, home_club) for name, home_club in db.session.execute(query)}
