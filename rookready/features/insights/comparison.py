"""Which of the installed rating systems predicts this club's games best, and with which settings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.jobs.declaring import core_job
from rookready.core.plugins.hooks import ClubHooks, PluginFailure, stored_settings
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.plugins.settings import checked_form
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.ledger import Ledger, LedgerGame
from rookready.features.insights import predictions
from rookready.features.insights.comparison_wording import MIN_GAMES, verdict_on
from rookready.features.insights.plain_figures import winners_picked
from rookready.features.insights.predictions import estimate, is_clearly_lower, log_losses
from rookready.features.insights.suggestions import Suggestion, suggest_settings
from rookready.features.insights.trials import Progress, beats_a_coin, earlier_half, later_half, predict_with
from rookready.sdk import Refusal, gettext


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
        _mark_recommended(scores, losses, later_half(games))
    verdict = verdict_on(len(games), [asdict(score) for score in scores])
    return Comparison(len(games), len(later_half(games)), verdict, scores)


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


def _score(
    system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame], progress: Progress
) -> tuple[Score, list[float]]:
    """A system's score, and its log loss in each of the later games."""
    score = Score(system.plugin.name, system.plugin.title)
    predicted = predict_with(system, ledger, games, first=len(earlier_half(games)))
    later = later_half(games)
    if not later:
        return score, []
    losses = log_losses(predicted, later)
    score.log_loss, score.margin = estimate(losses, later)
    score.winners_picked = winners_picked(predicted, later)
    score.calibration = predictions.calibration(predicted, later)
    if len(games) >= MIN_GAMES:
        score.suggestion = suggest_settings(system, ledger, games, losses, progress)
    return score, losses


def _mark_recommended(
    scores: Sequence[Score], losses: Mapping[str, Sequence[float]], games: Sequence[LedgerGame]
) -> None:
    """Recommend the systems that aren't clearly behind the best, if that one beats a coin."""
    ranked = [score for score in scores if not score.failure]
    if not ranked:
        return
    best = losses[ranked[0].system]
    if beats_a_coin(best, games):
        for score in ranked:
            score.recommended = not is_clearly_lower(best, losses[score.system], games)
