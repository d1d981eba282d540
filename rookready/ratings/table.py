"""Ratings tables, holding only the rows that the viewer may see."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from rookready.access.viewer import Viewer
from rookready.clubs.plugin_hooks import ClubHooks
from rookready.members.roster import Person
from rookready.ratings.cache import replay_of
from rookready.ratings.replay import Replay, Standing
from rookready.sdk import Rating, Refusal, rounded
from rookready.text import listed

RECENT_DAYS = 90


@dataclass(frozen=True, slots=True)
class Row:
    person: Person
    standing: Standing
    #: None unless the viewer may see every rating: a rank tells about the others.
    rank: int | None


@dataclass(frozen=True, slots=True)
class Trend:
    """How a rating has gone lately. The change is between the ratings as shown, so that figures add up."""

    change: int
    games: int
    last_played: date | None


def shown_change(before: Rating, after: Rating) -> int:
    return rounded(after.value) - rounded(before.value)


def ratings_table(
    system: ClubHooks,
    viewer: Viewer,
    people: Mapping[int, Person],
    list_key: str | None = None,
    as_of: date | None = None,
) -> list[Row]:
    """Rated members in rank order. Without a list, each member stands on their best one."""
    replay, visible = replay_of(system), viewer.ratings
    if list_key is not None and list_key not in replay.lists:
        known = f"Its lists are {listed(replay.list_titles)}." if replay.lists else "It has only one."
        raise Refusal(f"{system.plugin.title} has no list called “{list_key}”. {known}")
    day, latest = as_of or system.club.today(), as_of is None
    wanted = [person for person in people.values() if person.id in visible and not person.archived]
    with system.guard("calculator"):
        found = (
            replay.standing(list_key, person.id, day, latest=latest)
            if list_key
            else replay.best_standing(person.id, day, latest=latest)
            for person in wanted
        )
        standings = sorted(filter(None, found), key=lambda standing: -standing.merit)
    rows: list[Row] = []
    for place, standing in enumerate(standings, 1):
        rank = rows[-1].rank if rows and rows[-1].standing.merit == standing.merit else place
        rows.append(Row(people[standing.member_id], standing, rank if visible.everyone else None))
    return rows


def recent_trends(system: ClubHooks, rows: list[Row], days: int = RECENT_DAYS) -> dict[int, Trend]:
    """By member id."""
    replay, since = replay_of(system), system.club.today() - timedelta(days=days)
    with system.guard("calculator"):
        return {row.person.id: _trend(replay, row.standing, since) for row in rows}


def _trend(replay: Replay, standing: Standing, since: date) -> Trend:
    before, after, games = replay.change_since(standing.list_key, standing.member_id, since)
    last = replay.last_game(standing.list_key, standing.member_id)
    return Trend(shown_change(before, after), games, last.day if last else None)
