"""What a stranger finds by following every link of the public site, its feed and its embedded tables."""

import re
from datetime import date
from urllib.parse import urldefrag

import pytest

from rookready.base.access.viewer import OPERATOR
from rookready.core.attendance import sign_ups
from rookready.core.attendance.answers import answer_night
from rookready.core.attendance.register_marking import mark_register
from rookready.core.clubs.extras import EXTRAS, switch_extra
from rookready.core.competitions.absences import set_absence
from rookready.core.events.plans import cancel_event
from rookready.core.members.public.choices import choose_name, withdraw_rating_consent
from rookready.core.members.public.models import NameForm, Voice
from rookready.core.prizes.category_service import save_category
from rookready.core.prizes.service import PrizeDetails, add_prizes
from rookready.features.notices.audience import EVERYONE
from rookready.features.notices.service import NoticeDetails, post_notice
from rookready.features.public.logo import clean_logo
from rookready.features.public.service import set_logo
from rookready.sdk import Away
from tests.support.answers import coming_tournament, meet_at_seven
from tests.support.competitions import competition
from tests.support.joining import open_joining
from tests.support.prizes import shared_under
from tests.support.public_site import open_site, picture_file
from tests.support.public_tables import agree, open_ratings

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

SITE = "/site/north/"
SECRETS = {
    "a child's surname": "Quenby|Marlowe",
    "a guest's surname": "Peterson",
    "a hidden name": "Hester|Ashdown",
    "a birth date": "9 Sep 2015|2015-09-09",
    "an age": r"(?i)\bage:? 10\b|under 12",
    "an address": "kim@example.org",
    "a rating without consent": r"(?<![\w.-])2[3-9]\d\d(?![\w-])",
    "a register entry": "12 Feb|2026-02-12",
    "an absence": "(?i)excused|club duty",
    "someone who has only answered, entered, come or been away": "Yesman|Entrant|Sitter|Absentee",
    "a reason for cancelling": "chickenpox",
    "a notice for members": "door code",
    "a notice for a group": "scorebook",
}
#: Kim's guardian has agreed to a public rating, which after these games is in the 900s.
KIMS_RATING = r"Kim Q\. 9\d\d\b"


@pytest.fixture
def club(elo_kit, time_machine):
    kit = elo_kit
    time_machine.move_to("2026-03-03 12:00 +0000")
    for extra in EXTRAS.values():
        switch_extra(kit.actor, extra, on=True)
    meet_at_seven(kit)
    open_joining(kit)
    open_ratings(kit)
    set_logo(kit.actor, clean_logo(picture_file()))
    _add_players_and_results(kit)
    cancel_event(kit.actor, kit.event("2026-03-17", complete=False), "Kim has chickenpox")
    for group, text, is_public in (
        (EVERYONE, "Use the side door", True),
        (EVERYONE, "The door code is new", False),
        ("under-18", "Bring your scorebook", False),
    ):
        post_notice(kit.actor, OPERATOR, NoticeDetails(text, text, date(2026, 3, 31), is_public), group)
    return kit


def _add_players_and_results(kit):
    kim, lee, hester, adam = "Kim Quenby", "Lee Marlowe", "Hester Ashdown", "Adam Adult"
    kit.member(kim, club_rating=950, birth_date=date(2015, 9, 9), email="kim@example.org")
    kit.member(lee, club_rating=2600)
    kit.member(adam, club_rating=2500, birth_date=date(1970, 1, 1))
    hidden = kit.member(hester, club_rating=2700, birth_date=date(1980, 1, 1))
    agree(kit, kim)
    agree(kit, hester)
    choose_name(kit.actor, hidden, Voice.ADMIN, NameForm.HIDDEN)
    for kind in ("series", "keizer", "ladder"):
        competition(kit, kind, [hester, lee, adam, kim], lets_guests_in=True)
    first = kit.event("2026-02-20", (kim, lee, "0-1"), (hester, adam, "1-0"))
    add_prizes(kit.actor, first, PrizeDetails(1, save_category(kit.actor, None, shared_under(12))))
    second = kit.event("2026-02-27", (hester, lee, "1-0"), ("guest J.Peterson", adam, "0-1"))
    set_absence(kit.actor, second, kit.member(kim), Away.EXCUSED)
    kit.event("2026-03-03", (lee, adam, "1-0"), (kim, hester, None), complete=False)


def plan_events(kit):
    tournament = coming_tournament(kit, "2026-03-21")
    sign_ups.set_terms(kit.actor, tournament, sign_ups.Terms())
    return kit.event("2026-03-10", complete=False), tournament


def tell_of_coming_and_going(kit, night, tournament):
    kim = kit.member("Kim Quenby")
    mark_register(kit.actor, date(2026, 2, 12), {kim: True, kit.member("Sitter"): True})
    answer_night(kit.actor, night, [kim, kit.member("Yesman")], is_coming=True)
    sign_ups.enter(kit.actor, tournament, [kim, kit.member("Entrant")])
    for name in ("Lee Marlowe", "Absentee"):
        set_absence(kit.actor, night, kit.member(name), Away.CLUB_DUTY)


def crawl(stranger):
    """Each page by its address. Nothing links to an embedded table, so each table's is added."""
    pages, waiting = {}, [SITE, f"{SITE}preview.png"]
    while waiting:
        url = urldefrag(waiting.pop()).url
        if url in pages:
            continue
        page = pages[url] = stranger.get(url)
        assert (page.status_code, page.headers.get("Set-Cookie")) == (200, None), url
        if page.mimetype == "text/html":
            links = (each.get("href") or each.get("src") for each in page.select("a[href], img"))
            waiting += [link for link in links if link.startswith(SITE)]
        if re.match(rf"{SITE}(ratings|results/|competitions/)", url):
            waiting.append(url.replace(SITE, f"{SITE}embed/"))
    return pages


def texts_of(pages):
    """A feed's long lines are folded, which could split a secret."""
    readable = (page for page in pages if page.mimetype.startswith("text/"))
    return {page.request.full_path: page.text.replace("\r\n ", "") for page in readable}


def found_in(texts):
    return {
        (secret, url)
        for url, text in texts.items()
        for secret, pattern in SECRETS.items()
        if re.search(pattern, re.sub(r"\?v=\w+|/join/\w+|UID:\S+", "", text))
    }


def test_a_stranger_finds_no_secret_with_every_part_on_and_nothing_with_every_part_off(club, app):
    night, tournament = plan_events(club)
    tell_of_coming_and_going(club, night, tournament)
    stranger = open_site(club, description="All welcome", embedders=["https://example.org"])
    pages = crawl(stranger)
    routes = app.url_map.bind("localhost")
    public = {rule.endpoint for rule in app.url_map.iter_rules() if rule.rule.startswith("/site/")}
    assert {routes.match(page.request.path)[0] for page in pages.values()} == public

    polled = [stranger.get(url, htmx=True) for url, page in pages.items() if b"hx-get" in page.data]
    assert polled
    assert found_in(texts_of(pages.values())) | found_in(texts_of(polled)) == set()
    words = " ".join(page.words for page in pages.values() if page.mimetype == "text/html")
    for shown in (KIMS_RATING, r"Lee M\.", "Adam Adult", r"J\. P\.", "Player 1", "Use the side door"):
        assert re.search(shown, words), shown

    open_site(club, [])
    unknown = stranger.get("/site/nowhere/").text
    assert {(page.status_code, page.text) for page in map(stranger.get, pages)} == {(404, unknown)}
    assert stranger.get("/clubs/north/").headers["Location"].startswith("/login")


def test_the_search_finds_each_secret_on_an_admins_pages(club):
    tell_of_coming_and_going(club, *plan_events(club))
    admin = club.signed_in("admin")
    kim = f"members/{club.member('Kim Quenby').id}"
    pages = map(admin.get, ["members", "ratings", "notices", "settings/log", kim, f"{kim}/attendance"])
    assert {secret for secret, _ in found_in(texts_of(pages))} == set(SECRETS)


def test_the_register_answers_entries_and_coming_absences_change_no_byte_of_the_site(club):
    """A count or an order would give them away as well as a name."""
    events, stranger = plan_events(club), open_site(club)

    def whole_site():
        return {
            url: re.sub(r"DTSTAMP:\w+", "", text) for url, text in texts_of(crawl(stranger).values()).items()
        }

    before = whole_site()
    tell_of_coming_and_going(club, *events)
    assert whole_site() == before


def test_a_withdrawn_consent_and_a_hidden_name_leave_every_cached_page_at_once(club):
    stranger, kim = open_site(club), club.member("Kim Quenby")

    def pages_with(pattern):
        pages = crawl(stranger).items()
        return [url for url, page in pages if page.mimetype == "text/html" and re.search(pattern, page.words)]

    assert {SITE, f"{SITE}ratings", f"{SITE}embed/ratings"} <= set(pages_with(KIMS_RATING))
    withdraw_rating_consent(club.actor, kim)
    choose_name(club.actor, club.member("Adam Adult"), Voice.ADMIN, NameForm.HIDDEN)
    assert pages_with(f"{KIMS_RATING}|Adam") == []
