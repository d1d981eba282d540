"""Ratings tables, holding only the rows that the viewer may see."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rookready.base.access.viewer import Viewer
from rookready.base.web.paging import Page, page_of
from rookready.core.members.roster import Person, former_member_ids, people_among
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.course import shown_change
from rookready.core.ratings.replay import RatingStanding
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import listed

MONTH = timedelta(days=30)


class RatingRow(NamedTuple):
    person: Person
    standing: RatingStanding
    #: The rank is None unless the viewer may see every rating, since it tells about the others.
    rank: int | None


class Movement(NamedTuple):
    """How a member has moved in a table over a month."""

    #: The change in rating, or None if they weren't rated a month before.
    change: int | None
    #: The places gained, or None if they had no rank then or the viewer may not see ranks.
    places: int | None


class RatingsTable:
    """Rated members in rank order. Without a list, each member stands on their best one.

    Names and ranks are worked out only for the rows that are asked for.
    """

    def __init__(
        self,
        system: ClubHooks,
        viewer: Viewer,
        list_key: str | None = None,
        as_of: date | None = None,
        *,
        active_only: bool = False,
        among: Collection[int] | None = None,
    ) -> None:
        """With `among`, the table is of those members alone, and its ranks count nobody else."""
        self._club = system.club
        self._replay = replay = replay_of(system)
        if list_key is not None and list_key not in replay.lists:
            raise Refusal(_no_such_list(system.plugin.title, list_key, replay.lists))
        self._day = as_of or system.club.today()
        visible = viewer.ratings
        self._has_ranks = visible.everyone
        standings = replay.ranking(list_key, self._day, latest=as_of is None)
        if not visible.everyone:
            standings = [each for each in standings if each.member_id in visible]
        if among is not None:
            standings = [each for each in standings if each.member_id in among]
        if former := former_member_ids(system.club, as_of):
            standings = [each for each in standings if each.member_id not in former]
        if active_only:
            since = self._day - system.club.active_time
            standings = [each for each in standings if each.last_played and each.last_played > since]
        self.standings = standings

    def rows(self, people: Mapping[int, Person]) -> list[RatingRow]:
        return self._rows(self.standings, people)

    def page(self, number: int, size: int, only: Collection[int] | None = None) -> Page[RatingRow]:
        """One page of the table, or of those of its rows whose member ids are in `only`."""
        standings = self.standings
        if only is not None:
            standings = [each for each in standings if each.member_id in only]
        page = page_of(standings, number, size)
        if not page.items:
            return Page([], page.number, page.last, page.total)
        # Equals go by name, so a tie across the page's edge is put in order as a whole.
        first = _places_above(page.items[0], standings)
        end = bisect_right(standings, _descending(page.items[-1]), key=_descending)
        with_ties = standings[first:end]
        rows = self._rows(with_ties, people_among(self._club, [each.member_id for each in with_ties]))
        offset = (page.number - 1) * size - first
        return Page(rows[offset : offset + size], page.number, page.last, page.total)

    def ranks_of(self, member_ids: Collection[int]) -> dict[int, int | None]:
        """The rank of each of these members who is in the table."""
        return {each.member_id: self._rank(each) for each in self.standings if each.member_id in member_ids}

    def month_movements(self, rows: Sequence[RatingRow], a_month_ago: "RatingsTable") -> dict[int, Movement]:
        """Each row's movement in the last month, by member id. It is on the list that the row shows."""
        earlier_ranks = a_month_ago.ranks_of({row.person.id for row in rows})
        movements = {}
        for person, standing, rank in rows:
            earlier = self._replay.standing(standing.list_key, person.id, self._day - MONTH, latest=False)
            earlier_rank = earlier_ranks.get(person.id)
            movements[person.id] = Movement(
                change=shown_change(earlier.rating, standing.rating) if earlier else None,
                places=earlier_rank - rank if earlier_rank and rank else None,
            )
        return movements

    def _rows(self, standings: Sequence[RatingStanding], people: Mapping[int, Person]) -> list[RatingRow]:
        known = [each for each in standings if each.member_id in people]
        rows = [RatingRow(people[each.member_id], each, self._rank(each)) for each in known]
        return sorted(rows, key=lambda row: (-row.standing.merit, row.person.sort_name, row.person.id))

    def _rank(self, standing: RatingStanding) -> int | None:
        return _places_above(standing, self.standings) + 1 if self._has_ranks else None


def _no_such_list(system: str, key: str, keys: Collection[str]) -> str:
    if not keys:
        return gettext("%(system)s has no list called “%(list)s”. It has only one.", system=system, list=key)
    return gettext(
        "%(system)s has no list called “%(list)s”. Its lists are %(lists)s.",
        system=system,
        list=key,
        lists=listed(keys),
    )


def _descending(standing: RatingStanding) -> float:
    return -standing.merit


def _places_above(standing: RatingStanding, standings: Sequence[RatingStanding]) -> int:
    return bisect_left(standings, _descending(standing), key=_descending)


def ratings_table(
    system: ClubHooks,
    viewer: Viewer,
    people: Mapping[int, Person],
    list_key: str | None = None,
    as_of: date | None = None,
) -> list[RatingRow]:
    """Every row of a table."""
    return RatingsTable(system, viewer, list_key, as_of).rows(people)
