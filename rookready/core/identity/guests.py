"""The people who have played as guests."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.models import Entry, Event, Game, Section
from rookready.core.members.names import loose_key
from rookready.sdk import ngettext
from rookready.sdk.text import day_text


@dataclass(frozen=True)
class Visit:
    """One entry of a guest."""

    entry_id: int
    name: str
    home_club: str
    event_id: int
    event_name: str
    day: date
    games: int

    def __str__(self) -> str:
        values = {"event": self.event_name, "day": day_text(self.day), "club": self.home_club}
        if self.home_club:
            return ngettext(
                "%(event)s, %(day)s: %(num)s game, from %(club)s",
                "%(event)s, %(day)s: %(num)s games, from %(club)s",
                self.games,
                **values,
            )
        return ngettext(
            "%(event)s, %(day)s: %(num)s game", "%(event)s, %(day)s: %(num)s games", self.games, **values
        )


def visits_by_guest(club: Club) -> dict[str, list[Visit]]:
    """Each guest's visits, the newest first, by the guest's loose name key and in order of that."""
    is_guest = (Entry.club_id == club.id) & Entry.member_id.is_(None) & ~Entry.erased
    games: Counter[int] = Counter()
    for side in (Game.white_id, Game.black_id):
        per_entry = (
            select(Entry.id, func.count())
            .join(Game, side == Entry.id)
            .where(is_guest, Game.black_id.is_not(None))
        )
        games.update(dict(db.session.execute(per_entry.group_by(Entry.id)).all()))
    query = (
        select(Entry.id, Entry.guest_name, Entry.home_club, Event.id, Event.name, Event.starts_on)
        .select_from(Entry)
        .join(Section)
        .join(Event)
        .where(is_guest)
        .order_by(Event.starts_on.desc(), Entry.id)
    )
    visits = defaultdict(list)
    for entry_id, name, home_club, event_id, event_name, day in db.session.execute(query):
        visits[loose_key(name)].append(
            Visit(entry_id, name, home_club, event_id, event_name, day, games[entry_id])
        )
    return dict(sorted(visits.items()))
