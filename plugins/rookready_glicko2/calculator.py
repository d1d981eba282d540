import math
from dataclasses import dataclass
from datetime import date
from struct import Struct
from typing import NamedTuple

from rookready.sdk import Factor, GameCalculator, Rating, decimal_text, gettext, rounded
from rookready_glicko2.algorithm import SCALE, evidence, expected_score, new_volatility, update, weight

PROVISIONAL_FROM = 110
# With one game to a period, a run of upsets could otherwise raise the volatility without limit.
MAX_VOLATILITY = 0.1

#: A state is packed into bytes. Every state is kept, and this takes a fraction of an object's memory.
#: Its last value is the number of the day last played, or 0 for none.
_STATE = Struct("dddi")
_pack, _unpack = _STATE.pack, _STATE.unpack


class Player(NamedTuple):
    """A player's state. `deviation` is as their last game left it."""

    rating: float
    deviation: float
    volatility: float
    last_played: date | None = None

    def packed(self) -> bytes:
        last_day = self.last_played.toordinal() if self.last_played else 0
        return _pack(self.rating, self.deviation, self.volatility, last_day)


def unpacked(state: bytes) -> Player:
    rating, deviation, volatility, last_day = _unpack(state)
    return Player(rating, deviation, volatility, date.fromordinal(last_day) if last_day else None)


@dataclass
class Glicko2(GameCalculator[bytes]):
    default_rating: float = 1500
    start_deviation: float = 350
    start_volatility: float = 0.06
    tau: float = 0.5
    #: Lichess's rate of 0.21436 periods a day.
    period_days: float = 4.665
    start_from_roster: bool = False

    def start(self, rating: float) -> bytes:
        return _pack(rating, self.start_deviation, self.start_volatility, 0)

    def _on_day(self, state: bytes, today: int) -> tuple[float, float, float]:
        """The rating, deviation and volatility. The deviation grows with the time away, up to a newcomer's."""
        rating, deviation, volatility, last_day = _unpack(state)
        if 0 < last_day < today:
            periods = (today - last_day) / self.period_days
            growth = SCALE * volatility
            deviation = math.sqrt(deviation * deviation + periods * growth * growth)
        return rating, deviation if deviation < self.start_deviation else self.start_deviation, volatility

    def expected(self, own: bytes, opponent: bytes, day: date) -> float:
        own_rating, own_deviation, _ = self._on_day(own, day.toordinal())
        opponent_rating, opponent_deviation, _ = self._on_day(opponent, day.toordinal())
        return expected_score(
            own_rating - opponent_rating, weight(math.hypot(own_deviation, opponent_deviation))
        )

    def play_game(self, white: bytes, black: bytes, score: float, day: date) -> tuple[bytes, bytes]:
        # Time has already widened the deviations, so the game adds no period of its own.
        today = day.toordinal()
        white_rating, white_deviation, white_volatility = self._on_day(white, today)
        black_rating, black_deviation, black_volatility = self._on_day(black, today)
        gap = white_rating - black_rating
        for_white = evidence(gap, black_deviation, score)
        for_black = evidence(-gap, white_deviation, 1.0 - score)
        return (
            self._after_game(white_rating, white_deviation, white_volatility, for_white, today),
            self._after_game(black_rating, black_deviation, black_volatility, for_black, today),
        )

    def _after_game(
        self, rating: float, deviation: float, volatility: float, learnt: tuple[float, float], today: int
    ) -> bytes:
        information, surprise = learnt
        change, narrowed = update(deviation, information, surprise)
        volatility = new_volatility(volatility, deviation, information, surprise, self.tau)
        return _pack(
            rating + change, narrowed, volatility if volatility < MAX_VOLATILITY else MAX_VOLATILITY, today
        )

    def rating(self, state: bytes, day: date) -> Rating:
        rating, deviation, _ = self._on_day(state, day.toordinal())
        return Rating(rating, deviation, provisional=rounded(deviation) >= PROVISIONAL_FROM)

    def factors(self, own: bytes, opponent: bytes, score: float, day: date) -> list[Factor]:
        _, own_deviation, _ = self._on_day(own, day.toordinal())
        _, opponent_deviation, _ = self._on_day(opponent, day.toordinal())
        return [
            Factor(gettext("Deviation"), f"±{rounded(own_deviation)}", private=False),
            Factor(gettext("Weight"), decimal_text(weight(opponent_deviation), 2)),
        ]
