"""What the last year's club nights say about the people who are here."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from rookready.base.database import db
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.core.events.results import FORFEITS, Result
from rookready.core.events.strengths import Strengths
from rookready.core.members.names import loose_key
from rookready.core.pairing.night import Attendee

_REMEMBERED = timedelta(days=365)
#: A game further back than this many nights is no rematch.
_RECENT_NIGHTS = 6


class _PastGame(NamedTuple):
    event_id: int
    white_id: int
    black_id: int | None
    result: Result | None
    colours_known: bool


def attendees(section: Section, entries: Sequence[Entry], strengths: Strengths) -> list[Attendee]:
    """Each entry with its strength, colours, byes and recent opponents. An attendee's id is the entry's."""
    known = {entry: strengths.of(entry) for entry in entries}
    typical = strengths.default or median([value for value in known.values() if value] or [0])
    here = {entry: Attendee(entry.id, value or typical) for entry, value in known.items()}
    by_entry_id = _by_earlier_entry(section.event, here)
    games = _past_games(section.event)
    latest_first = dict.fromkeys([section.event.id, *(game.event_id for game in reversed(games))])
    nights_ago = {event_id: ago for ago, event_id in enumerate(latest_first)}
    for moment, game in enumerate(games):
        ago = nights_ago[game.event_id]
        white = by_entry_id.get(game.white_id)
        if game.black_id is None:
            if white:
                white.last_bye = moment
                white.sat_out_tonight = ago == 0
        elif game.result not in FORFEITS:
            black = by_entry_id.get(game.black_id)
            _note_game(white, "w" if game.colours_known else "", black, ago)
            _note_game(black, "b" if game.colours_known else "", white, ago)
    return list(here.values())


def _note_game(player: Attendee | None, colour: str, opponent: Attendee | None, nights_ago: int) -> None:
    """The player or the opponent is None if they aren't here."""
    if player:
        recent_opponent = opponent.id if opponent and nights_ago <= _RECENT_NIGHTS else None
        player.note_game(colour, recent_opponent, nights_ago)


def _remembered_events(event: Event) -> ColumnElement[bool]:
    """A club night remembers the last year's nights, and a tournament only itself."""
    if event.kind is not Kind.NIGHT:
        return Event.id == event.id
    return (
        (Event.club_id == event.club_id)
        & (Event.kind == Kind.NIGHT)
        & Event.starts_on.between(event.starts_on - _REMEMBERED, event.starts_on)
    )


def _by_earlier_entry(event: Event, here: Mapping[Entry, Attendee]) -> dict[int, Attendee | None]:
    """For each entry id of the remembered events, who that is among those who are here."""
    by_person = {_person(entry.member_id, entry.guest_name): attendee for entry, attendee in here.items()}
    earlier = select(Entry.id, Entry.member_id, Entry.guest_name).join(Section).join(Event)
    rows = db.session.execute(earlier.where(_remembered_events(event)))
    return {entry_id: by_person.get(_person(member_id, name)) for entry_id, member_id, name in rows}


def _past_games(event: Event) -> list[_PastGame]:
    """The games of the remembered events, oldest first, without the byes that were asked for."""
    rows = db.session.execute(
        select(Event.id, Game.white_id, Game.black_id, Game.result, Game.colours_known)
        .select_from(Game)
        .join(Round)
        .join(Section)
        .join(Event)
        .where(_remembered_events(event), ~Game.requested)
        .order_by(Event.starts_on, Event.id == event.id, Event.id, Round.number, Game.id)
    )
    return [_PastGame(*row) for row in rows]


def _person(member_id: int | None, guest_name: str) -> int | str:
    """What tells one person from another across events: a member's id, or a guest's name."""
    return member_id or loose_key(guest_name)
