import math
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.sdk import Calculator, Factor, Rating, rounded
from rookready_glicko2.algorithm import SCALE, Estimate, expected_score, update, weight

PROVISIONAL_FROM = 110
# With one game to a period, a run of upsets could otherwise raise the volatility without limit.
MAX_VOLATILITY = 0.1


class Player(NamedTuple):
    """`deviation` is as their last game left it."""

    rating: float
    deviation: float
    volatility: float
    last_played: date | None = None


@dataclass
class Glicko2(Calculator[Player]):
    default_rating: float = 1500
    start_deviation: float = 350
    start_volatility: float = 0.06
    tau: float = 0.5
    #: Lichess's rate of 0.21436 periods a day.
    period_days: float = 4.665
    start_from_roster: bool = False

    def start(self, rating: float) -> Player:
        return Player(rating, self.start_deviation, self.start_volatility)

    def estimate_on(self, player: Player, day: date) -> Estimate:
        """The deviation grows with the time since the last game, up to a newcomer's."""
        periods = max(0, (day - player.last_played).days) / self.period_days if player.last_played else 0
        deviation = math.sqrt(player.deviation**2 + periods * (SCALE * player.volatility) ** 2)
        return Estimate(player.rating, min(self.start_deviation, deviation), player.volatility)

    def expected(self, own: Player, opponent: Player, day: date) -> float:
        deviations = (self.estimate_on(player, day).deviation for player in (own, opponent))
        return expected_score(own.rating - opponent.rating, math.hypot(*deviations))

    def play(self, own: Player, opponent: Player, score: float, day: date) -> Player:
        # Time has already widened the deviation, so the game adds no period of its own.
        new = update(
            self.estimate_on(own, day), [(self.estimate_on(opponent, day), score)], self.tau, periods=0
        )
        return Player(new.rating, new.deviation, min(MAX_VOLATILITY, new.volatility), day)

    def rating(self, state: Player, day: date) -> Rating:
        deviation = self.estimate_on(state, day).deviation
        return Rating(state.rating, deviation, provisional=rounded(deviation) >= PROVISIONAL_FROM)

    def factors(self, own: Player, opponent: Player, score: float, day: date) -> list[Factor]:
        return [
            Factor("Deviation", f"±{rounded(self.estimate_on(own, day).deviation)}", private=False),
            Factor("Weight", f"{weight(self.estimate_on(opponent, day).deviation):.2f}"),
        ]
