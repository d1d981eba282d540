import math
from dataclasses import dataclass
from datetime import date
from struct import Struct
from typing import NamedTuple

from rookready.sdk import Factor, GameCalculator, Rating, gettext

FLOOR = 100.0
_WORTH_TRYING = {
    "k_new": (20, 30, 40, 60, 80, 110, 150, 200),
    "new_games": (5, 10, 15, 20, 30),
    "k_settled": (10, 15, 20, 25, 30, 40, 50),
}

#: A state is packed into bytes. Every state is kept, and this takes a fraction of an object's memory.
_STATE = Struct("di")
_pack, _unpack = _STATE.pack, _STATE.unpack


class Player(NamedTuple):
    rating: float
    games: int

    def packed(self) -> bytes:
        return _pack(*self)


def unpacked(state: bytes) -> Player:
    return Player(*_unpack(state))


@dataclass
class Elo(GameCalculator[bytes]):
    k_new: int = 40
    k_settled: int = 20
    new_games: int = 20
    default_rating: float = 1200
    rate_from: date | None = None

    start_from_roster = True
    waits_for_completion = True
    settings_to_try = _WORTH_TRYING

    def k(self, player: Player) -> int:
        """The K for the player's next game."""
        return self.k_new if player.games < self.new_games else self.k_settled

    def start(self, rating: float) -> bytes:
        return _pack(rating, 0)

    def expected(self, own: bytes, opponent: bytes, day: date) -> float:
        own_rating, _ = _unpack(own)
        opponent_rating, _ = _unpack(opponent)
        return 1 / (1 + math.pow(10, (opponent_rating - own_rating) / 400))

    def play_game(self, white: bytes, black: bytes, score: float, day: date) -> tuple[bytes, bytes]:
        # This repeats `k` and `expected`, because calling them would cost a third of a replay.
        white_rating, white_games = _unpack(white)
        black_rating, black_games = _unpack(black)
        surprise = score - 1.0 / (1.0 + 10.0 ** ((black_rating - white_rating) / 400.0))
        white_rating += surprise * (self.k_new if white_games < self.new_games else self.k_settled)
        black_rating -= surprise * (self.k_new if black_games < self.new_games else self.k_settled)
        return (
            _pack(white_rating if white_rating > FLOOR else FLOOR, white_games + 1),
            _pack(black_rating if black_rating > FLOOR else FLOOR, black_games + 1),
        )

    def rating(self, state: bytes, day: date) -> Rating:
        rating, _ = _unpack(state)
        return Rating(rating)

    def factors(self, own: bytes, opponent: bytes, score: float, day: date) -> list[Factor]:
        player = unpacked(own)
        factors = [Factor("K", str(self.k(player)), private=False)]
        if player.rating + self.k(player) * (score - self.expected(own, opponent, day)) < FLOOR:
            factors.append(Factor(gettext("Held at the floor of"), f"{FLOOR:.0f}", private=False))
        return factors

    def correct(self, state: bytes, rating: float) -> bytes:
        return _pack(rating, unpacked(state).games)
