import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import fmean

from rookready.sdk import (
    Factor,
    Fit,
    RatedGame,
    Rating,
    RevisingCalculator,
    decimal_text,
    pgettext,
    rounded,
)
from rookready_whole_history.outcome import evidence, expected_score
from rookready_whole_history.parameters import (
    CLUB_AVERAGE,
    GAMES_BROUGHT_ALONG,
    LONGEST_ABSENCE_DAYS,
    Parameters,
)

#: A rating is provisional while its band is this wide or wider.
PROVISIONAL_FROM = 110
#: In a club of near equals even a newcomer's band is narrow, so a rating also needs this many games to settle.
GAMES_TO_SETTLE = 5
#: The default rating stands for a typical newcomer, whose real level each fit finds out. It is a hair above the
#: club's average, so that an imagined opponent with exactly that rating isn't taken for one.
_TYPICAL_NEWCOMER = math.nextafter(CLUB_AVERAGE, math.inf)


@dataclass(slots=True)
class Player:
    """A player's strength, and the variance of that estimate, as their last game left them."""

    strength: float
    variance: float
    games: int = 0
    last_played: date | None = None


@dataclass
class WholeHistory(RevisingCalculator[Player]):
    parameters: Parameters = field(default_factory=Parameters)
    default_rating: float = _TYPICAL_NEWCOMER
    #: The last day that was fitted. Games up to it are played one by one only to show what was believed then.
    fitted_to: date = date.min
    #: Taken one by one, those games would leave the whole club a little above or below its fitted level, and
    #: everyone would seem revised. Starting each of their newcomers this much higher makes the levels agree.
    head_start: float = 0.0

    def fit(self, starts: Mapping[int, float], games: Sequence[RatedGame]) -> Fit[Player]:
        """Everyone starts as a typical newcomer, so the fit has no use for `starts`."""
        from rookready_whole_history.fitting.fit import fit_history  # here, so that only a fit loads NumPy

        parameters, days = fit_history(games)
        states: dict[int, list[Player]] = {}
        for player, day, games_that_day, strength, variance in days:
            own = states.setdefault(player, [])
            own += [Player(strength, variance, len(own) + games_that_day, day)] * games_that_day
        centre = _level([own[-1] for own in states.values()])
        head_start = centre - _level(WholeHistory(parameters)._played_one_by_one(games))
        fitted = WholeHistory(
            replace(parameters, centre=centre), fitted_to=games[-1].day, head_start=head_start
        )
        return Fit(fitted, states)

    def _played_one_by_one(self, games: Sequence[RatedGame]) -> Collection[Player]:
        newcomer = self.start(_TYPICAL_NEWCOMER)
        players: dict[int, Player] = {}
        for game in games:
            white, black = players.get(game.white, newcomer), players.get(game.black, newcomer)
            advantage = self.parameters.white_advantage if game.colours_known else 0.0
            players[game.white], players[game.black] = self._play(
                white, black, game.score, game.day, advantage
            )
        return players.values()

    def start(self, rating: float) -> Player:
        strength = 0.0
        if rating != _TYPICAL_NEWCOMER:
            strength = self.parameters.centre + (rating - CLUB_AVERAGE) / self.parameters.points_per_unit
        return Player(strength, self.parameters.spread**2)

    def variance_on(self, player: Player, day: date) -> float:
        """Strength wanders, so the doubt about it grows with the time since the last game."""
        last_played = player.last_played
        if last_played is None or day <= last_played:
            return player.variance
        days_away = min((day - last_played).days, LONGEST_ABSENCE_DAYS)
        return player.variance + days_away * self.parameters.variance_per_day

    def expected_for_white(self, white: Player, black: Player, day: date) -> float:
        lead = white.strength - black.strength + self.parameters.white_advantage
        variance = self.variance_on(white, day) + self.variance_on(black, day)
        return expected_score(lead, variance, self.parameters.draw_margin)

    def expected(self, own: Player, opponent: Player, day: date) -> float:
        with_white = self.expected_for_white(own, opponent, day)
        with_black = 1 - self.expected_for_white(opponent, own, day)
        return (with_white + with_black) / 2

    def play_game(self, white: Player, black: Player, score: float, day: date) -> tuple[Player, Player]:
        return self._play(white, black, score, day, self.parameters.white_advantage)

    def _with_head_start(self, player: Player) -> Player:
        return player if player.games else Player(player.strength + self.head_start, player.variance)

    def play(self, own: Player, opponent: Player, score: float, day: date) -> Player:
        return self._play(own, opponent, score, day, advantage=0.0)[0]

    def _play(
        self, first: Player, second: Player, score: float, day: date, advantage: float
    ) -> tuple[Player, Player]:
        """Both players after a game. The score and the advantage are the first player's."""
        if day <= self.fitted_to:
            first, second = self._with_head_start(first), self._with_head_start(second)
        first_variance = self.variance_on(first, day)
        second_variance = self.variance_on(second, day)
        slope, curvature = evidence(
            first.strength - second.strength + advantage,
            first_variance + second_variance,
            self.parameters.draw_margin,
            score,
        )
        return (
            self._updated(first, first_variance, slope, curvature, day),
            self._updated(second, second_variance, -slope, curvature, day),
        )

    def _updated(self, player: Player, variance: float, slope: float, curvature: float, day: date) -> Player:
        strength = player.strength + variance * slope + self._gain_from_practice(player)
        return Player(strength, variance * (1 - variance * curvature), player.games + 1, day)

    def _gain_from_practice(self, player: Player) -> float:
        """What the player's next game adds to their strength, whatever its result."""
        return self.parameters.rise * math.log1p(1 / (GAMES_BROUGHT_ALONG + player.games))

    def rating(self, state: Player, day: date) -> Rating:
        scale = self.parameters.points_per_unit
        value = CLUB_AVERAGE + scale * (state.strength - self.parameters.centre)
        band = scale * math.sqrt(self.variance_on(state, day))
        return Rating(value, band, rounded(band) >= PROVISIONAL_FROM or state.games < GAMES_TO_SETTLE)

    def factors(self, own: Player, opponent: Player, score: float, day: date) -> list[Factor]:
        """A game can raise even its loser's rating, by practice. That depends on the player alone."""
        points = self._gain_from_practice(own) * self.parameters.points_per_unit
        if points < 0.5:
            return []
        return [
            Factor(
                pgettext("rating points gained by experience", "Practice"),
                f"+{decimal_text(points, 1)}",
                private=False,
            )
        ]


def _level(players: Collection[Player]) -> float:
    """The average of everyone's latest strength, with each player counted once for each of their games.

    Results fix only the gaps between players. Holding this still keeps today's table level from fit to fit,
    whoever drops in, and whatever is learnt about the past.
    """
    return fmean([player.strength for player in players], [player.games for player in players])
