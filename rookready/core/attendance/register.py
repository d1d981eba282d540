"""Who came on which day. It follows from games, check-ins and a coach's marks, in three queries."""

from collections import defaultdict
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Date, Select, and_, exists, func, or_, select, union

from rookready.base.database import db
from rookready.core.attendance.register_models import RegisterMark
from rookready.core.clubs.models import Club
from rookready.core.events.coming import IS_CANCELLED
from rookready.core.events.models import IS_LISTED, Entry, Event, Game, Kind, Round, Section
from rookready.core.events.results import PLAYED, Result
from rookready.core.members.models import Member

#: A member's id, and a day on which they came.
Visit = tuple[int, date]

_GAME_DAY = func.coalesce(Game.played_on, Round.played_on, Event.starts_on, type_=Date)


def days_attended(club: Club, first: date, last: date, member_id: int | None = None) -> dict[int, list[date]]:
    """The days on which each member came, or just this one, the earliest first. Who never came is left out."""
    visits = checked_in(club, first, last, member_id)
    for visit, came in _marks(club, first, last, member_id).items():
        if came:
            visits.add(visit)
        else:
            visits.discard(visit)
    visits |= played(club, first, last, member_id)
    days = defaultdict(list)
    for visitor_id, day in visits:
        days[visitor_id].append(day)
    return {visitor_id: sorted(own) for visitor_id, own in days.items()}


def played(club: Club, first: date, last: date, member_id: int | None = None) -> set[Visit]:
    """The visits that a game proves, whatever a mark says."""
    return _visits(_players(club, first, last, member_id, Game.result.in_(PLAYED)))


def checked_in(club: Club, first: date, last: date, member_id: int | None = None) -> set[Visit]:
    """The visits that the events suggest without a played game. A coach's mark can overrule them."""
    last = min(last, club.today())
    is_odd_one_out = ~Game.requested & or_(Game.result == Result.FULL_BYE, Game.result == Section.bye_result)
    is_at_the_board = Game.result.is_(None) & ~Game.postponed & (Event.starts_on == Event.ends_on)
    paired = _players(club, first, last, member_id, is_odd_one_out | is_at_the_board)
    return _visits([*paired, _at_nights(club, first, last, member_id)])


def ticked_on(club: Club, day: date) -> set[int]:
    """The ids of the members whom a coach has marked as here."""
    return {member_id for (member_id, _day), came in _marks(club, day, day, None).items() if came}


def latest_possible_day(club: Club) -> date | None:
    """Nobody has come after this day. It is None if nobody has come at all."""
    has_entries = Event.sections.any(Section.entries.any())
    last_event = select(func.max(Event.ends_on)).where(Event.club_id == club.id, IS_LISTED, has_entries)
    last_mark = select(func.max(RegisterMark.day)).join(Member).where(Member.club_id == club.id)
    days = [db.session.scalar(last_event), db.session.scalar(last_mark)]
    return max(filter(None, days), default=None)


def _players(
    club: Club, first: date, last: date, member_id: int | None, which_games: ColumnElement[bool]
) -> list[Select[Any, Any]]:
    """A query for each colour, of the members in these games with each game's day."""
    games = select(Entry.member_id, _GAME_DAY).select_from(Game).join(Round).join(Section).join(Event)
    games = games.where(_events_between(club, first, last), _GAME_DAY.between(first, last), which_games)
    return [
        games.join(Entry, Entry.id == side).where(_entries_of(member_id))
        for side in (Game.white_id, Game.black_id)
    ]


def _at_nights(club: Club, first: date, last: date, member_id: int | None) -> Select[Any, Any]:
    """Those entered in a club night, unless their games are there to say that they were away.

    Imports and byes enter people who never came, so whoever has games is judged by those. A win by forfeit and a
    postponed game are the two that leave the check-in standing.
    """
    is_white, is_black = Game.white_id == Entry.id, Game.black_id == Entry.id
    has_games = exists().where(is_white) | exists().where(is_black)
    waited_as_white = exists().where(is_white, Game.postponed | (Game.result == Result.BLACK_FORFEITS))
    waited_as_black = exists().where(is_black, Game.postponed | (Game.result == Result.WHITE_FORFEITS))
    entries = select(Entry.member_id, Event.starts_on).select_from(Entry).join(Section).join(Event)
    return entries.where(
        _events_between(club, first, last),
        Event.kind == Kind.NIGHT,
        Event.starts_on >= first,
        ~IS_CANCELLED,
        _entries_of(member_id),
        ~has_games | waited_as_white | waited_as_black,
    )


def _events_between(club: Club, first: date, last: date) -> ColumnElement[bool]:
    return and_(Event.club_id == club.id, IS_LISTED, Event.starts_on <= last, Event.ends_on >= first)


def _entries_of(member_id: int | None) -> ColumnElement[bool]:
    return Entry.member_id == member_id if member_id else Entry.member_id.is_not(None)


def _visits(queries: list[Select[Any, Any]]) -> set[Visit]:
    db.session.flush()
    return {(member_id, day) for member_id, day in db.session.connection().execute(union(*queries))}


def _marks(club: Club, first: date, last: date, member_id: int | None) -> dict[Visit, bool]:
    query = select(RegisterMark.member_id, RegisterMark.day, RegisterMark.came).join(Member)
    query = query.where(Member.club_id == club.id, RegisterMark.day.between(first, last))
    if member_id:
        query = query.where(Member.id == member_id)
    return {(marked_id, day): came for marked_id, day, came in db.session.execute(query)}
