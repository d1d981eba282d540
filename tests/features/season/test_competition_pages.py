"""Making a competition on its page, and reading it as a member."""

from datetime import date, timedelta

import pytest

from rookready.core.competitions.absences import set_absence
from rookready.core.competitions.models import Competition, Feed
from rookready.core.competitions.seasons import Season
from rookready.core.competitions.set_up import set_up_of
from rookready.core.competitions.tables import table_of
from rookready.core.events.models import Event
from rookready.core.plugins.service import disable_plugin
from rookready.sdk import Away
from tests.support.answers import parent_of
from tests.support.built_once import built_once
from tests.support.competitions import competition, scores

NEW = "competitions/new/keizer"


@built_once
def club(kit):
    """Bo passes Ada on the second night, from which Cy is away on club duty."""
    today = kit.club.today()
    for name, rating in (("Ada", 1500), ("Bo", 1700), ("Cy", 1600)):
        kit.member(name, club_rating=rating)
    kit.event(today - timedelta(14), ("Ada", "Cy", "1-0"), ("Bo", "Dee", "1/2-1/2"))
    second = kit.event(today - timedelta(7), ("Bo", "Ada", "1-0"))
    competition(kit, "keizer", ["Ada", "Bo", "Cy"], {"top_value": 10}, first_day=today - timedelta(30))
    set_absence(kit.actor, second, kit.member("Cy"), Away.CLUB_DUTY)


def trial(director, path=NEW, **changes):
    values = director.get(path).form_values | changes | {"try": "table"}
    return director.post(path, values, htmx=True)


def test_the_table_follows_the_form_and_nothing_is_saved_until_it_is_sent(club):
    director = club.signed_in("director")
    days = {"first_day": "2025-01-01", "last_day": "2033-01-01"}
    changes = {"start": "names", "names": "Dee\r\nAda", "setting-top_value": "50", **days}
    shown = trial(director, **changes).texts("tbody strong")
    assert trial(director, **changes | {"setting-top_value": "20"}).texts("tbody strong") != shown
    assert len(club.all(Competition)) == 1
    page = director.submit(NEW, name="Second", **changes)
    assert (page.texts("h1"), page.texts("tbody strong"), len(shown)) == (["Second"], shown, 4)


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"setting-excused": "a third"}, "setting-excused", "a third"),
        ({"start": "names", "names": "Ada\nNobody"}, "names", "Line 2: “Nobody” isn't on the roster"),
        ({"feed": "named"}, "event_name", "Enter the events' name"),
    ],
)
def test_bad_input_is_named_in_the_trial_and_beside_its_field(club, changes, field, words):
    director = club.signed_in("director")
    assert words in trial(director, **changes).words
    assert words in director.submit(NEW, **changes).error_beside(field)


def test_only_those_who_see_ratings_may_start_by_them_and_are_warned(club):
    club.enable("elo")
    admin, director = club.signed_in("admin"), club.signed_in("director")
    assert "shows everyone who is rated above whom" in admin.get(NEW).words
    assert trial(director, start="rating").select("tbody") == []
    admin.submit(NEW, start="rating", first_day="2025-01-01", last_day="2033-01-01")
    by_rating = [club.member(name).id for name in ("Bo", "Cy", "Ada")]
    assert list(set_up_of(club.all(Competition)[1]).start_order[:3]) == by_rating


def test_a_lot_is_saved_as_it_was_shown_and_a_finish_as_it_stood(club):
    director, today = club.signed_in("director"), club.club.today()
    values = director.get(NEW).form_values | {"start": "lot", "first_day": today, "last_day": today}
    shown = director.post(NEW, values | {"try": "table"}, htmx=True).texts(".competition-table tbody th")
    director.post(NEW, values)
    director.submit(NEW, name="Next", start="finish", earlier="1", first_day=today, last_day=today)
    keizer, by_lot, by_finish = club.all(Competition)
    assert (list(scores(club, by_lot)), sorted(shown)) == (shown, ["Ada", "Bo", "Cy", "Dee"])
    assert list(scores(club, by_finish)) == list(scores(club, keizer))


def test_an_edit_keeps_what_someone_else_has_changed_since(club):
    director, path = club.signed_in("director"), "competitions/1/edit"
    opened = director.get(path).form_values
    director.submit(path, **{"setting-top_value": "30", "names": "Cy\nAda"})
    assert director.post(path, opened | {"name": "Winter"}).status_code == 303
    saved = set_up_of(club.all(Competition)[0])
    assert (saved.name, saved.settings["top_value"], len(saved.start_order)) == ("Winter", 30, 2)


def test_a_parent_of_two_has_one_row_for_each_competition(club):
    home = parent_of(club, "Ada", "Bo").get("")
    assert home.texts(".own-places a.row .what > strong") == ["Keizer"]
    assert home.texts(".family-place > :first-child") == ["Bo", "Ada"]
    assert home.texts(".family-place")[0] == "Bo ▲ up 1 1st of 4"


def test_home_gives_no_place_before_the_first_result(kit):
    competition(kit, "keizer", ["Ada", "Bo"], first_day=kit.club.today())
    home = kit.signed_in("member", "Bo").get("")
    assert home.texts(".own-places a.row") == ["Keizer Nothing has been played yet."]


def test_a_member_sees_their_place_and_the_games_behind_it(club):
    bo = club.signed_in("member", "Bo")
    home = bo.get("")
    assert home.texts(".own-places a.row") == ["Keizer ▲ up 1 1st of 4"]
    account = bo.get(home.select(".own-places a.row")[0].get("href"))
    assert "Bo 1–0 Ada" in account.texts(".account .row")[0] + account.texts(".account .row")[1]
    assert sum(map(float, account.texts(".account .figure"))) == scores(club, club.all(Competition)[0])["Bo"]


@pytest.mark.parametrize(
    ("role", "name", "sees"),
    [("member", "Bo", False), ("member", "Cy", True), ("guardian", "Cy", True), ("director", None, True)],
)
def test_the_reason_for_an_absence_is_for_staff_and_the_family(club, role, name, sees):
    page = club.signed_in(role, name).get(f"competitions/1/members/{club.member('Cy').id}")
    assert ("duty" in page.text.lower()) is sees


def test_the_page_paper_projector_and_file_agree_on_any_day(club):
    member, then = club.signed_in("member", "Bo"), club.club.today() - timedelta(10)
    expected = list(scores(club, club.all(Competition)[0], then))
    for path in ("", "/print", "/projector"):
        rows = member.get(f"competitions/1{path}?as_of={then}").texts(".competition-table tbody th")
        assert [row.split()[0] for row in rows] == expected
    lines = member.get(f"competitions/1/table.csv?as_of={then}").text.splitlines()
    assert ([line.split(",")[1] for line in lines[1:]], expected[0]) == (expected, "Ada")


def test_check_in_lists_who_is_away_and_a_tap_corrects_the_reason(club):
    director = club.signed_in("director")
    night = f"sections/{club.all(Event)[1].sections[0].id}"
    panel = director.get(f"{night}/competitions", htmx=True)
    assert (panel.texts(".absentee .what"), panel.texts("[aria-pressed=true]")) == (
        ["Cy", "Dee"],
        ["Cy: Club duty"],
    )
    for _twice in range(2):
        row = director.post(f"{night}/absences/{club.member('Cy').id}", {"reason": "excused"}, htmx=True)
        assert row.texts("[aria-pressed=true]") == ["Cy: Excused"]


def test_a_plugin_that_fails_costs_only_its_table_and_one_that_is_off_is_out_of_sight(club, monkeypatch):
    bo = club.signed_in("member", "Bo")
    rules = type(table_of(club.club, club.all(Competition)[0]).rules)
    monkeypatch.setattr(rules, "table", lambda *_: 1 / 0)
    assert (bo.get("").status_code, bo.get("season").status_code) == (200, 200)
    assert "can't be shown just now" in bo.get("competitions/1").words
    assert "ZeroDivisionError" in club.signed_in("admin").get("").words
    disable_plugin(club.actor, "keizer")
    assert (bo.get("competitions/1").status_code, bo.get("").select(".own-places")) == (404, [])


def test_a_long_series_opens_on_its_latest_events_and_scores_them_all(kit):
    kit.import_games(
        "date,white,black,result\n" + "".join(f"2025-01-{day:02},Ada,Bo,1-0\n" for day in range(1, 19))
    )
    competition(kit, "series")
    member = kit.signed_in("member", "Bo")
    latest = member.get("competitions/1")
    everything = member.get(latest.soup.find("a", string="Show every column")["href"])
    assert (latest.texts("thead abbr")[1], everything.texts("thead abbr")[1]) == ("3 Jan", "1 Jan")
    assert latest.texts("tbody strong") == everything.texts("tbody strong") == ["18", "0"]


def test_a_competition_that_has_ended_is_run_again_with_its_rules_in_todays_season(kit):
    kit.event("2024-10-01", ("Ada", "Bo", "1-0"))
    days = {"first_day": date(2024, 9, 1), "last_day": date(2025, 5, 31)}
    ended = competition(kit, "keizer", ["Bo"], {"top_value": 17}, "Cup 2024–25", lets_guests_in=True, **days)
    director = kit.signed_in("director")
    [link] = director.get(f"competitions/{ended.id}").select("a[href*='like=']")
    director.submit(link.get("href"))

    season = Season.around(kit.club, kit.club.today())
    again = set_up_of(kit.all(Competition)[1])
    assert (again.name, again.first_day, again.last_day) == (f"Cup {season.title}", *season)
    assert (again.settings["top_value"], again.lets_guests_in, again.start_order) == (17, True, ())


def test_a_competition_that_awaits_its_first_event_warns_only_if_it_is_choosy(kit):
    waiting = competition(kit, "keizer")
    choosy = competition(kit, "keizer", name="Blitz", feed=Feed.NAMED, event_name="Blitz")
    director = kit.signed_in("director")
    assert director.get(f"competitions/{waiting.id}").select(".notice.warning, [name=as_of]") == []
    assert "No event fits Blitz" in director.get(f"competitions/{choosy.id}").words
