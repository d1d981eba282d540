from datetime import UTC, datetime

import pyotp
import pytest
from playwright.sync_api import expect

from tests.support.visitor import PASSWORD


@pytest.mark.slow
def test_two_step_sign_in_on_a_phone_and_signing_out_of_every_tab(kit, served, address, check_page):
    ann = kit.signed_in("member", "Ann")
    page = served(ann)
    page.goto(f"{address}/account/two-step/set-up")
    check_page(page)
    app = pyotp.parse_uri(page.get_by_role("link", name="Open in my app").get_attribute("href"))
    page.get_by_label("The 6 digits").fill(app.now())
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Turn on").click()
    page.get_by_role("link", name="I have kept them").click()

    other_tab = page.context.new_page()
    other_tab.goto(f"{address}/clubs/north/members")
    page.get_by_label("Account menu").click()
    page.get_by_role("button", name="Sign out").click()
    expect(other_tab.get_by_role("heading", name="Sign in")).to_be_visible()

    page.get_by_label("Email").fill(ann.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Code").fill(app.at(datetime.now(UTC), counter_offset=1))
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Account menu")).to_be_visible()
