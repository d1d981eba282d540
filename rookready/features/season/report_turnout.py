"""How much was played in a season, rated or not, and how many members came each week."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from rookready.core.attendance.register import days_attended
from rookready.core.clubs.models import Club
from rookready.core.competitions.seasons import Season
from rookready.core.events.results import PLAYED
from rookready.core.ratings.chart import DayAxis, Scale, Tick
from rookready.core.ratings.ledger import Ledger
from rookready.sdk import date_parts_text, rounded

_DAY = timedelta(days=1)
_MOST_STEPS = 5
#: The share of a week's width that its bar fills.
_BAR_WIDTH = 0.75


class Week(NamedTuple):
    """From Monday to Sunday, without any days that belong to another season."""

    first_day: date
    last_day: date
    members: int


@dataclass(frozen=True)
class Turnout:
    games: int
    #: The number of games of each member who played.
    games_by_member: Mapping[int, int]
    #: How many members came or played.
    members: int
    #: Only the weeks in which a member came, the earliest first.
    weeks: Sequence[Week]

    @property
    def average(self) -> Fraction:
        """The average turnout, to one decimal place."""
        total = sum(week.members for week in self.weeks)
        return Fraction(rounded(10 * total / len(self.weeks)), 10)

    @property
    def best_week(self) -> Week:
        return max(self.weeks, key=lambda week: week.members)


class Bar(NamedTuple):
    """Its measures are percentages of the chart."""

    left: float
    top: float
    width: float
    height: float
    week: Week


class TurnoutChart(NamedTuple):
    bars: Sequence[Bar]
    member_ticks: Sequence[Tick]
    month_ticks: Sequence[Tick]


def turnout_of(club: Club, ledger: Ledger, season: Season) -> Turnout:
    games_by_member = {}
    for member_id, all_days in ledger.days_by_member.items():
        days = all_days[bisect_left(all_days, season.first_day) : bisect_right(all_days, season.last_day)]
        if days:
            games_by_member[member_id] = len(days)
    attended = days_attended(club, season.first_day, season.last_day)
    members_by_monday: Counter[date] = Counter()
    for days in attended.values():
        members_by_monday.update({day - day.weekday() * _DAY for day in days})
    weeks = [
        Week(max(monday, season.first_day), min(monday + 6 * _DAY, season.last_day), members)
        for monday, members in sorted(members_by_monday.items())
    ]
    members = len(attended.keys() | games_by_member.keys())
    return Turnout(_games_played(ledger, season), games_by_member, members, weeks)


def _games_played(ledger: Ledger, season: Season) -> int:
    count = 0
    for event in ledger.events.values():
        count += len([game for game in event.games if season.holds(game.day) and game.result in PLAYED])
    return count


def draw_turnout(turnout: Turnout, season: Season) -> TurnoutChart:
    """The chart spans the whole season, so that a break shows as a gap."""
    scale = _scale_up_to(turnout.best_week.members)
    axis = DayAxis(season.first_day, season.last_day + _DAY)
    width = round(_BAR_WIDTH * axis.at(season.first_day + 7 * _DAY), 2)
    bars = []
    for week in turnout.weeks:
        middle = (axis.at(week.first_day) + axis.at(week.last_day + _DAY)) / 2
        left = round(middle - width / 2, 2)
        bars.append(Bar(left, scale.from_top(week.members), width, scale.at(week.members), week))
    # Every month has its middle within a few days of one of these.
    middles = [season.first_day + (15 + month * 365 // 12) * _DAY for month in range(12)]
    return TurnoutChart(
        bars, scale.upright_ticks, [Tick(axis.at(day), date_parts_text(day, "LLL")) for day in middles]
    )


def _scale_up_to(highest: int) -> Scale:
    magnitude = 10 ** max(0, math.floor(math.log10(highest / _MOST_STEPS)))
    steps = [magnitude * multiple for multiple in (1, 2, 5, 10)]
    step = next(step for step in steps if step * _MOST_STEPS >= highest)
    return Scale(0, math.ceil(highest / step) * step, step)
