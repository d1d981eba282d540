"""Deciding which event each imported game belongs to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import func, select

from rookready.clubs.models import Club
from rookready.database import db
from rookready.events.models import Event, Round, Section
from rookready.events.service import NIGHT_NAME
from rookready.transfer.games_file import GameRow

# Clubs reuse a name such as "Club Championship" every year. These gaps tell one edition from the next.
MAX_DAYS_BETWEEN_GAMES = 300
MAX_DAYS_BEFORE_A_LATE_FIRST_ROUND = 60


@dataclass
class Placed:
    """An event that exists, or is about to, with the rows that go into it."""

    name: str
    first_day: date
    last_day: date
    last_round: int = 0
    event: Event | None = None
    rows: list[GameRow] = field(default_factory=list)

    def takes(self, row: GameRow) -> bool:
        if is_night(self.name):
            return row.day == self.first_day
        days_after, days_before = (row.day - self.last_day).days, (self.first_day - row.day).days
        starts_again = (
            row.round == 1 and self.last_round > 1 and days_after > MAX_DAYS_BEFORE_A_LATE_FIRST_ROUND
        )
        ended_earlier = row.round is not None and days_before > MAX_DAYS_BEFORE_A_LATE_FIRST_ROUND
        return max(days_after, days_before) <= MAX_DAYS_BETWEEN_GAMES and not (starts_again or ended_earlier)

    def take(self, row: GameRow) -> None:
        self.first_day, self.last_day = min(self.first_day, row.day), max(self.last_day, row.day)
        self.last_round = max(self.last_round, row.round or 0)
        self.rows.append(row)


def is_night(name: str) -> bool:
    return name.casefold() == NIGHT_NAME.casefold()


def place_rows(club: Club, rows: Sequence[GameRow]) -> list[Placed]:
    """Events in the order that the file first mentions them, each with its rows in file order."""
    editions: defaultdict[tuple[str, date | None], list[Placed]] = defaultdict(list)

    def editions_of(name: str, day: date) -> list[Placed]:
        return editions[name.casefold(), day if is_night(name) else None]

    last_round = (
        select(func.max(Round.number)).join(Section).where(Section.event_id == Event.id).scalar_subquery()
    )
    earlier = (
        select(Event, last_round).where(Event.club_id == club.id, Event.imported).order_by(Event.starts_on)
    )
    for event, rounds in db.session.execute(earlier):
        known = Placed(event.name, event.starts_on, event.ends_on, rounds or 0, event)
        editions_of(event.name, event.starts_on).append(known)
    for row in sorted(rows, key=lambda row: row.day):
        name = row.event or NIGHT_NAME
        candidates = editions_of(name, row.day)
        placed = next((placed for placed in reversed(candidates) if placed.takes(row)), None)
        if placed is None:
            candidates.append(placed := Placed(name, row.day, row.day))
        placed.take(row)
    used = [placed for candidates in editions.values() for placed in candidates if placed.rows]
    for placed in used:
        placed.rows.sort(key=lambda row: row.line)
    return sorted(used, key=lambda placed: placed.rows[0].line)
