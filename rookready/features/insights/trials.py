"""Trying a rating system on a club's games: settings are chosen on the earlier half, and scored on the later."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import calculator_of
from rookready.core.ratings.ledger import Ledger, LedgerGame
from rookready.features.insights import predictions
from rookready.features.insights.predictions import COIN_FLIP, is_clearly_lower

Progress = Callable[[float, str], None]
Item = TypeVar("Item")


def predict_with(
    system: ClubHooks, ledger: Ledger, games: Sequence[LedgerGame], first: int = 0
) -> list[float]:
    with system.guard("calculator"):
        return predictions.predict(calculator_of(system), ledger, games, first)


def earlier_half(items: Sequence[Item]) -> Sequence[Item]:
    return items[: len(items) // 2]


def later_half(items: Sequence[Item]) -> Sequence[Item]:
    return items[len(items) // 2 :]


def beats_a_coin(losses: Sequence[float], games: Sequence[LedgerGame]) -> bool:
    return is_clearly_lower(losses, [COIN_FLIP] * len(losses), games)
