"""Chart geometry. Positions are percentages, so that one drawing fits any width without scaling its text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from rookready.sdk import ChartPoint, Hindsight, Rating, date_parts_text

#: A plugin may mark its first point with this label instead of `is_start`.
_PLUGINS_START_LABEL = "Start"

_MAX_DAY_TICKS = 5
_MAX_RATING_STEPS = 6
_SMALLEST_RATING_RANGE = 40
#: The line climbs or falls to a point within this share of the chart's width.
_WIDEST_SLOPE = 2.0
#: A chart that spans more days than this has ticks for months instead of days.
_MAX_SPAN_IN_DAYS = 70


class Tick(NamedTuple):
    at: float
    text: str


class _Placed(NamedTuple):
    x: float
    point: ChartPoint


class _Corner(NamedTuple):
    """A place where the line turns."""

    x: float
    rating: Rating


class Marker(NamedTuple):
    """A labelled point. Its label shows while the pointer is on the strip that begins at `left`."""

    x: float
    y: float
    left: float
    width: float
    point: ChartPoint
    #: What the rating was believed to be on that day, if the day has since been revised.
    believed: Rating | None = None


@dataclass(frozen=True)
class Chart:
    line: str
    band: str | None
    day_ticks: Sequence[Tick]
    rating_ticks: Sequence[Tick]
    markers: Sequence[Marker]
    #: The second line of a revised history: what was believed at the time.
    believed_line: str | None = None


@dataclass(frozen=True)
class Scale:
    """A rating axis with round ends."""

    low: int
    high: int
    step: int

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def from_top(self, value: float) -> float:
        """Where a value lies on an upright axis, which SVG measures downward."""
        return round(100 - self.at(value), 2)

    @property
    def upright_ticks(self) -> list[Tick]:
        return [Tick(round(100 - tick.at, 2), tick.text) for tick in self.ticks]

    @property
    def ticks(self) -> list[Tick]:
        return [Tick(self.at(value), str(value)) for value in range(self.low, self.high + 1, self.step)]


@dataclass(frozen=True)
class DayAxis:
    first: date
    last: date

    def at(self, day: date) -> float:
        return round(100 * (day - self.first).days / (self.last - self.first).days, 2)

    @property
    def ticks(self) -> list[Tick]:
        if (self.last - self.first).days <= _MAX_SPAN_IN_DAYS:
            return [Tick(self.at(day), date_parts_text(day, "MMMd")) for day in self._tick_days()]
        return [Tick(self.at(day), _month_or_year(day)) for day in self._tick_months()]

    def _tick_days(self) -> list[date]:
        """Evenly spaced days that end on the last one."""
        span = (self.last - self.first).days
        step = next(step for step in (1, 2, 7, 14, 21) if span // step < _MAX_DAY_TICKS)
        return [self.last - timedelta(days=back) for back in reversed(range(0, span + 1, step))]

    def _tick_months(self) -> list[date]:
        """The first days of evenly spaced months."""
        first_month = _month_number(self.first)
        if self.first.day > 1:
            first_month += 1
        months = range(first_month, _month_number(self.last) + 1)
        for step in (1, 2, 3, 6, 12, 24, 60, 120, 300, 1200):
            chosen = [month for month in months if month % step == 0]
            if len(chosen) <= _MAX_DAY_TICKS:
                break
        return [date(month // 12, month % 12 + 1, 1) for month in chosen]


def _month_number(day: date) -> int:
    """Months counted from January of the year 0."""
    return day.year * 12 + day.month - 1


def _month_or_year(day: date) -> str:
    return str(day.year) if day.month == 1 else date_parts_text(day, "LLL")


def rating_scale(ratings: Sequence[Rating], max_steps: int = _MAX_RATING_STEPS) -> Scale:
    low = min(rating.bottom for rating in ratings)
    high = max(rating.top for rating in ratings)
    padding = max(0, _SMALLEST_RATING_RANGE - (high - low)) / 2
    low -= padding
    high += padding
    magnitude = 10 ** max(1, math.floor(math.log10((high - low) / max_steps)))
    for multiple in (1, 2, 5, 10, 20):
        step = magnitude * multiple
        if math.ceil(high / step) - math.floor(low / step) <= max_steps:
            break
    return Scale(math.floor(low / step) * step, math.ceil(high / step) * step, step)


def draw_chart(points: Sequence[ChartPoint], hindsight: Hindsight | None = None) -> Chart:
    """Lay out two or more points, given oldest first. `hindsight` adds what was believed at the time."""
    days = [_first_day_drawn(points), *(point.day for point in points[1:])]
    axis = DayAxis(days[0], days[-1])
    placed = [_Placed(axis.at(day), point) for day, point in zip(days, points, strict=True)]
    if hindsight and points[0].day <= hindsight.day:
        return _revised_chart(placed, hindsight, axis)
    scale = rating_scale([point.rating for point in points])
    corners = _corners(placed)
    markers = _markers(placed, scale)
    return Chart(_line(corners, scale), _band(corners, scale), axis.ticks, scale.upright_ticks, markers)


def _revised_chart(placed: Sequence[_Placed], hindsight: Hindsight, axis: DayAxis) -> Chart:
    """Strength as it is now understood, beside what was believed.

    Hindsight knows both ends of an absence, so both lines run straight from one revised day of play to the next.
    """
    revised = [each for each in placed if each.point.label and each.point.day <= hindsight.day]
    recent = [each for each in placed if each.point.day > hindsight.day]
    corners = [_Corner(x, point.rating) for x, point in revised[:-1]] + _corners(revised[-1:] + recent)

    believed = {point.day: point.rating for point in hindsight.points}
    # The second line has no band, and leaving it out here keeps it out of the scale.
    believed_corners = [
        _Corner(x, Rating(believed[point.day].value)) for x, point in revised if point.day in believed
    ]
    if believed_corners:
        # The last belief stood until the member played again.
        until = next((x for x, point in recent if point.label), 100)
        believed_corners.append(_Corner(until, believed_corners[-1].rating))

    scale = rating_scale([rating for _, rating in corners + believed_corners])
    # With hindsight the start is just the first day's strength again, so it gets no marker.
    markers = _markers([each for each in revised + recent if not each.point.is_start], scale)
    return Chart(
        _line(corners, scale),
        _band(corners, scale),
        axis.ticks,
        scale.upright_ticks,
        [marker._replace(believed=believed.get(marker.point.day)) for marker in markers],
        believed_line=_line(believed_corners, scale),
    )


def _first_day_drawn(points: Sequence[ChartPoint]) -> date:
    """The start usually shares its day with the first games. Drawn a little earlier, the first move shows."""
    first = points[0]
    span = (points[-1].day - first.day).days
    if first.is_start or first.label == _PLUGINS_START_LABEL or span == 0:
        lead = timedelta(days=max(1, span // 50))
        return min(first.day, points[1].day - lead)
    return first.day


def _corners(placed: Sequence[_Placed]) -> list[_Corner]:
    """A rating stands still between games: a slope across an absence would show ratings that never were."""
    corners = [_Corner(x, point.rating) for x, point in placed[:1]]
    for previous, (x, point) in pairwise(placed):
        # The start and the first games share a day, so no time passed between them, however far apart they are.
        was_absent = point.day > previous.point.day and x - previous.x > _WIDEST_SLOPE
        if point.label and was_absent:
            corners.append(_Corner(round(x - _WIDEST_SLOPE, 2), previous.point.rating))
        corners.append(_Corner(x, point.rating))
    return corners


def _line(corners: Sequence[_Corner], scale: Scale) -> str:
    return _coordinates([(x, rating.value) for x, rating in corners], scale)


def _band(corners: Sequence[_Corner], scale: Scale) -> str | None:
    if not any(rating.band for _, rating in corners):
        return None
    top = [(x, rating.top) for x, rating in corners]
    bottom = [(x, rating.bottom) for x, rating in reversed(corners)]
    return _coordinates(top + bottom, scale)


def _coordinates(values: Sequence[tuple[float, float]], scale: Scale) -> str:
    return " ".join(f"{x},{scale.from_top(value):.2f}" for x, value in values)


def _markers(placed: Sequence[_Placed], scale: Scale) -> list[Marker]:
    """A marker for each labelled point. Its strip reaches halfway to the markers beside it."""
    labelled = [(x, point) for x, point in placed if point.label]
    if not labelled:
        return []
    midpoints = [(left + right) / 2 for left, right in pairwise(x for x, _ in labelled)]
    strips = pairwise([0, *midpoints, 100])
    return [
        Marker(x, scale.from_top(point.rating.value), round(left, 2), round(right - left, 2), point)
        for (x, point), (left, right) in zip(labelled, strips, strict=True)
    ]
