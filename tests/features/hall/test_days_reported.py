"""A result that a player reports keeps the day that they gave, whoever confirms it and when."""

from datetime import date, timedelta

import pytest

from rookready.core.events.formats.double_round_robin import DOUBLE_ROUND_ROBIN
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from tests.features.hall.days import FIRST_DAY, LATER, NEXT_MONTH, desk, press
from tests.features.hall.days import clock as clock
from tests.features.hall.days import director as director
from tests.features.hall.days import game as game
from tests.features.hall.days import hall as hall
from tests.support.hall import Hall, names


def report(player, game, result, day=None):
    return press(player, player.get(""), game, result, data={"day": day} if day else {})


def test_a_report_keeps_its_day_when_the_opponent_confirms_it_days_later(kit, game, clock):
    report(kit.signed_in("member", "P01"), game, "1-0", LATER)
    clock(LATER + timedelta(days=5))
    report(kit.signed_in("member", "P04"), game, "1-0")
    assert (game.result, game.day) == ("1-0", LATER)


@pytest.mark.parametrize("button", ["Confirm 1–0", "1-0"])
def test_a_report_keeps_its_day_when_a_director_confirms_it(kit, director, game, clock, button):
    report(kit.signed_in("member", "P01"), game, "1-0", LATER)
    clock(LATER + timedelta(days=5))
    page = desk(director, game)
    assert "P01 reports 1–0, played on 25 Mar 2025." in page.words
    press(director, page, game, button)
    assert (game.result, game.day) == ("1-0", LATER)


def test_reports_that_differ_on_the_day_wait_until_they_agree(kit, game):
    white, black = kit.signed_in("member", "P01"), kit.signed_in("member", "P04")
    report(white, game, "1-0", LATER)
    page = report(black, game, "1-0", FIRST_DAY)
    assert "you say 4 Mar 2025 and the other side says 25 Mar 2025" in page.words
    assert game.result is None
    agree = {field.get("name"): field.get("value") for field in page.select("form.notice [name]")}
    black.post(f"games/{game.id}/report", agree)
    assert (game.result, game.day) == ("1-0", LATER)


def test_a_player_reports_an_early_game_but_no_day_that_was_not_offered(kit, hall):
    game = hall.round.games[0]
    player = kit.signed_in("member", game.white.name)
    assert "Choose one of the days shown" in report(player, game, "1-0", NEXT_MONTH).words
    report(player, game, "1-0", LATER - timedelta(days=1))
    assert [report.day for report in game.reports] == [date(2025, 3, 24)]


def test_tonights_board_comes_before_the_games_of_other_days(kit):
    night = Hall.night(kit, names(2))
    night.pair()
    cup = Hall.tournament(kit, names(2), ROUND_ROBIN)
    cup.pair(NEXT_MONTH)
    assert kit.signed_in("member", "P01").get("").texts(".own-board .hint a") == ["Club night", "Cup"]


def test_open_games_are_listed_from_the_earliest_after_tonights(kit, clock):
    hall = Hall.tournament(kit, names(4), DOUBLE_ROUND_ROBIN)
    for day in (FIRST_DAY, FIRST_DAY, FIRST_DAY, LATER, NEXT_MONTH):
        hall.pair(day)
    clock(LATER)
    hints = kit.signed_in("member", "P01").get("").texts(".own-board > .hint")
    assert [hint.split(" · ")[1] for hint in hints] == [f"Round {number}" for number in (4, 1, 2, 3, 5)]


def test_a_player_corrects_the_day_or_takes_the_report_back(kit, game):
    player = kit.signed_in("member", "P01")
    report(player, game, "You won", FIRST_DAY)
    assert "Reported: 1–0, played on 25 Mar 2025." in report(player, game, "You won", LATER).words
    player.post(f"games/{game.id}/report", {"result": "won", "version": game.version})
    assert game.reports == [(game.white, "1-0", LATER)]
    assert "Your report is taken back." in report(player, game, "Take the report back").words
    assert game.reports == []


def test_a_player_who_confirms_is_told_what_was_saved(kit, game):
    report(kit.signed_in("member", "P01"), game, "You won", LATER)
    page = report(kit.signed_in("member", "P04"), game, "You lost")
    assert "Saved: 1–0, played on 25 Mar 2025." in page.words


def test_an_old_home_page_says_which_day_it_reported(kit, game, clock):
    clock(FIRST_DAY)
    player = kit.signed_in("member", "P01")
    page = player.get("")
    clock(FIRST_DAY + timedelta(days=3))
    assert "Reported: 1–0, played on 4 Mar 2025." in press(player, page, game, "You won").words


@pytest.mark.parametrize(("changes", "day"), [({}, LATER), ({"day": FIRST_DAY}, FIRST_DAY)])
def test_the_pencil_shows_a_report_and_starts_on_its_day(kit, clock, changes, day):
    swiss = Hall.tournament(kit, names(4))
    swiss.pair()
    game = swiss.round.games[0]
    clock(LATER)
    report(kit.signed_in("member", game.white.name), game, "1-0", LATER)
    clock(LATER + timedelta(days=5))
    director, url = kit.signed_in("director"), f"games/{game.id}/edit"
    assert f"{game.white.name} reports 1–0, played on 25 Mar 2025." in director.get(url).words
    director.submit(url, result="1-0", **changes)
    assert (game.result, game.day) == ("1-0", day)


def test_the_pencil_asks_about_a_report_that_came_while_it_was_open(kit, director, game):
    url = f"games/{game.id}/edit"
    opened = director.get(url).form_values
    report(kit.signed_in("member", "P01"), game, "1-0", LATER)
    question = director.post(url, opened | {"result": "1-0", "day": FIRST_DAY})
    assert ("just reported this result for 25 Mar" in question.error_beside("day"), game.result) == (
        True,
        None,
    )
    director.post(url, question.form_values)
    assert (game.result, game.day) == ("1-0", LATER)


@pytest.mark.parametrize("route", ["desk", "pencil"])
def test_an_early_games_report_keeps_its_day_once_the_rounds_day_has_come(kit, hall, clock, route):
    game = hall.round.games[0]
    report(kit.signed_in("member", game.white.name), game, "1-0", LATER)
    clock(NEXT_MONTH)
    director = kit.signed_in("director")
    if route == "desk":
        press(director, desk(director, game), game, "1-0")
    else:
        director.submit(f"games/{game.id}/edit", result="1-0")
    assert (game.result, game.day) == ("1-0", LATER)
