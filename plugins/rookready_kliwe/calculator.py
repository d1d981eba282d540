import math
from dataclasses import dataclass
from datetime import date
from struct import Struct
from typing import NamedTuple

from rookready.sdk import (
    Clock,
    Factor,
    GameCalculator,
    Rating,
    Speed,
    decimal_text,
    gettext,
    lazy_gettext,
    rounded,
)

NEW_BAND = 350.0
SETTLED_BELOW = 100
NARROWEST_BAND = 50.0
NEW_STRIDE = 52.0
SETTLED_STRIDE = 12.0
WIDEST_GAP = 400.0
#: How much of the way to the narrowest band one game of full weight goes.
BAND_CLOSING = 0.05

LISTS = {
    Speed.BULLET.value: lazy_gettext("Bullet"),
    Speed.BLITZ.value: lazy_gettext("Blitz"),
    Speed.RAPID.value: lazy_gettext("Rapid"),
    Speed.CLASSICAL.value: lazy_gettext("Classical"),
}
_Q_OVER_PI = math.log(10) / 400 / math.pi

#: A state is packed into bytes. Every state is kept, and this takes a fraction of an object's memory.
#: Its last value is the number of the day last played, or 0 for none.
_STATE = Struct("ddi")
_pack, _unpack = _STATE.pack, _STATE.unpack


class Player(NamedTuple):
    """A player's state on one list. `band` is as their last game left it, without the rust since."""

    rating: float
    band: float
    last_played: date | None = None

    def packed(self) -> bytes:
        return _pack(self.rating, self.band, self.last_played.toordinal() if self.last_played else 0)


def unpacked(state: bytes) -> Player:
    rating, band, last_day = _unpack(state)
    return Player(rating, band, date.fromordinal(last_day) if last_day else None)


def _rating_in(state: bytes) -> float:
    rating: float = _unpack(state)[0]
    return rating


def weight(opponent_band: float) -> float:
    """A result against someone whose rating is uncertain says less."""
    return 1 / math.sqrt(1 + 3 * (_Q_OVER_PI * opponent_band) ** 2)


def stride(band: float) -> float:
    uncertainty = max(0, band - SETTLED_BELOW) / (NEW_BAND - SETTLED_BELOW)
    return SETTLED_STRIDE + (NEW_STRIDE - SETTLED_STRIDE) * uncertainty


def expected_score(gap: float) -> float:
    if abs(gap) > WIDEST_GAP:
        gap = math.copysign(WIDEST_GAP, gap)
    return 1 / (1 + math.pow(10, -gap / 400))


def _after_game(
    rating: float, band: float, rusty_band: float, worth: float, surprise: float, today: int
) -> bytes:
    """`surprise` is the player's score less the expected one."""
    shaken = (band + rusty_band) / 2  # one game sheds half the rust
    closed = shaken - BAND_CLOSING * worth * (shaken - NARROWEST_BAND)
    return _pack(rating + stride(rusty_band) * worth * surprise, closed, today)


@dataclass
class Kliwe(GameCalculator[bytes]):
    rust_per_week: float = 3
    rust_after_days: int = 14
    unclocked_list: str = Speed.CLASSICAL.value
    start_from_roster: bool = False

    default_rating = 1200
    lists = LISTS
    ranks_by_band_bottom = True

    def list_for(self, clock: Clock | None) -> str:
        return clock.speed.value if clock else self.unclocked_list

    def start(self, rating: float) -> bytes:
        return _pack(rating, NEW_BAND, 0)

    def band_on(self, state: bytes, day: date) -> float:
        """The band with the rust that it has gathered by that day."""
        _, band, last_day = _unpack(state)
        return self._rusted(band, last_day, day.toordinal())

    def _rusted(self, band: float, last_day: int, today: int) -> float:
        days_of_rust = today - last_day - self.rust_after_days
        if days_of_rust <= 0 or not last_day:
            return band
        return min(NEW_BAND, band + self.rust_per_week * days_of_rust / 7)

    def expected(self, own: bytes, opponent: bytes, day: date) -> float:
        return expected_score(_rating_in(own) - _rating_in(opponent))

    def play_game(self, white: bytes, black: bytes, score: float, day: date) -> tuple[bytes, bytes]:
        white_rating, white_band, white_last_day = _unpack(white)
        black_rating, black_band, black_last_day = _unpack(black)
        today = day.toordinal()
        white_now = self._rusted(white_band, white_last_day, today)
        black_now = self._rusted(black_band, black_last_day, today)
        surprise = score - expected_score(white_rating - black_rating)
        return (
            _after_game(white_rating, white_band, white_now, weight(black_now), surprise, today),
            _after_game(black_rating, black_band, black_now, weight(white_now), -surprise, today),
        )

    def rating(self, state: bytes, day: date) -> Rating:
        band = self.band_on(state, day)
        # By the band as shown, so that "±100" never appears without its question mark.
        return Rating(_rating_in(state), band, provisional=rounded(band) >= SETTLED_BELOW)

    def factors(self, own: bytes, opponent: bytes, score: float, day: date) -> list[Factor]:
        # A band is public in Kliwe, so the weight gives away nothing that is hidden.
        factors = [
            Factor(gettext("Stride"), decimal_text(stride(self.band_on(own, day)), 1), private=False),
            Factor(gettext("Weight"), decimal_text(weight(self.band_on(opponent, day)), 2), private=False),
        ]
        if abs(_rating_in(own) - _rating_in(opponent)) > WIDEST_GAP:
            factors.append(Factor(gettext("Gap counted as"), f"{WIDEST_GAP:.0f}"))
        return factors
