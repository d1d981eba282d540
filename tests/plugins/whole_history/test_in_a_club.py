"""The plugin in the app: its panel, what that keeps private, and its predictions."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest

from rookready.core.clubs.service import set_ratings_open
from rookready.core.ratings.cache import ledger_of
from rookready.features.insights.comparison import compare_systems
from rookready.features.insights.predictions import outcomes_of, predict
from rookready.sdk import rounded
from rookready_whole_history.calculator import WholeHistory
from tests.support.built_once import built_once
from tests.support.simulated_clubs import SimulatedClub

pytestmark = pytest.mark.one_database


@built_once
def club(kit):
    """Ann beats two newcomers. Rival then proves strong, and Ann plays once more on the latest day."""
    kit.enable("whole_history")
    today = kit.club.today()
    regulars = [("Bo", "Cy", "1-0"), ("Cy", "Di", "1-0"), ("Di", "Bo", "1-0")] * 6
    kit.event(today - timedelta(200), ("Ann", "Rival", "1-0"), ("Eve", "Ann", "0-1"), *regulars, name="First")
    rivals_wins = [("Rival", name, "1-0") for name in ("Bo", "Cy", "Di")] * 2
    kit.event(today - timedelta(30), *rivals_wins, ("Ann", "Bo", "1/2-1/2"), name="Second")
    kit.event(today, ("Ann", "Cy", "1-0"), ("Fay", "Di", "1-0"), name="Tonight", complete=False)


def panel_of(club, name, visitor, query=""):
    return visitor.get(f"members/{club.member(name).id}/history/whole_history{query}", htmx=True)


def figures_in(text):
    return [int(figure) for figure in re.findall(r"(?<![\d.])1\d\d\d(?![\d.])", text)]


def test_the_panel_draws_both_lines_and_says_why_the_past_moved(club):
    panel = panel_of(club, "Ann", club.signed_in("coach"))
    assert [len(panel.select(f".chart .{part}")) for part in ("line", "spread", "believed")] == [1, 1, 1]
    assert panel.texts(".aside thead th")[2:] == ["Without later games", "As we see it now"]
    tonight, *revised = panel.texts(".aside tbody tr")
    believed, understood = max(map(figures_in, revised), key=lambda pair: abs(pair[0] - pair[1]))
    assert "Not revised" in tonight
    assert panel.texts(".hindsight h2") == ["Why the past moved"]
    assert f"Ann looked like a {believed} player" in panel.words
    assert f"put it at {understood}." in panel.words

    rival = panel.texts(".hindsight tbody tr")[0]
    then, now = figures_in(rival)
    assert (rival.startswith("Rival 1 game, on"), now > then + 200) == (True, True)


@pytest.mark.parametrize("path", ["ratings", "ratings/print"])
def test_a_past_table_says_that_it_has_hindsight(club, path):
    coach, day = club.signed_in("coach"), club.club.today() - timedelta(100)
    words = coach.get(f"{path}?as_of={day}").words
    assert ("as we see them now" in words, "As they stood" in words) == (True, False)
    assert "as we see them now" not in coach.get(path).words


def test_only_the_latest_days_games_have_moves_of_their_own(club):
    panel = panel_of(club, "Ann", club.signed_in("coach"))
    changes = [len(entry.select(".change")) for entry in panel.soup.select("details.entry")]
    assert changes == [2, 0, 0]
    assert [line[:8] for line in panel.texts(".games .working")] == ["Expected"] * 4
    assert "the strength on the first day of play, as we see it now" in panel.texts(".start")[0]


@pytest.mark.parametrize("role", ["member", "guardian"])
def test_a_family_is_told_nothing_of_anyone_elses_rating(club, role):
    staff = panel_of(club, "Ann", club.signed_in("coach"))
    opponents_figures = set(figures_in(" ".join(staff.texts(".hindsight tbody tr, .games .what"))))
    visitor = club.signed_in(role, "Ann")
    family = panel_of(club, "Ann", visitor)
    (explanation,) = family.texts(".hindsight")
    assert len(opponents_figures) >= 6
    assert opponents_figures.isdisjoint(figures_in(family.text))
    assert re.findall(r"Rival|Eve|Bo\b|Cy", explanation) == []
    assert ("keeps ratings private" in explanation, "Expected" in family.words) == (True, False)

    set_ratings_open(club.actor, True)
    assert panel_of(club, "Ann", visitor).texts(".hindsight") == staff.texts(".hindsight")


def test_a_range_cuts_both_lines(club):
    coach = club.signed_in("coach")
    whole, cut = (panel_of(club, "Ann", coach, query) for query in ("", "?range=3m"))
    assert "Before" in cut.texts(".aside tbody tr")[-1]
    assert figures_in(cut.texts(".aside tbody tr")[-1]) == figures_in(whole.texts(".aside tbody tr")[-1])
    places = cut.select(".chart .believed")[0].get("points").replace(",", " ").split()
    assert all(0 <= float(place) <= 100 for place in places)
    # Eve hasn't played in these months, so nothing in them has been revised.
    away = panel_of(club, "Eve", coach, "?range=3m")
    assert [len(away.select(part)) for part in (".chart .line", ".believed", ".hindsight")] == [1, 0, 1]


def test_a_first_night_has_one_line_from_a_typical_newcomers_level(club):
    club.member("Gus")
    coach = club.signed_in("coach")
    first_night, not_played = (panel_of(club, name, coach) for name in ("Fay", "Gus"))
    assert (first_night.select(".believed"), first_night.select(".hindsight")) == ([], [])
    assert "the level of a typical newcomer" in first_night.texts(".start")[0]
    assert figures_in(first_night.texts(".start")[0]) == figures_in(not_played.texts(".start")[0])
    assert first_night.texts(".lead .rating")[0].startswith(
        str(rounded(club.ratings("whole_history")["Fay"]))
    )


def test_the_explanation_works_an_example(club):
    page = club.signed_in("member", "Ann").get("ratings/whole_history/about")
    at_the_time, loser_strong, loser_weak = map(int, page.texts("td.figure"))
    assert loser_weak < at_the_time < loser_strong


def import_simulated(kit, games):
    results = {1: "1-0", 0.5: "draw", 0: "0-1"}
    lines = [f"{game.day},P{game.white},P{game.black},{results[game.score]}" for game in games]
    kit.import_games("\n".join(["date,white,black,result", *lines]))


@pytest.mark.slow
def test_no_prediction_sees_its_own_game_or_a_later_one_even_through_the_parameters(kit):
    import_simulated(kit, SimulatedClub(members=10, nights=30).play()[0])
    ledger = ledger_of(kit.club)
    games = outcomes_of(ledger)
    predictions = predict(WholeHistory(), ledger, games)
    for first_changed in range(0, len(games) - 20, 37):
        drawn = [replace(game, score=0.5) for game in games[first_changed:]]
        changed = predict(WholeHistory(), ledger, games[:first_changed] + drawn)
        assert changed[: first_changed + 1] == predictions[: first_changed + 1]
        assert changed[first_changed + 1 :] != predictions[first_changed + 1 :]


CLUBS = {
    "juniors who improve": SimulatedClub(nights=60, wander=0.4, growth=1, flukes=0.05, turnover=0.03),
    "adults who often draw": SimulatedClub(rounds=1, wander=0.05, draw_margin=0.55, turnover=0.002),
    "a small club": SimulatedClub(members=10, nights=60, rounds=2, attendance=0.7),
}


@pytest.mark.slow
@pytest.mark.parametrize("simulated", CLUBS.values(), ids=CLUBS)
def test_it_predicts_other_kinds_of_club_as_well_as_any_system(kit, simulated):
    import_simulated(kit, simulated.play()[0])
    losses = {score.system: score.log_loss for score in compare_systems(kit.club).scores}
    assert losses["whole_history"] == min(losses.values())
