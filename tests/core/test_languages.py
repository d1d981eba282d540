"""Which language each page, paper, mail and job is in."""

from datetime import date

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from flask import render_template_string
from werkzeug.datastructures import MultiDict
from wtforms import Form

from rookready.base import translation
from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.translation import in_language
from rookready.base.web.mailing import send_mail
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import create_club, set_language
from rookready.core.events.models import Kind
from rookready.core.events.service import EventDetails, create_event
from rookready.core.jobs.declaring import CORE_JOBS, CoreJob
from rookready.core.jobs.models import NO_PLUGIN, JobRow
from rookready.core.jobs.running import run_job
from rookready.core.jobs.service import start_job
from rookready.core.members.links import invite
from rookready.core.members.service import MemberDetails, add_member
from rookready.features.hall.set_up import set_public
from rookready.features.notices.models import Mailbox
from rookready.sdk import FractionField, FractionListField, NumberField, Refusal, gettext
from rookready.sdk._forms import stored_values
from tests.support.costs import queries_of
from tests.support.public_site import open_site
from tests.support.visitor import Visitor

pytestmark = [pytest.mark.own_app, pytest.mark.one_database]

TEXTS = (
    "A test from Rook Ready",
    "Club night",
    "Your language is saved.",
    "The club's details are saved.",
    "Print",
    "Certificates",
    "Games",
    "Home",
)


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    """Each language's translation is its code before the English."""
    folder = tmp_path_factory.mktemp("catalogues")
    for code in ("de", "es", "fr", "nl"):
        catalogue = Catalog(code, fuzzy=False)
        for text in TEXTS:
            catalogue.add(text, f"{code}: {text}")
        with (folder / f"{code}.po").open("wb") as file:
            write_po(file, catalogue)
    return folder


@pytest.fixture(autouse=True)
def _small_catalogues(catalogues, monkeypatch):
    monkeypatch.setattr(translation, "CORE_CATALOGUES", catalogues)
    monkeypatch.setattr("rookready.core.plugins.registry.PluginRegistry.catalogue_folders", lambda _self: [])


def language_of(visitor, path, browser=""):
    page = visitor.get(path, headers={"Accept-Language": browser})
    assert "Accept-Language" in page.vary
    return page.select("html")[0].get("lang")


def test_a_page_follows_the_account_then_the_browser_then_the_club_and_paper_only_the_club(kit):
    admin = kit.signed_in("admin")
    event = kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    assert language_of(admin, "members") == "en"
    assert "fr: The club's details are saved." in admin.submit("settings", language="fr").words
    assert language_of(admin, "members", "fi, de;q=0") == "fr"
    assert language_of(admin, "/nowhere") == "fr"
    assert language_of(admin, "members", "de-AT, en;q=0.8") == "de"
    assert "nl: Your language is saved." in admin.submit("/account/language", language="nl").words
    assert language_of(admin, "members", "de") == "nl"
    for paper in (f"events/{event.id}/projector", f"rounds/{event.rounds[0].id}/print/pairings"):
        assert language_of(admin, paper, "de") == "fr"
    assert admin.get("events/new/night").form_values["name"] == "fr: Club night"
    admin.submit("/account/language", language="")
    assert language_of(admin, "members", "de") == "de"

    stranger = open_site(kit)
    set_public(kit.actor, event, True)
    for public in ("/site/north/", f"/live/{event.public_token}"):
        assert [language_of(admin, public, browser) for browser in ("es", "", "es")] == ["es", "fr", "es"]
    admin.submit("/account/language", language="nl")
    for public in ("/site/north/", f"/live/{event.public_token}"):
        assert [language_of(each, public, "es") for each in (admin, stranger, admin)] == ["nl", "es", "nl"]
    chosen, asked = admin.get("/site/north/"), stranger.get("", headers={"Accept-Language": "nl"})
    assert (chosen.text, chosen.headers.get("Set-Cookie")) == (asked.text, None)
    assert "Cookie" in chosen.vary
    with in_language("es"):
        assert create_club("south", "South").language == "es"


def test_a_link_from_a_club_opens_in_that_clubs_language_and_not_the_first_clubs(app, kit):
    set_language(kit.actor, "fr")
    with in_language("es"):
        south = Actor(create_club("south", "South"), "Someone")
    token = invite(south, add_member(south, MemberDetails("Ann", "Lee")), as_guardian=False)
    db.session.add(Mailbox(club_id=south.club.id, address="ann@example.org", token="for-ann"))
    db.session.commit()

    links = (f"/invitations/{token}", "/notice-mail/for-ann", "/invitations/gone", "/notice-mail/gone")
    assert [language_of(Visitor(app), link) for link in links] == ["es", "es", "fr", "fr"]


def test_wording_a_text_in_a_view_asks_nothing_of_the_database(app, kit):
    @app.get("/worded")
    @requires(Permission.PUBLIC)
    def worded():
        return {"queries": queries_of(lambda: gettext("Club night")), "text": gettext("Club night")}

    set_language(kit.actor, "fr")
    assert Visitor(app).get("/worded").json == {"queries": 0, "text": "fr: Club night"}


def test_the_language_costs_polls_and_cached_pages_no_query(app, kit):
    with in_language("es"):
        south = Actor(create_club("south", "South"), "Someone")
    set_language(kit.actor, "fr")
    event = create_event(south, Kind.NIGHT, EventDetails("Night", date(2025, 1, 7)))
    set_public(south, event, True)
    live = f"/live/{event.public_token}"
    open_site(kit)
    stranger, admin = Visitor(app), kit.signed_in("admin")

    def queries(visitor, path, browser=""):
        headers = {"Accept-Language": browser, "HX-Request": "true"}
        assert visitor.get(path, headers=headers).status_code == 200
        return queries_of(lambda: visitor.get(path, headers=headers))

    assert language_of(stranger, live) == "es"
    assert queries(stranger, live) == queries(stranger, live, "es")
    assert queries(stranger, "/site/north/") == queries(admin, "/healthz") == 1


def test_the_buttons_beside_a_sheet_are_in_the_readers_language(elo_kit):
    kit = elo_kit
    event = kit.event(kit.club.today(), ("Ann", "Bo", "1-0"))
    set_language(kit.actor, "fr")
    admin = kit.signed_in("admin")

    def in_german(path):
        return admin.get(path, headers={"Accept-Language": "de"})

    for paper in (f"rounds/{event.rounds[0].id}/print/pairings", f"events/{event.id}/print/results"):
        assert in_german(paper).texts("[lang=de] [data-print]") == ["de: Print"]
    assert in_german(f"events/{event.id}/certificates").texts("[lang=de] h1") == ["de: Certificates"]
    for paper in ("ratings/print", f"members/{kit.member('Ann').id}/progress"):
        page = in_german(paper)
        assert page.texts("[data-print]") == ["de: Print"]
        assert "fr: Games" in page.words
    assert page.texts(".main-nav a")[0] == "de: Home"


def test_mail_follows_the_account_then_its_last_browser_then_the_club(inbox, kit):
    def language_of_mail(address, **options):
        with in_language("es"):
            send_mail(address, "test", link="", **options)
        return inbox[-1][1]["Subject"][:2]

    member = kit.signed_in("member")
    set_language(kit.actor, "fr")
    assert language_of_mail("stranger@example.org", club_language="fr") == "fr"
    assert language_of_mail(member.email) == "fr"
    member.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "de"
    member.post("/logout")
    member.sign_in(member.email)
    assert language_of_mail(member.email, club_language="fr") == "de"
    member.submit("/account/language", language="nl")
    assert language_of_mail(member.email.upper()) == "nl"


def test_a_job_speaks_the_language_of_whoever_started_it(kit, monkeypatch):
    def fail(_actor, _progress):
        raise Refusal(gettext("Club night"))

    monkeypatch.setitem(CORE_JOBS, "fail", CoreJob("fail", fail))
    with in_language("de"):
        job_id = start_job(kit.actor, NO_PLUGIN, "fail", "Failing", {})
    run_job.run(job_id)
    assert db.session.get(JobRow, job_id).message == "de: Club night"


def test_the_roster_is_in_the_order_of_the_readers_language(kit):
    admin = kit.signed_in("admin", "Al Zorn")
    for name in ("Jan van der Berg", "Eva Muñoz", "Ola Munz", "Uwe Müller", "Cy Dekker"):
        kit.member(name)

    def order(browser):
        words = admin.get("members", headers={"Accept-Language": browser}).words
        return sorted(["Berg", "Muñoz", "Munz", "Müller", "Dekker"], key=words.index)

    assert order("en") == order("de") == ["Dekker", "Müller", "Muñoz", "Munz", "Berg"]
    assert order("es") == ["Dekker", "Müller", "Munz", "Muñoz", "Berg"]
    assert order("nl") == ["Berg", "Dekker", "Müller", "Muñoz", "Munz"]


def test_numbers_are_typed_with_a_decimal_comma_and_stored_with_a_point(app):
    class Settings(Form):
        number = NumberField("Number", 0, 9)
        share = FractionField("Share")
        points = FractionListField("Points", 10)

    with in_language("de"):
        form = Settings(MultiDict({"number": "2,5", "share": "0,35", "points": "10; 7,5; 1/3"}))
        assert form.validate()
        assert stored_values(form) == {"number": 2.5, "share": "0.35", "points": "10,7.5,1/3"}
        assert render_template_string('{{ ngettext("%(num)s a", "%(num)s b", 1200) }}') == "1.200 b"
