"""The public site on a phone, and a table inside another site: a second server on another loopback address."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from werkzeug import Response
from werkzeug.serving import make_server

from tests.support.hall import Hall
from tests.support.public_site import open_site


@contextmanager
def other_site(host, body):
    server = make_server(host, 0, Response(body, mimetype="text/html"), threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://{host}:{server.port}"
    finally:
        server.shutdown()
        thread.join()


@pytest.mark.slow
def test_the_copied_code_shows_a_live_table_only_where_it_may(kit, address, served, browser):
    hall = Hall.night(kit, ["Ann Ash", "Bob Birch"])
    hall.pair()
    open_site(kit)
    admin = served(kit.signed_in("admin"))
    admin.goto(f"{address}{kit.url}/settings/public-site/embed")
    admin.get_by_label("Show", exact=True).select_option("games")
    admin.wait_for_url("**/*show=games*")
    code = admin.locator("#snippet").input_value()
    whole_page = f'<iframe src="{address}/site/north/results/{hall.event.id}"></iframe>'
    body = code.replace('loading="lazy"', "") + whole_page

    # A refused frame is a console error, so this page isn't one of `new_page`'s.
    with (
        other_site("127.0.0.2", body) as ours,
        other_site("127.0.0.3", body) as theirs,
        browser.new_page() as page,
    ):

        def tables_in_frames(site):
            page.goto(site)
            return [page.frame_locator("iframe").nth(each).locator("table").count() for each in (0, 1)]

        page.clock.install()
        assert tables_in_frames(theirs) == [1, 0]
        open_site(kit, embedders=[ours])
        assert tables_in_frames(theirs) == [0, 0]
        assert tables_in_frames(ours) == [1, 0]
        hall.finish("1/2-1/2")
        page.clock.fast_forward(5000)
        expect(page.frame_locator("iframe").first.locator("td.result")).to_contain_text("Draw")


def test_a_long_club_name_fits_a_phone(kit, address, new_page, check_page):
    kit.club.name = "St Bartholomew's and District Junior Chess Club"
    open_site(kit)
    page = new_page()
    page.goto(f"{address}/site/north/")
    check_page(page)
