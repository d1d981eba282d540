"""Preparing the rows of new games, and of the events, sections, entries and rounds that they need."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import count

from sqlalchemy import func, select

from rookready.base.database import db
from rookready.base.prepared_writes import Row, reserve_ids
from rookready.core.clubs.models import Club
from rookready.core.competitions.imported_absences import copy_planned_absences
from rookready.core.events.formats.by_hand import BY_HAND
from rookready.core.events.formats.by_strength import BY_STRENGTH
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section, Status
from rookready.core.events.time_control import TimeControl
from rookready.core.identity.models import ChangeKind
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.known_games import SiftedGames, import_key
from rookready.features.transfer.importing.placing import TargetEvent
from rookready.features.transfer.importing.player_ids import PlayerIds
from rookready.features.transfer.importing.players import PlayerKey, Players, player_of
from rookready.features.transfer.reading.game_rows import GameRow, Side

_FIRST_SECTION = "Open"


@dataclass
class _PlannedRound:
    day: date
    #: 0 for a new round, until its id is reserved.
    id: int = 0
    last_board: int = 0

    def take_board(self, wanted: int | None) -> int:
        board = wanted or self.last_board + 1
        self.last_board = max(board, self.last_board)
        return board


@dataclass
class _PlannedSection:
    """A section that gets new games, as it will be once they are saved."""

    name: str
    event_id: int
    target: TargetEvent
    #: What its games inherit.
    clock: TimeControl | None
    #: 0 for a new section, until its id is reserved.
    id: int = 0
    rows: list[GameRow] = field(default_factory=list)
    rounds: dict[int, _PlannedRound] = field(default_factory=dict)
    entry_ids: dict[PlayerKey, int] = field(default_factory=dict)
    start_numbers: set[int | None] = field(default_factory=set)

    def take_start_number(self, wanted: int | None) -> int | None:
        if wanted in self.start_numbers:
            return None
        self.start_numbers.add(wanted)
        return wanted


class GameWriter:
    def __init__(
        self, club: Club, games: SiftedGames, linked: Mapping[int, int], ids: PlayerIds, journal: Journal
    ) -> None:
        """`linked` has the members who get guests' entries in this import, by entry id."""
        self._club = club
        self._club_id = club.id
        self._games = games
        self._linked = linked
        self._ids = ids
        self._journal = journal
        self._writes = journal.writes
        self._orders = count(club.last_order + 1)
        # One number for the whole import: within a day its games then keep the files' order, whatever their event.
        self._paired_order = next(self._orders)

    def prepare(self, targets: Sequence[TargetEvent]) -> None:
        sections = self._prepare_events(targets)
        self._prepare_sections(sections)
        self._prepare_rounds(sections)
        self._prepare_entries(sections)
        self._prepare_games(sections)
        self._writes.update(Club, [{"id": self._club_id, "last_order": next(self._orders) - 1}])

    def _prepare_events(self, targets: Sequence[TargetEvent]) -> list[_PlannedSection]:
        new_ids = iter(reserve_ids(Event, sum(target.event is None for target in targets)))
        new_events = []
        sections = []
        for target in targets:
            if target.event:
                self._extend_dates(target.event, target)
                sections += self._sections_of(target, target.event.id, target.event.time_control)
            else:
                event = self._new_event(target, next(new_ids))
                new_events.append(event)
                sections += self._sections_of(target, event["id"], event["time_control"])
        self._writes.insert(Event, new_events)
        if new_events:
            self._writes.call(
                partial(copy_planned_absences, self._club_id, {row["id"] for row in new_events})
            )
        return sections

    def _new_event(self, target: TargetEvent, event_id: int) -> Row:
        clocks = Counter(row.time_control for row in target.rows)
        facts = target.rows[0].facts
        is_running = facts is not None and facts.running
        return {
            "id": event_id,
            "club_id": self._club_id,
            "kind": target.kind,
            "name": target.name,
            "starts_on": target.first_day,
            "ends_on": target.last_day,
            "status": Status.RUNNING if is_running else Status.COMPLETED,
            "completed_order": None if is_running else next(self._orders),
            "counts_for_ratings": facts.counts_for_ratings if facts else True,
            "rates_each_game": facts.rates_each_game if facts else False,
            # A game can override the event's clock, but can't say that it had none.
            "time_control": None if None in clocks else clocks.most_common(1)[0][0],
            "imported": True,
        }

    def _extend_dates(self, event: Event, target: TargetEvent) -> None:
        if (event.starts_on, event.ends_on) != (target.first_day, target.last_day):
            days = [event.starts_on.isoformat(), event.ends_on.isoformat()]
            self._journal.note(ChangeKind.EVENT_DAYS, None, {"event_id": event.id, "days": days})
            self._writes.call(partial(_set_days, event, target.first_day, target.last_day))

    def _sections_of(
        self, target: TargetEvent, event_id: int, clock: TimeControl | None
    ) -> list[_PlannedSection]:
        """Share out the event's new rows. A row that names no section goes in the first."""
        stored = target.event.sections if target.event else []
        stored_by_name = {section.name.casefold(): section for section in stored}
        first_name = stored[0].name if stored else _FIRST_SECTION
        sections: dict[str, _PlannedSection] = {}
        for row in sorted(target.rows, key=lambda row: row.section_order):
            name = row.section or first_name
            key = name.casefold()
            if key not in sections:
                sections[key] = _PlannedSection(name, event_id, target, clock)
                if key in stored_by_name:
                    self._take_stored(sections[key], stored_by_name[key])
            sections[key].rows.append(row)
        return list(sections.values())

    def _take_stored(self, planned: _PlannedSection, section: Section) -> None:
        planned.id = section.id
        planned.clock = section.time_control or planned.clock
        for round_ in section.rounds:
            last_board = round_.games[-1].board if round_.games else 0
            planned.rounds[round_.number] = _PlannedRound(round_.day, round_.id, last_board)
        for entry in section.entries:
            planned.start_numbers.add(entry.start_number)
            if entry.id in self._linked:
                # Where a member gets several entries, their own or else the first is the one that stays.
                planned.entry_ids.setdefault(self._linked[entry.id], entry.id)
            else:
                planned.entry_ids[player_of(entry)] = entry.id

    def _prepare_sections(self, sections: Sequence[_PlannedSection]) -> None:
        new = [section for section in sections if not section.id]
        rows = []
        for section, section_id in zip(new, reserve_ids(Section, len(new)), strict=True):
            section.id = section_id
            own_clock = _clock_of_its_own(section)
            section.clock = own_clock or section.clock
            rows.append(
                {
                    "id": section_id,
                    "club_id": self._club_id,
                    "event_id": section.event_id,
                    "name": section.name,
                    "format": BY_STRENGTH.key if section.target.kind is Kind.NIGHT else BY_HAND.key,
                    "time_control": own_clock,
                    "planned_rounds": section.rows[0].section_rounds,
                }
            )
        self._writes.insert(Section, rows)

    def _prepare_rounds(self, sections: Sequence[_PlannedSection]) -> None:
        new = []
        used_ids = set()
        for section in sections:
            for row in sorted(section.rows, key=lambda row: row.day):
                number = row.round or 1
                if number not in section.rounds:
                    section.rounds[number] = _PlannedRound(row.day)
                    new.append((section, number, row))
                used_ids.add(section.rounds[number].id)
        rows = []
        for (section, number, first_row), round_id in zip(new, reserve_ids(Round, len(new)), strict=True):
            section.rounds[number].id = round_id
            rows.append(
                {
                    "id": round_id,
                    "club_id": self._club_id,
                    "section_id": section.id,
                    "number": number,
                    "played_on": None if first_row.day == section.target.first_day else first_row.day,
                    "is_knockout": first_row.knockout,
                    "paired_order": self._paired_order,
                }
            )
        self._writes.insert(Round, rows)
        unpaired = select(Round.id).where(Round.club_id == self._club_id, Round.paired_order.is_(None))
        first_paired = used_ids.intersection(db.session.scalars(unpaired))
        self._writes.update(Round, [{"id": key, "paired_order": self._paired_order} for key in first_paired])

    def _prepare_entries(self, sections: Sequence[_PlannedSection]) -> None:
        players = self._games.players
        new = []
        for section in sections:
            playing: dict[PlayerKey, Side] = {}
            for row in section.rows:
                for side in row.sides:
                    playing.setdefault(players.find(side), side)
            new += [
                (section, player, side) for player, side in playing.items() if player not in section.entry_ids
            ]
        rows = []
        for (section, player, side), entry_id in zip(new, reserve_ids(Entry, len(new)), strict=True):
            section.entry_ids[player] = entry_id
            place = {"id": entry_id, "club_id": self._club_id, "section_id": section.id}
            numbers = {
                "start_number": section.take_start_number(side.start_number),
                "federation_ids": self._ids.of_guest(player),
            }
            rows.append(place | numbers | _who_enters(player, players))
        self._writes.insert(Entry, rows)

    def _prepare_games(self, sections: Sequence[_PlannedSection]) -> None:
        last_in_a_file = select(func.max(Game.file_order)).where(Game.club_id == self._club_id)
        first_number = (db.session.scalar(last_in_a_file) or 0) + 1
        file_order = {id(row): number for number, row in enumerate(self._games.new, first_number)}
        import_id = self._journal.import_id
        rows = []
        for section in sections:
            for row in section.rows:
                round_ = section.rounds[row.round or 1]
                white, black = self._games.players.find_pair(row)
                rows.append(
                    {
                        "club_id": self._club_id,
                        "round_id": round_.id,
                        "board": round_.take_board(row.board),
                        "white_id": section.entry_ids[white],
                        "black_id": None if black is None else section.entry_ids[black],
                        "result": row.result,
                        "rated": row.rated,
                        "colours_known": row.colours_known,
                        "requested": row.requested,
                        "postponed": row.postponed,
                        "played_on": None if row.day == round_.day else row.day,
                        "time_control": None if row.time_control == section.clock else row.time_control,
                        "import_key": import_key(row),
                        "file_order": file_order[id(row)],
                        "import_id": import_id,
                    }
                )
        self._writes.insert(Game, rows)


def _clock_of_its_own(section: _PlannedSection) -> TimeControl | None:
    """The clock that all of a new section's games have, if that isn't the event's."""
    clock, *others = {row.time_control for row in section.rows}
    return None if others or clock == section.clock else clock


def _set_days(event: Event, first_day: date, last_day: date) -> None:
    if first_day < event.starts_on:
        for round_ in event.rounds:
            round_.played_on = round_.day  # or it would move with the first day
    event.starts_on = first_day
    event.ends_on = last_day


def _who_enters(player: PlayerKey, players: Players) -> Row:
    if isinstance(player, int):
        return {"member_id": player, "guest_name": "", "home_club": ""}
    guest = players.strangers[player]
    return {"member_id": None, "guest_name": guest.guest_name, "home_club": guest.home_club}
