from datetime import date

import pytest

from rookready.base.database import transaction
from rookready.core.jobs.models import JobRow
from rookready.core.jobs.queue import job_queue
from rookready.core.ratings.headline import choose_headline, headline_system
from rookready.features.insights import comparison_views
from rookready.features.insights.comparison import basis_of
from rookready.features.insights.plain_figures import winners_picked
from rookready.sdk import RatedGame

PAGE = "settings/rating/compare"


def earlier_score(system, title, log_loss, recommended=False, suggestion=None):
    """A score as earlier versions stored it."""
    return {
        "system": system,
        "title": title,
        "log_loss": log_loss,
        "margin": 0.01,
        "recommended": recommended,
        "calibration": [[0.6, 0.62, 150]],
        "suggestion": suggestion,
        "failure": "",
    }


def suggested_k(k):
    changes = [["K for a member's first games", 40, k]]
    return {"settings": {"k_new": k}, "changes": changes, "log_loss": 0.51, "is_clearly_better": True}


@pytest.fixture
def admin(kit, monkeypatch):
    """An admin whose club has a finished comparison job."""
    monkeypatch.setattr(comparison_views, "MAX_GAMES_AT_ONCE", 0)
    kit.enable("kliwe")
    kit.event("2025-01-07", ("A", "B", "1-0"), ("A", "B", "1-0"), ("A", "B", "1-0"), ("B", "A", "0-1"))
    admin = kit.signed_in("admin")
    admin.post(f"{PAGE}/run")
    assert job_queue().run_next()
    return admin


def store(kit, *scores):
    result = {"games": 300, "scored": 150, "verdict": "So it is.", "scores": scores}
    with transaction():
        kit.all(JobRow)[0].result = result | {"basis": basis_of(kit.club)}


def take_the_advice(admin):
    page = admin.get(PAGE)
    (form,) = page.select("#advice form")
    admin.post(form.get("action"))
    return page.texts("#advice button")[0]


def test_picking_the_winner_leaves_out_draws_and_halves_games_without_a_favourite():
    chances, scores = [0.9, 0.2, 0.7, 0.5, 0.9], [1, 0, 0, 1, 0.5]
    games = [RatedGame(1, 2, score, date(2025, 1, 7)) for score in scores]
    assert winners_picked(chances, games) == 2.5 / 4
    assert winners_picked(chances[-1:], games[-1:]) is None


def test_the_page_says_which_systems_are_on_and_how_often_they_pick_the_winner(admin):
    rows = admin.get(PAGE).texts(".system-scores tbody th")
    assert "Kliwe On Picks the winner in 100 games of 100." in rows
    assert "Club Elo Off Picks the winner in 100 games of 100." in rows


def test_the_recommended_system_is_turned_on_and_then_made_the_headline(kit, admin):
    store(kit, earlier_score("glicko2", "Glicko-2", 0.5, True), earlier_score("kliwe", "Kliwe", 0.53))
    assert take_the_advice(admin) == "Turn on Glicko-2"
    assert headline_system(kit.club).plugin.name == "kliwe"
    assert take_the_advice(admin) == "Make Glicko-2 the headline"
    assert headline_system(kit.club).plugin.name == "glicko2"
    page = admin.get(PAGE)
    assert ("nothing needs to change" in page.words, page.select("#advice form")) == (True, [])


def test_of_equally_good_systems_one_that_is_on_is_offered(kit, admin):
    kit.enable("glicko2")
    choose_headline(kit.actor, "kliwe")
    store(kit, earlier_score("elo", "Club Elo", 0.5, True), earlier_score("glicko2", "Glicko-2", 0.501, True))
    assert take_the_advice(admin) == "Make Glicko-2 the headline"
    assert admin.get(PAGE).select("#advice form") == []


def test_only_an_installed_rating_system_is_offered(kit, admin):
    store(kit, earlier_score("gone", "Gone", 0.5, True, suggested_k(150)))
    page = admin.get(PAGE)
    assert ("club's games" in page.texts(".outcome")[0], page.select("#advice")) == (True, [])
    assert "have changed since" in page.words
    assert [admin.post(f"{PAGE}/{name}/turn-on").status_code for name in ("gone", "federation")] == [404, 404]


@pytest.mark.parametrize(("k", "warns"), [(150, True), (50, False)])
def test_a_suggestion_that_makes_ratings_jump_says_by_how_much(kit, admin, k, warns):
    store(kit, earlier_score("elo", "Club Elo", 0.53, suggestion=suggested_k(k)))
    words = admin.get(PAGE).words
    assert ("would jump" in words) is warns
    assert (
        "75 points instead of 20, and over someone 400 points higher, 136 instead of 36" in words
    ) is warns


def test_a_large_k_is_warned_of_even_if_the_clubs_own_is_large(kit, admin):
    kit.enable("elo", k_new=110)
    store(kit, earlier_score("elo", "Club Elo", 0.53, suggestion=suggested_k(150)))
    assert "75 points instead of 55" in admin.get(PAGE).words


def test_turning_a_system_on_does_not_outdate_the_comparison_but_a_setting_does(kit, admin):
    admin.post(f"{PAGE}/glicko2/turn-on")
    assert "have changed since" not in admin.get(PAGE).words
    kit.enable("kliwe", rust_per_week=9)
    assert "have changed since" in admin.get(PAGE).words


def test_ratings_lead_an_admin_to_the_comparison(elo_kit):
    admin, coach = elo_kit.signed_in("admin"), elo_kit.signed_in("coach")

    def pages_with_the_link(visitor):
        paths = ("ratings", "ratings/elo/about")
        return [path for path in paths if visitor.get(path).select(f"a[href$='{PAGE}']")]

    assert pages_with_the_link(admin) == ["ratings/elo/about"]
    elo_kit.enable("glicko2")
    assert pages_with_the_link(admin) == ["ratings", "ratings/elo/about"]
    assert pages_with_the_link(coach) == []
