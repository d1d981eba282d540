"""Competitions and their tables."""

from datetime import date

from flask import Blueprint, abort
from msgspec import Struct

from rookready.core.clubs.current import current_club
from rookready.core.competitions import models
from rookready.core.competitions.queries import competitions_between
from rookready.core.competitions.sheets import plain_number
from rookready.core.competitions.tables import CompetitionTable, table_of
from rookready.features.api.declaring import API_CLUB_PREFIX, endpoint
from rookready.features.api.paging import Page, TableQuery, table_page
from rookready.features.api.queries import AsOf, Query, past_day
from rookready.sdk import Line

pages = Blueprint("api_competitions", __name__, url_prefix=f"{API_CLUB_PREFIX}/competitions")


class Competition(Struct):
    """`kind` is the name of its plugin."""

    id: int
    name: str
    kind: str
    starts_on: date
    ends_on: date


class Figure(Struct):
    """A number in one of the table's columns. One that is `dropped` doesn't count toward the score."""

    column: str
    event_id: int | None
    value: float | None
    dropped: bool


class TableLine(Struct):
    """A ladder has no `score`, and a guest no `member_id`."""

    place: int
    name: str
    score: float | None
    member_id: int | None
    figures: list[Figure]


class CompetitionTableQuery(TableQuery):
    as_of: AsOf = None


@endpoint(pages, "")
def competitions(query: TableQuery) -> Page[Competition]:
    """The competitions whose plugins are on, in order of id."""
    rows, following = table_page(competitions_between(current_club()), query, key=lambda row: row.id)
    return Page([_described(row) for row in rows], following)


@endpoint(pages, "/<id:competition_id>")
def competition(competition_id: int, query: Query) -> Competition:
    """One competition."""
    return _described(_in_sight_or_404(competition_id))


@endpoint(pages, "/<id:competition_id>/table")
def competition_table(competition_id: int, query: CompetitionTableQuery) -> Page[TableLine]:
    """A competition's table, in order."""
    found = table_of(current_club(), _in_sight_or_404(competition_id), past_day(query.as_of))
    lines, following = table_page(found.lines, query, key=lambda line: line.player)
    return Page([_table_line(found, line) for line in lines], following)


def _in_sight_or_404(competition_id: int) -> models.Competition:
    by_id = {each.id: each for each in competitions_between(current_club())}
    return by_id.get(competition_id) or abort(404)


def _described(row: models.Competition) -> Competition:
    return Competition(row.id, row.name, row.kind, row.first_day, row.last_day)


def _table_line(found: CompetitionTable, line: Line) -> TableLine:
    figures = [
        Figure(column.key, column.event_id, plain_number(figure.value), figure.is_dropped)
        for column in found.table.columns
        if (figure := line.figures.get(column.key))
    ]
    member_id = line.player if line.player > 0 else None
    return TableLine(line.place, found.names[line.player], plain_number(line.score), member_id, figures)
