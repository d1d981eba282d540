"""What a profile shows of each federation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

from rookready.sdk import ChartPoint, ClubContext, Rating, pgettext
from rookready_federation.federations import Federation, Kind, in_use
from rookready_federation.history import History, expiry_text
from rookready_federation.listings import FOR_LIFE, Mark
from rookready_federation.sources import source_text
from rookready_federation.statuses import status_warning
from rookready_federation.store import Store


class Day(NamedTuple):
    """One row of the table of every rating on file."""

    day: date
    #: Only the kinds in which they were rated.
    marks: dict[Kind, Mark]
    sources: list[str]


@dataclass(frozen=True)
class Section:
    federation: Federation
    number: str
    history: History
    #: When their membership ends, or "" if that isn't known.
    member_until: str
    warning: str
    status_warning: str
    #: The chart shows the first kind that has more than one rating.
    points: Sequence[ChartPoint]
    #: Newest first.
    days: Sequence[Day]


def sections_for(club: ClubContext, member_id: int) -> list[Section]:
    return [_section(Store(club, federation), member_id) for federation in in_use(club.settings)]


def _section(store: Store, member_id: int) -> Section:
    history = store.history_of(member_id)
    return Section(
        federation=store.federation,
        number=store.number_of(member_id),
        history=history,
        member_until=pgettext("a membership that never ends", "Life")
        if history.expires_on == FOR_LIFE
        else expiry_text(history.expires_on),
        warning=history.expiry_warning(store.federation, store.club.today),
        status_warning=status_warning(history.status),
        points=_chart_points(store.federation, history),
        days=_days(history),
    )


def _chart_points(federation: Federation, history: History) -> list[ChartPoint]:
    kind = next((kind for kind in federation.kinds if len(history.rated(kind)) > 1), Kind.STANDARD)
    return [
        ChartPoint(mark.day, Rating(mark.rating or 0, None, mark.provisional), str(federation.kinds[kind]))
        for mark in history.rated(kind)
    ]


def _days(history: History) -> list[Day]:
    days = []
    for day, same_day in groupby(history.observations, key=lambda each: each.mark.day):
        observations = list(same_day)
        newest = {each.mark.kind: each.mark for each in observations}
        rated = {kind: mark for kind, mark in newest.items() if mark.rating}
        sources = list(dict.fromkeys(source_text(each.source) for each in observations))
        days.append(Day(day, rated, sources))
    days.reverse()
    return days
