"""The club's headline rating as a column of the roster, and sorting the roster by it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.web.paging import Page, page_of, page_of_query
from rookready.core.clubs.models import Club
from rookready.core.members.alphabet import alphabetical_column
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.headline import leading_system
from rookready.core.ratings.replay import RatingStanding


class HeadlineColumn(NamedTuple):
    title: str
    lists: Mapping[str, str]
    #: Each member's standing on their best list, as in the ratings table.
    standings: Mapping[int, RatingStanding | None]


def listed_system(club: Club, viewer: Viewer) -> ClubHooks | None:
    """The roster has ratings only for a viewer who may see them all. To others, the column would be blank."""
    return leading_system(club) if viewer.ratings.everyone else None


def headline_column(system: ClubHooks | None, member_ids: Sequence[int]) -> HeadlineColumn | None:
    if system is None:
        return None
    today = system.club.today()
    try:
        replay = replay_of(system)
        standings = {
            member_id: replay.best_standing(member_id, today, latest=True) for member_id in member_ids
        }
    except PluginFailure:
        return None
    return HeadlineColumn(system.plugin.title, replay.lists, standings)


def roster_page(query: Select[Member], system: ClubHooks | None, sort: str, number: int) -> Page[Member]:
    if system and sort.removeprefix("-") == "headline":
        with suppress(PluginFailure):
            return _page_by_rating(query, system, number, highest_first=sort.startswith("-"))
    return page_of_query(query, number)


def _page_by_rating(
    query: Select[Member], system: ClubHooks, number: int, *, highest_first: bool
) -> Page[Member]:
    """The unrated come last either way, by name."""
    ranking = replay_of(system).ranking(None, system.club.today(), latest=True)
    merits = {standing.member_id: standing.merit for standing in ranking}
    by_name = (
        query.with_only_columns(Member.id)
        .order_by(None)
        .order_by(alphabetical_column(system.club), Member.id)
    )
    member_ids = db.session.scalars(by_name).all()
    rated = [member_id for member_id in member_ids if member_id in merits]
    rated.sort(key=merits.__getitem__, reverse=highest_first)
    unrated = [member_id for member_id in member_ids if member_id not in merits]
    page = page_of(rated + unrated, number)
    members = {member.id: member for member in db.session.scalars(query.where(Member.id.in_(page.items)))}
    return Page([members[member_id] for member_id in page.items], page.number, page.last, page.total)
