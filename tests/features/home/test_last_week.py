"""The last week's games and milestones, the home page's events, the manifest and the progress report."""

import struct
from datetime import timedelta

from flask_babel import force_locale

from rookready.core.clubs.extras import REGISTER, switch_extra
from rookready.core.events.models import Event, Kind
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.systems import required_system
from rookready.sdk import gettext, rounded
from tests.support.built_once import built_once
from tests.support.costs import queries_of


def ago(kit, days):
    return kit.club.today() - timedelta(days=days)


@built_once
def club(kit):
    """Ann and Bo have drawn 98 games. This week she beats him twice, and plays a guest casually."""
    kit.enable("elo")
    kit.import_games("date,white,black,result\n" + f"{ago(kit, 30)},Ann,Bo,1/2-1/2\n" * 98)
    kit.event(ago(kit, 8), ("Cy", "Di", "1-0"), ("Ann", "Di", "+/-"))
    kit.event(ago(kit, 7), ("Ann", "Bo", "1-0"), ("Cy", "Di", "1-0"), ("Di", None, "bye 1"))
    kit.event(ago(kit, 2), ("Bo", "Ann", "0-1"))
    kit.event(ago(kit, 1), ("guest Gil", "Ann", "1-0")).kind = Kind.CASUAL
    switch_extra(kit.actor, REGISTER, on=True)


def test_the_week_has_its_games_and_milestones_and_keeps_a_hidden_peak(club):
    peak = f"Ann A new peak of {rounded(club.ratings()['Ann'])} in Club Elo"
    home = club.signed_in("guardian", "Ann").get("")
    assert home.texts(".week-game") == ["Gil 1–0 Ann", "Bo 0–1 Ann", "Ann 1–0 Bo"]
    assert home.texts("#last-week .card-head a") == ["All 4 games"]
    open_to_all = ["Ann First win on record", "Ann 100 games played", "Bo 100 games played"]
    assert home.texts(".milestone .what") == [*open_to_all[:2], peak, open_to_all[2]]
    cy = club.signed_in("member", "Cy")
    for path in ("", "last-week"):
        assert cy.get(path).texts(".milestone .what") == open_to_all
    assert cy.get("last-week").texts(".card-head h2")[0].startswith("Casual games")
    assert peak in club.signed_in("coach").get("last-week").texts(".milestone .what")


def test_milestones_follow_corrected_results(club):
    for event in club.all(Event)[2:4]:
        club.change_result(event.games[0], "1/2-1/2")
    found = club.signed_in("coach").get("last-week").texts(".milestone .what")
    assert found == ["Ann 100 games played", "Bo 100 games played"]


def test_a_peak_must_beat_every_earlier_rating_by_playing(club):
    def new_peak(name, days):
        course = replay_of(required_system(club.club, "elo")).course("", club.member(name).id)
        found = course.new_peak(ago(club, days), ago(club, 0), min_games=10)
        assert found in (None, course.peak())
        return found and found.day

    assert [new_peak("Ann", 8), new_peak("Ann", 2), new_peak("Bo", 8)] == [ago(club, 2), None, None]
    assert new_peak("Cy", 8) is None  # after only two games
    club.correct("Bo", 1600, ago(club, 1))
    assert new_peak("Bo", 8) is None
    club.correct("Ann", 1500, ago(club, 20))
    club.correct("Ann", 1200, ago(club, 19))
    assert new_peak("Ann", 8) is None


def test_more_games_and_plans_neither_crowd_the_home_page_nor_add_queries(club):
    coach = club.signed_in("coach")

    def cost():
        coach.get("")
        return queries_of(lambda: coach.get(""))

    club.event(ago(club, -1), complete=False, name="Night 1")
    before = cost()
    for days in range(8, 1, -1):
        club.event(ago(club, -days), complete=False, name=f"Night {days}")
    club.event(ago(club, 3), *[(f"P{number}", f"Q{number}", "1-0") for number in range(8)])
    assert cost() == before
    home = coach.get("")
    assert home.texts("a.row[href*='/events/'] strong") == ["Night 1", "Night 2", *["Club night"] * 3]
    assert (len(home.select(".milestone")), len(home.select(".week-game"))) == (4, 3)


def test_a_quiet_club_has_no_week_and_can_go_on_a_home_screen(elo_kit):
    ann = elo_kit.signed_in("member", "Ann")
    home = ann.get("")
    assert home.texts("main h2") == ["Your rating", "Events"]
    assert "No games this week" in ann.get("last-week").words
    manifest = ann.get(home.select("link[rel=manifest]")[0].get("href")).json
    assert (manifest["name"], manifest["start_url"]) == (elo_kit.club.name, f"{elo_kit.url}/?member=1")
    for icon in manifest["icons"]:
        with ann.get(icon["src"]) as file:
            width, height = struct.unpack(">II", file.data[16:24])
            assert (file.mimetype, f"{width}x{height}") == ("image/png", icon["sizes"])


def test_a_progress_report_covers_its_period_and_is_for_the_family(club):
    guardian = club.signed_in("guardian", "Ann")
    path = f"members/{club.member('Ann').id}/progress"
    page = guardian.get(f"{path}?days=14")
    rating = rounded(club.ratings()["Ann"])
    assert page.texts(".report-totals div") == ["Games 3", "Wins 2", "Days at the club 3", f"Rating {rating}"]
    assert page.texts(".results-by-colour tbody tr") == ["White 1 0 0", "Black 1 0 1", "All games 2 0 1"]
    assert f"from 1200 to {rating} (+{rating - 1200}) in 2 rated games" in page.words
    assert len(page.select(".report-milestones .row")) == 3
    earlier = guardian.get(f"{path}?to={ago(club, 10)}")
    assert earlier.texts(".report-totals strong") == ["98", "0", "1", "1200"]
    assert "No game was recorded" in guardian.get(f"{path}?to={ago(club, 40)}").words
    assert guardian.get(f"members/{club.member('Bo').id}/progress").status_code == 403


def test_a_coach_prints_the_reports_of_the_filtered_list(club):
    coach = club.signed_in("coach")
    [link] = coach.get("coaching?days=14&q=ann").select("a[href*='/coaching/progress']")
    alone = coach.get(f"members/{club.member('Ann').id}/progress?days=14")
    together = coach.get(link.get("href"))
    assert together.texts("h1") == ["Ann"]
    assert together.texts(".report-totals, main section") == alone.texts(".report-totals, main section")
    everyone = coach.get("coaching/progress?days=14")
    totals = dict(zip(everyone.texts("article h1"), everyone.texts(".report-totals"), strict=True))
    for name, days in {"Ann": 3, "Bo": 2, "Cy": 2, "Di": 2}.items():
        assert f"Days at the club {days}" in totals[name], name


def test_a_members_games_name_a_casual_day_in_the_readers_language(club):
    ann = club.signed_in("member", "Ann")
    ann.submit("/account/language", language="nl")
    with force_locale("nl"):
        in_dutch = gettext("Casual games")
    assert in_dutch != "Casual games"
    assert in_dutch in ann.get("").texts(".row:has(.scores) strong")[0]
