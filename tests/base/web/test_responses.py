from dataclasses import replace

import pytest

from rookready.app import create_app
from rookready.base.web.figures import points, signed
from rookready.sdk.text import ordinal
from tests.support.apps import opened
from tests.support.visitor import Visitor


def test_pages_are_private_and_allow_no_inline_code(kit):
    headers = kit.signed_in("member").get("members").headers
    assert headers["Cache-Control"] == "no-store"
    assert (headers["X-Content-Type-Options"], headers["X-Frame-Options"]) == ("nosniff", "DENY")
    assert "HX-Request" in headers["Vary"]
    assert "script-src 'self';" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(("base_url", "secure"), [(None, False), ("https://chess.example.org", True)])
def test_the_cookie_is_secure_behind_https(migrated, base_url, secure):
    with opened(create_app(replace(migrated, base_url=base_url))) as app:
        cookie = Visitor(app).get("/login").headers["Set-Cookie"]
    assert ("HttpOnly" in cookie, "SameSite=Lax" in cookie, "Secure" in cookie) == (True, True, secure)


def test_an_oversized_form_is_refused_with_the_limit(kit):
    page = kit.signed_in("admin").post("members/new", {"first_name": "x" * 1_100_000})
    assert (page.status_code, "up to 1 MB" in page.words) == (413, True)


def test_names_stay_text_on_every_page_that_shows_them(elo_kit):
    name = "<b>Al</b>"
    event = elo_kit.event("2025-01-07", (name, "Bo", "1-0"), (name, f"guest {name}", "1-0"), name=name)
    elo_kit.correct(name, 1300, "2025-01-08", name)
    admin = elo_kit.signed_in("admin")
    for path in (
        "",
        "members",
        "ratings",
        "coaching",
        f"events/{event.id}",
        "members/1/history/elo",
        "settings/log",
    ):
        page = admin.get(path)
        assert (name in page.words, name in page.text) == (True, False), path


def test_figures():
    assert [signed(-7.25, 1), signed(7.25, 1), signed(-0.04, 1), signed(3)] == ["−7.3", "+7.3", "0.0", "+3"]
    assert [points(score) for score in (0, 0.5, 2.5, 3.0)] == ["0", "½", "2½", "3"]
    assert [ordinal(number) for number in (1, 12, 22, 113)] == ["1st", "12th", "22nd", "113th"]
