"""Saving one file's new games, with the events, entries and rounds that they need."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import func, insert, select

from rookready.clubs.models import Club
from rookready.database import db
from rookready.events.models import Entry, Event, Game, Kind, Round, Section, Status
from rookready.transfer.known_games import import_key
from rookready.transfer.placing import Placed, is_night
from rookready.transfer.players import Player, Players


def write_games(
    club: Club, events: Sequence[Placed], players: Players, guest_names: Mapping[str, str]
) -> None:
    # One number for the whole file: within a day its games then keep the file's order, whatever their event.
    paired_order = club.next_in_order()
    earlier_rows = db.session.scalar(select(func.max(Game.file_order)).where(Game.club_id == club.id)) or 0
    with db.session.no_autoflush:
        writers = [_EventWriter(club, placed, players, guest_names, paired_order) for placed in events]
    db.session.flush()
    games = [game for writer in writers for game in writer.games(earlier_rows)]
    db.session.execute(insert(Game).execution_options(render_nulls=True), games)


class _EventWriter:
    def __init__(
        self, club: Club, placed: Placed, players: Players, guest_names: Mapping[str, str], paired_order: int
    ) -> None:
        self.club, self.rows, self.players = club, placed.rows, players
        self.event = placed.event or self._new_event(placed)
        self.section = self.event.sections[0]
        self._extend_dates(placed)
        self.boards = Counter(
            {each.number: each.games[-1].board for each in self.section.rounds if each.games}
        )
        self.rounds = {each.number: each for each in self.section.rounds}
        self.entries: dict[Player | None, Entry] = {
            entry.member_id or players.key(entry.guest_name): entry for entry in self.section.entries
        }
        for row in sorted(placed.rows, key=lambda row: row.day):
            if (number := row.round or 1) not in self.rounds:
                own_day = None if row.day == self.event.starts_on else row.day
                self.rounds[number] = Round(club_id=club.id, number=number, played_on=own_day)
                self.section.rounds.append(self.rounds[number])
            self.rounds[number].paired_order = self.rounds[number].paired_order or paired_order
            for player in (players.find(row.white), players.find(row.black)):
                if player is not None and player not in self.entries:
                    self._enter(player, guest_names)

    def _new_event(self, placed: Placed) -> Event:
        clocks = Counter(row.time_control for row in placed.rows)
        event = Event(
            club_id=self.club.id,
            kind=Kind.NIGHT if is_night(placed.name) else Kind.TOURNAMENT,
            name=placed.name,
            starts_on=placed.first_day,
            ends_on=placed.last_day,
            status=Status.COMPLETED,
            completed_order=self.club.next_in_order(),
            # A game can override the event's clock, but can't say that it had none.
            time_control=None if None in clocks else clocks.most_common(1)[0][0],
            imported=True,
            sections=[Section(club_id=self.club.id, entries=[], rounds=[])],
        )
        db.session.add(event)
        return event

    def _extend_dates(self, placed: Placed) -> None:
        if placed.first_day < self.event.starts_on:
            for round_ in self.event.rounds:
                round_.played_on = round_.day  # or it would move with the first day
        self.event.starts_on, self.event.ends_on = placed.first_day, placed.last_day

    def _enter(self, player: Player, guest_names: Mapping[str, str]) -> None:
        entry = self.entries[player] = Entry(club_id=self.club.id)
        if isinstance(player, int):
            entry.member_id = player
        else:
            entry.guest_name = guest_names[player]
        self.section.entries.append(entry)

    def games(self, earlier_rows: int) -> Iterator[dict[str, Any]]:
        club_id, inherited_clock = self.club.id, self.section.time_control or self.event.time_control
        entry_ids = {player: entry.id for player, entry in self.entries.items()}
        rounds = {number: (round_.id, round_.day) for number, round_ in self.rounds.items()}
        for row in self.rows:
            round_id, round_day = rounds[row.round or 1]
            self.boards[row.round or 1] += 1
            yield {
                "club_id": club_id,
                "round_id": round_id,
                "board": self.boards[row.round or 1],
                "white_id": entry_ids[self.players.find(row.white)],
                "black_id": entry_ids.get(self.players.find(row.black)),
                "result": row.result,
                "rated": row.rated,
                "played_on": None if row.day == round_day else row.day,
                "time_control": None if row.time_control == inherited_clock else row.time_control,
                "file_order": earlier_rows + row.line,
                "import_key": import_key(row, self.players.key),
            }
