"""A club's games as arrays. An appearance is one player on one day, and has one strength to be found."""

from collections.abc import Sequence

import numpy as np

from rookready.sdk import RatedGame
from rookready_whole_history.fitting.arrays import Floats, Integers
from rookready_whole_history.parameters import GAMES_BROUGHT_ALONG, LONGEST_ABSENCE_DAYS


class Appearances:
    """Appearances are numbered player by player, and each player's by day."""

    def __init__(self, games: Sequence[RatedGame]) -> None:
        # Each game has two seats, White's and then Black's. The stable sort keeps a player's games in order.
        seat_players = np.array([player for game in games for player in (game.white, game.black)])
        seat_days = np.repeat([game.day.toordinal() for game in games], 2)
        order = np.lexsort((seat_days, seat_players))
        players = seat_players[order]
        days = seat_days[order]
        begins_player = np.append(True, players[1:] != players[:-1])
        begins_appearance = begins_player | np.append(True, days[1:] != days[:-1])

        seats = np.arange(len(order))
        games_before = seats - np.maximum.accumulate(np.where(begins_player, seats, 0))
        place_of_seat = np.argsort(order)
        appearance_of_seat = (np.cumsum(begins_appearance) - 1)[place_of_seat]
        experience_of_seat = _experience(games_before)[place_of_seat]

        # One value for each game.
        self.white: Integers = appearance_of_seat[0::2].copy()
        self.black: Integers = appearance_of_seat[1::2].copy()
        self.score: Floats = np.array([game.score for game in games], dtype=float)
        #: 1 where White is known to have had the first move, and 0 where the colours are unknown.
        self.has_colours: Floats = np.array([game.colours_known for game in games], dtype=float)
        self.lead_in_experience: Floats = experience_of_seat[0::2] - experience_of_seat[1::2]

        # One value for each appearance.
        self.player: Integers = players[begins_appearance]
        self.day: Integers = days[begins_appearance]
        self.is_debut = begins_player[begins_appearance]
        self.games: Integers = np.bincount(appearance_of_seat)
        self.experience_after = _experience(games_before[begins_appearance] + self.games)

        # One value for each appearance but the last. It is infinite where the next is another player's.
        self.days_to_next: Floats = np.where(
            self.is_debut[1:], np.inf, np.minimum(np.diff(self.day), LONGEST_ABSENCE_DAYS)
        )

    def __len__(self) -> int:
        return len(self.player)

    def totals(self, for_white: Floats, for_black: Floats) -> Floats:
        """For each appearance, the sum of the values that its games have for its side."""
        as_white = np.bincount(self.white, for_white, len(self))
        as_black = np.bincount(self.black, for_black, len(self))
        return np.add(as_white, as_black, dtype=float)


def _experience(games_played: Integers) -> Floats:
    return np.log1p(games_played / GAMES_BROUGHT_ALONG)
