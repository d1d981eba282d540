from datetime import timedelta

import pytest
from playwright.sync_api import expect

from rookready.core.attendance.sign_ups import enter
from tests.support.answers import coming_tournament, meet_at_seven, parent_of

PHONE = {"viewport": {"width": 360, "height": 740}}
LONG_NAME = "Maximiliana Featherstonehaugh-Cholmondeley"


@pytest.mark.slow
def test_a_parent_of_two_answers_and_enters_and_a_director_checks_them_in(kit, served, check_page):
    meet_at_seven(kit)
    night = kit.event(kit.club.today() + timedelta(days=1), complete=False)
    event = coming_tournament(kit, kit.club.today() + timedelta(days=10))
    director = served(kit.signed_in("director"), **PHONE)
    home = director.url.rstrip("/")
    director.goto(f"{home}/events/{event.id}")
    director.get_by_role("link", name="Let members enter themselves").click()
    director.get_by_label("Places").fill("2")
    check_page(director)
    director.get_by_role("button", name="Save").click()
    expect(director.get_by_text("2 of 2 places are free.")).to_be_visible()
    enter(kit.actor, event, [kit.member("Ann")])

    parent = served(parent_of(kit, "Kim Young", LONG_NAME), **PHONE)
    answers = parent.locator(f"#answers-{night.id} [role=status]")
    parent.get_by_role("button", name="Kim Young: No").click()
    expect(answers).to_have_text(["No answer yet", "Not coming, and excused"])
    parent.get_by_role("button", name="We're coming").click()
    expect(answers).to_have_text(["Coming", "Coming"])
    check_page(parent)
    parent.get_by_role("link", name="Answer for other nights").click()
    usually = parent.get_by_role("button", name="Kim Young usually comes")
    usually.click()
    expect(usually).to_have_attribute("aria-pressed", "true")
    parent.goto(home)
    parent.get_by_role("link", name="Spring Open").click()
    parent.get_by_role("button", name="Kim Young: Enter").click()
    parent.get_by_role("button", name="Join the waiting list").click()
    expect(parent.get_by_text("Number 1 on the waiting list")).to_be_visible()
    check_page(parent)
    parent.get_by_role("link", name="Kim Young: Ask for a bye").click()
    parent.get_by_label("Round 2").check()
    check_page(parent)
    parent.get_by_role("button", name="Save").click()
    expect(parent.get_by_text("Bye in round 2")).to_be_visible()
    director.reload()
    check_page(director)
    parent.locator("summary", has_text="Kim Young").click()
    parent.get_by_role("button", name="Withdraw Kim Young").click()
    expect(parent.locator(".answers [role=status]")).to_have_text(["Has a place"])

    director.goto(f"{home}/events/{night.id}")
    director.get_by_role("link", name="2 players expected").click()
    check_page(director)
    director.get_by_role("link", name="Go to check-in").click()
    check_page(director)
    director.get_by_role("button", name="Check in all who are expected").click()
    expect(director.get_by_text("2 here")).to_be_visible()
    parent.goto(home)
    expect(answers).to_have_text(["Checked in", "Checked in"])
    expect(parent.locator("#tournaments")).to_contain_text(f"{LONG_NAME}: Has a place")
