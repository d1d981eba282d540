"""The ratings of those who have agreed, as if the club had nobody else.

There is no change, history or count of games: beside a result, those tell of the opponent's rating.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rookready.base.access.viewer import OPERATOR
from rookready.core.members.public_names import members_with_public_rating, public_names
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.replay import RatingStanding
from rookready.core.ratings.table import RatingsTable
from rookready.sdk import fold


class PublicRating(NamedTuple):
    place: int | None
    name: str
    standing: RatingStanding


@dataclass(frozen=True)
class PublicRatings:
    rows: Sequence[PublicRating]
    #: The titles of the system's lists, by key.
    lists: Mapping[str, str]
    #: The list that is shown. Without one, each player stands on their best.
    list_key: str | None
    ranks_by_band_bottom: bool


def public_ratings(system: ClubHooks, list_key: str | None = None) -> PublicRatings | None:
    """None if the plugin fails. The caller checks that the site shows ratings. An unknown list is taken for none."""
    agreed = members_with_public_rating(system.club)
    try:
        replay = replay_of(system)
        list_key = list_key if list_key in replay.lists else None
        table = RatingsTable(system, OPERATOR, list_key, among=agreed)
    except PluginFailure:
        return None
    places = table.ranks_of(agreed)
    names = public_names(system.club, places)
    rows = [PublicRating(places[each.member_id], names[each.member_id], each) for each in table.standings]
    rows.sort(key=lambda row: (row.place, fold(row.name)))
    return PublicRatings(rows, replay.lists, list_key, replay.ranks_by_band_bottom)
