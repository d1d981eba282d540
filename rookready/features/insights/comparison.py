"""Which of the installed rating systems predicts this club's games best, and with which settings."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import Any, TypeVar

from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.jobs.declaring import core_job
from rookready.core.plugins.hooks import ClubHooks, PluginFailure, stored_settings
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.plugins.settings import checked_form
from rookready.core.ratings.cache import calculator_of, ledger_of
from rookready.core.ratings.ledger import Ledger, LedgerGame
from rookready.features.insights import predictions
from rookready.features.insights.comparison_wording import MIN_GAMES, verdict_on
from rookready.features.insights.plain_figures import winners_picked
from rookready.features.insights.predictions import COIN_FLIP, estimate, is_clearly_lower, log_losses
from rookready.sdk import Refusal, gettext
from rookready.sdk._forms import filled_form, stored_values

_MAX_PASSES = 4
_MAX_VALUES_TRIED = 12

Progress = Callable[[float, str], None]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Suggestion:
    """Other settings for a system, chosen on the earlier half of the games and scored on the later half."""

    settings: Mapping[str, Any]
    #: For each setting that differs: its label, its value now, and the suggested one.
    changes: Sequence[tuple[str, Any, Any]]
    log_loss: float
    #: Whether these settings clearly beat both the club's own and a coin.
    is_clearly_better: bool
    winners_picked: float | None
    #: The key of each of the `changes`, by which a stored suggestion is labelled in its reader's language.
    changed_keys: Sequence[str] = ()


@dataclass
class Score:
    """How well one system predicted the later half of the games."""

    system: str
    title: str
    log_loss: float | None = None
    margin: float | None = None
    #: The share of the won games in which the system's favourite was the winner.
    winners_picked: float | None = None
    recommended: bool = False
    calibration: Sequence[predictions.Bin] = ()
    suggestion: Suggestion | None = None
    failure: str = ""


@dataclass(frozen=True)
class Comparison:
    games: int
    #: The number of games that were scored: the later half.
    scored: int
    verdict: str
    #: Every system's score, with the best first.
    scores: list[Score] = field(default_factory=list)


def compare_systems(club: Club, progress: Progress = lambda _fraction, _message: None) -> Comparison:
    """Score every installed rating system with the club's settings for it, whether or not it is on."""
    ledger = ledger_of(club)
    games = predictions.outcomes_of(ledger)
    plugins = _installed_systems()
    scores = []
    losses = {}
    for index, plugin in enumerate(plugins):
        own_progress = _part_of(progress, index, len(plugins))
        own_progress(0, gettext("Replaying the games with %(system)s", system=plugin.title))
        system = ClubHooks(club, plugin, stored_settings(club, plugin.name), is_trial=True)
        try:
            score, losses[plugin.name] = _score(system, ledger, games, own_progress)
        except PluginFailure as failure:
            score = Score(plugin.name, plugin.title, failure=str(failure))
        scores.append(score)
    scores.sort(key=lambda score: math.inf if score.log_loss is None else score.log_loss)
    if len(games) >= MIN_GAMES:
        _mark_recommended(scores, losses, _later_half(games))
    verdict = verdict_on(len(games), [asdict(score) for score in scores])
    return Comparison(len(games), len(_later_half(games)), verdict, scores)


@core_job("compare")
def comparison_job(actor: Actor, progress: Progress) -> dict[str, Any]:
    """The comparison and what it was worked out from, so that a page can tell when it is out of date."""
    basis = basis_of(actor.club)
    return asdict(compare_systems(actor.club, progress)) | {"basis": basis}


def basis_of(club: Club) -> list[Any]:
    """What a comparison is worked out from: the results and the plugins' settings."""
    return [club.revision, {row.name: row.settings for row in club.plugins}]


def is_out_of_date(club: Club, result: Mapping[str, Any]) -> bool:
    """Whether the results, the installed systems or their settings have changed since a job stored `result`."""
    revision, settings_then = result["basis"]
    plugins = _installed_systems()
    if revision != club.revision:
        return True
    if {score["system"] for score in result["scores"]} != {plugin.name for plugin in plugins}:
        return True
    return any(
        _settings_differ(plugin, settings_then.get(plugin.name, {}), stored_settings(club, plugin.name))
        for plugin in plugins
    )


def _settings_differ(plugin: Plugin, then: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    """Turning a system on stores its defaults, which is no change."""
    try:
        return bool(checked_form(plugin, then).data != checked_form(plugin, now).data)
    except Refusal:
        return then != now


def _installed_systems() -> list[Plugin]:
    return [plugin for plugin in installed_plugins().values() if plugin.is_rating_system]


def _part_of(progress: Progress, index: int, parts: int) -> Progress:
    """Report the progress of one of several equal parts as progress of the whole."""
    return lambda fraction, message: progress((index + fraction) / parts, message)


def _predict(system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame], first: int = 0) -> list[float]:
    with system.guard("calculator"):
        return predictions.predict(calculator_of(system), ledger, games, first)


def _earlier_half(items: Sequence[Item]) -> Sequence[Item]:
    return items[: len(items) // 2]


def _later_half(items: Sequence[Item]) -> Sequence[Item]:
    return items[len(items) // 2 :]


def _score(
    system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame], progress: Progress
) -> tuple[Score, list[float]]:
    """A system's score, and its log loss in each of the later games."""
    score = Score(system.plugin.name, system.plugin.title)
    predicted = _predict(system, ledger, games, first=len(_earlier_half(games)))
    later = _later_half(games)
    if not later:
        return score, []
    losses = log_losses(predicted, later)
    score.log_loss, score.margin = estimate(losses, later)
    score.winners_picked = winners_picked(predicted, later)
    score.calibration = predictions.calibration(predicted, later)
    if len(games) >= MIN_GAMES:
        score.suggestion = _suggest(system, ledger, games, losses, progress)
    return score, losses


def _suggest(
    system: ClubHooks,
    ledger: Ledger,
    games: Sequence[LedgerGame],
    own_losses: Sequence[float],
    progress: Progress,
) -> Suggestion | None:
    """Settings that predict the earlier games better than the club's own, if there are any."""
    with system.guard("calculator"):
        to_try = calculator_of(system).settings_to_try
        options = {key: list(values)[:_MAX_VALUES_TRIED] for key, values in to_try.items()}
        form = filled_form(system.plugin.form, system.stored)
        current = {key: stored_values(form)[key] for key in options}
        defaults = {key: stored_values(filled_form(system.plugin.form, {}))[key] for key in options}
    earlier = _earlier_half(games)
    best = _search_settings(system, ledger, earlier, current, options, progress)
    if best == current:
        return None
    if defaults != current and _do_as_well(system, defaults, best, ledger, earlier):
        best = defaults
    later = _later_half(games)
    predicted = _predict(_with_settings(system, best), ledger, games, first=len(earlier))
    losses = log_losses(predicted, later)
    changed_keys = [key for key, value in best.items() if value != current[key]]
    changes = [(str(form[key].label.text), current[key], best[key]) for key in changed_keys]
    is_better = is_clearly_lower(losses, own_losses, later) and _beats_a_coin(losses, later)
    return Suggestion(best, changes, fmean(losses), is_better, winners_picked(predicted, later), changed_keys)


def _search_settings(
    system: ClubHooks,
    ledger: Ledger,
    games: Sequence[LedgerGame],
    current: dict[str, Any],
    options: Mapping[str, Sequence[Any]],
    progress: Progress,
) -> dict[str, Any]:
    """The settings that predict `games` best, found by changing one at a time over several passes."""
    most_trials = 1 + _MAX_PASSES * sum(len(values) for values in options.values())
    tried: dict[str, float] = {}

    def loss_with(settings: Mapping[str, Any]) -> float:
        key = str(settings)
        if key not in tried:
            progress(
                len(tried) / most_trials,
                gettext("Trying other settings for %(system)s", system=system.plugin.title),
            )
            tried[key] = _mean_loss(_with_settings(system, settings), ledger, games)
        return tried[key]

    best = current
    for _ in range(_MAX_PASSES):
        for key, values in options.items():
            candidates = [best | {key: value} for value in values]
            best = min([best, *candidates], key=loss_with)
    return best


def _do_as_well(
    system: ClubHooks,
    settings: Mapping[str, Any],
    best: Mapping[str, Any],
    ledger: Ledger,
    games: Sequence[LedgerGame],
) -> bool:
    """Whether `settings` could be saved, and the lead of the `best` ones over them could be chance."""
    tried = _with_settings(system, settings)
    if not _could_be_saved(tried):
        return False
    losses = log_losses(_predict(tried, ledger, games), games)
    best_losses = log_losses(_predict(_with_settings(system, best), ledger, games), games)
    return not is_clearly_lower(best_losses, losses, games)


def _with_settings(system: ClubHooks, settings: Mapping[str, Any]) -> ClubHooks:
    return replace(system, stored={**system.stored, **settings})


def _mean_loss(system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame]) -> float:
    if not _could_be_saved(system):
        return math.inf
    return fmean(log_losses(_predict(system, ledger, games), games))


def _could_be_saved(system: ClubHooks) -> bool:
    """A form may refuse a value to try, alone or together with the club's other settings."""
    try:
        checked_form(system.plugin, system.stored)
    except Refusal:
        return False
    return True


def _beats_a_coin(losses: Sequence[float], games: Sequence[LedgerGame]) -> bool:
    return is_clearly_lower(losses, [COIN_FLIP] * len(losses), games)


def _mark_recommended(
    scores: Sequence[Score], losses: Mapping[str, Sequence[float]], games: Sequence[LedgerGame]
) -> None:
    """Recommend the systems that aren't clearly behind the best, if that one beats a coin."""
    ranked = [score for score in scores if not score.failure]
    if not ranked:
        return
    best = losses[ranked[0].system]
    if _beats_a_coin(best, games):
        for score in ranked:
            score.recommended = not is_clearly_lower(best, losses[score.system], games)
