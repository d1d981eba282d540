from datetime import date, timedelta

from rookready.core.clubs.actions import club_transaction
from rookready.core.competitions.absences import set_absence
from rookready.core.events.models import Kind
from rookready.core.members.public.choices import withdraw_rating_consent
from rookready.features.public.models import Part
from rookready.sdk import Away
from rookready_keizer.rules import Keizer
from tests.support.competitions import competition, scores
from tests.support.public_site import open_site
from tests.support.public_tables import agree, open_ratings

GAMES = [("Ann Ash", "Bob Birch", "1-0"), ("Cy Cedar", "Di Damson", "1/2-1/2")]


def test_a_competition_shows_neither_its_start_order_nor_a_coming_night(kit):
    kit.member("Ann Ash", birth_date=date(1970, 1, 1))
    made = competition(kit, "keizer", ["Top Seed", "Ann Ash", "Bob Birch", "Cy Cedar", "Di Damson"])
    stranger, path = open_site(kit), f"competitions/{made.id}"
    assert not stranger.get(path).select("table")
    kit.event("2025-03-04", *GAMES)
    page, real_scores = stranger.get(path), scores(kit, made)
    assert page.texts("tbody th") == ["Ann Ash", "Cy C.", "Di D.", "Bob B."]
    assert page.texts("tbody td:first-child") == ["1", "2", "3", "4"]
    assert page.texts("tbody strong")[0] == str(real_scores["Ann Ash"])
    assert not page.select("table a")

    tomorrow = kit.club.today() + timedelta(days=1)
    kit.event(tomorrow, ("Bob Birch", None, "bye 1"), ("Ann Ash", "Cy Cedar", None), complete=False)
    assert scores(kit, made) != real_scores
    assert stranger.get(path).text == page.text


def test_no_score_tells_that_a_childs_absence_was_excused(kit):
    made = competition(kit, "keizer", ["Ann Ash", "Cy Cedar", "Di Damson", "Bob Birch"])
    kit.event("2025-03-04", *GAMES)
    second = kit.event("2025-03-11", ("Cy Cedar", "Di Damson", "1/2-1/2"))
    stranger, path = open_site(kit), f"competitions/{made.id}"
    page, before = stranger.get(path), scores(kit, made)
    set_absence(kit.actor, second, kit.member("Bob Birch"), Away.EXCUSED)
    assert scores(kit, made)["Bob Birch"] > before["Bob Birch"]
    assert stranger.get(path).text == page.text
    assert "only their place" in page.words
    assert "only their place" in stranger.get("").words


def test_a_series_names_guests_as_the_public_sees_them_and_has_no_column_for_casual_games(kit):
    made = competition(kit, "series", lets_guests_in=True)
    kit.event("2025-03-04", ("visitor Vi Visiting", "Ann Ash", "1-0"))
    casual = kit.event("2025-03-05", ("Ann Ash", "Bob Birch", "1/2-1/2"))
    with club_transaction(kit.club):
        casual.kind, made.takes_casual_games = Kind.CASUAL, True
    page = open_site(kit).get(f"competitions/{made.id}")
    assert sorted(page.texts("tbody th")) == ["Ann A.", "Bob B.", "Vi V."]
    assert page.texts("thead th") == ["#", "Player", "Score", "4 Mar"]
    assert "The scores also take in casual games." in page.words


def test_a_failing_plugin_costs_only_its_table(kit, monkeypatch):
    broken, working = competition(kit, "keizer"), competition(kit, "series")
    kit.event("2025-03-04", *GAMES)
    monkeypatch.setattr(Keizer, "table", lambda *_: 1 / 0)
    stranger = open_site(kit)
    for path in ("competitions", "embed/competitions"):
        page = stranger.get(f"{path}/{broken.id}")
        assert (page.status_code, "can't be shown just now" in page.words) == (200, True)
        assert "ZeroDivision" not in page.text
    assert len(stranger.get(f"competitions/{working.id}").select("tbody tr")) == 4
    assert stranger.get("").texts("section:has(table) h2") == ["Series"]


def test_ratings_need_the_club_the_part_and_the_person_and_places_count_only_those_shown(kit):
    kit.enable("elo")
    kit.event("2025-03-04", *GAMES)
    agree(kit, "Bob Birch")
    guardian = agree(kit, "Cy Cedar")
    stranger = open_site(kit)
    assert stranger.get("ratings").status_code == stranger.get("embed/ratings").status_code == 404
    open_ratings(kit)
    ratings = {name: round(rating) for name, rating in kit.ratings().items()}
    rows = [f"1 Cy C. {ratings['Cy Cedar']}", f"2 Bob B. {ratings['Bob Birch']}"]
    for path in ("ratings", "embed/ratings", ""):
        assert [row.rstrip(" ?") for row in stranger.get(path).texts("tbody tr")] == rows
    withdraw_rating_consent(guardian, kit.member("Cy Cedar"))
    assert stranger.get("ratings").texts("tbody tr > :not(:last-child)") == ["1", "Bob B."]
    open_site(kit, [Part.RESULTS])
    assert stranger.get("ratings").status_code == 404
    assert not stranger.get("").select("table")


def framing(page):
    policy = page.headers["Content-Security-Policy"]
    assert "script-src 'self'" in policy
    return policy.partition("frame-ancestors ")[2], page.headers.get("X-Frame-Options")


def test_only_embeds_may_be_framed_and_only_by_the_listed_sites(kit):
    made, event = competition(kit, "series"), kit.event("2025-03-04", *GAMES)
    open_ratings(kit)
    tables = [f"results/{event.id}", f"competitions/{made.id}", "ratings"]
    for listed in ([], ["https://a.example", "https://b.example:8443"]):
        stranger = open_site(kit, embedders=listed)
        for path in tables:
            first = stranger.get(f"embed/{path}")
            unchanged = stranger.get(f"embed/{path}", headers={"If-None-Match": first.headers["ETag"]})
            assert (first.status_code, unchanged.status_code) == (200, 304)
            assert framing(first) == framing(unchanged) == (" ".join(listed), None)
            assert not first.select("form, .site-head") and "Framed-By" not in first.headers
        for path in (*tables, "", "results", "embed/results/999", "/login"):
            assert framing(stranger.get(path)) == ("'none'", "DENY")


def test_the_admin_gets_code_in_which_a_name_stays_text(kit):
    admin = kit.signed_in("admin")
    event = kit.event("2025-03-04", *GAMES, name='The "<b>" Cup')
    open_site(kit, [Part.ABOUT])
    assert "No table is public yet" in admin.get("settings/public-site/embed").words
    open_site(kit)
    page = admin.get(f"settings/public-site/embed?table=event-{event.id}&show=crosstable")
    (code,) = page.texts("#snippet")
    assert f'/site/north/embed/results/{event.id}?show=crosstable"' in code
    assert 'title="The &#34;&lt;b&gt;&#34; Cup, 4 Mar 2025"' in code


def test_a_bad_value_in_an_address_is_ignored(kit):
    kit.enable("kliwe")
    made, event = competition(kit, "series"), kit.event("2025-03-04", *GAMES)
    agree(kit, "Ann Ash")
    open_ratings(kit)
    stranger = open_site(kit)
    query = dict.fromkeys(("show", "round", "section", "page", "columns", "list"), "<i>\0")
    for path in (f"results/{event.id}", f"competitions/{made.id}", "ratings"):
        for prefix in ("", "embed/"):
            page = stranger.get(prefix + path, query_string=query)
            assert page.texts("tbody th")[0].startswith("Ann A.")
            assert "<i>" not in page.text
    assert stranger.get("ratings?system=unknown").status_code == 404


def test_the_front_page_keeps_last_seasons_tables_until_the_new_ones_have_results(kit):
    for name in ("Old A", "Old B", "Old C"):
        competition(kit, "series", name=name, last_day=date(2025, 6, 30))
    for name in ("New A", "New B"):
        competition(kit, "series", name=name, first_day=date(2025, 9, 1))
    kit.event("2025-03-04", *GAMES)
    stranger = open_site(kit, [Part.COMPETITIONS])
    assert [title[:3] for title in stranger.get("").texts("main h2")] == ["Old", "Old"]
    kit.event("2025-09-02", *GAMES)
    assert sorted(stranger.get("").texts("main h2")) == ["New A", "New B"]
