"""Nothing is overwritten, misdated or called saved without the director seeing it."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from rookready.base.database import db
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.members.service import MemberDetails, add_members
from tests.support.hall import Hall, names
from tests.support.visitor import PASSWORD

DESK = {"viewport": {"width": 1280, "height": 800}}
PROXY_PAGE = "<!DOCTYPE html><html><body><h1>Gateway trouble</h1></body></html>"


@pytest.fixture
def open_page(kit, address, browser):
    """Unlike `served`, this lets requests fail, which Chromium reports on its console."""
    context = browser.new_context(**DESK)
    cookie = kit.signed_in("director").client.get_cookie("rookready")
    context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": address}])
    page = context.new_page()
    errors = []
    page.on("pageerror", errors.append)
    page.clock.install()

    def open_at(path):
        page.goto(f"{address}{kit.url}/{path}")
        page.wait_for_selector("[data-htmx-powered]")
        return page

    yield open_at
    context.close()
    assert errors == []


def results(hall):
    db.session.rollback()
    return [game.result for game in hall.round.boards]


@pytest.mark.slow
def test_failed_results_keep_their_boards_and_are_sent_again(kit, open_page):
    unanswered = []
    failures = [
        lambda route: route.fulfill(status=502, body=""),
        lambda route: route.fulfill(status=200, body=PROXY_PAGE),
        lambda route: route.abort(),
        unanswered.append,  # no answer, until the page gives up
        lambda route: (
            route.fetch(),
            route.fulfill(status=504, body="Timeout"),
        ),  # saved, but the answer is lost
    ]
    hall = Hall.tournament(kit, names(10))
    hall.pair()
    page = open_page(f"{hall.url}/desk")
    for game, failure in zip(hall.round.boards, failures, strict=True):
        page.route(f"**/games/{game.id}/result", failure)
    page.keyboard.type("10=10")
    expect(page.locator(".unsaved:visible")).to_have_count(4)
    page.clock.run_for(16_000)
    expect(page.locator("#news")).to_have_text("1 of 5 in")
    expect(page.locator(".unsaved:visible")).to_have_count(4)
    expect(page.locator(".side")).to_have_count(15)
    expect(page.locator("#offline")).to_contain_text(
        "Not saved. The server can't be reached", use_inner_text=True
    )
    assert results(hall) == [None, None, None, None, "0-1"]

    unanswered[0].abort()
    page.unroute_all()
    page.get_by_role("button", name="Send it again").first.click()
    expect(page.locator(".unsaved:visible")).to_have_count(3)
    page.get_by_role("button", name="Send again").click()
    expect(page.locator("[aria-pressed=true]")).to_have_count(5)
    expect(page.locator("#offline")).to_be_hidden()
    assert results(hall) == ["1-0", "0-1", "1/2-1/2", "1-0", "0-1"]


@pytest.mark.slow
def test_an_unsent_result_outlasts_signing_out_in_another_tab(kit, address, open_page):
    hall = Hall.tournament(kit, names(4))
    hall.pair()
    desk = open_page(f"{hall.url}/desk")
    desk.route("**/result", lambda route: route.abort(), times=1)
    desk.keyboard.type("1")
    expect(desk.locator(".unsaved:visible")).to_have_count(1)

    other_tab = desk.context.new_page()
    other_tab.goto(f"{address}/account")
    email = other_tab.locator(".menu-items .muted").text_content()
    other_tab.get_by_label("Account menu").click()
    other_tab.get_by_role("button", name="Sign out").click()
    other_tab.get_by_label("Email").fill(email)
    desk.get_by_role("button", name="Send again").click()
    expect(desk.locator("#offline")).to_contain_text("You are signed out")

    other_tab.get_by_label("Password").fill(PASSWORD)
    other_tab.get_by_role("button", name="Sign in").click()
    expect(other_tab.get_by_label("Account menu")).to_be_visible()
    new_token = other_tab.locator("[name=csrf_token]").first.input_value()
    expect(desk.locator("[name=csrf_token]").first).to_have_value(new_token)
    desk.get_by_role("button", name="Send again").click()
    expect(desk.locator("[aria-pressed=true]")).to_have_count(1)
    assert results(hall) == ["1-0", None]


@pytest.mark.slow
def test_a_failed_poll_goes_on_and_a_result_that_it_brings_is_not_tapped_away(kit, open_page):
    hall = Hall.tournament(kit, names(2))
    hall.pair()
    page = open_page(f"{hall.url}/desk")
    page.route(re.compile("layout="), lambda route: route.fulfill(status=502, body=""))
    page.clock.fast_forward(3_000)
    expect(page.locator("#offline")).to_contain_text("not up to date", use_inner_text=True)
    expect(page.locator("#news")).to_have_text("0 of 1 in")
    hall.enter(hall.round.games[0], "1-0")
    page.unroute_all()
    page.clock.fast_forward(3_000)
    expect(page.locator("#news")).to_have_text("1 of 1 in")
    expect(page.locator("#offline")).to_be_hidden()

    page.locator(".draw").click()
    expect(page.get_by_text("has a result already: white won")).to_be_visible()
    assert results(hall) == ["1-0"]
    page.get_by_role("button", name="Make it ½–½").click()
    expect(page.locator(".draw")).to_have_attribute("aria-pressed", "true")


@pytest.mark.slow
def test_the_apps_own_failure_is_explained_and_a_tap_or_a_search_can_be_tried_again(kit, open_page):
    hall = Hall.night(kit, [])
    kit.member("Ann Young")
    page = open_page(f"{hall.url}/players")
    page.route("**/tap", lambda route: route.continue_(post_data="csrf_token=old"), times=1)
    page.get_by_role("button", name="Ann Young").click()
    expect(page.locator("#offline")).to_contain_text("Not saved. That form has expired", use_inner_text=True)
    page.get_by_role("button", name="Send again").click()
    expect(page.get_by_role("button", name="Ann Young")).to_have_attribute("aria-pressed", "true")

    page = open_page("members")
    page.route(re.compile("q=nobody"), lambda route: route.fulfill(status=503, body="Busy"), times=1)
    page.get_by_role("searchbox").fill("nobody")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(page.locator("#results")).to_contain_text("Ann Young")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#results")).not_to_contain_text("Ann Young")


@pytest.mark.slow
def test_the_day_is_asked_once_and_then_it_is_one_key_a_board(kit, open_page):
    hall = Hall.tournament(kit, names(6), ROUND_ROBIN)
    hall.pair()
    page = open_page(f"{hall.url}/desk")
    expect(page.get_by_role("link", name="Today")).to_be_focused()
    page.locator(".side.white").first.click()
    page.get_by_role("button", name="Today").click()
    expect(page.locator(".board").nth(1)).to_be_focused()
    page.keyboard.type("0=")
    expect(page.locator("#news")).to_have_text("3 of 3 in")
    assert results(hall) == ["1-0", "0-1", "1/2-1/2"]
    assert {game.day for game in hall.round.games} == {kit.club.playing_day()}


@pytest.mark.slow
def test_a_failed_tap_outlasts_the_search_for_the_next_person(kit, open_page):
    add_members(kit.actor, [MemberDetails("Player", f"No{number}") for number in range(450)])
    page = open_page(f"{Hall.night(kit, []).url}/players")
    page.route("**/tap", lambda route: route.fulfill(status=502), times=1)
    page.get_by_role("searchbox").fill("no449")
    page.get_by_role("button", name="Player No449").click()
    expect(page.get_by_role("button", name="Send again")).to_be_visible()
    page.get_by_role("searchbox").fill("no448")
    expect(page.locator(".chip")).to_have_text(["Player No449", "Player No448"])
    page.get_by_role("button", name="Send again").click()
    expect(page.locator(".chip").first).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.slow
def test_typing_stops_at_the_question_that_a_page_from_yesterday_gets(kit, open_page):
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN)
    hall.pair()
    page = open_page(f"{hall.url}/desk?day=today")
    yesterday = kit.club.playing_day() - timedelta(days=1)
    page.locator("[name=drawn]").first.evaluate("(input, day) => input.value = day", str(yesterday))
    page.keyboard.type("1")
    expect(page.get_by_text("When was the game played?")).to_be_visible()
    expect(page.locator(".board").first).to_be_focused()
