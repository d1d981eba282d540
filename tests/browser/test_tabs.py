"""Tabs keep to one row on a phone, however long their words are."""

import pytest
from playwright.sync_api import expect

ROWS = "tabs => new Set(tabs.map((tab) => tab.offsetTop)).size"


@pytest.mark.slow
def test_tabs_that_do_not_fit_slide_and_the_current_one_is_in_view(elo_kit, served, check_page):
    page = served(elo_kit.signed_in("admin"), viewport={"width": 300, "height": 600})
    page.get_by_role("navigation", name="Club", exact=True).get_by_role("link", name="Settings").click()
    row, last = page.locator(".tabs"), page.locator(".tabs a").last
    expect(row).to_contain_class("more-after")
    assert page.locator(".tabs a").evaluate_all(ROWS) == 1
    row.click(position={"x": row.bounding_box()["width"] - 5, "y": 20})  # on its arrow
    expect(last).to_be_in_viewport(ratio=0.95)
    last.click()
    expect(last).to_have_attribute("aria-current", "page")
    expect(row).to_have_class("tabs more-before")
    expect(last).to_be_in_viewport(ratio=0.95)
    check_page(page)
