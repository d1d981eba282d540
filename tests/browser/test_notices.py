"""On a phone, an admin puts ticked members in a group, and posts a notice that only that group sees."""

import pytest
from playwright.sync_api import expect

from rookready.core.clubs.extras import NOTICES, switch_extra
from rookready.core.custom_fields.models import FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.mark.slow
def test_a_group_is_made_on_the_roster_and_gets_a_notice(elo_kit, served, check_page):
    kit = elo_kit
    switch_extra(kit.actor, NOTICES, on=True)
    save_field(kit.actor, None, FieldDetails("Training group", FieldKind.CHOICE, ("Pawns", "Rooks")))
    kit.member("Lou Park", parent_email="park@example.org")
    kit.member("Max Alone", parent_email="alone@example.org")
    guardian = kit.signed_in("guardian", "Kim Young")
    page = served(kit.signed_in("admin"), **PHONE)

    page.get_by_role("link", name="Members", exact=True).click()
    expect(page.get_by_role("checkbox", name="Lou Park")).to_be_hidden()
    page.get_by_text("Change many at once").click()
    page.get_by_role("checkbox", name="Lou Park").check()
    check_page(page)
    page.get_by_label("Search by name").fill("kim")
    expect(page.get_by_role("checkbox", name="Lou Park")).to_have_count(0)
    page.get_by_role("checkbox", name="Kim Young").check()
    page.get_by_role("button", name="Continue").click()
    page.get_by_label("Training group").select_option("Rooks")
    check_page(page)
    page.get_by_role("button", name="Set it for 2 members").click()
    expect(page.get_by_text("is changed for 2 members")).to_be_visible()

    page.get_by_role("link", name="Home", exact=True).click()
    page.get_by_role("link", name="Post a notice").click()
    page.get_by_label("For", exact=True).select_option(label="Training group: Rooks")
    page.get_by_label("Title").fill("Rooks start at six")
    page.get_by_label("Text").fill("Bring a **pencil**.")
    check_page(page)
    page.get_by_role("button", name="Post it").click()
    expect(page.get_by_label("2 addresses")).to_have_value(f"{guardian.email}, park@example.org")
    check_page(page)

    home = served(guardian, **PHONE)
    expect(home.locator("#notices")).to_contain_text("Bring a pencil.")
    check_page(home)
