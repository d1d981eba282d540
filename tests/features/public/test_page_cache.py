"""A public page is rendered once, and never outlives a change."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from flask import template_rendered
from sqlalchemy import text, update

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.clubs.actions import club_transaction
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings.headline import leading_system
from rookready.features.notices.service import NoticeDetails, post_notice
from rookready.features.public.cache import PageCache
from rookready.features.public.models import Part, PublicSite, site_of
from rookready.features.public.tables import event_views
from tests.support.hall import Hall
from tests.support.public_site import open_site


def test_a_page_is_rendered_once_and_is_the_same_for_everyone(kit, app):
    admin, stranger = kit.signed_in("admin"), open_site(kit)
    rendered = []
    with template_rendered.connected_to(lambda _app, **_: rendered.append(1), app):
        first, second = admin.get("/site/north/"), stranger.get("")
    assert (len(rendered), first.text) == (1, second.text)
    assert "The Admin" not in first.text
    assert [page.headers.get("Set-Cookie") for page in (first, second)] == [None, None]
    assert second.headers["Cache-Control"] == "no-cache"

    held = {"If-None-Match": first.headers["ETag"]}
    kit.member("Nobody Shown")
    assert stranger.get("", headers=held).status_code == 304
    open_site(kit, description="New words")
    assert "New words" in stranger.get("", headers=held).text
    open_site(kit, [])
    assert stranger.get("", headers=held).status_code == 404


def test_a_running_events_pages_read_it_once_whatever_a_link_has_gained(kit, monkeypatch):
    hall = Hall.tournament(kit, ["Ann", "Bo", "Cy", "Di"], rounds=3)
    hall.play()
    hall.pair()
    stranger, path = open_site(kit), f"results/{hall.event.id}"
    readings, read = [], event_views.public_sections
    monkeypatch.setattr(event_views, "public_sections", lambda *given: readings.append(1) or read(*given))
    assert stranger.get(f"{path}?fbclid=one").text == stranger.get(path).text
    assert stranger.get(f"{path}?show=crosstable").texts("#live h2") == ["Crosstable"]
    framed = stranger.get(f"embed/{path}?show=games")
    assert (framed.texts("#live h2"), len(readings)) == (["Round 2"], 1)
    earlier = framed.select(".jumps a")[0].get("href")
    assert stranger.get(f"embed/{path}{earlier}").texts("#live h2") == ["Round 1"]


def test_noting_a_plugins_failure_keeps_the_cached_pages(elo_kit):
    """Otherwise two tables that fail differently would have every page rendered for every visitor."""
    system, stamp = leading_system(elo_kit.club), elo_kit.club.change_stamp
    with pytest.raises(PluginFailure), system.guard("table"):
        raise ValueError("odd")
    assert any(row.failure for row in elo_kit.club.plugins)
    assert elo_kit.club.change_stamp == stamp


@pytest.mark.both_databases
def test_a_change_shows_at_once_however_it_was_written(kit):
    stranger = open_site(kit, [Part.ABOUT], description="First")

    def shown():
        return stranger.get("").texts(".welcome p")

    assert shown() == ["First"]
    with club_transaction(kit.club):
        db.session.execute(text("UPDATE public_sites SET description = 'Raw'"))
    assert shown() == ["Raw"]
    site_of(kit.club).description = "Unlocked"
    db.session.commit()
    assert shown() == ["Unlocked"]
    db.session.execute(update(PublicSite).values(description="Bulk"))
    db.session.commit()
    assert shown() == ["Bulk"]


def test_a_page_changes_at_the_clubs_own_midnight(kit, time_machine):
    time_machine.move_to("2026-03-03 14:59 +0000")
    kit.club.time_zone = "Asia/Tokyo"
    kit.member("Ann")
    stranger = open_site(kit)
    post_notice(kit.actor, OPERATOR, NoticeDetails("Side door", "", date(2026, 3, 3), True), "everyone")
    assert "Side door" in stranger.get("notices").text
    time_machine.move_to("2026-03-03 15:00 +0000")
    assert "Side door" not in stranger.get("notices").text


def test_a_name_follows_an_eighteenth_birthday(kit, time_machine):
    time_machine.move_to("2026-03-03 23:59 +0000")
    kit.member("Kim Quenby", birth_date=date(2008, 3, 4))
    path = f"results/{kit.event('2026-02-27', ('Kim Quenby', 'Bo', '1-0')).id}"
    stranger = open_site(kit)
    assert "Kim Q." in stranger.get(path).text
    time_machine.move_to("2026-03-04 00:00 +0000")
    assert "Kim Quenby" in stranger.get(path).text


def test_many_who_ask_together_share_one_rendering(app):
    cache, renderings, together = PageCache(), [], threading.Barrier(8)

    def render():
        renderings.append(1)
        time.sleep(0.05)  # long enough for the others to arrive
        return "The page"

    def ask(_):
        together.wait()
        with app.test_request_context():
            return cache.page(b"key", render).body

    with ThreadPoolExecutor(8) as pool:
        assert (set(pool.map(ask, range(8))), len(renderings)) == ({b"The page"}, 1)


def test_the_cache_stays_within_its_size_and_still_serves_a_larger_page(app):
    cache = PageCache(most_bytes=50_000)
    with app.test_request_context():
        for number in range(100):
            cache.page(bytes([number]), lambda: "x" * 3000)
        assert len(cache.page(b"large", lambda: "x" * 60_000).body) == 60_000
    assert len(cache.kept) == 10
