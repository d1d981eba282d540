"""Cutting a history's chart to the last months or years."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from rookready.sdk import ChartPoint, ChartRange, History, gettext, lazy_gettext, pgettext


class _Range(NamedTuple):
    key: str
    title: str
    days: int

    def first_day(self, today: date) -> date:
        return today - timedelta(days=self.days)


_RANGES = (
    _Range("3m", lazy_gettext("3 months"), 91),
    _Range("1y", lazy_gettext("1 year"), 365),
    _Range("3y", lazy_gettext("3 years"), 1096),
)


def in_range(history: History, chosen_key: str) -> History:
    """The history with a link to each range that is shorter than it, and its chart cut to the chosen one."""
    if not history.points:
        return history
    offered = [each for each in _RANGES if each.first_day(history.today) > history.points[0].day]
    if not offered:
        return history
    chosen = next((each for each in offered if each.key == chosen_key), None)
    url = history.current.url
    separator = "&" if "?" in url else "?"
    links = [
        ChartRange(str(each.title), f"{url}{separator}range={each.key}", each is chosen) for each in offered
    ]
    links.append(ChartRange(pgettext("range of a chart", "All"), url, chosen is None))
    if chosen is None:
        return replace(history, ranges=links)
    first_day = chosen.first_day(history.today)
    points = _points_since(history.points, first_day)
    if len(points) == 1:
        points.append(ChartPoint(history.today, history.current.rating, gettext("Today")))
    hindsight = history.hindsight
    if hindsight:
        hindsight = replace(hindsight, points=_points_since(hindsight.points, first_day))
    return replace(history, ranges=links, points=points, hindsight=hindsight)


def _points_since(points: Sequence[ChartPoint], first_day: date) -> list[ChartPoint]:
    """The points after a day, led by one for how things stood on it."""
    earlier = [point for point in points if point.day <= first_day]
    later = [point for point in points if point.day > first_day]
    return [ChartPoint(first_day, earlier[-1].rating, gettext("Before")), *later]
