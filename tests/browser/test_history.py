"""A member reads how their rating came about."""

import pytest
from playwright.sync_api import expect

from rookready.core.clubs.service import set_ratings_open
from tests.browser.wording import Wording


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "as_written"),
    [("en", ["White", "Mar 2026", "0.24"]), ("de", ["Weiß", "März 2026", "0,24"])],
)
def test_a_members_history_on_a_phone(kit, served, check_page, language, as_written):
    say = Wording(language)
    kit.enable("elo", k_new=100)
    kit.member("Zoë Müller", club_rating=1400)
    kit.member("Bo Oz", club_rating=1600)
    kit.event("2026-03-03", ("Zoë Müller", "Bo Oz", "1/2-1/2"))
    set_ratings_open(kit.actor, True)
    page = served(kit.signed_in("member", "Zoë Müller"), locale=language)
    check_page(page)
    page.get_by_role("link", name=say("History of %(name)s", name="Zoë Müller")).click()
    history = page.locator("#history")
    expect(page.locator(".figures .lead")).to_contain_text("1426")  # 1400 + 100 × (0.5 − 0.24)
    expect(page.locator(".games li")).to_contain_text(say("Drew with White"))
    for words in as_written:
        expect(history).to_contain_text(words)
    page.get_by_text(say("Show the chart as a table")).click()
    expect(history.get_by_role("columnheader", name=say("What happened"))).to_be_visible()
    check_page(page)
    games = history.get_by_role("link", name=say("Games"), exact=True)
    games.click()
    expect(games).to_have_attribute("aria-current", "page")
    expect(history).to_contain_text("Bo Oz")
    check_page(page)
