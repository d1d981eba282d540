"""Members side by side with every enabled system: the coach's page and the home page's cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from rookready.access.viewer import Viewer
from rookready.clubs.models import Club
from rookready.clubs.plugin_hooks import PluginFailure
from rookready.clubs.plugin_registry import Plugin
from rookready.events.results import PLAYED
from rookready.members.roster import Person
from rookready.ratings.cache import ledger_of, replay_of
from rookready.ratings.systems import rating_systems
from rookready.ratings.table import RECENT_DAYS, Row, Trend, ratings_table, recent_trends


@dataclass(frozen=True)
class Column:
    """One system, by member id. A system that failed has no rows, and costs nothing but its own column."""

    plugin: Plugin
    rows: Mapping[int, Row] = field(default_factory=dict)
    trends: Mapping[int, Trend] = field(default_factory=dict)
    list_titles: Mapping[str, str] = field(default_factory=dict)
    failed: bool = False


def system_columns(
    club: Club, viewer: Viewer, people: Mapping[int, Person], days: int = RECENT_DAYS
) -> list[Column]:
    columns = []
    for system in rating_systems(club):
        try:
            rows = ratings_table(system, viewer, people)
            by_member = {row.person.id: row for row in rows}
            trends = recent_trends(system, rows, days)
            columns.append(Column(system.plugin, by_member, trends, replay_of(system).list_titles))
        except PluginFailure:
            columns.append(Column(system.plugin, failed=True))
    return columns


def last_played(club: Club) -> dict[int, date]:
    """The day of each member's latest game, rated or not."""
    days = {}
    for member_id, games in ledger_of(club).games_by_member.items():
        if member_id and (day := max((game.day for game in games if game.result in PLAYED), default=None)):
            days[member_id] = day
    return days


def sort_people(
    people: list[Person], sort: str, columns: list[Column], played: Mapping[int, date]
) -> list[Person]:
    """`sort` is name, played, rating.<system> or change.<system>, with "-" for descending. Blanks go last."""
    what, _, name = sort.removeprefix("-").partition(".")
    column = next((column for column in columns if column.plugin.name == name), None)
    values: dict[int, float] = {person.id: index for index, person in enumerate(people)}
    if what == "played":
        values = {member_id: day.toordinal() for member_id, day in played.items()}
    elif column and what == "rating":
        values = {member_id: row.standing.merit for member_id, row in column.rows.items()}
    elif column and what == "change":
        values = {
            member_id: trend.change
            for member_id, trend in column.trends.items()
            if trend.games or trend.change
        }
    direction = -1 if sort.startswith("-") else 1
    return sorted(people, key=lambda person: (person.id not in values, direction * values.get(person.id, 0)))
