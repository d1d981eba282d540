"""A page asks for one stylesheet, which is joined from those in `static/css/`."""

from pathlib import Path

import pytest

from rookready.base.web.stylesheets import JOINED_SHEETS
from tests.support.visitor import Visitor

pytestmark = pytest.mark.one_database


def test_a_page_has_one_sheet_that_a_browser_may_keep(app):
    visitor = Visitor(app)
    [link] = visitor.get("/login").select("link[rel=stylesheet]")
    sheet = visitor.get(link.get("href"))
    assert (sheet.mimetype, sheet.headers["Cache-Control"]) == ("text/css", "public, max-age=3600")
    folder = Path(app.static_folder, "css")
    assert sheet.data.startswith((folder / "tokens.css").read_bytes())
    assert sheet.data.endswith((folder / "home.css").read_bytes())
    again = visitor.get(link.get("href"), headers={"If-None-Match": sheet.headers["ETag"]})
    assert (again.status_code, again.data) == (304, b"")


def test_every_sheet_is_in_a_joined_one(app):
    joined = b"".join(Visitor(app).get(f"/static/{filename}").data for filename in JOINED_SHEETS)
    sheets = Path(app.static_folder, "css").iterdir()
    assert [sheet.name for sheet in sheets if sheet.read_bytes() not in joined] == []
