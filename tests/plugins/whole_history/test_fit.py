"""Fitting a club's past: against an oracle, against clubs whose truth is known, and on odd results."""

import math
from collections import defaultdict
from datetime import date, timedelta
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from rookready.sdk import RatedGame
from rookready_whole_history.calculator import WholeHistory
from rookready_whole_history.example import worked_example
from rookready_whole_history.fitting.chain import Chain
from rookready_whole_history.parameters import Parameters
from tests.support import whole_history_oracle
from tests.support.simulated_clubs import SimulatedClub

DAY = date(2025, 1, 7)


def week(number):
    return DAY + timedelta(weeks=number)


def fit_of(games):
    return WholeHistory().fit({}, games)


def latest_ratings(games):
    fit = fit_of(games)
    return {player: fit.calculator.rating(own[-1], games[-1].day) for player, own in fit.states.items()}


@pytest.mark.parametrize("length", [2, 3, 4, 5, 6, 11, 16, 17, 100])
def test_a_chain_gives_what_inverting_its_matrix_does(length):
    dice = np.random.default_rng(length)
    anchors, pulls = dice.uniform(0.01, 3, length), dice.normal(size=length)
    ties = dice.choice([0, 0.5, 40, 10_000], length - 1)
    steps = np.diff(np.eye(length), axis=0)
    covariance = np.linalg.inv(np.diag(anchors) + steps.T @ np.diag(ties) @ steps)
    chain = Chain(anchors, ties)
    variances, covariances = chain.variances()
    assert chain.means(pulls) == pytest.approx(covariance @ pulls)
    assert variances == pytest.approx(np.diag(covariance))
    assert covariances == pytest.approx(np.diag(covariance, 1))


def test_the_strengths_and_their_variances_are_the_oracles():
    club = SimulatedClub(members=10, nights=16, days_between_nights=30, turnover=0.15, rise=2, spread=0.4)
    games, _ = club.play(seed=1)
    fit = fit_of(games)
    assert fit.calculator.parameters.rise > 0.1
    right = whole_history_oracle.strengths(games, fit.calculator.parameters, sweeps=150)
    found = {(player, state.last_played): state for player, own in fit.states.items() for state in own}
    assert found.keys() == right.keys()
    for key, state in found.items():
        assert (state.strength, state.variance) == pytest.approx(right[key], abs=0.0005)


@pytest.mark.parametrize(
    "truth",
    [
        {"spread": 1.3, "wander": 0.12, "white_advantage": 0.2, "rise": 0.0, "draw_margin": 0.55},
        {"spread": 0.5, "wander": 0.5, "white_advantage": 0.0, "rise": 0.4, "draw_margin": 0.08},
    ],
)
def test_a_clubs_parameters_are_recovered_and_its_bands_are_honest(truth):
    games, strengths = SimulatedClub(members=120, nights=130, turnover=0.015, **truth).play()
    fit = fit_of(games)
    learnt = fit.calculator.parameters
    assert learnt.spread == pytest.approx(truth["spread"], rel=0.12)
    assert learnt.wander == pytest.approx(truth["wander"], abs=0.07)
    assert learnt.white_advantage == pytest.approx(truth["white_advantage"], abs=0.03)
    assert learnt.rise == pytest.approx(truth["rise"], abs=0.07)
    assert learnt.draw_margin == pytest.approx(truth["draw_margin"], rel=0.1)

    errors = {player: own[-1].strength - strengths[player] for player, own in fit.states.items()}
    level = fmean(errors.values())
    within = [abs(errors[player] - level) < own[-1].variance ** 0.5 for player, own in fit.states.items()]
    assert fmean(within) == pytest.approx(2 / 3, abs=0.08)


def test_a_few_games_leave_the_parameters_near_their_defaults():
    learnt = fit_of([RatedGame(1, 2, 1, DAY), RatedGame(3, 4, 1, DAY), RatedGame(1, 3, 1, week(1))])
    for name in ("spread", "wander", "white_advantage", "rise", "draw_margin"):
        assert getattr(learnt.calculator.parameters, name) == pytest.approx(
            getattr(Parameters, name), rel=0.15
        )


def test_a_win_is_worth_more_once_the_loser_proves_strong():
    example = worked_example()
    assert example.if_the_loser_wins_all.value > example.at_the_time.value + 50
    assert example.if_the_loser_loses_all.value < example.at_the_time.value - 50


def test_each_game_has_a_state_and_the_games_of_a_day_share_one():
    fit = fit_of([RatedGame(9, 4, 1, DAY), RatedGame(4, 9, 0.5, DAY), RatedGame(7, 9, 0, week(1))])
    assert [(state.games, state.last_played) for state in fit.states[9]] == [(2, DAY), (2, DAY), (3, week(1))]
    assert fit.states[9][0] is fit.states[9][1]
    assert [len(fit.states[player]) for player in (4, 7)] == [2, 1]


def test_a_fit_depends_only_on_the_games():
    games, _ = SimulatedClub(members=12, nights=20).play()
    first = fit_of(games)
    other_calculator = fit_of(games[:40]).calculator
    assert other_calculator.fit({}, games) == first
    renumbered = fit_of([game._replace(white=1000 - game.white, black=1000 - game.black) for game in games])
    for player, own in first.states.items():
        assert renumbered.states[1000 - player][-1].strength == pytest.approx(own[-1].strength, abs=1e-6)


def test_the_clubs_average_rating_by_games_played_is_1500():
    fit = fit_of(SimulatedClub(members=12, nights=30, rise=0.5, turnover=0.05).play()[0])
    ratings = [fit.calculator.rating(own[-1], DAY).value for own in fit.states.values()]
    assert fmean(ratings, [len(own) for own in fit.states.values()]) == pytest.approx(1500)


def test_what_was_believed_at_the_time_is_on_the_same_level():
    games, _ = SimulatedClub(members=12, nights=30, turnover=0.05).play()
    calculator = fit_of(games).calculator
    newcomer = calculator.start(calculator.default_rating)
    believed = defaultdict(lambda: newcomer)
    for white, black, score, day in games:
        believed[white], believed[black] = calculator.play_game(believed[white], believed[black], score, day)
    ratings = [calculator.rating(state, DAY).value for state in believed.values()]
    assert fmean(ratings, [state.games for state in believed.values()]) == pytest.approx(1500)
    assert abs(calculator.head_start) > 0.01

    # Those who come after the fitted days start from the fitted level of a newcomer.
    white, black = calculator.play_game(newcomer, newcomer, 1, games[-1].day + timedelta(1))
    assert white.strength + black.strength == pytest.approx(0, abs=0.05)


def test_a_class_of_beginners_does_not_lift_the_regulars():
    games, _ = SimulatedClub(members=20, nights=60, turnover=0).play()
    visit = [RatedGame(regular, 100 + regular, 1, games[-1].day) for regular in range(20)] * 2
    before, after = latest_ratings(games), latest_ratings(games + visit)
    assert abs(fmean(after[regular].value - before[regular].value for regular in range(20))) < 15
    assert after[100].value < 1400


ODD_CLUBS = {
    "one game": [RatedGame(1, 2, 1, DAY)],
    "one day": [RatedGame(white, black, 1, DAY) for white, black in combinations(range(12), 2)],
    "a long match": [RatedGame(1 + n % 2, 2 - n % 2, n % 3 / 2, DAY + timedelta(n)) for n in range(1500)],
    "a one-sided match": [RatedGame(1 + n % 2, 2 - n % 2, 1 - n % 2, week(n // 30)) for n in range(900)],
    "all draws": [RatedGame(n % 7, 7 + n % 5, 0.5, week(n // 10)) for n in range(1000)],
    "White always wins": [RatedGame(n % 7, (n + 1 + n % 3) % 7, 1, week(n // 10)) for n in range(1000)],
    "a strict pecking order": [
        RatedGame(white, black, 1, week(n)) for n in range(20) for white, black in combinations(range(15), 2)
    ],
    "a ladder": [RatedGame(rung, rung + 1, 1, week(n)) for n in range(30) for rung in range(40)],
    "a simultaneous display": [RatedGame(0, board, 1, DAY) for board in range(1, 301)],
    "thirty wins, then thirty losses": [RatedGame(1, 2, 1, DAY)] * 30 + [RatedGame(1, 2, 0, week(1))] * 30,
    "gaps of centuries": [RatedGame(1, 2, year % 2, date(year, 1, 1)) for year in (25, 1950, 1991, 2025)],
}


@pytest.mark.parametrize("games", ODD_CLUBS.values(), ids=ODD_CLUBS)
def test_odd_results_give_a_settled_fit(games, monkeypatch):
    ratings = latest_ratings(games)
    assert all(0 < rating.band < 1200 for rating in ratings.values())
    monkeypatch.setattr("rookready_whole_history.fitting.fit._PASSES", 21)
    for player, rating in latest_ratings(games).items():
        assert rating.value == pytest.approx(ratings[player].value, abs=3)


def test_odd_results_give_the_order_that_anyone_would():
    order = latest_ratings(ODD_CLUBS["a strict pecking order"])
    assert sorted(order, key=lambda player: -order[player].value) == list(range(15))
    display = latest_ratings(ODD_CLUBS["a simultaneous display"])
    assert 400 < display[0].value - display[1].value < 1500
    assert all(abs(rating.value - 1500) < 25 for rating in latest_ratings(ODD_CLUBS["all draws"]).values())


def test_groups_that_never_meet_are_put_level():
    games, _ = SimulatedClub(members=8, nights=20, turnover=0).play()
    twins = [game._replace(white=100 + game.white, black=100 + game.black) for game in games]
    ratings = latest_ratings(sorted(games + twins, key=lambda game: game.day))
    assert all(ratings[player].value == pytest.approx(ratings[100 + player].value) for player in range(8))


@pytest.mark.slow
@seed(0)
@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 20_000), st.integers(0, 5), st.integers(1, 5), st.sampled_from([0, 0.5, 1])),
        min_size=1,
        max_size=25,
    ),
    st.integers(1, 30),
)
def test_any_games_give_sound_states(rows, repeats):
    games = [
        RatedGame(white, (white + step) % 6, score, DAY + timedelta(days))
        for days, white, step, score in sorted(rows * repeats)
    ]
    states = [state for own in fit_of(games).states.values() for state in own]
    assert len(states) == 2 * len(games)
    assert all(abs(state.strength) < 20 and 0 < state.variance < math.inf for state in states)
