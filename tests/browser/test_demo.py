import re
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from rookready.demo.cast import SLUG

pytestmark = pytest.mark.slow  # the demo takes a while to make its club

DESK = {"width": 1280, "height": 900}


@pytest.fixture(scope="module")
def login_url(browser, running, tmp_path_factory):
    real_data = tmp_path_factory.mktemp("real") / "data"
    with running("demo", real_data) as url:
        yield url
    assert not real_data.exists()


@pytest.fixture
def enter(new_page, login_url):
    def enter(role, **options):
        page = new_page(**options)
        page.goto(login_url)
        page.get_by_role("button", name=f"Try as {role}").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Hello")
        return page

    return enter


@pytest.mark.parametrize(
    ("role", "options"),
    [
        ("admin", {}),
        ("coach", {"viewport": DESK, "color_scheme": "dark"}),
        ("guardian", {"color_scheme": "dark"}),
    ],
)
def test_every_kind_of_page_is_accessible_and_fits(enter, check_page, role, options):
    page = enter(role, **options)
    waiting, seen = [page.url], set()
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"\d+|#.*|[?&](?!(view|show|layout|system)=)[^&]*", "", url.split("/clubs", 1)[1])
        if kind not in seen:
            seen.add(kind)
            page.goto(url)
            links = check_page(page, keep_whole=False)
            waiting += [link for link in links if link.startswith(urljoin(url, "/clubs"))]
    assert len(seen) >= (25 if role == "admin" else 10)


def crawl_outside_the_club(page, check_page, starts, inside):
    """Checks one page of each kind whose path begins as in `inside`, and returns the kinds."""
    waiting, seen = list(starts), set()
    while waiting:
        url = waiting.pop(0)
        path, query = urlsplit(url)[2:4]
        kind = re.sub(r"/\d+\b", "/ID", path) + "".join(re.findall(r"show=\w+", query))
        is_a_file = "." in path
        if path.startswith(inside) and not is_a_file and kind not in seen:
            seen.add(kind)
            assert page.goto(url).ok, url
            waiting += check_page(page, keep_whole=False)
    return seen


def live_link(admin):
    admin.get_by_role("link", name="Events", exact=True).click()
    admin.wait_for_url("**/events")
    for event in admin.locator("main a[href*='/events/']", has_text="Club night").all():
        page = admin.request.get(urljoin(admin.url, event.get_attribute("href"))).text()
        section = re.search(r"/clubs/[^/]+/sections/\d+", page)
        if section:
            share = admin.request.get(urljoin(admin.url, f"{section[0]}/share")).text()
            if link := re.search(r"/live/[\w-]+", share):
                return link[0]
    pytest.fail("No club night has a public link")


@pytest.fixture
def admin_with_open_ratings(enter, new_page, login_url):
    """The demo starts with private ratings, and its site then has no page for them."""
    page = new_page()
    page.goto(login_url)
    page.get_by_role("button", name="Open the ratings").click()
    expect(page.get_by_role("status")).to_contain_text("Members can see each other's ratings.")
    yield enter("admin")
    page.get_by_role("button", name="Make the ratings private").click()
    expect(page.get_by_role("button", name="Open the ratings")).to_be_visible()


def test_a_german_strangers_pages_are_accessible_and_fit(admin_with_open_ratings, new_page, check_page):
    admin = admin_with_open_ratings
    live, site = live_link(admin), f"/site/{SLUG}"
    page = new_page(locale="de-DE")
    page.goto(urljoin(admin.url, f"{site}/"))
    expect(page.locator("html")).to_have_attribute("lang", "de")
    starts = [f"{site}/", f"{site}/embed/ratings", live]
    for table in ("results", "competitions"):
        path = page.locator(f"a[href*='/{table}/']").first.get_attribute("href")
        starts.append(path.replace(site, f"{site}/embed"))
    inside = ("/site/", "/live/", "/join/", "/login", "/password")
    seen = crawl_outside_the_club(page, check_page, [urljoin(admin.url, path) for path in starts], inside)
    assert {"/password", f"{site}/ratings", f"{site}/results/IDshow=crosstable"} <= seen
    assert any(kind.endswith("/children") for kind in seen)

    def answer_as_found(route):
        """The browser logs a 404 as an error, which would fail the test."""
        response = route.fetch()
        route.fulfill(response=response, status=200 if response.status == 404 else 500)

    page.route("**/99999", answer_as_found)
    for path in ("/99999", f"{site}/results/99999"):
        page.goto(urljoin(admin.url, path))
        check_page(page)


def test_the_accounts_and_the_owners_pages_are_accessible_and_fit(enter, check_page):
    page = enter("admin", color_scheme="dark")
    starts = page.eval_on_selector_all(".masthead .menu a", "all => all.map(link => link.href)")
    starts.append(urljoin(page.url, "/new-club"))
    seen = crawl_outside_the_club(page, check_page, starts, ("/account", "/server", "/about", "/new-club"))
    assert {"/account/devices", "/account/two-step", "/server/backups", "/about"} <= seen


def test_the_chart_is_read_by_keyboard_and_by_pointing(enter):
    page = enter("member", viewport=DESK)
    page.get_by_role("link", name="History of").click()
    readings = page.locator(".marker text")
    expect(readings.last).to_be_visible()
    page.mouse.move(0, 0)
    page.locator(".marker").last.focus()
    page.keyboard.press("Home")
    expect(readings.filter(visible=True)).to_contain_text("Start")
    page.locator(".marker").nth(40).locator("rect").hover()
    expect(readings.filter(visible=True)).to_have_text(readings.nth(40).text_content())


def test_tabs_and_pages_have_their_own_address(enter):
    page = enter("member")
    page.get_by_role("link", name="History of").click()
    page.get_by_role("link", name="Games", exact=True).click()
    expect(page).to_have_url(re.compile(r"/games$"))
    page.get_by_role("link", name="Older").click()
    expect(page).to_have_url(re.compile(r"/games\?page=2$"))
    shown = page.locator(".entry summary").first.inner_text()
    page.reload()
    assert page.locator(".entry summary").first.inner_text() == shown
    page.go_back()
    expect(page.get_by_role("link", name="Newer")).to_have_count(0)


def test_sorting_and_searching_keep_each_other(enter):
    page = enter("coach")
    page.get_by_role("link", name="Members", exact=True).click()
    page.get_by_role("link", name="Name").click()
    expect(page.locator("th[aria-sort=descending]")).to_be_visible()
    page.get_by_label("Search by name").fill("raman")
    expect(page.locator("tbody th a")).to_have_text(["Kavi Raman", "Anika Raman"])


def test_a_history_can_be_read_without_javascript(enter):
    page = enter("member", java_script_enabled=False)
    page.get_by_role("link", name="History of").click()
    page.get_by_role("link", name="Show the ratings and games").click()
    expect(page.locator(".chart")).to_be_visible()


def test_a_coach_charts_members_found_by_separate_searches(enter):
    page = enter("coach")
    page.get_by_role("link", name="Coaching").click()
    page.wait_for_url("**/coaching")  # until it has loaded, typing starts no search
    for name in ("Filip Novak", "Ben Tranter"):
        page.get_by_role("searchbox").fill(name)
        expect(page.locator("tbody tr")).to_have_count(1)
        page.get_by_label(f"Chart {name}").check()
    page.get_by_role("searchbox").fill("Novak")
    expect(page.get_by_label("Chart Filip Novak")).to_be_checked()
    page.get_by_role("button", name="Chart the ticked members").click()
    expect(page).to_have_url(re.compile(r"/coaching/chart\?(.*member=\d+){2}$"))
    expect(page.locator(".legend li")).to_have_text(["Filip Novak", "Ben Tranter"])

    page.go_back()
    expect(page.get_by_label("Chart Filip Novak")).to_be_checked()
    page.get_by_role("button", name="Chart the ticked members").click()
    expect(page.locator(".legend li")).to_have_text(["Filip Novak", "Ben Tranter"])
    page.locator("a.back").click()
    page.get_by_role("button", name="Clear the ticks (2)").click()
    expect(page.get_by_label("Chart Filip Novak")).not_to_be_checked()


def test_a_coach_chooses_the_days_of_a_period(enter):
    page = enter("coach")
    page.get_by_role("link", name="Coaching").click()
    page.wait_for_url("**/coaching")
    expect(page.get_by_label("From", exact=True)).to_be_hidden()
    page.get_by_label("The period").select_option("other")
    page.get_by_label("From", exact=True).fill("2020-01-06")
    expect(page.locator("#results")).to_contain_text("Changes are from 6 Jan 2020 to today.")
