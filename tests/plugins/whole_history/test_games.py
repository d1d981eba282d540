"""One game at a time: the updates of the latest day, predictions, and what is shown."""

from datetime import date, timedelta
from statistics import NormalDist

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from rookready.sdk import Factor
from rookready.sdk.testing import check_calculator
from rookready_whole_history.calculator import Player, WholeHistory
from rookready_whole_history.parameters import Parameters

DAY = date(2025, 6, 3)

players = st.builds(Player, st.floats(-60, 60), st.floats(1e-4, 30), st.integers(0, 5000), st.just(DAY))


def calculator_with(**parameters):
    return WholeHistory(Parameters(**parameters))


def test_it_keeps_the_rules_of_every_calculator():
    check_calculator(WholeHistory())


def test_the_first_game_between_newcomers():
    calculator = WholeHistory()
    newcomer = calculator.start(calculator.default_rating)
    states = [newcomer, *calculator.play_game(newcomer, newcomer, 1, DAY)]
    shown = [str(calculator.rating(state, DAY)) for state in states]
    assert shown == ["1500 ±250?", "1618 ±224?", "1382 ±224?"]


@pytest.mark.parametrize("score", [1, 0.5, 0])
@pytest.mark.parametrize("strength", [-0.9, 1.4])
def test_an_update_has_the_mean_and_variance_that_bayes_rule_gives(score, strength):
    calculator = calculator_with(white_advantage=0.1, draw_margin=0.3)
    white, black = Player(strength, 0.49), Player(0.2, 0.25)
    # Black's doubt and the luck together, less White's advantage.
    hurdle = NormalDist(0.2 - 0.1, 1.25**0.5)
    grid = [step / 100 for step in range(-800, 800)]
    weights = []
    for true in grid:
        wins, does_not_lose = hurdle.cdf(true - 0.3), hurdle.cdf(true + 0.3)
        chance = {1: wins, 0.5: does_not_lose - wins, 0: 1 - does_not_lose}[score]
        weights.append(NormalDist(strength, 0.7).pdf(true) * chance)
    mean = sum(true * weight for true, weight in zip(grid, weights, strict=True)) / sum(weights)
    square = sum(true**2 * weight for true, weight in zip(grid, weights, strict=True)) / sum(weights)
    after, _ = calculator.play_game(white, black, score, DAY)
    assert (after.strength, after.variance) == pytest.approx((mean, square - mean**2))


@seed(0)
@given(players, players, st.sampled_from([0, 0.5, 1]), st.floats(0.0001, 1.5))
def test_any_game_gives_sound_states_and_moves_the_right_way(white, black, score, draw_margin):
    calculator = calculator_with(draw_margin=draw_margin)
    white_after, black_after = calculator.play_game(white, black, score, DAY)
    assert 0 < white_after.variance <= white.variance
    assert 0 < black_after.variance <= black.variance
    if score != 0.5:
        assert (white_after.strength - white.strength) * (score - 0.5) >= 0
        assert (black_after.strength - black.strength) * (score - 0.5) <= 0
    assert 0 <= calculator.expected_for_white(white, black, DAY) <= 1
    assert calculator.expected(white, black, DAY) + calculator.expected(black, white, DAY) == pytest.approx(1)


def test_white_is_favoured_only_where_the_colours_are_known():
    calculator, player = calculator_with(white_advantage=0.2), Player(0, 0.1)
    assert calculator.expected_for_white(player, player, DAY) == pytest.approx(0.571, abs=0.001)
    assert calculator.expected(player, player, DAY) == pytest.approx(0.5)
    white, black = calculator.play_game(player, player, 0.5, DAY)
    assert white.strength < calculator.play(player, player, 0.5, DAY).strength == 0 < black.strength


@pytest.mark.parametrize("draw_margin", [0.01, 0.3, 0.6])
def test_a_lead_of_200_points_scores_what_it_does_in_elo(draw_margin):
    calculator = calculator_with(draw_margin=draw_margin, white_advantage=0)
    stronger, weaker = (Player(calculator.start(rating).strength, 0) for rating in (1700, 1500))
    assert calculator.expected(stronger, weaker, DAY) == pytest.approx(0.76, abs=0.006)


def test_a_newcomer_starts_at_the_learnt_level_and_an_imagined_opponent_at_their_rating():
    calculator = calculator_with(centre=0.5)
    starts = [calculator.start(rating) for rating in (WholeHistory().default_rating, 1500, 1800)]
    shown = [calculator.rating(state, DAY).value for state in starts]
    assert shown == pytest.approx([1361.0, 1500, 1800], abs=0.05)


def test_the_band_widens_with_time_away_for_ten_years_at_most():
    calculator, regular = calculator_with(wander=0.2), Player(0, 0.04, 50, DAY)
    days = [DAY + timedelta(days=away) for away in (-7, 0, 365, 3653, 36_530)]
    shown = [str(calculator.rating(regular, day)) for day in days]
    assert shown == ["1500 ±56", "1500 ±56", "1500 ±79", "1500 ±184?", "1500 ±184?"]


def test_a_narrow_band_is_still_provisional_before_five_games():
    marks = [WholeHistory().rating(Player(0, 0.04, games), DAY).provisional for games in (4, 5)]
    assert marks == [True, False]


def test_practice_adds_to_any_result_and_is_the_only_factor():
    calculator, newcomer = calculator_with(rise=0.4), Player(0, 0.5)
    after = calculator.rating(calculator.play(newcomer, newcomer, 0.5, DAY), DAY)
    assert after.value == pytest.approx(1510.6, abs=0.05)
    for opponent in (newcomer, Player(2, 0.01, 300)):
        assert calculator.factors(newcomer, opponent, 0.5, DAY) == [
            Factor("Practice", "+10.6", private=False)
        ]
    assert WholeHistory().factors(newcomer, newcomer, 0.5, DAY) == []
