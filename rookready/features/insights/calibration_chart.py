"""The chart of what favourites scored against what was predicted for them. Positions are percentages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rookready.core.ratings.chart import Tick
from rookready.features.insights.trends import MAX_LINES
from rookready.sdk import gettext, percent_text

#: A bin of fewer games says too little to be drawn.
_MIN_GAMES_DRAWN = 10
#: The upright axis runs from this share of the points up to all of them.
_LOWEST_SCORED = 0.4


class CalibrationDot(NamedTuple):
    x: float
    y: float
    text: str


@dataclass(frozen=True)
class CalibrationChart:
    #: The dots of each system's line.
    lines: Sequence[Sequence[CalibrationDot]]
    predicted_ticks: Sequence[Tick]
    scored_ticks: Sequence[Tick]


def draw_calibration(scores: Sequence[Mapping[str, Any]]) -> CalibrationChart:
    """Lay out the first few of a comparison's scores, given as a job stores them."""
    return CalibrationChart(
        lines=[_dots(score) for score in scores[:MAX_LINES]],
        predicted_ticks=[
            Tick(_x(percent / 100), percent_text(percent / 100)) for percent in range(50, 101, 10)
        ],
        scored_ticks=[Tick(_y(percent / 100), percent_text(percent / 100)) for percent in range(40, 101, 10)],
    )


def _dots(score: Mapping[str, Any]) -> list[CalibrationDot]:
    dots = []
    for predicted, scored, games in score["calibration"]:
        if games >= _MIN_GAMES_DRAWN:
            text = gettext(
                "%(system)s: predicted %(predicted)s, scored %(scored)s",
                system=score["title"],
                predicted=percent_text(predicted),
                scored=percent_text(scored),
            )
            dots.append(CalibrationDot(_x(predicted), _y(scored), text))
    return dots


def _x(predicted: float) -> float:
    """A favourite's chance runs from one half to one."""
    return round(200 * (predicted - 0.5), 2)


def _y(scored: float) -> float:
    return min(100, round(100 * (1 - scored) / (1 - _LOWEST_SCORED), 2))
