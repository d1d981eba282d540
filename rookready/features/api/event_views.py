"""Events and their standings."""

from datetime import date
from typing import Annotated, Literal

from flask import Blueprint
from msgspec import Meta, Struct, field
from sqlalchemy.orm import selectinload

from rookready.core.clubs.current import current_club, in_club_or_404
from rookready.core.clubs.extras import CALENDAR
from rookready.core.events import models
from rookready.core.events.coming import Occasion, is_cancelled, is_in_sight, occasion_of
from rookready.core.events.models import Kind, Status
from rookready.core.events.queries import events_matching, load_whole
from rookready.core.events.standings import standings as standings_of
from rookready.features.api.declaring import API_CLUB_PREFIX, endpoint
from rookready.features.api.paging import Page, RecordsQuery, TableQuery, records_page, table_page
from rookready.features.api.queries import Id, Query, Search
from rookready.sdk.text import tidy, time_text

pages = Blueprint("api_events", __name__, url_prefix=f"{API_CLUB_PREFIX}/events")


class Section(Struct):
    """`format` says how it is paired, such as `swiss` or `round robin`. More formats may come."""

    id: int
    name: str
    format: str
    time_control: str | None


class Event(Struct):
    """Times are by the club's clock, as in 19:30. They, the place and the Markdown description need the calendar on."""

    id: int
    name: str
    kind: Kind
    status: Status
    cancelled: bool
    cancel_reason: str | None
    starts_on: date
    ends_on: date
    starts_at: str | None
    ends_at: str | None
    place: str | None
    description: str | None
    time_control: str | None
    counts_for_ratings: bool
    sections: list[Section]


class Standing(Struct):
    """A guest or visitor has no `member_id`. `tie_breaks` go by their headings, in the order in which they apply.

    A player who is `out_of_table` has withdrawn and stands last, and their games give nobody points.
    """

    section_id: int
    section: str
    place: int
    member_id: int | None
    name: str
    home_club: str | None
    points: float
    rounds: int
    tie_breaks: dict[str, float]
    withdrawn: bool
    out_of_table: bool
    won_playoff: bool


class EventsQuery(RecordsQuery):
    q: Search = ""
    kind: Literal["night", "tournament"] | None = None
    status: Literal["draft", "running", "completed"] | None = None
    first: Annotated[date | None, Meta(description="Ends on this day or later.")] = field(
        name="from", default=None
    )
    to: Annotated[date | None, Meta(description="Starts on this day or earlier.")] = None


class StandingsQuery(TableQuery):
    section: Id | None = None


@endpoint(pages, "")
def events(query: EventsQuery) -> Page[Event]:
    """Club nights and tournaments, past and coming, in order of id."""
    club = current_club()
    found = events_matching(club, query.kind or "", tidy(query.q)).where(is_in_sight(club))
    if query.status:
        found = found.where(models.Event.status == Status(query.status))
    if query.first:
        found = found.where(models.Event.ends_on >= query.first)
    if query.to:
        found = found.where(models.Event.starts_on <= query.to)
    found = found.options(selectinload(models.Event.sections), selectinload(models.Event.plan))
    rows, following = records_page(found, models.Event.id, query)
    return Page([_described(row) for row in rows], following)


@endpoint(pages, "/<id:event_id>")
def event(event_id: int, query: Query) -> Event:
    """One event. A day's casual games are in an event of the kind `casual`, which no list has."""
    return _described(in_club_or_404(models.Event, event_id, even_hidden=True))


@endpoint(pages, "/<id:event_id>/standings")
def standings(event_id: int, query: StandingsQuery) -> Page[Standing]:
    """The standings of each section in turn, before any playoff."""
    found = in_club_or_404(models.Event, event_id)
    load_whole(found)
    lines: list[tuple[int, Standing]] = []
    for section in found.sections:
        if query.section in (None, section.id):
            lines += _standings(section).items()
    rows, following = table_page(lines, query, key=lambda line: line[0])
    return Page([standing for _entry_id, standing in rows], following)


def _described(row: models.Event) -> Event:
    plan = row.plan if CALENDAR.is_on(current_club()) else None
    description = plan.description if plan else ""
    cancel_reason = row.plan.cancel_reason if row.plan and is_cancelled(row) else ""
    if row.status is Status.DRAFT:
        occasion = occasion_of(row)
    elif plan:  # the club's venue and hours may have changed since, so only the event's own are given
        occasion = Occasion(row.starts_on, row.ends_on, plan.starts_at, plan.ends_at, plan.place)
    else:
        occasion = Occasion(row.starts_on, row.ends_on)
    return Event(
        id=row.id,
        name=row.name,
        kind=row.kind,
        status=row.status,
        cancelled=is_cancelled(row),
        cancel_reason=cancel_reason or None,
        starts_on=row.starts_on,
        ends_on=row.ends_on,
        starts_at=time_text(occasion.starts_at) if occasion.starts_at else None,
        ends_at=time_text(occasion.ends_at) if occasion.ends_at else None,
        place=occasion.place or None,
        description=description or None,
        time_control=str(row.time_control) if row.time_control else None,
        counts_for_ratings=row.counts_for_ratings,
        sections=[_section(section, row) for section in row.sections],
    )


def _section(section: models.Section, row: models.Event) -> Section:
    clock = section.time_control or row.time_control
    return Section(section.id, section.name, section.format, str(clock) if clock else None)


def _standings(section: models.Section) -> dict[int, Standing]:
    """In order, by entry id."""
    table = standings_of(section)
    headings = [each.file_heading for each in table.tie_breaks]
    return {
        line.entry.id: Standing(
            section_id=section.id,
            section=section.name,
            place=line.place,
            member_id=line.entry.member_id,
            name=line.entry.name,
            home_club=line.entry.home_club or None,
            points=line.points,
            rounds=line.rounds,
            tie_breaks=dict(zip(headings, map(float, line.tie_breaks), strict=True)),
            withdrawn=line.entry.withdrawn,
            out_of_table=line.entry.out_of_table,
            won_playoff=line.entry is table.playoff_winner,
        )
        for line in table.lines
    }
