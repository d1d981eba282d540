from datetime import timedelta

import pytest
from playwright.sync_api import expect

from rookready.core.clubs.actions import club_transaction

#: The strongest comes first.
CHILDREN = [f"Child {number:02}" for number in range(1, 26)] + ["Eli " + "W" * 41]


@pytest.mark.slow
def test_26_children_go_from_check_in_through_quads_to_certificates(kit, served, check_page):
    """The stronger child wins every game."""
    born = kit.club.today() - timedelta(days=9 * 365 + 100)
    with club_transaction(kit.club):
        for index, name in enumerate(CHILDREN):
            kit.member(name, club_rating=1400 - 20 * index, birth_date=born)
        kit.member("Grown Up", birth_date=born - timedelta(days=30 * 365))
    page = served(kit.signed_in("admin"), has_touch=True)

    def tap(name, role="button"):
        page.get_by_role(role, name=name).first.tap()

    tap("Start tonight")
    page.get_by_label("Age", exact=True).select_option(label="Under 10")
    expect(page.locator(".chip small")).to_have_text(["age 9"] * 26)
    page.get_by_label("Find a member").fill("eli")
    tap("Select all shown")
    expect(page.locator("#tally")).to_contain_text("1 here")
    tap("Select all shown")
    expect(page.locator("#tally")).to_contain_text("26 here")

    page.locator(".select-all").get_by_role("link", name="Split").tap()
    expect(page.locator(".group-card h3")).to_have_text([*(f"Quad {n}" for n in range(1, 6)), "Swiss"])
    expect(page.locator("#plan .notice")).to_contain_text("ratings private")
    check_page(page)
    tap("Make 6 sections")
    expect(page.locator(".group-card h2")).to_have_count(6)
    check_page(page)

    for number in (1, 2, 3):
        tap(f"Pair round {number} in 6 sections")
        expect(page.locator(".joint-section .card-head .hint")).to_have_text([f"Round {number}"] * 6)
        page.wait_for_load_state()
        if number == 1:
            check_page(page)
            page.get_by_label("Find a player").fill("child 07")
            expect(page.locator(".joint-section:visible h2")).to_have_text(["Quad 2"])
            page.get_by_label("Find a player").fill("")
        sides = page.locator(".side.white, .side.black")
        labels = sides.all_inner_texts()
        for white in range(0, len(labels), 2):
            sides.nth(min(white, white + 1, key=labels.__getitem__)).tap()
        expect(page.locator("#news")).to_have_text("13 of 13 in")

    tap("Complete the night")
    expect(page.locator("#winners li")).to_have_count(6)
    tap("Give prizes", "link")
    tap("1st and 2nd")
    tap("Certificates", "link")
    expect(page.locator(".certificate-name")).to_have_text(CHILDREN)
    honours = page.locator(".certificate-honours").all_inner_texts()
    assert honours[4:8] == ["1st place, Quad 2", "2nd place, Quad 2", "Well played!", "Well played!"]
    assert honours[20] == "1st place, Swiss"
