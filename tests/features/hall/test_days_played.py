"""A game is dated the day that it was played, by every route that a director takes."""

from datetime import date, timedelta

import pytest

from rookready.core.events.formats.double_round_robin import DOUBLE_ROUND_ROBIN
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.events.queries import tonight
from rookready.features.hall.results import postpone_game
from tests.features.hall.days import FIRST_DAY, LATER, NEXT_MONTH, desk, press
from tests.features.hall.days import clock as clock
from tests.features.hall.days import director as director
from tests.features.hall.days import game as game
from tests.features.hall.days import hall as hall
from tests.support.hall import Hall, names


@pytest.mark.parametrize(
    ("answer", "day"), [("Today, 25 Mar 2025", LATER), ("As planned, 4 Mar 2025", FIRST_DAY)]
)
def test_the_desk_asks_once_and_without_script(director, game, answer, day):
    other = game.round.games[1]
    question = press(director, desk(director, game), game, "1-0")
    assert ("When was the game played?" in question.words, game.result) == (True, None)
    page = press(director, question, game, answer)
    assert page.texts(".sheet-days [aria-current]")[0] == answer
    press(director, page, other, "0-1")
    assert [(each.result, each.day) for each in (game, other)] == [("1-0", day), ("0-1", day)]


def test_a_game_is_rated_on_its_day(kit, director, game):
    kit.enable("kliwe")
    press(director, desk(director, game, "&day=today"), game, "0-1")
    assert kit.ratings("kliwe", as_of=LATER - timedelta(days=1)) == {}
    assert set(kit.ratings("kliwe", as_of=LATER)) == {"P01", "P04"}


def test_a_sheet_can_be_given_any_day_that_has_come(director, game):
    assert "hasn't come yet" in press(director, desk(director, game, "&day=2025-04-01"), game, "1-0").words
    assert "starts on 4 Mar" in press(director, desk(director, game, "&day=2025-03-01"), game, "1-0").words
    unreal = {"result": "+/- on 9999-01-01", "version": game.version}
    assert "Give the day as a date" in director.post(f"games/{game.id}/result", unreal, htmx=True).words
    press(director, desk(director, game, "&day=2025-03-18"), game, "1-0")
    assert game.day == date(2025, 3, 18)


def test_a_sheet_typed_in_next_morning_asks_nothing(kit, game, clock):
    clock(FIRST_DAY + timedelta(days=1), hour=9)
    director = kit.signed_in("director")
    page = desk(director, game)
    assert page.texts(".sheet-days [aria-current]")[0] == "As planned, 4 Mar 2025"
    press(director, page, game, "1-0")
    assert (game.result, game.day) == ("1-0", FIRST_DAY)


def test_a_page_left_open_since_the_rounds_day_asks_too(kit, hall, game, clock):
    clock(FIRST_DAY)
    director = kit.signed_in("director")
    page = desk(director, game)
    clock(FIRST_DAY + timedelta(days=3))
    news = director.get(page.select("#news")[0].get("hx-get"), htmx=True)
    assert "open since an earlier day" in news.words
    assert "When was the game played?" in press(director, page, game, "1-0").words


@pytest.mark.parametrize("result", ["1-0", "+/-"])
def test_a_round_dated_next_month_takes_a_result_today(hall, director, result):
    game = hall.round.games[0]
    press(director, desk(director, game, "&day=round"), game, result)
    assert (game.result, game.day) == (result, LATER)


def test_a_forfeit_asks_nothing_but_the_game_played_after_all_does(director, game):
    page = press(director, desk(director, game), game, "+/-", htmx=True)
    assert (game.result, game.day) == ("+/-", FIRST_DAY)
    assert "When was the game played?" in press(director, page, game, "0-1", htmx=True).words


def test_a_correction_keeps_the_day_and_so_does_undoing_a_clearing(director, game, clock):
    page = press(director, desk(director, game, "&day=today"), game, "1-0", htmx=True)
    clock(LATER + timedelta(days=2))
    page = press(director, page, game, "0-1", htmx=True)
    assert (game.result, game.day) == ("0-1", LATER)
    page = press(director, page, game, "none", htmx=True)
    assert (game.result, game.day) == (None, FIRST_DAY)
    page = press(director, page, game, "Undo on board 1", htmx=True)
    assert (game.result, game.day) == ("0-1", LATER)
    press(director, page, game, "Played on 4 Mar 2025", htmx=True)
    assert (game.result, game.day) == ("0-1", FIRST_DAY)


def test_undoing_a_result_takes_back_the_events_new_last_day(kit, clock):
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN)
    hall.pair()
    clock(LATER)
    director, game = kit.signed_in("director"), hall.round.games[0]
    page = press(director, desk(director, game, "&day=today"), game, "1-0", htmx=True)
    assert "now ends on 25 Mar 2025" in page.words
    press(director, page, game, "Undo on board 1", htmx=True)
    assert hall.event.ends_on == FIRST_DAY


def test_a_script_is_asked_nothing(kit, hall, director, game):
    postponed, early = game.round.games[1], hall.round.games[0]
    postpone_game(kit.actor, postponed, postponed.version, postponed=True)
    for each in (game, postponed, early, game):
        result = "0-1" if each.result else "1-0"
        director.post(f"games/{each.id}/result", {"result": result, "version": each.version})
    assert [(each.result, each.day) for each in (game, postponed, early)] == [
        ("0-1", FIRST_DAY),
        ("1-0", LATER),
        ("1-0", LATER),
    ]


def test_a_postponed_game_is_not_dated_with_its_rounds_sheet(kit, director, game):
    postpone_game(kit.actor, game, game.version, postponed=True)
    press(director, desk(director, game, "&day=round"), game, "1-0")
    assert game.day == LATER


def test_a_night_that_runs_past_midnight(kit, clock):
    night = Hall.night(kit, names(2))
    blitz = Hall.tournament(kit, names(4))
    night.pair()
    blitz.play()
    director, game = kit.signed_in("director"), night.round.games[0]
    clock(FIRST_DAY + timedelta(days=1), hour=1)
    page = desk(director, game)
    assert (page.select(".sheet-days"), tonight(kit.club)) == ([], night.event)
    assert "Played on" not in kit.signed_in("member", "P01").get("").words
    press(director, page, game, "1-0")
    blitz.play()
    assert {each.day for each in [game, *blitz.event.games]} == {FIRST_DAY}
    assert (game.result, night.event.ends_on, blitz.event.ends_on) == ("1-0", FIRST_DAY, FIRST_DAY)


def test_today_is_still_the_evening_before_just_after_midnight(director, game, clock):
    clock(LATER + timedelta(days=1), hour=0)
    press(director, desk(director, game, "&day=today"), game, "1-0")
    assert game.day == LATER


def test_a_round_robin_that_finishes_ahead_of_its_dates_can_be_completed(kit, clock):
    hall = Hall.tournament(kit, names(3), DOUBLE_ROUND_ROBIN)
    for week in range(6):
        hall.pair(FIRST_DAY + timedelta(weeks=week))
    clock(LATER)
    for each in hall.section.unfinished_games:
        hall.enter(each, "1-0")
    hall.complete()
    assert (hall.event.ends_on, max(game.day for game in hall.event.games)) == (LATER, LATER)


def test_the_pencil_asks_for_a_first_result_and_not_for_a_correction(director, game, clock):
    url = f"games/{game.id}/edit"
    assert director.submit(url, result="1-0").error_beside("day") == "Say which day the game was played."
    director.submit(url, result="1-0", day="today")
    clock(LATER + timedelta(days=2))
    assert director.get(url).select("[name=day]") == []
    director.submit(url, result="0-1")
    assert (game.result, game.day) == ("0-1", LATER)


def test_the_pencil_dates_a_postponed_or_early_game_today_unless_a_date_is_typed(kit, hall, director, game):
    early, typed = hall.round.games
    postpone_game(kit.actor, game, game.version, postponed=True)
    for each in (game, early):
        director.submit(f"games/{each.id}/edit", result="1-0")
    director.submit(f"games/{typed.id}/edit", result="1-0", played_on="2025-03-11")
    assert [each.day for each in (game, early, typed)] == [LATER, LATER, date(2025, 3, 11)]


def test_recording_by_hand_remembers_the_day(kit, clock):
    hall = Hall.night(kit, names(2))
    clock(LATER)
    director, url = kit.signed_in("director"), f"rounds/{hall.section.rounds[0].id}/games/new"
    assert director.get(url).form_values["day"] == ["2025-03-04"]
    game = {"white": hall.entry("P01").id, "black": hall.entry("P02").id, "result": "1-0", "another": "yes"}
    page = director.submit(url, day="2025-03-25", **game)
    assert (page.form_values["day"], hall.event.games[0].day) == (["2025-03-25"], LATER)


def test_a_pencil_left_open_overnight_stores_the_day_that_it_showed(director, game, clock):
    url = f"games/{game.id}/edit"
    page = director.get(url)
    [today] = [each for each in page.select("label.tick") if "Today, 25 Mar" in "".join(each.itertext())]
    clock(LATER + timedelta(days=1), hour=9)
    director.post(url, page.form_values | {"result": "1-0", "day": today.find("input").get("value")})
    assert (game.result, game.day) == ("1-0", LATER)


@pytest.mark.parametrize(
    ("answer", "day"), [("25 Mar 2025", LATER), ("Today, 26 Mar 2025", date(2025, 3, 26))]
)
def test_a_desk_left_open_overnight_asks_again(director, game, clock, answer, day):
    page = desk(director, game, "&day=today")
    clock(LATER + timedelta(days=1), hour=9)
    for _ in range(2):  # a double tap is no answer
        page = press(director, page, game, "1-0")
        assert ("When was the game played?" in page.words, game.result) == (True, None)
    page = press(director, page, game, answer)
    assert page.texts(".sheet-days [aria-current]")[0] == answer
    press(director, page, game.round.games[1], "0-1")
    assert [each.day for each in game.round.games] == [day, day]


def test_an_answer_given_next_morning_stores_the_day_on_its_button(director, game, clock):
    question = press(director, desk(director, game), game, "1-0")
    clock(LATER + timedelta(days=1), hour=9)
    press(director, question, game, "Today, 25 Mar 2025")
    assert (game.result, game.day) == ("1-0", LATER)


def test_pages_opened_on_the_eve_of_a_round_do_not_slip_to_its_day(kit, hall, clock):
    eve = NEXT_MONTH - timedelta(days=1)
    clock(eve)
    director = kit.signed_in("director")
    tapped, edited = hall.round.games
    page, form = desk(director, tapped), director.get(f"games/{edited.id}/edit").form_values
    clock(NEXT_MONTH, hour=9)
    assert "When was the game played?" in press(director, page, tapped, "1-0").words
    press(director, page, tapped, "+/-")
    director.post(f"games/{edited.id}/edit", form | {"result": "1-0"})
    assert [(each.result, each.day) for each in (tapped, edited)] == [("+/-", eve), ("1-0", eve)]


def test_one_tap_never_replaces_a_result_from_elsewhere(hall, director, game):
    hall.enter(game, "1-0")
    page = desk(director, game)
    for _ in range(2):  # a double tap is no answer
        page = press(director, page, game, "0-1")
        assert ("has a result already: white won" in page.words, game.result) == (True, "1-0")
    press(director, page, game, "Make it 0–1")
    assert (game.result, game.day) == ("0-1", FIRST_DAY)


def test_one_tap_never_replaces_a_result_in_a_completed_event(hall, director, game):
    page = press(director, desk(director, game, "&day=today"), game, "1-0", htmx=True)
    for each in hall.section.unfinished_games:
        hall.enter(each, "1-0")
    hall.complete()
    page = press(director, page, game, "0-1", htmx=True)
    assert ("The event is completed" in page.words, game.result) == (True, "1-0")
    press(director, page, game, "Make it 0–1", htmx=True)
    assert (game.result, game.day) == ("0-1", LATER)


def test_a_game_played_early_leaves_the_round_that_is_due_on_the_projector(kit):
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN)
    for day in (FIRST_DAY, LATER):
        hall.pair(day)
    director, early = kit.signed_in("director"), hall.round.games[0]
    director.post(f"games/{early.id}/result", {"result": "1-0", "version": early.version})
    assert early.result == "1-0"
    assert director.get(f"events/{hall.event.id}/projector").texts(".wall-pairings h2") == ["Round 1"]
