"""Games. Results are open to the whole club, so they are the same for every token."""

import datetime
from typing import Annotated

from flask import Blueprint
from msgspec import Meta, Struct, field
from sqlalchemy import Select, func, select
from sqlalchemy.orm import contains_eager, selectinload

from rookready.core.clubs.current import current_club, in_club_or_404
from rookready.core.events import models
from rookready.core.events.models import IS_LISTED, Entry, Event, Round, Section
from rookready.core.events.results import Result
from rookready.features.api.declaring import API_CLUB_PREFIX, endpoint
from rookready.features.api.paging import Page, RecordsQuery, records_page
from rookready.features.api.queries import Id, Query

pages = Blueprint("api_games", __name__, url_prefix=f"{API_CLUB_PREFIX}/games")


class Player(Struct):
    """A guest has no `member_id`. Nor has a visitor, who has a `home_club`."""

    member_id: int | None
    name: str
    home_club: str | None


class Game(Struct):
    """A bye has no `black`, and a game that is still to be played has no `result`.

    Unless `colours_known`, `white` is only the first of the two players. `counts_for_ratings` is false until there
    is a result.
    """

    id: int
    date: datetime.date  # from Python 3.14 on, a bare `date` would mean this field
    event_id: int
    event: str
    section_id: int
    casual: bool
    round: int | None
    board: int | None
    knockout: bool
    white: Player
    black: Player | None
    colours_known: bool
    result: Result | None
    postponed: bool
    time_control: str | None
    counts_for_ratings: bool


class GamesQuery(RecordsQuery):
    event: Id | None = None
    section: Id | None = None
    member: Id | None = None
    round: Id | None = None
    casual: bool | None = None
    first: Annotated[datetime.date | None, Meta(description="On this day or later.")] = field(
        name="from", default=None
    )
    to: Annotated[datetime.date | None, Meta(description="On this day or earlier.")] = None


@endpoint(pages, "")
def games(query: GamesQuery) -> Page[Game]:
    """Games and byes, in order of id. A casual game is here once it is confirmed."""
    rows, following = records_page(_matching(query), models.Game.id, query)
    return Page([_described(row) for row in rows], following)


@endpoint(pages, "/<id:game_id>")
def game(game_id: int, query: Query) -> Game:
    """One game or bye."""
    return _described(in_club_or_404(models.Game, game_id, even_hidden=True))


def _matching(query: GamesQuery) -> Select[models.Game]:
    found = select(models.Game).join(Round).join(Section).join(Event)
    found = found.where(models.Game.club_id == current_club().id)
    day = func.coalesce(models.Game.played_on, Round.played_on, Event.starts_on)
    if query.event:
        found = found.where(Event.id == query.event)
    if query.section:
        found = found.where(Section.id == query.section)
    if query.member:
        entries = select(Entry.id).where(Entry.member_id == query.member)
        found = found.where(models.Game.white_id.in_(entries) | models.Game.black_id.in_(entries))
    if query.round:
        found = found.where(Round.number == query.round, IS_LISTED)
    if query.casual is not None:
        found = found.where(~IS_LISTED if query.casual else IS_LISTED)
    if query.first:
        found = found.where(day >= query.first)
    if query.to:
        found = found.where(day <= query.to)
    return found.options(
        contains_eager(models.Game.round).contains_eager(Round.section).contains_eager(Section.event),
        selectinload(models.Game.white),
        selectinload(models.Game.black),
    )


def _described(row: models.Game) -> Game:
    section = row.round.section
    event = section.event
    clock = row.time_control or section.time_control or event.time_control
    return Game(
        id=row.id,
        date=row.day,
        event_id=event.id,
        event=event.name,
        section_id=section.id,
        casual=event.is_hidden,
        round=None if event.is_hidden else row.round.number,
        board=row.board if row.black and not event.is_hidden else None,
        knockout=row.round.is_knockout,
        white=_player(row.white),
        black=_player(row.black) if row.black else None,
        colours_known=row.colours_known,
        result=row.result,
        postponed=row.postponed,
        time_control=str(clock) if clock else None,
        counts_for_ratings=row.exclusion is None,
    )


def _player(entry: Entry) -> Player:
    return Player(entry.member_id, entry.name, entry.home_club or None)
