"""The site's settings, front page, calendar and notices."""

import io
from datetime import date, time

import pytest
import vobject

from rookready.base.access.viewer import OPERATOR
from rookready.core.clubs.extras import CALENDAR, NOTICES, PUBLIC_SITE, switch_extra
from rookready.core.events.calendar_models import Repeat
from rookready.core.events.models import Event, Kind
from rookready.core.events.plans import cancel_event
from rookready.core.identity.erasing import erase_member
from rookready.features.calendar.service import RuleDetails, add_rule, set_venue
from rookready.features.joining.set_up import close_link
from rookready.features.notices.models import Notice
from rookready.features.notices.service import NoticeDetails, post_notice
from rookready.features.public.models import Part
from tests.support.joining import open_joining
from tests.support.kit import ClubKit
from tests.support.public_site import open_site, picture_file
from tests.support.visitor import Visitor

SETTINGS = "settings/public-site"


def meta(page, name):
    return [each.get("content") for each in page.select(f"meta[property='{name}'], meta[name='{name}']")]


def test_an_admin_opens_the_site_and_a_shared_link_has_a_preview(kit, app, monkeypatch):
    monkeypatch.setitem(app.config, "BASE_URL", "https://chess.example")
    admin, stranger = kit.signed_in("admin"), Visitor(app, "/site/north")
    admin.post("settings/extras/public_site/on")
    assert stranger.get("").status_code == 404

    words = 'All **are** "welcome" & <b>fed</b>.\n\nBring a pen.'
    admin.submit(SETTINGS, about="y", description=words, logo=(picture_file(), "crest.png"))
    page = stranger.get("?utm_source=chat")
    assert meta(page, "og:title") == ["North Chess Club"]
    assert meta(page, "og:description") == meta(page, "description") == ['All are "welcome" & <b>fed</b>.']
    assert page.select("link[rel=canonical]")[0].get("href") == "https://chess.example/site/north/"
    assert (meta(page, "robots"), page.select("b"), page.texts(".prose p")) == ([], [], ["Bring a pen."])
    for url in (*meta(page, "og:image"), page.select(".welcome img")[0].get("src")):
        assert stranger.get(url.removeprefix("https://chess.example")).mimetype == "image/png"
    assert "About the club" in str([line.changes for line in kit.log()])

    admin.submit(SETTINGS, removes_logo="y")
    assert (stranger.get("logo.png").status_code, stranger.get("").select(".welcome img")) == (404, [])


def test_a_bad_logo_or_address_saves_nothing_and_keeps_what_was_typed(kit):
    admin, stranger = kit.signed_in("admin"), open_site(kit, [])
    for field, value in (("logo", (io.BytesIO(b"<svg/>"), "logo.png")), ("embedders", "*")):
        page = admin.submit(SETTINGS, about="y", description="Typed", **{field: value})
        assert "isn't a" in page.error_beside(field)
        assert (page.form_values["description"], stranger.get("").status_code) == ("Typed", 404)


def test_a_form_left_open_does_not_publish_a_part_that_was_since_turned_off(kit):
    admin, stranger = kit.signed_in("admin"), open_site(kit, [Part.ABOUT, Part.NOTICES])
    left_open = admin.get(SETTINGS).form_values
    admin.submit(SETTINGS, notices=None)
    admin.post(SETTINGS, left_open | {"description": "Later"})
    assert ("Later" in stranger.get("").text, stranger.get("notices").status_code) == (True, 404)


def test_a_stranger_is_led_to_the_site_and_a_member_to_the_club(kit, app):
    member, stranger = kit.signed_in("member"), open_site(kit)

    def led_to(path):
        return stranger.get(path).headers["Location"].partition("?")[0]

    south = ClubKit(app, "south")
    assert [led_to("/"), led_to("/clubs/north/")] == ["/site/north/"] * 2
    assert {led_to(f"/clubs/{path}") for path in ("north/events", "south/", "nowhere/")} == {"/login"}
    sign_in = stranger.get("").select(".site-head > .button")[0].get("href")
    assert member.get(sign_in, follow_redirects=True).request.path == "/clubs/north/"
    icon = member.get("manifest.webmanifest").json["start_url"]
    asked = stranger.get(icon).headers["Location"]
    assert asked.startswith("/login?")
    assert member.get(asked, follow_redirects=True).request.path == "/clubs/north/"
    open_site(south)
    assert [led_to("/"), led_to("/clubs/south/")] == ["/login", "/site/south/"]
    switch_extra(kit.actor, PUBLIC_SITE, on=False)
    assert [led_to("/"), led_to("/clubs/north/")] == ["/site/south/", "/login"]


def test_signing_in_and_a_dead_link_lead_back_to_an_open_site(kit):
    stranger = open_site(kit)

    def ways_back():
        return [stranger.get(path).texts("main a[href='/']") for path in ("/login", "/live/revoked")]

    assert ways_back() == [["Go to the front page"]] * 2
    switch_extra(kit.actor, PUBLIC_SITE, on=False)
    assert ways_back() == [[], []]


def test_the_front_page_has_the_newest_running_events_and_the_last_finished(kit):
    game = ("Ann", "Bo", "1-0")
    for day in range(1, 5):
        kit.event(f"2025-02-0{day}", game, name=f"Running {day}", complete=False, kind=Kind.TOURNAMENT)
    for day in range(1, 4):
        kit.event(f"2025-03-0{day}", game, name=f"Over {day}")
    listed = open_site(kit, [Part.RESULTS]).get("").texts("a.row strong")
    assert listed == ["Running 4", "Running 3", "Over 3", "Over 2"]


def test_a_dates_link_leads_to_its_results_only_if_they_are_public(kit, time_machine):
    time_machine.move_to("2026-03-03 20:00 +0000")
    night = kit.event("2026-03-03", complete=False)
    stranger, path, results = open_site(kit), f"calendar/{night.id}", f"/site/north/results/{night.id}"
    assert not stranger.get(path).select("main .button")
    kit.game(night.rounds[0], "Ann", "Bo", "1-0")
    assert [button.get("href") for button in stranger.get(path).select("main .button")] == [results]
    time_machine.move_to("2026-06-01 12:00 +0000")
    assert stranger.get(path).location == results
    assert open_site(kit, [Part.CALENDAR]).get(path).status_code == 404


@pytest.fixture
def busy_club(kit, time_machine):
    time_machine.move_to("2026-03-02 12:00 +0000")
    open_site(kit, description="Founded in 1904")
    kit.member("Ann")
    set_venue(kit.actor, "Old Mill", time(19), time(22))
    add_rule(kit.actor, RuleDetails("Blitz night", Repeat.WEEKLY, 1, date(2026, 3, 1), date(2026, 3, 10)))
    post_notice(kit.actor, OPERATOR, NoticeDetails("Side door", "", date(2026, 3, 9), True), "everyone")
    open_joining(kit)
    return kit


def test_each_switch_reveals_only_its_own_part(busy_club):
    signs = {
        Part.ABOUT: ["Founded in 1904", "Old Mill", "Every Tuesday · 19:00–22:00"],
        Part.CALENDAR: ["Tue 3 Mar 2026"],
        Part.NOTICES: ["Side door"],
        Part.JOINING: ["Join the club"],
    }
    paths = {Part.CALENDAR: ["calendar", "calendar.ics"], Part.NOTICES: ["notices"]}
    for part in signs:
        stranger = open_site(busy_club, [part])
        words = stranger.get("").words
        assert [sign for some in signs.values() for sign in some if sign in words] == signs[part]
        found = [path for some in paths.values() for path in some if stranger.get(path).status_code == 200]
        assert found == paths.get(part, [])


def test_a_part_goes_when_the_club_stops_using_what_it_shows(busy_club):
    stranger = open_site(busy_club)
    assert (
        stranger.get(
            stranger.get("").select(".welcome .button")[0].get("href"), follow_redirects=True
        ).status_code
        == 200
    )
    close_link(busy_club.actor)
    for extra in (CALENDAR, NOTICES):
        switch_extra(busy_club.actor, extra, on=False)
    assert stranger.get("").select(".welcome .button, .whereabouts, .posted, .leaf") == []
    assert {stranger.get(path).status_code for path in ("calendar", "calendar.ics", "notices")} == {404}


def test_the_feed_links_to_public_pages_and_keeps_a_cancellations_reason_back(busy_club, app, monkeypatch):
    monkeypatch.setitem(app.config, "BASE_URL", "https://chess.example")
    stranger = open_site(busy_club)
    cancel_event(busy_club.actor, busy_club.all(Event)[0], "Ann is ill")
    feed = stranger.get("calendar.ics")
    events = vobject.readOne(feed.text).vevent_list
    assert [each.summary.value for each in events] == ["Cancelled: Blitz night", "Blitz night"]
    page = stranger.get(events[0].url.value.removeprefix("https://chess.example"))
    assert meta(page, "og:description") == ["Tue 3 Mar 2026 · 19:00–22:00 · Old Mill"]
    assert "This event is cancelled." in page.words
    assert "is ill" not in feed.text + page.text + stranger.get("calendar").text


def test_only_a_ticked_notice_for_everyone_is_public(kit):
    coach, stranger = kit.signed_in("coach"), open_site(kit)
    kit.member("Kim", birth_date=kit.club.today().replace(day=1))
    refused = coach.submit("notices/new", title="For juniors", group="under-18", is_public="y")
    assert refused.error_beside("is_public") == "Only a notice for everyone can be public."
    coach.submit("notices/new", title="For juniors", group="under-18")
    coach.submit("notices/new", title="For members")
    coach.submit("notices/new", title="For all", is_public="y")
    juniors, members, public = (f"notices/{notice.id}" for notice in kit.all(Notice))
    assert coach.submit(f"{juniors}/edit", is_public="y").status_code == 422
    assert [stranger.get(path).status_code for path in (juniors, members, public)] == [404, 404, 200]
    assert stranger.get("notices").texts("h2") == ["For all"]
    assert "The Coach" not in stranger.get(public).text
    coach.submit(f"{public}/edit", is_public=None)
    gone = stranger.get(public)
    assert (gone.status_code, gone.select("main a")[0].get("href")) == (404, "/site/north/")
    assert "For all" not in gone.text
    polled = stranger.get("results/999", headers={"HX-Request": "true"})
    assert ("data-app-error" in polled.text, "<html" in polled.text) == (True, False)


def test_an_erasure_takes_a_name_and_an_address_out_of_the_description(kit):
    secretary = kit.member("Zelda Quarry", email="zq@example.org")
    stranger = open_site(kit, description="Ask Zelda Quarry, at zq@example.org")
    assert "Zelda Quarry" in stranger.get("").text
    erase_member(kit.actor, secretary)
    page = stranger.get("").text
    assert ("Ask " in page, "Quarry" in page, "zq@" in page) == (True, False, False)
