"""Predicting each game from the ratings before it, and scoring predictions. Pure."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from rookready.core.ratings.game_list import games_among
from rookready.core.ratings.ledger import KnownRating, Ledger, LedgerGame
from rookready.core.ratings.replaying import Rules
from rookready.core.ratings.revising import fit
from rookready.core.ratings.timeline import Timeline
from rookready.core.ratings.tracks import Track, take_steps, white_expects
from rookready.sdk import Calculator, RevisingCalculator

#: The log loss of predicting one half for every game.
COIN_FLIP = math.log(2)
#: A prediction is kept this far from 0 and 1, where its log loss would be infinite.
_NEVER_CERTAIN = 1e-6
#: Student's t at 97.5%, for degrees of freedom too few for `_T_SERIES`.
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182}
#: The Cornish-Fisher expansion of Student's t at 97.5%, in powers of 1 / degrees of freedom.
_T_SERIES = (1.95996, 2.3723, 2.8225, 2.5558, 1.5895)
_BINS = 5
#: A system that revises the past is fitted again once the games have grown by this share, or by this many.
_REFIT_SHARE = 0.02
_FEWEST_GAMES_BETWEEN_FITS = 50
#: In a large club the share grows, since each fit costs more. It would be 1 at this many games.
_GAMES_TO_REFIT_ONCE = 700_000


class Estimate(NamedTuple):
    """The truth is within `margin` of the mean 19 times in 20."""

    mean: float
    margin: float


class Bin(NamedTuple):
    """Games whose favourite was given about the same chance."""

    predicted: float
    scored: float
    games: int


def outcomes_of(ledger: Ledger) -> list[LedgerGame]:
    """The games that count, in the order in which they were played.

    Every system gets this order. Taken event by event, a long tournament would be predicted from later nights.
    """
    return games_among(Timeline().steps(ledger))


def predict(
    calculator: Calculator[Any], ledger: Ledger, games: Sequence[LedgerGame], first: int = 0
) -> list[float]:
    """White's expected score in each game from the index `first` on. An admin's corrections are left out."""
    rules = Rules("", calculator)
    start_of = partial(_start, rules, ledger)
    wanted = {game.id for game in games[first:]}
    chances: dict[int, float] = {}

    def take(calculator: Calculator[Any], tracks: Mapping[int, Track], games: Sequence[LedgerGame]) -> None:
        def note_chance(game: LedgerGame, white: Any, black: Any) -> None:
            if game.id in wanted:
                chances[game.id] = white_expects(calculator, white, black, game)

        take_steps(calculator, tracks, games, start_of, note_chance)

    for steps in rules.by_list(games).values():
        own = games_among(steps)
        if isinstance(calculator, RevisingCalculator):
            for start, end in _between_fits(own, wanted):
                fitted = fit(calculator, own[:start], start_of)
                take(fitted.calculator, fitted.tracks, own[start:end])
        else:
            take(calculator, {}, own)
    return [chances[game.id] for game in games[first:]]


def _between_fits(games: Sequence[LedgerGame], wanted: Container[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch of whole days that follows a fit, from the first wanted game's day on."""
    days = [game.day for game in games]
    first_day = next((game.day for game in games if game.id in wanted), None)
    start = bisect_left(days, first_day) if first_day else len(games)
    while start < len(games):
        share = max(_REFIT_SHARE, start / _GAMES_TO_REFIT_ONCE)
        last = min(len(games), start + max(_FEWEST_GAMES_BETWEEN_FITS, round(start * share))) - 1
        end = bisect_right(days, days[last])
        yield start, end
        start = end


def _start(rules: Rules, ledger: Ledger, member_id: int, day: date) -> KnownRating:
    """Where a member starts. The roster's rating is not used: it has no date, so it may reflect later games."""
    known = ledger.outside_rating(member_id, day) if rules.starts_from_roster else None
    return known if known and known.day <= day else rules.default_start


def log_losses(predictions: Sequence[float], games: Sequence[LedgerGame]) -> list[float]:
    losses = []
    for prediction, game in zip(predictions, games, strict=True):
        chance = min(1 - _NEVER_CERTAIN, max(_NEVER_CERTAIN, prediction))
        losses.append(-game.score * math.log(chance) - (1 - game.score) * math.log(1 - chance))
    return losses


def estimate(values: Sequence[float], games: Sequence[LedgerGame]) -> Estimate:
    """The mean of one value for each game, with its margin.

    One evening's games are not independent, so the margin is also worked out by day, and the larger is taken.
    """
    mean = fmean(values)
    by_game = [value - mean for value in values]
    by_day: dict[date, float] = defaultdict(float)
    for deviation, game in zip(by_game, games, strict=True):
        by_day[game.day] += deviation
    margin_by_game = _margin(by_game, len(games))
    margin_by_day = _margin(list(by_day.values()), len(games))
    return Estimate(mean, max(margin_by_game, margin_by_day))


def _margin(deviations: Sequence[float], game_count: int) -> float:
    degrees = max(1, len(deviations) - 1)
    variance = sum(each * each for each in deviations) * len(deviations) / degrees
    return _t_quantile(degrees) * math.sqrt(variance) / game_count


def _t_quantile(degrees: int) -> float:
    """Student's t at 97.5%. A league may have a dozen days of play, too few for the normal 1.96."""
    if degrees in _FEW_DEGREES:
        return _FEW_DEGREES[degrees]
    return sum(term / math.pow(degrees, power) for power, term in enumerate(_T_SERIES))


def is_clearly_lower(losses: Sequence[float], others: Sequence[float], games: Sequence[LedgerGame]) -> bool:
    """Whether `losses` are lower than `others` by more than chance would explain.

    They are compared game by game, since the same upsets surprise both. That is far sharper than two margins.
    """
    gain = estimate([other - own for own, other in zip(losses, others, strict=True)], games)
    return gain.mean > gain.margin


def calibration(predictions: Sequence[float], games: Sequence[LedgerGame]) -> list[Bin]:
    """What the favourites were predicted to score and what they did score, from the closest games up."""
    predicted = defaultdict(list)
    scored = defaultdict(list)
    for white_chance, game in zip(predictions, games, strict=True):
        white_is_favourite = white_chance >= 0.5
        chance = white_chance if white_is_favourite else 1 - white_chance
        index = min(_BINS - 1, int((chance - 0.5) * 2 * _BINS))
        predicted[index].append(chance)
        scored[index].append(game.score if white_is_favourite else 1 - game.score)
    return [
        Bin(fmean(predicted[index]), fmean(scored[index]), len(scored[index])) for index in sorted(scored)
    ]
