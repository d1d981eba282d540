"""How a game went for one of its players, in words."""

from rookready.core.events.results import BYES, FORFEITS, Result
from rookready.sdk import gettext, lazy_gettext, lazy_pgettext

# Each wording is by the player's score.
_PLAYED = {
    1.0: lazy_pgettext("how one game went for a player", "Won"),
    0.5: lazy_pgettext("how one game went for a player", "Drew"),
    0.0: lazy_pgettext("how one game went for a player", "Lost"),
}
_PLAYED_WITH = {
    "white": {
        1.0: lazy_gettext("Won with White"),
        0.5: lazy_gettext("Drew with White"),
        0.0: lazy_gettext("Lost with White"),
    },
    "black": {
        1.0: lazy_gettext("Won with Black"),
        0.5: lazy_gettext("Drew with Black"),
        0.0: lazy_gettext("Lost with Black"),
    },
}
_FORFEITED = {1.0: lazy_gettext("Won by forfeit"), 0.0: lazy_gettext("Lost by forfeit")}
_FORFEITED_WITH = {
    "white": {
        1.0: lazy_gettext("Won by forfeit with White"),
        0.0: lazy_gettext("Lost by forfeit with White"),
    },
    "black": {
        1.0: lazy_gettext("Won by forfeit with Black"),
        0.0: lazy_gettext("Lost by forfeit with Black"),
    },
}
_OPEN_WITH = {
    "white": lazy_gettext("Not played yet, playing White"),
    "black": lazy_gettext("Not played yet, playing Black"),
}


def outcome(result: Result | None, score: float | None) -> str:
    if result is None or score is None:
        return gettext("Not played yet")
    if result in BYES:
        return str(result.words)
    wordings = _FORFEITED if result in FORFEITS else _PLAYED
    return str(wordings[score])


def outcome_with_colour(result: Result | None, score: float | None, colour: str) -> str:
    """`colour` is "white" or "black". A bye has neither."""
    if result is None or score is None:
        return str(_OPEN_WITH[colour])
    wordings = _FORFEITED_WITH if result in FORFEITS else _PLAYED_WITH
    return str(wordings[colour][score])
