"""Tabs can all be reached on a phone, however long their words are."""

import pytest
from playwright.sync_api import expect

from rookready.base.translation import languages

pytestmark = pytest.mark.slow

ROWS = "tabs => new Set(tabs.map((tab) => tab.offsetTop)).size"


def test_every_part_of_settings_is_in_view_in_every_language(kit, served, address):
    admin = kit.signed_in("admin")
    page = served(admin)
    for language in languages():
        admin.submit("/account/language", language=language)
        page.goto(f"{address}{kit.url}/settings")
        expect(page.locator("html")).to_have_attribute("lang", language)
        assert page.locator(".tabs a").evaluate_all(ROWS) == 2, language
        assert page.locator(".tabs").evaluate("row => row.scrollWidth <= row.clientWidth"), language


def test_tabs_that_do_not_fit_slide_and_the_current_one_is_in_view(kit, served, address, check_page):
    event = kit.event("2025-01-07", ("Ann", "Bo", "1-0"), complete=False)
    page = served(kit.signed_in("admin"), viewport={"width": 280, "height": 600}, locale="de-DE")
    page.goto(f"{address}{kit.url}/events/{event.id}")
    row, last = page.locator(".tabs"), page.locator(".tabs a").last
    expect(row).to_contain_class("more-after")
    assert page.locator(".tabs a").evaluate_all(ROWS) == 1
    row.click(position={"x": row.bounding_box()["width"] - 5, "y": 20})  # on its arrow
    expect(last).to_be_in_viewport(ratio=0.95)
    last.click()
    expect(last).to_have_attribute("aria-current", "page")
    expect(row).to_contain_class("more-before")
    expect(row).not_to_contain_class("more-after")
    expect(last).to_be_in_viewport(ratio=0.95)
    check_page(page)
