"""A correction that is made while an event is open, and what an event's page says of its changes."""

import pytest

from rookready.core.events.models import Event, Kind
from rookready.core.events.service import complete_event, reopen_event
from rookready.sdk.text import day_text
from tests.support.costs import calls_of
from tests.support.hall import Hall

OVERTAKEN = "1 player's rating was corrected before this event was completed."
STILL_OPEN = "is still open, and comes before this correction."


def correction_form(kit, name="Ann"):
    return f"members/{kit.member(name).id}/history/elo/correct"


@pytest.mark.parametrize(
    ("day", "rating", "is_overtaken"),
    [("2025-03-03", 1506, False), ("2025-03-04", 1506, False), ("2025-03-05", 1500, True)],
)
def test_the_admin_and_the_director_are_told_when_a_correction_overtakes_an_open_night(
    elo_kit, day, rating, is_overtaken
):
    kit = elo_kit
    night = kit.event("2025-03-04", ("Ann", "Bo", "1-0"), complete=False)
    admin, director = kit.signed_in("admin"), kit.signed_in("director")
    warning = "Ann is in an event that isn't completed: Club night (last day 4 Mar 2025)"
    assert warning in admin.get(correction_form(kit)).words
    assert "isn't completed" not in admin.get(correction_form(kit, "Cy")).words

    saved = admin.submit(correction_form(kit), rating=1500, reason="Improved", day=day)
    assert (STILL_OPEN in saved.words) is is_overtaken
    completed = director.post(f"events/{night.id}/complete", follow_redirects=True)
    assert round(kit.ratings()["Ann"]) == rating
    assert (OVERTAKEN in completed.words) is is_overtaken
    assert "Ann" not in completed.words
    assert ("Ann Corrected since" in admin.get(f"events/{night.id}/ratings").words) is is_overtaken
    assert "isn't completed" not in admin.get(correction_form(kit)).words


def test_a_tournament_that_a_correction_overtook_opens_on_the_warning(elo_kit):
    cup = elo_kit.event("2025-03-04", ("Ann", "Bo", "1-0"), complete=False, kind=Kind.TOURNAMENT)
    elo_kit.correct("Ann", 1500, "2025-03-05")
    assert (
        OVERTAKEN in elo_kit.signed_in("admin").post(f"events/{cup.id}/complete", follow_redirects=True).words
    )


def test_a_reopened_night_keeps_its_place_before_a_correction_of_the_same_day(elo_kit):
    kit = elo_kit
    night = kit.event("2025-03-04", ("Ann", "Bo", "1-0"))
    reopen_event(kit.actor, night)
    saved = kit.signed_in("admin").submit(correction_form(kit), rating=1500, reason="Up", day="2025-03-04")
    complete_event(kit.actor, night)
    assert STILL_OPEN in saved.words
    assert kit.ratings()["Ann"] == 1500


def test_a_correction_after_a_completed_night_is_no_cause_for_a_warning(elo_kit):
    night = elo_kit.event("2025-03-04", ("Ann", "Bo", "1-0"))
    elo_kit.correct("Ann", 1500, "2025-03-05")
    assert "corrected" not in elo_kit.signed_in("admin").get(f"events/{night.id}/ratings").words.lower()


def test_a_director_who_may_see_no_ratings_is_told_whether_the_games_were_rated(elo_kit):
    director = elo_kit.signed_in("director")
    rated = elo_kit.event("2025-03-04", ("Ann", "Bo", "1-0"))
    unrated = elo_kit.event("2025-03-11", ("Ann", "guest Gil", "1-0"))
    running = elo_kit.event("2025-03-18", ("Ann", "Bo", "1-0"), complete=False)
    assert [
        director.get(f"events/{each.id}/ratings").texts("p.row") for each in (rated, unrated, running)
    ] == [
        ["Games of this event have been rated. The players' changes are private."],
        ["None of this event's games counts in this system."],
        ["No changes yet. Some systems wait until the event is completed."],
    ]


@pytest.mark.one_database
def test_each_further_player_costs_the_page_of_changes_the_same(elo_kit):
    sizes = (20, 60, 100)
    lines = [
        f"2025-03-0{day},Size {size},White No{size + board * 1000},Black No{size + board * 1000},1-0"
        for day, size in enumerate(sizes, 1)
        for board in range(size // 2)
    ]
    elo_kit.import_games("\n".join(["date,event,white,black,result", *lines]))
    admin = elo_kit.signed_in("admin")
    urls = [f"events/{event.id}/ratings" for event in elo_kit.all(Event)]
    small, middle, large = (calls_of(lambda url=url: admin.get(url)) for url in urls)
    assert large - middle == pytest.approx(middle - small, rel=0.05)


def test_a_night_whose_sheets_are_not_typed_in_yet_is_warned_of_too(elo_kit):
    hall = Hall.night(elo_kit, ["Ann", "Bo"])
    admin = elo_kit.signed_in("admin")
    assert "Ann is in an event that isn't completed" in admin.get(correction_form(elo_kit)).words
    saved = admin.submit(correction_form(elo_kit), rating=1500, reason="Improved")
    assert f"{STILL_OPEN} If its last day stays {day_text(hall.event.ends_on)}," in saved.words
