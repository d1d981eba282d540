"""Searching for settings with which a rating system would predict the club's games better."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from rookready.core.plugins.hooks import ClubHooks
from rookready.core.plugins.settings import checked_form
from rookready.core.ratings.cache import calculator_of
from rookready.core.ratings.ledger import Ledger, LedgerGame
from rookready.features.insights.plain_figures import winners_picked
from rookready.features.insights.predictions import is_clearly_lower, log_losses
from rookready.features.insights.trials import Progress, beats_a_coin, earlier_half, later_half, predict_with
from rookready.sdk import Refusal, gettext
from rookready.sdk._forms import filled_form, stored_values

_MAX_PASSES = 4
_MAX_VALUES_TRIED = 12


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


def suggest_settings(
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
    earlier = earlier_half(games)
    best = _search_settings(system, ledger, earlier, current, options, progress)
    if best == current:
        return None
    if defaults != current and _do_as_well(system, defaults, best, ledger, earlier):
        best = defaults
    later = later_half(games)
    predicted = predict_with(_with_settings(system, best), ledger, games, first=len(earlier))
    losses = log_losses(predicted, later)
    changed_keys = [key for key, value in best.items() if value != current[key]]
    changes = [(str(form[key].label.text), current[key], best[key]) for key in changed_keys]
    is_better = is_clearly_lower(losses, own_losses, later) and beats_a_coin(losses, later)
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
    losses = log_losses(predict_with(tried, ledger, games), games)
    best_losses = log_losses(predict_with(_with_settings(system, best), ledger, games), games)
    return not is_clearly_lower(best_losses, losses, games)


def _with_settings(system: ClubHooks, settings: Mapping[str, Any]) -> ClubHooks:
    return replace(system, stored={**system.stored, **settings})


def _mean_loss(system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame]) -> float:
    if not _could_be_saved(system):
        return math.inf
    return fmean(log_losses(predict_with(system, ledger, games), games))


def _could_be_saved(system: ClubHooks) -> bool:
    """A form may refuse a value to try, alone or together with the club's other settings."""
    try:
        checked_form(system.plugin, system.stored)
    except Refusal:
        return False
    return True
