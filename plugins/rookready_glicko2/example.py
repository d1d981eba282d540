"""The worked example beside the settings, computed by the real calculator."""

from dataclasses import dataclass
from datetime import date, timedelta

from rookready.sdk import Rating, gettext
from rookready_glicko2.calculator import Glicko2, unpacked

_REGULARS_DEVIATION = 60.0
_DAY = date(2000, 1, 1)


@dataclass(frozen=True)
class Example:
    #: Who, their rating, and what a win over an equally rated regular gains them.
    wins: list[tuple[str, Rating, float]]


def worked_example(glicko: Glicko2) -> Example:
    newcomer = unpacked(glicko.start(glicko.default_rating))
    regular = newcomer._replace(deviation=_REGULARS_DEVIATION, last_played=_DAY)
    returning = regular._replace(last_played=_DAY - timedelta(days=365))
    players = [
        (gettext("A newcomer"), newcomer),
        (gettext("A regular"), regular),
        (gettext("Back after a year"), returning),
    ]
    wins = []
    for who, player in players:
        winner = unpacked(glicko.play(player.packed(), regular.packed(), 1, _DAY))
        wins.append((who, glicko.rating(player.packed(), _DAY), winner.rating - player.rating))
    return Example(wins)
