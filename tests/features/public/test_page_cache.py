from rookready.features.public.models import Part
from tests.support.public_site import open_site


def test_a_closed_site_is_answered_as_a_club_that_does_not_exist(kit):
    stranger = open_site(kit, [Part.ABOUT])
    page = stranger.get("")
    assert page.texts("h1") == ["North Chess Club"]
    assert "Set-Cookie" not in page.headers
    assert stranger.get("", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    open_site(kit, [])
    closed, unknown = stranger.get(""), stranger.get("/site/nowhere/")
    assert (closed.status_code, closed.text) == (404, unknown.text)
