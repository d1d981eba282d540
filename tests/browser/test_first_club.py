from urllib.parse import urljoin, urlsplit

import pytest
import segno
from playwright.sync_api import expect

from rookready.base.web.addresses import is_own_address
from tests.support.visitor import PASSWORD

#: It stands in for the laptop's address on the hall's Wi-Fi.
HALL = "127.0.0.2"


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def go(page, section):
    page.get_by_role("navigation", name="Club", exact=True).get_by_role("link", name=section).click()


@pytest.mark.slow
@pytest.mark.skipif(not is_own_address(HALL), reason=f"{HALL} isn't a loopback address on this system")
def test_from_an_empty_folder_to_phones_in_the_hall_and_on_to_another_computer(
    new_page, check_page, running, tmp_path, monkeypatch
):
    monkeypatch.setenv("ROOKREADY_PHONES_ADDRESS", HALL)
    admin, phone = new_page(timezone_id="Europe/Oslo"), new_page()
    with running("serve", tmp_path / "laptop") as set_up_link:
        admin.goto(set_up_link)
        for step in (set_up, add_members, turn_on_elo, run_a_night):
            step(admin, check_page)
        hall, public_link = connect_phones(admin, check_page)
        phone.goto(hall)
        expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
        see_the_round(phone, public_link)
        invitation = invite(admin, check_page)
        assert public_link.startswith(hall) and invitation.startswith(hall)
        read_history(phone, invitation, check_page)
        for page in (admin, phone):
            page.goto("about:blank")  # so that nothing polls a server that has stopped

    with running("serve", tmp_path / "laptop") as address:
        backup = download_automatic_backup(admin, address)

    with running("serve", tmp_path / "another") as set_up_link:
        restore(admin, set_up_link, backup)
        see_the_round(phone, urljoin(set_up_link, urlsplit(public_link).path))
        phone.goto("about:blank")


def set_up(page, check):
    check(page)
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    page.get_by_label("Your name").fill("Ada Owner")
    page.get_by_label("Your email").fill("ada@example.org")
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Club name").fill("North End Chess Club")
    press(page, "Get started")
    expect(page.get_by_text("Get your club going")).to_be_visible()
    check(page)


def add_members(page, check):
    go(page, "Members")
    press(page, "Add a member")
    for first, last, rating in (("Zoë", "Müller", "1400"), ("Bo", "W" * 42, "1600")):
        page.get_by_label("First name").fill(first)
        page.get_by_label("Last name").fill(last)
        page.get_by_label("Club-recorded rating").fill(rating)
        press(page, "Save and add another")
        expect(page.get_by_role("status")).to_contain_text(f"{first} {last} is on the roster")
    check(page)


def is_preview_of(setting, request):
    return {setting, "preview=yes"} <= set((request.post_data or "").split("&"))


def turn_on_elo(page, check):
    go(page, "Settings")
    press(page, "Club Rating")
    check(page)
    press(page, "Settings of Club Elo")
    # The preview is dimmed while it loads, which would spoil the check of its contrast.
    with page.expect_response(lambda response: is_preview_of("k_new=100", response.request)):
        page.get_by_label("K for a member's first games").fill("100")
    expect(page.locator("#explanation")).to_contain_text("+64.0")
    check(page)
    press(page, "Save and turn on")
    expect(page.get_by_role("status")).to_contain_text("Club Elo is on")


def run_a_night(page, check):
    go(page, "Events")
    check(page)
    press(page, "New club night")
    page.get_by_label("Time control").fill("G/25 inc 5")
    expect(page.locator("#clock-hint")).to_contain_text("25+5, rapid")
    check(page)
    press(page, "Next: enter players")
    page.get_by_role("button", name="Bo WWW").click()
    page.get_by_label("Find a member").fill("zoe")
    expect(page.locator(".chip", has_text="Ada Owner")).to_be_hidden()
    page.get_by_role("button", name="Zoë Müller").click()
    expect(page.locator("#tally")).to_contain_text("2 here")
    check(page)
    press(page, "Results")
    press(page, "Record a game")
    page.get_by_label("White", exact=True).select_option(label="Zoë Müller")
    page.get_by_label("Black", exact=True).select_option(index=1)
    page.get_by_role("radio", name="Draw").check()
    check(page)
    press(page, "Save and finish")
    page.get_by_text("Menu", exact=True).click()
    page.get_by_text("Complete it as it stands").click()
    check(page)
    press(page, "Complete it")
    expect(page.get_by_role("status")).to_contain_text("completed")
    check(page)


def connect_phones(page, check):
    """Returns the address that the page shows, and the night's public link."""
    page.get_by_text("Menu", exact=True).click()
    page.locator(".event-menu").get_by_role("link", name="Print and share").click()
    press(page, "Make a public link")
    expect(page.get_by_text("Only this computer can open this link")).to_be_visible()
    sharing = page.url
    page.get_by_role("link", name="Connect phones").click()
    expect(page.get_by_text("The connection isn't encrypted")).to_be_visible()
    page.get_by_role("button", name="Connect phones").click()
    hall = page.locator("#phones-address").inner_text()
    assert urlsplit(hall).hostname == HALL
    assert f'd="{page.locator("svg.qr path").last.get_attribute("d")}"' in segno.make(hall).svg_inline()
    check(page)
    page.goto(sharing)
    expect(page.get_by_text("Only this computer")).to_have_count(0)
    return hall, page.get_by_label("Public link", exact=True).input_value()


def see_the_round(page, public_link):
    page.goto(public_link)
    for words in ("Round 1", "Zoë M.", "½"):
        expect(page.locator("#wall")).to_contain_text(words)


def invite(page, check):
    go(page, "Members")
    page.get_by_label("Search by name").fill("muller")
    expect(page.locator("tbody tr")).to_have_count(1)
    check(page)
    press(page, "Zoë Müller")
    check(page)
    press(page, "Account and guardians")
    press(page, "Invite this member")
    check(page)
    return page.get_by_label("Invitation link").input_value()


def read_history(page, link, check):
    page.goto(link)
    check(page)
    page.get_by_label("Your email").fill("zoe@example.org")
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, "Create my account")
    check(page)
    press(page, "History")
    expect(page.locator(".figures .lead")).to_contain_text("1426")  # 1400 + 100 × (0.5 − 0.24)
    expect(page.locator(".games li")).to_contain_text("Drew with White")
    expect(page.locator("#history")).not_to_contain_text("1600")
    check(page)


def download_automatic_backup(page, address):
    """The newest has the whole night, since it was made when the server stopped."""
    page.goto(address)
    page.get_by_label("Account menu").click()
    press(page, "Server")
    expect(page.locator("#address")).to_contain_text("Only this computer")
    expect(page.locator("#backups")).to_contain_text("The last backup was made")
    press(page, "Backups")
    press(page, "Download")
    page.get_by_label("password").fill(PASSWORD)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.path()


def restore(page, set_up_link, backup):
    page.goto(set_up_link)
    press(page, "Restore a backup")
    page.get_by_label("Backup file").set_input_files(backup)
    page.get_by_role("button", name="Restore").click()
    page.get_by_label("Email").fill("ada@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    go(page, "Ratings")
    expect(page.get_by_role("row", name="Zoë Müller")).to_contain_text("1426")
