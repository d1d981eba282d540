import pytest
from playwright.sync_api import expect

from rookready.base.database import db
from rookready.core.events.models import Event
from rookready.core.events.standings import standings
from tests.browser.wording import Wording
from tests.support.hall import Hall, names

FOCUSED = """() => {
  const { labels, tagName, innerText } = document.activeElement;
  return /FORM|BODY/.test(tagName) ? "" : (labels?.[0]?.innerText ?? innerText);
}"""
BACKGROUND = "element => getComputedStyle(element).backgroundColor"
DESK = {"viewport": {"width": 1280, "height": 800}}


@pytest.mark.slow
@pytest.mark.parametrize(("language", "round_2"), [("en", "Round 2"), ("de", "Runde 2")])
def test_a_night_on_a_phone(elo_kit, served, check_page, language, round_2):
    say = Wording(language)
    for name in ("Ann Young", "Bo " + "W" * 42, "Cy Oz", "Di Ek", "Ed Late"):
        elo_kit.member(name)
    page, ann = (
        served(elo_kit.signed_in("admin"), has_touch=True, locale=language),
        served(elo_kit.signed_in("member", "Ann Young"), locale=language),
    )

    all_in = say("%(done)s of %(total)s in", done=3, total=3)

    def tap(name, role="button"):
        page.get_by_role(role, name=name).first.tap()

    tap(say("Start tonight"))
    for name in ("Ann Young", "Bo W", "Cy Oz", "Di Ek"):
        tap(name)
    expect(page.locator("#tally")).to_contain_text(say.counted("%(num)s here", 4))
    page.get_by_label(say("Name"), exact=True).fill("Gil Guest")
    tap(say("Add as a guest"))
    expect(page.locator("#tally")).to_contain_text(say.counted("%(num)s here", 5))
    check_page(page)
    tap(say("To the boards"), "link")
    tap(say("Pair round %(number)s", number=1))
    expect(page.get_by_text(say("Full-point bye"))).to_be_visible()
    tap(say("Players"), "link")
    tap("Ed Late")
    expect(page.locator("#tally")).to_contain_text(say.counted("%(num)s here", 6))
    tap(say("To the boards"), "link")
    tap(say("Pair them now"))
    expect(page.locator(".board")).to_have_count(3)
    check_page(page)

    ann.get_by_role("button", name=say("You won")).click(timeout=15_000)  # her board has appeared by itself
    check_page(ann)
    hers = page.locator(".board").filter(has_text="Ann Young")
    is_white = "Ann Young" in hers.locator(".side.white").inner_text()
    tap(say("Confirm %(result)s", result="1–0" if is_white else "0–1"))
    won = say("%(name)s won with White" if is_white else "%(name)s won with Black", name="Ann Young")
    expect(page.get_by_role("button", name=won)).to_have_attribute("aria-pressed", "true")
    other = page.locator(".board").filter(has_not_text="Ann Young").first
    other.locator(".side.white").tap()
    other.get_by_text(say("Undo"), exact=True).tap()
    expect(other.locator("[aria-pressed=true]")).to_have_count(0)
    for board in page.locator(".board").filter(has_not_text="Ann Young").all():
        board.locator(".draw").tap()
    expect(page.locator("#news")).to_have_text(all_in)
    tap(say("Pair round %(number)s", number=2))
    expect(page.get_by_role("heading", name=round_2)).to_be_visible()
    assert page.locator("#pair").evaluate(BACKGROUND) == page.locator(".card").first.evaluate(BACKGROUND)
    for board in page.locator(".board").all():
        board.locator(".draw").tap()
    expect(page.locator("#news")).to_have_text(all_in)
    assert page.locator("#pair").evaluate(BACKGROUND) != page.locator(".card").first.evaluate(BACKGROUND)
    tap(say("Complete the night"))
    expect(page.get_by_role("row", name="Ann Young")).to_contain_text("+")
    check_page(page)


def tab_to(page, name):
    """As far as the first control of that name."""
    page.wait_for_load_state()
    for _ in range(150):
        if name in page.evaluate(FOCUSED):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} can't be reached")


def follow(page, name):
    tab_to(page, name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def type_results(page, keys):
    expect(page.locator(".board").first).to_be_focused()
    page.keyboard.type(keys)
    expect(page.locator("#news")).to_have_text(f"{len(keys)} of {len(keys)} in")


@pytest.mark.slow
def test_a_five_round_swiss_with_a_playoff_from_the_keyboard(elo_kit, served, check_page):
    elo_kit.import_members(
        "name,rating\n" + "\n".join(f"{name},{2000 - number}" for number, name in enumerate(names(12)))
    )
    page = served(elo_kit.signed_in("director"), **DESK)
    follow(page, "New tournament")
    tab_to(page, "Name")
    page.keyboard.type("Spring Swiss")
    follow(page, "Next: pairing")
    follow(page, "Next: enter players")
    for number, name in enumerate(names(12), 1):
        tab_to(page, name)
        page.keyboard.press("Space")
        expect(page.locator("#tally")).to_contain_text(f"{number} playing")
    follow(page, "To the boards")
    for number, keys in enumerate(["110=10", "1=0+11", "001=11", "10101=", "=11001"], 1):
        follow(page, f"Pair round {number}")
        type_results(page, keys)
    check_page(page)
    tab_to(page, "Players in a playoff")
    page.keyboard.type("4")
    follow(page, "Start the playoff")
    type_results(page, "1=")
    for stage, keys in (("replay", "0"), ("final", "1")):
        expect(page.locator("#pair")).to_have_text(f"Pair the {stage}")
        follow(page, f"Pair the {stage}")
        type_results(page, keys)
    expect(page.get_by_text("has won the playoff")).to_be_visible()
    follow(page, "Complete the tournament")
    db.session.rollback()
    [event] = elo_kit.all(Event)
    table = standings(event.sections[0])
    assert (event.status, sum(line.points for line in table.lines)) == ("completed", 30)
    assert table.playoff_winner is table.lines[0].entry


@pytest.mark.slow
def test_thirty_six_results_on_a_paper_sheet(kit, served):
    kit.import_members("name\n" + "\n".join(names(72)))
    hall = Hall.tournament(kit, names(72))
    hall.pair()
    director = kit.signed_in("director")
    page, projector = served(director, **DESK), served(director, **DESK)
    base = page.url.split("/clubs")[0] + kit.url
    projector.goto(f"{base}/events/{hall.event.id}/projector")
    page.goto(f"{base}/{hall.url}/desk")
    expect(page.locator(".board").first).to_be_focused()
    page.keyboard.press("0")
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    page.keyboard.press("Backspace")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    type_results(page, "1=0+-1" * 6)
    expect(page.get_by_role("button", name="Pair round 2")).to_be_focused()
    db.session.rollback()
    assert [game.result for game in hall.round.games] == ["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "1-0"] * 6
    expect(projector.get_by_text("½–½")).to_have_count(6)


@pytest.mark.slow
def test_a_key_stops_at_another_phones_result_and_backspace_goes_all_the_way_back(kit, served):
    hall = Hall.tournament(kit, names(6))
    hall.pair()
    hall.enter(hall.round.games[1], "0-1")
    page = served(kit.signed_in("director"), **DESK)
    page.goto(page.url.split("/clubs")[0] + f"{kit.url}/{hall.url}/desk")
    expect(page.locator(".board").first).to_be_focused()
    page.keyboard.type("11")
    expect(page.get_by_role("button", name="Make it 1–0")).to_be_visible()
    page.keyboard.type("0=")
    for left in (3, 2):
        expect(page.locator("[aria-pressed=true]")).to_have_count(left)
        page.keyboard.press("Backspace")
    expect(page.locator("[aria-pressed=true]")).to_have_count(1)
    db.session.rollback()
    assert [game.result for game in hall.round.games] == [None, "0-1", None]
