"""The worked example beside the settings, computed by the real calculator."""

from dataclasses import dataclass
from datetime import date

from rookready.sdk import pgettext
from rookready_elo.calculator import Elo, Player, unpacked

_GAP = 100
_ANY_DAY = date.min


@dataclass(frozen=True)
class Example:
    own: float
    opponent: float
    expected: float
    #: For each result: its name, then the change for a newcomer and for a settled member.
    changes: list[tuple[str, float, float]]


def worked_example(elo: Elo) -> Example:
    newcomer = Player(elo.default_rating, 0)
    settled = Player(elo.default_rating, elo.new_games)
    opponent = Player(elo.default_rating + _GAP, elo.new_games)

    def change(player: Player, score: float) -> float:
        return unpacked(elo.play(player.packed(), opponent.packed(), score, _ANY_DAY)).rating - player.rating

    results = (
        (pgettext("result of a game", "Win"), 1.0),
        (pgettext("result of a game", "Draw"), 0.5),
        (pgettext("result of a game", "Loss"), 0.0),
    )
    changes = [(name, change(newcomer, score), change(settled, score)) for name, score in results]
    expected = elo.expected(newcomer.packed(), opponent.packed(), _ANY_DAY)
    return Example(newcomer.rating, opponent.rating, expected, changes)
