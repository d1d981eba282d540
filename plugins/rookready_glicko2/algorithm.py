"""Glickman's update for one rating period. It takes and gives rating points, and works on his own scale."""

import math
from collections.abc import Iterable
from typing import NamedTuple

#: Rating points per unit of Glickman's scale.
SCALE = 400 / math.log(10)
_TOLERANCE = 1e-6
# Beyond this a win is certain to the last digit, which would divide by zero.
_WIDEST_LEAD = 20.0


class Estimate(NamedTuple):
    rating: float
    deviation: float
    volatility: float


def weight(deviation: float) -> float:
    """Glickman's g: how much a rating with this deviation is to be believed."""
    return 1 / math.sqrt(1 + 3 * (deviation / SCALE / math.pi) ** 2)


def expected_score(gap: float, deviation: float) -> float:
    lead = weight(deviation) * gap / SCALE
    return 1 / (1 + math.exp(-max(-_WIDEST_LEAD, min(_WIDEST_LEAD, lead))))


def update(
    own: Estimate, results: Iterable[tuple[Estimate, float]], tau: float, periods: float = 1
) -> Estimate:
    """`results` are opponents and scores. The deviation first grows by `periods` rating periods."""
    information = surprise = 0.0
    for opponent, score in results:
        worth, expected = (
            weight(opponent.deviation),
            expected_score(own.rating - opponent.rating, opponent.deviation),
        )
        information += worth * worth * expected * (1 - expected)
        surprise += worth * (score - expected)
    variance = (own.deviation / SCALE) ** 2
    volatility = _new_volatility(own.volatility, variance + 1 / information, surprise / information, tau)
    variance = 1 / (1 / (variance + periods * volatility**2) + information)
    return Estimate(own.rating + SCALE * variance * surprise, SCALE * math.sqrt(variance), volatility)


def _new_volatility(volatility: float, variance: float, improvement: float, tau: float) -> float:
    """The root of Glickman's equation in log(volatility²), found by the Illinois method."""
    prior, excess = 2 * math.log(volatility), improvement**2 - variance

    def slope(x: float) -> float:
        square = math.exp(x)
        return square * (excess - square) / (2 * (variance + square) ** 2) - (x - prior) / tau**2

    kept, latest = prior, math.log(excess) if excess > 0 else prior - tau
    while excess <= 0 and slope(latest) < 0:
        latest -= tau
    at_kept, at_latest = slope(kept), slope(latest)
    while abs(latest - kept) > _TOLERANCE and at_latest != 0:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = slope(guess)
        kept, at_kept = (latest, at_latest) if at_guess * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = guess, at_guess
    return math.exp(latest / 2)
