"""A game is dated the day that it was played, by every route. The club is in New York, five hours behind in winter."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from rookready.base.database import db
from rookready.core.events.formats.double_round_robin import DOUBLE_ROUND_ROBIN
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.events.queries import tonight
from rookready.features.hall.results import postpone_game
from tests.support.hall import Hall, names

FIRST_DAY = date(2025, 3, 4)
LATER = date(2025, 3, 25)
NEXT_MONTH = date(2025, 4, 22)
ZONE = "America/New_York"


@pytest.fixture(autouse=True)
def clock(kit, time_machine):
    kit.club.time_zone = ZONE
    db.session.commit()

    def move_to(day, hour=20):
        # As a timestamp, so that the machine's own zone stays what it is.
        time_machine.move_to(datetime(day.year, day.month, day.day, hour, tzinfo=ZoneInfo(ZONE)).timestamp())

    move_to(FIRST_DAY)
    return move_to


@pytest.fixture
def hall(kit, clock):
    """Rounds 1 and 2 are dated the first day and round 3 next month. It is three weeks later."""
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN)
    for day in (FIRST_DAY, FIRST_DAY, NEXT_MONTH):
        hall.pair(day)
    clock(LATER)
    return hall


@pytest.fixture
def game(hall):
    """P01 has White against P04."""
    return hall.section.rounds[0].games[0]


@pytest.fixture
def director(kit, hall):
    return kit.signed_in("director")


def desk(visitor, game, query=""):
    return visitor.get(f"sections/{game.round.section_id}/desk?round={game.round.number}{query}")


def press(visitor, page, game, button, **options):
    """Send a board's form as it stands on the page, by the button with this value or these words."""
    [form] = page.select(f"form[action*='/games/{game.id}/']:has(.sides)") or [page.select("body")[0]]
    fields = form.cssselect("input[type=hidden], input:checked")
    data = {field.get("name"): field.get("value") for field in fields} | options.pop("data", {})
    pressed = next(
        each
        for each in form.cssselect("button")
        if button in (each.get("value"), each.get("aria-label"), " ".join("".join(each.itertext()).split()))
    )
    url = form.get("action") or f"games/{game.id}/result"
    data[pressed.get("name")] = pressed.get("value")
    return visitor.post(url, data, follow_redirects=True, **options)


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
    for game in hall.section.unfinished_games:
        hall.enter(game, "1-0")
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
