"""A comparison in its reader's language. A job stores one for every admin, so it is worded when it is shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.features.insights.comparison_advice import StoredScore
from rookready.sdk import gettext, listed, ngettext

#: With fewer games than this, half of them say too little for a verdict.
MIN_GAMES = 200


def reworded(stored: Mapping[str, Any]) -> dict[str, Any]:
    scores = [_reworded_score(score) for score in stored["scores"]]
    return {**stored, "scores": scores, "verdict": verdict_on(stored["games"], scores)}


def _reworded_score(score: StoredScore) -> StoredScore:
    plugin = installed_plugins().get(score["system"])
    if plugin is None or not plugin.is_rating_system:
        return score
    suggestion = score["suggestion"]
    # A suggestion that an earlier version stored has only its labels.
    if suggestion and suggestion.get("changed_keys"):
        suggestion = {**suggestion, "changes": _relabelled_changes(plugin, suggestion)}
    return {**score, "title": plugin.title, "suggestion": suggestion}


def _relabelled_changes(plugin: Plugin, suggestion: Mapping[str, Any]) -> list[tuple[str, Any, Any]]:
    labels = {field.short_name: str(field.label.text) for field in plugin.form()}
    return [
        (labels.get(key, label), now, suggested)
        for key, (label, now, suggested) in zip(
            suggestion["changed_keys"], suggestion["changes"], strict=True
        )
    ]


def verdict_on(games: int, scores: Sequence[StoredScore]) -> str:
    """Say which systems do best, or why that can't be told."""
    if games < MIN_GAMES:
        return ngettext(
            "There are too few games to tell. The club has %(num)s rated game, and it takes at least %(needed)s.",
            "There are too few games to tell. The club has %(num)s rated games, and it takes at least %(needed)s.",
            games,
            needed=MIN_GAMES,
        )
    ranked = [score for score in scores if not score["failure"]]
    if not ranked:
        return gettext("No rating system could be scored.")
    ahead = [score["title"] for score in ranked if score["recommended"]]
    behind = [score["title"] for score in ranked if not score["recommended"]]
    if not ahead:
        return gettext(
            "No system predicts these games clearly better than a coin would. That happens where equals are "
            "paired, or most people have few games. Keep the one that members understand."
        )
    if len(ahead) == 1:
        return _one_is_best(ahead[0], behind)
    return _several_are_best(ahead, behind)


def _one_is_best(best: str, behind: Sequence[str]) -> str:
    if behind:
        return gettext(
            "%(system)s predicts this club's games best, clearly ahead of %(others)s.",
            system=best,
            others=listed(behind),
        )
    return gettext(
        "%(system)s predicts this club's games best, as the only system that could be scored.", system=best
    )


def _several_are_best(ahead: Sequence[str], behind: Sequence[str]) -> str:
    tie = gettext(
        "%(systems)s predict this club's games about equally well: the difference could be chance.",
        systems=listed(ahead),
    )
    if not behind:
        return tie
    worse = ngettext(
        "%(systems)s does clearly worse.",
        "%(systems)s do clearly worse.",
        len(behind),
        systems=listed(behind),
    )
    return f"{tie} {worse}"
