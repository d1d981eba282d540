from datetime import timedelta

import pytest
from playwright.sync_api import expect

from rookready.base.database import db, utc_now
from rookready.core.events.models import Game
from tests.support.hall import names

LONG_NAME = "Eli " + "W" * 41


@pytest.mark.slow
def test_an_all_play_all_over_several_weeks_on_a_phone(elo_kit, served, check_page, time_machine):
    kit = elo_kit
    time_machine.move_to(utc_now().replace(hour=19))
    players = ["Ada", "Bo", "Cy", "Dee", LONG_NAME, *names(7)]
    for name in [*players, "Fay"]:
        kit.member(name)
    page = served(kit.signed_in("director"), has_touch=True)
    ada = served(kit.signed_in("member", "Ada"), has_touch=True)
    home, first_day = page.url, kit.club.today()

    def tap(name, role="button"):
        page.get_by_role(role, name=name).first.tap()

    def enter(game, winner):
        tap(f"{game}: Not played yet", "link")
        tap(f"{winner} won")
        page.wait_for_url("**/desk*")

    def a_week_passes():
        time_machine.move_to(utc_now() + timedelta(days=7))

    def total_of(name):
        return page.locator(".row-head", has_text=name).locator(".total")

    tap("New tournament", "link")
    page.get_by_label("Name").fill("Championship")
    tap("Next: pairing")
    expect(page.get_by_label("Rate each game on its day")).to_be_hidden()
    page.get_by_label("All-play-all in any order: the two").check()
    page.get_by_label("Rate each game on its day").check()
    tap("Next: enter players")
    for name in players:
        page.locator(".chip", has_text=name).tap()
    expect(page.locator("#tally")).to_contain_text("12 playing")
    tap("To the boards", "link")
    tap("Start it")
    expect(page.locator("#games .tag")).to_have_text("0 of 66 in")
    desk = page.url
    check_page(page)
    cell = page.locator("a.cell").first.bounding_box()
    assert min(cell["width"], cell["height"]) >= 44
    enter("Ada – Bo", "Ada")
    expect(total_of("Ada")).to_have_text("1/1")

    a_week_passes()
    page.goto(home)
    tap("Start tonight")
    for name in ("Ada", "Bo", "Cy"):
        page.locator(".chip", has_text=name).tap()
    page.get_by_text("2 games can be played tonight").tap()
    tap("Bo – Cy", "link")
    check_page(page)
    tap("draw")
    expect(total_of("Bo")).to_have_text("½/2")

    a_week_passes()
    page.locator(".game-grid").evaluate("grid => grid.scrollTo(200, 0)")
    ada.reload()
    expect(ada.locator(".own-board h2")).to_have_text(["Still to play"])
    ada.get_by_text("Show the opponents").tap()
    ada.get_by_text("Black against Cy").tap()
    check_page(ada)
    ada.get_by_role("button", name="You won").first.tap()
    expect(page.locator("#reported")).to_contain_text("Cy – Ada")  # it arrives without a reload
    assert page.locator(".game-grid").evaluate("grid => grid.scrollLeft") == 200
    page.locator("#reported a").tap()
    tap("Ada won")
    expect(total_of("Ada")).to_have_text("2/2")

    a_week_passes()
    tap("Players", "link")
    page.locator(".chip", has_text="Fay").tap()
    expect(page.locator("#tally")).to_contain_text("13 playing")
    page.locator("#entered a", has_text="Bo").tap()
    page.get_by_label("Take all their games out").check()
    check_page(page)
    tap("Withdraw")
    expect(page.get_by_text("Their games give nobody points")).to_be_visible()
    page.goto(desk)
    enter("Fay – Ada", "Fay")
    expect(total_of("Ada")).to_have_text("1/2")
    expect(page.locator("#games .tag")).to_have_text("2 of 66 in")
    tap("Results", "link")
    check_page(page)

    db.session.rollback()
    assert [(game.day - first_day).days for game in kit.all(Game)] == [0, 7, 14, 21]
    assert set(kit.ratings()) == {"Ada", "Bo", "Cy", "Fay"}
