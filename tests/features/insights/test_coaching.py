import csv
import io
from datetime import date, timedelta

import pytest

from rookready.core.members.service import archive_member
from rookready.core.ratings.headline import choose_headline
from rookready.sdk import rounded
from rookready_kliwe.calculator import Kliwe
from tests.support.built_once import built_once


def ago(kit, days):
    return kit.club.today() - timedelta(days=days)


@built_once
def club(kit):
    """Jo, a junior, climbs in blitz from a low rating. Three classical games then make that Jo's best list."""
    kit.enable("kliwe")
    for name in ("Jo", "Bo", "Cy", "New"):
        kit.member(name)
    former = [f"Former {number}" for number in range(20)]
    kit.event(ago(kit, 400), *[("Jo", name, "0-1") for name in former], ("Bo", former[0], "1-0"), clock="5+0")
    for name in former:
        archive_member(kit.actor, kit.member(name))
    kit.event(ago(kit, 50), *[("Jo", "Bo", "1-0")] * 6, clock="5+0")
    kit.event(ago(kit, 5), *[("Jo", "Cy", "1-0")] * 3, clock="90+30")


def shown(kit, name, list_key, days_ago=None):
    as_of = ago(kit, days_ago) if days_ago else None
    return rounded(kit.ratings("kliwe", list_key, as_of)[name])


def downloaded(coach, query):
    text = coach.get(f"coaching.csv?{query}").text.removeprefix("\N{BOM}")
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def test_a_climb_in_blitz_stays_most_improved_after_classical_games(club):
    coach = club.signed_in("coach")
    assert downloaded(coach, "")["Jo"]["kliwe list"] == "Classical"
    (jo,) = downloaded(coach, "view=improved").values()
    gain = shown(club, "Jo", "blitz") - shown(club, "Jo", "blitz", 100)
    assert (jo["name"], jo["kliwe list"], int(jo["kliwe change"])) == ("Jo", "Blitz", gain)
    assert f"Blitz +{gain} 6 rated" in coach.get("coaching?view=improved").texts("tbody tr")[0]


def test_a_chosen_list_decides_ratings_order_and_improvement(club):
    coach = club.signed_in("coach")
    rows = downloaded(coach, "list=blitz&sort=-change.kliwe")
    assert [(name, row["kliwe list"]) for name, row in rows.items()][:3] == [
        ("Jo", "Blitz"),
        ("Bo", "Blitz"),
        ("The Coach", ""),
    ]
    assert list(downloaded(coach, "list=blitz&sort=-rating.kliwe"))[:2] == list(
        club.ratings("kliwe", "blitz")
    )
    assert downloaded(coach, "list=classical&view=improved") == {}


def test_sorting_by_change_goes_by_the_list_that_each_row_shows(club):
    rows = downloaded(club.signed_in("coach"), "sort=-change.kliwe").values()
    changes = [int(row["kliwe change"]) for row in rows if row["kliwe change"]]
    assert {row["kliwe list"] for row in rows} == {"Blitz", "Classical", ""}
    assert (len(changes), changes) == (3, sorted(changes, reverse=True))


def test_a_list_leads_with_the_system_that_has_it(club):
    club.enable("elo")
    coach = club.signed_in("coach")
    assert coach.get("coaching").texts("thead th")[2] == "Club Elo"
    assert coach.get("coaching?list=blitz").texts("thead th")[2] == "Kliwe · Blitz"


def test_a_list_is_left_behind_with_its_system(club):
    club.enable("elo")
    coach = club.signed_in("coach")
    page = coach.get("coaching?system=elo&list=blitz")
    assert (page.texts("thead th")[-1], page.select("input[name=list]")) == ("Kliwe", [])
    assert "blitz" not in coach.get("coaching.csv?system=elo&list=blitz").headers["Content-Disposition"]


def test_the_page_leads_with_the_headline_and_the_file_keeps_its_order(club):
    club.enable("elo")
    choose_headline(club.actor, "kliwe")
    coach = club.signed_in("coach")
    headings = coach.get("coaching").texts("thead th")
    assert (headings[2], headings[-1]) == ("Kliwe", "Club Elo")
    assert list(downloaded(coach, "")["Jo"]) == [
        *("name", "games", "last played", "elo rating", "elo change", "kliwe rating", "kliwe change"),
        *("kliwe list", "from", "to"),
    ]


def test_a_system_that_fails_while_the_page_is_made_gives_way(club, monkeypatch):
    club.enable("elo")
    monkeypatch.setattr(Kliwe, "rating", lambda *_: 1 / 0)
    page = club.signed_in("coach").get("coaching?system=kliwe")
    assert ("Kliwe can't be shown just now" in page.words, page.texts("thead th")[2]) == (True, "Club Elo")


def test_a_period_takes_in_its_first_and_last_day_and_nothing_else(club):
    coach, night = club.signed_in("coach"), ago(club, 50)
    jo = downloaded(coach, f"from={night}&to={night}")["Jo"]
    rating = shown(club, "Jo", "blitz", 50)
    assert (jo["games"], jo["kliwe list"], int(jo["kliwe rating"])) == ("6", "Blitz", rating)
    assert int(jo["kliwe change"]) == rating - shown(club, "Jo", "blitz", 51)
    between = downloaded(coach, f"from={ago(club, 49)}&to={ago(club, 6)}")
    assert (between["Jo"]["games"], between["Jo"]["kliwe change"], between["Cy"]["kliwe rating"]) == (
        "0",
        "0",
        "",
    )


def test_a_preset_outranks_the_days_that_the_form_sends_with_it(club):
    jo = downloaded(club.signed_in("coach"), "days=30&from=2001-01-01&to=2001-02-01")["Jo"]
    assert (jo["from"], jo["to"]) == (str(ago(club, 29)), str(club.club.today()))


@pytest.mark.parametrize(
    ("query", "problem"),
    [("from=2025-03-01&to=2025-02-01", "must begin on or before 1 Feb 2025"), ("from=soon", "as real dates")],
)
@pytest.mark.parametrize("path", ["coaching", "coaching/chart"])
def test_a_period_that_cannot_be_says_so(club, path, query, problem):
    (notice,) = club.signed_in("coach").get(f"{path}?{query}").texts("main .notice.error:not([hidden])")
    assert problem in notice


@pytest.mark.parametrize(
    ("query", "problem"), [("from=soon", "as real dates"), ("days=-3", "number of days")]
)
def test_a_download_of_a_period_that_cannot_be_is_refused(club, query, problem):
    answer = club.signed_in("coach").get(f"coaching.csv?{query}")
    assert (answer.status_code, problem in answer.words) == (409, True)


def test_a_period_may_be_any_number_of_days(club):
    assert downloaded(club.signed_in("coach"), "days=45")["Jo"]["from"] == str(ago(club, 44))


def test_a_chart_of_members_without_games_opens_on_the_usual_list(club):
    page = club.signed_in("coach").get(f"coaching/chart?member={club.member('New').id}")
    assert page.texts(".jumps [aria-current]") == ["Classical"]


def test_the_download_names_its_period_and_list(club):
    coach = club.signed_in("coach")
    link = coach.get("coaching?list=blitz&from=2025-01-01&to=2025-06-30").select(".downloads a[download]")[-1]
    name = coach.get(link.get("href")).headers["Content-Disposition"]
    assert name.endswith("north-coaching-blitz-2025-01-01-to-2025-06-30.csv")


def test_a_chart_has_one_list_and_says_whom_it_leaves_out(club):
    coach = club.signed_in("coach")
    page = coach.get("coaching/chart?member=1&member=2&member=3&member=4")
    assert (page.texts("main h2"), page.texts(".legend li")) == (["Kliwe · Blitz"], ["Jo", "Bo"])
    assert page.texts("#left-out p") == [
        "Cy isn't on the chart: they have a rating in Classical, but none in Blitz.",
        "New isn't on the chart: they have no rated games yet.",
    ]
    classical = coach.get(page.select(".jumps a")[-1].get("href"))
    assert classical.texts(".legend li") == ["Jo", "Cy"]
    too_early = coach.get(f"coaching/chart?member=3&list=classical&to={ago(club, 6)}")
    assert "Cy isn't on the chart: their first rated game here came after" in too_early.words


def test_a_first_night_is_drawn_from_the_start(kit):
    kit.enable("elo")
    kit.event(kit.club.today(), ("Ann", "Bo", "1-0"), ("Ann", "Bo", "1-0"))
    coach = kit.signed_in("coach")
    for path in ("coaching", "coaching/chart?member=1"):
        points = coach.get(path).select("polyline")[0].get("points").split()
        heights = [float(point.split(",")[1]) for point in points]
        assert heights[0] > heights[-1], path
    assert coach.get("coaching/chart?member=1").texts("tbody tr")[-1] == "Start 1200"


def test_the_way_back_from_a_chart_keeps_filters_and_ticks(club):
    coach = club.signed_in("coach")
    fields = coach.get("coaching?list=blitz&q=o").select("#to-chart input")
    query = {field.get("name"): field.get("value") for field in fields} | {"member": [1, 2]}
    back = coach.get(coach.get("coaching/chart", query_string=query).select("a.back")[0].get("href"))
    assert [box.get("value") for box in back.select("[data-kept-tick][checked]")] == ["2", "1"]
    assert back.texts(".jumps [aria-current]") == ["Blitz"]
    elsewhere = coach.get("coaching/chart?back=/logout").select("a.back")[0]
    assert elsewhere.get("href") == "/clubs/north/coaching"


def test_an_age_filter_says_how_many_birth_dates_are_missing(club):
    club.member("Old", birth_date=date(1950, 1, 1))
    admin = club.signed_in("admin", "Old")
    assert "no birth date" not in admin.get("coaching").words
    page = admin.get("coaching?age=under-12")
    assert "4 members have no birth date, and so are in no age group" in page.words
    missing = admin.get(page.select(".notice.warning a")[0].get("href"))
    assert missing.texts("tbody th a") == ["Bo", "Cy", "Jo", "New"]
    assert "Old" in club.signed_in("member", "Jo").get("members?show=no-birth-date").texts("tbody th a")
