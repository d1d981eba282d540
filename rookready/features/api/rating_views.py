"""Rating systems, their tables, and members' histories.

Figures are no more exact than the pages show them: an unrounded change would give away a hidden opponent's rating.
"""

import datetime
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from flask import Blueprint, abort
from msgspec import UNSET, Meta, Struct, UnsetType, field

from rookready.base.sheets import Value
from rookready.core.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.core.events.results import Result
from rookready.core.members.models import Member
from rookready.core.members.roster import Person, people, people_among
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import calculator_of, replay_of
from rookready.core.ratings.game_list import opponents_in
from rookready.core.ratings.headline import headline_first, headline_system
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.sheets import history_rows
from rookready.core.ratings.systems import find_system
from rookready.core.ratings.table import RatingRow, RatingsTable
from rookready.features.api.declaring import API_CLUB_PREFIX, endpoint
from rookready.features.api.paging import Page, TableQuery, table_page
from rookready.features.api.queries import AsOf, Query, past_day
from rookready.sdk import rounded

pages = Blueprint("api_ratings", __name__, url_prefix=API_CLUB_PREFIX)

ListKey = Annotated[str, Meta(description="One list, for a system that has several.")]


class RatingSystem(Struct):
    """`system` is its name in addresses. `lists` has titles by key, and is null while the plugin is failing."""

    system: str
    title: str
    headline: bool
    lists: dict[str, str] | None


class Rating(Struct):
    """Only a system with bands has `band`, and only one with several lists has `list`.

    `details=true` adds the rest. `rank` is null unless the account may see every rating.
    """

    name: str
    rating: int
    games: int
    band: int | UnsetType | None = UNSET
    list: str | UnsetType = UNSET
    member_id: int | UnsetType = UNSET
    rank: int | UnsetType | None = UNSET
    provisional: bool | UnsetType = UNSET
    last_played: datetime.date | UnsetType | None = UNSET


class HistoryLine(Struct):
    """A game, a bye or, where there is no `game_id`, a correction.

    The opponent's rating and the expected score are null where the account may not see that rating. `note` says why a
    game didn't count, what its ratings stand for if they aren't its own, or why a rating was corrected.

    `note` and `outcome` are words for people, and may change. `round` and `result` are as in `games`, and `score` is
    the member's own.
    """

    date: datetime.date  # from Python 3.14 on, a bare `date` would mean this field
    list: str | None
    game_id: int | None
    event_id: int | None
    event: str | None
    round: int | None
    opponent_id: int | None
    opponent: str | None
    colour: Literal["white", "black"] | None
    result: Result | None
    score: float | None
    outcome: str | None
    rating_before: int | None
    rating_after: int | None
    band_after: int | None
    opponent_rating: int | None
    expected_score: float | None
    note: str | None


class RatingsQuery(TableQuery):
    list_key: ListKey = field(name="list", default="")
    as_of: AsOf = None
    active: Annotated[bool, Meta(description="Only members who have played lately.")] = False
    details: Annotated[bool, Meta(description="Add member_id, rank, provisional and last_played.")] = False


class HistoryQuery(TableQuery):
    list_key: ListKey = field(name="list", default="")


@endpoint(pages, "/ratings")
def rating_systems(query: Query) -> Page[RatingSystem]:
    """The rating systems that are on, with the club's headline first."""
    systems = headline_first(current_club())
    items = [
        RatingSystem(each.plugin.name, str(each.plugin.title), each is systems[0], _lists_of(each))
        for each in systems
    ]
    return Page(items, None)


@endpoint(pages, "/ratings/<system>")
def ratings(system: str, query: RatingsQuery) -> Page[Rating]:
    """The ratings that the account may see, in rank order. Without `list`, each member stands on their best one."""
    club = current_club()
    hooks = _system_or_404(system)
    list_key = _checked_list(hooks, query.list_key)
    table = RatingsTable(hooks, current_viewer(), list_key, past_day(query.as_of), active_only=query.active)
    rows, following = table_page(table.rows(people(club)), query, key=lambda row: row.person.id)
    replay = replay_of(hooks)
    has_bands = replay.has_bands(club.today())
    items = [_rating(row, has_bands, bool(replay.lists), query.details) for row in rows]
    return Page(items, following)


@endpoint(pages, "/members/<id:member_id>/history")
def headline_history(member_id: int, query: HistoryQuery) -> Page[HistoryLine]:
    """A member's history in the club's headline rating."""
    hooks = headline_system(current_club()) or abort(404, "The club has no rating system on.")
    return history(member_id, hooks.plugin.name, query)


@endpoint(pages, "/members/<id:member_id>/history/<system>")
def history(member_id: int, system: str, query: HistoryQuery) -> Page[HistoryLine]:
    """A member's games and corrections, one list after another, and the oldest first within each."""
    member = in_club_or_404(Member, member_id)
    hooks = _system_or_404(system)
    every_row = history_rows(hooks, current_viewer(), member.id, _checked_list(hooks, query.list_key))
    rows, following = table_page(every_row, query, key=lambda row: row.get("game id") or row["date"])
    games = {game.id: game for game in replay_of(hooks).ledger.games_by_member.get(member.id, ())}
    opponents = people_among(current_club(), opponents_in(games.values(), member.id))
    return Page([_history_line(row, games, opponents) for row in rows], following)


def _history_line(
    row: Mapping[str, Value], games: Mapping[int, LedgerGame], opponents: Mapping[int, Person]
) -> HistoryLine:
    """A spreadsheet's row, with plain values where that has labels such as “Round 2” and “Al Lee (no. 7)”."""
    values = {name: row.get(name.replace("_", " ")) for name in HistoryLine.__struct_fields__}
    values |= {
        "list": row["list key"] or None,
        "round": None,
        "opponent_rating": row.get("opponent's rating"),
    }
    line = msgspec.convert(values, HistoryLine)
    if line.game_id is None:
        line.event = None
    elif game := games.get(line.game_id):
        line.round = None if game.round.is_casual else game.round.number
        line.result = game.result
    if line.opponent_id and line.opponent_id in opponents:
        line.opponent = opponents[line.opponent_id].name
    return line


def _system_or_404(name: str) -> ClubHooks:
    return find_system(current_club(), name) or abort(
        404, "No rating system of that name is on. See `ratings`."
    )


def _checked_list(system: ClubHooks, list_key: str) -> str | None:
    lists = replay_of(system).lists
    if list_key and list_key not in lists:
        advice = f"must be one of {', '.join(lists)}" if lists else "is for a system that has several lists"
        abort(422, f"The query is wrong: `list` {advice}.")
    return list_key or None


def _lists_of(system: ClubHooks) -> dict[str, str] | None:
    try:
        with system.guard("calculator"):
            return {key: str(title) for key, title in calculator_of(system).lists.items()}
    except PluginFailure:
        return None


def _rating(row: RatingRow, has_bands: bool, has_lists: bool, with_details: bool) -> Rating:
    standing = row.standing
    shown = Rating(row.person.name, rounded(standing.rating.value), standing.games)
    if has_bands:
        shown.band = None if standing.rating.band is None else rounded(standing.rating.band)
    if has_lists:
        shown.list = standing.list_key
    if with_details:
        shown.member_id = row.person.id
        shown.rank = row.rank
        shown.provisional = bool(standing.rating.provisional)
        shown.last_played = standing.last_played
    return shown
