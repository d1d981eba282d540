import json
import math
import random
import statistics
from dataclasses import replace
from datetime import date, timedelta

import pytest

from rookready.core.events.models import Game, Kind
from rookready.core.identity.erasing import erase_member
from rookready.core.jobs.queue import job_queue
from rookready.core.ratings.cache import calculator_of, ledger_of
from rookready.core.ratings.ledger import KnownRating
from rookready.core.ratings.systems import rating_systems
from rookready.features.insights import comparison_views
from rookready.features.insights.comparison import compare_systems
from rookready.features.insights.predictions import COIN_FLIP, estimate, outcomes_of, predict
from rookready.sdk import RatedGame

pytestmark = pytest.mark.one_database


def season(games, seed=1, spread=400):
    dice = random.Random(seed)
    strengths = [dice.gauss(0, spread) for _ in range(40)]
    lines = ["date,white,black,result"]
    for number in range(games):
        white, black = dice.sample(range(40), 2)
        wins = dice.random() < 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
        lines.append(f"{date(2024, 1, 2) + timedelta(weeks=number // 20)},P{white},P{black},{int(wins)}")
    return "\n".join(lines)


def compared(rookready):
    return {
        each["system"]: each for each in json.loads(rookready("compare --club north --format json").stdout)
    }


@pytest.mark.slow
def test_the_weekly_club(kit, rookready, samples):
    kit.import_games((samples / "games/weekly-club.csv").read_bytes())
    scores = compared(rookready)
    assert [scores[name]["log_loss"] for name in ("elo", "kliwe")] == pytest.approx([0.5259] * 2, abs=0.0005)
    assert (scores["glicko2"]["log_loss"] <= 0.505, scores["elo"]["suggested_log_loss"] <= 0.513) == (
        True,
        True,
    )
    assert [name for name, each in scores.items() if each["recommended"]] == ["whole_history"]
    assert scores["whole_history"]["log_loss"] == min(each["log_loss"] for each in scores.values()) <= 0.5
    kit.enable("elo", **scores["elo"]["suggested_settings"])
    assert compared(rookready)["elo"]["log_loss"] == scores["elo"]["suggested_log_loss"]


@pytest.mark.slow
def test_the_league_is_not_told_to_use_glicko(kit, samples):
    kit.import_games((samples / "games/league.csv").read_bytes())
    comparison = compare_systems(kit.club)
    assert (comparison.scores[-1].system, comparison.scores[-1].recommended) == ("glicko2", False)
    assert {score.system for score in comparison.scores if score.recommended} == {"whole_history"}
    best = min(comparison.scores, key=lambda score: score.log_loss)
    assert (best.system, best.log_loss <= 0.667) == ("whole_history", True)
    assert comparison.verdict.startswith("Whole history predicts this club's games best, clearly ahead")


@pytest.mark.slow
def test_no_prediction_sees_its_own_game_or_a_later_one(kit, monkeypatch):
    """The cup ends last, so by event its first game would come after the nights that followed it."""
    monkeypatch.setattr("rookready.features.insights.predictions._FEWEST_GAMES_BETWEEN_FITS", 1)
    for name in ("elo", "kliwe", "glicko2", "whole_history"):
        kit.enable(name)
    cup = kit.event(
        "2025-01-01", ("A", "B", "1-0"), ends_on="2025-03-01", kind=Kind.TOURNAMENT, complete=False
    )
    for day in ("2025-01-07", "2025-01-14"):
        kit.event(day, ("A", "B", "1-0"), ("B", "C", "1-0"), ("C", "A", "1-0"))
    kit.game(cup.rounds[0], "C", "D", "1-0", played_on=date(2025, 1, 10))
    kit.correct("A", 2000, "2025-01-01")
    games = sorted(kit.all(Game), key=lambda game: (game.day, game.id))

    def predictions():
        ledger = ledger_of(kit.club)
        return [
            predict(calculator_of(each), ledger, outcomes_of(ledger)) for each in rating_systems(kit.club)
        ]

    assert [each[0] for each in predictions()] == pytest.approx([0.5] * 4, abs=0.05)  # White may have an edge
    for index, game in enumerate(games):
        before = predictions()
        kit.change_result(game, "0-1", played_on=game.played_on)
        for old, new in zip(before, predictions(), strict=True):
            assert old[: index + 1] == new[: index + 1]
            assert old[index + 1 :] != new[index + 1 :] or game is games[-1]


def test_whole_history_takes_no_parameter_from_the_games_that_it_predicts(kit):
    """White wins every game from some point on, in the middle of a day. No prediction up to there knows it."""
    kit.enable("whole_history")
    kit.import_games(season(400))
    ledger = ledger_of(kit.club)
    games, turn = outcomes_of(ledger), 333
    assert games[turn - 1].day == games[turn].day
    rigged = [*games[:turn], *(replace(game, score=1.0) for game in games[turn:])]
    calculator = calculator_of(rating_systems(kit.club)[0])
    fair, after_rigging = (predict(calculator, ledger, each, first=200) for each in (games, rigged))
    known = turn - 200 + 1
    assert fair[:known] == after_rigging[:known]
    assert fair[known:] != after_rigging[known:]


@pytest.mark.slow
def test_settings_are_chosen_without_the_later_games(kit):
    def suggestion():
        return next(score.suggestion for score in compare_systems(kit.club).scores if score.system == "elo")

    kit.import_games(season(400))
    before = suggestion()
    for game in kit.all(Game)[200::3]:
        kit.change_result(game, "1/2-1/2")
    assert (suggestion().settings, suggestion().log_loss > before.log_loss) == (before.settings, True)


def test_the_defaults_are_suggested_where_no_others_clearly_beat_them(kit):
    kit.enable("elo", k_new=1, k_settled=1)
    kit.import_games(season(400, spread=150))
    (score,) = [score for score in compare_systems(kit.club).scores if score.system == "elo"]
    assert (score.suggestion.settings["k_new"], score.suggestion.settings["k_settled"]) == (40, 20)


def test_the_figure_is_the_log_loss_of_the_later_half(kit, rookready):
    assert compared(rookready)["elo"]["log_loss"] is None
    kit.event("2025-01-07", ("A", "B", "1-0"), ("A", "B", "1/2-1/2"))
    chance = 1 / (1 + 10 ** (-40 / 400))
    elo = compared(rookready)["elo"]
    assert (elo["games"], elo["recommended"]) == (1, False)
    assert elo["log_loss"] == pytest.approx(-(math.log(chance) + math.log(1 - chance)) / 2)
    page = kit.signed_in("admin").get("settings/rating/compare")
    assert "too few games to tell" in page.words
    assert (page.texts("thead th"), "0.0000" in page.words) == (["System", "Surprise"], False)


def test_games_between_equals_recommend_nothing(kit):
    kit.import_games(season(400, spread=0))
    comparison = compare_systems(kit.club)
    assert comparison.verdict.startswith("No system predicts these games clearly better than a coin")
    assert not any(score.recommended for score in comparison.scores)
    suggestions = [score.suggestion for score in comparison.scores if score.suggestion]
    assert any(each.log_loss > COIN_FLIP for each in suggestions)
    assert not any(each.is_clearly_better for each in suggestions)


@pytest.mark.slow
def test_a_long_run_is_a_job_whose_suggestion_can_be_applied(elo_kit, monkeypatch):
    monkeypatch.setattr(comparison_views, "MAX_GAMES_AT_ONCE", 100)
    elo_kit.import_games(season(600, spread=900))
    admin = elo_kit.signed_in("admin")
    assert admin.post("settings/rating/compare/run", follow_redirects=True).soup.select("progress")
    assert job_queue().run_next()
    page = admin.get("settings/rating/compare")
    assert (len(page.soup.select(".calibration polyline")), "have changed since" in page.words) == (4, False)
    before = elo_kit.ratings()
    link = page.soup.find("a", string="Preview these settings")["href"]
    assert int(admin.get(link).form_values["k_new"]) > 40
    assert "suggested values" in admin.get(link).words
    assert "suggested values" not in admin.get("settings/plugins/elo?utm=1").words
    assert elo_kit.ratings() == before
    admin.submit(link)
    assert elo_kit.ratings() != before
    assert "have changed since" in admin.get("settings/rating/compare").words


def test_a_run_that_an_erasure_ended_says_so(elo_kit, monkeypatch):
    monkeypatch.setattr(comparison_views, "MAX_GAMES_AT_ONCE", 0)
    elo_kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    admin = elo_kit.signed_in("admin")
    admin.post("settings/rating/compare/run")
    erase_member(elo_kit.actor, elo_kit.member("Cy"))
    assert "stopped because someone was erased" in admin.get("settings/rating/compare").words


@pytest.mark.parametrize(("days", "t"), [(2, 12.706), (3, 4.303), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_a_margin_from_few_days_is_students(days, t):
    games = [RatedGame(1, 2, 1, date(2025, 1, 1) + timedelta(day)) for day in range(days) for _ in range(20)]
    values = [float(day) for day in range(days) for _ in range(20)]
    error = statistics.stdev(range(days)) / math.sqrt(days)
    assert estimate(values, games).margin == pytest.approx(t * error, rel=0.001)


def test_a_roster_with_todays_ratings_changes_no_score(elo_kit):
    def scores():
        return {score.system: score.log_loss for score in compare_systems(elo_kit.club).scores}

    elo_kit.import_games(season(100))
    before, ratings = scores(), elo_kit.ratings()
    elo_kit.import_members(
        "name,rating\n" + "\n".join(f"{name},{value:.0f}" for name, value in ratings.items())
    )
    assert (scores(), elo_kit.ratings() != ratings) == (before, True)


@pytest.mark.parametrize(("dated", "chance"), [(date(2025, 1, 7), 10 / 11), (date(2025, 1, 8), 0.5)])
def test_a_dated_rating_is_used_from_its_day_on(elo_kit, dated, chance):
    elo_kit.event("2025-01-07", ("A", "B", "1-0"))
    known = {elo_kit.member("A").id: [KnownRating(1600, "a list", dated)]}
    ledger = replace(ledger_of(elo_kit.club), outside_ratings=known)
    calculator = calculator_of(rating_systems(elo_kit.club)[0])
    assert predict(calculator, ledger, outcomes_of(ledger)) == pytest.approx([chance])
