import re
from datetime import date, timedelta

import pytest
from sqlalchemy import event

from rookready.base.database import db
from rookready.core.clubs.service import set_ratings_open
from rookready.core.custom_fields.models import Audience
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.service import complete_event
from rookready.core.members.service import archive_member
from rookready.sdk import rounded
from tests.features.insights.test_comparison import season
from tests.support.built_once import built_once
from tests.support.hall import Hall
from tests.support.visitor import without_query


def ago(kit, days):
    return kit.club.today() - timedelta(days=days)


@built_once
def club(kit):
    kit.enable("elo")
    kit.member("Ann", birth_date=ago(kit, 11 * 365))
    kit.member("Bo", club_rating=1500, birth_date=date(1970, 1, 1))
    for days in (400, 220, 210, 200):
        kit.event(ago(kit, days), ("Gone", "Bo", "1/2-1/2"))
    kit.event(
        ago(kit, 60),
        ("Ann", "Bo", "1-0"),
        ("Cy", "Ann", "0-1"),
        ("Ann", "Cy", "1/2-1/2"),
        ("Ann", "Bo", "+/-"),
    )
    kit.event(ago(kit, 10), ("Ann", "Cy", "1-0"), ("Bo", "Ann", "1-0"), ("Ann", "guest Gil", "1-0"))


@pytest.mark.parametrize("result", ["1-0", "1/2-1/2", "0-1"])
def test_the_stakes_of_ones_own_game_are_what_then_happens(club, result):
    club.enable("kliwe")
    club.enable("glicko2")
    club.enable("whole_history")
    night = club.event(
        club.club.today(), ("Ann", "Cy", "1-0"), ("Bo", "Cy", "0-1"), ("Ann", "Bo", None), complete=False
    )
    ann, game = club.signed_in("member", "Ann"), night.games[-1]
    link = ann.get("").soup.find("a", string="What's at stake?")["href"]
    lines = [line.replace("−", "-").split()[-4:] for line in ann.get(link, htmx=True).texts("tbody tr")]
    waiting, rough = ann.get(link, htmx=True).texts(".hint")
    assert (waiting.startswith("Club Elo starts from"), rough.startswith("Whole history looks")) == (
        True,
        True,
    )
    club.change_result(game, result)
    complete_event(club.actor, night)
    promised = [int(line[0]) + int(line[1 + ["1-0", "1/2-1/2", "0-1"].index(result)]) for line in lines]
    systems = ("elo", "glicko2", "kliwe", "whole_history")
    assert promised == [rounded(club.ratings(system)["Ann"]) for system in systems]


def test_a_chosen_opponent_must_be_one_whose_rating_may_be_seen(elo_kit):
    ann, bo = elo_kit.signed_in("member", "Ann"), elo_kit.member("Bo", club_rating=1600)
    assert ann.get(f"members/1/stakes?opponent={bo.id}").texts("tbody tr") == []
    assert ann.get("members/1/stakes?rating=1600").texts("tbody tr") == ["Club Elo 1200 +36 +16 −4"]
    set_ratings_open(elo_kit.actor, True)
    assert ann.get(f"members/1/stakes?opponent={bo.id}").texts("tbody tr") == ["Club Elo 1200 +36 +16 −4"]


def test_a_members_form(club):
    page = club.signed_in("coach").get("members/1/form")
    assert page.texts(".scores .score") == ["1", "1", "½", "1", "0", "1"]
    rows = page.texts("tbody tr")
    assert {"With White 3 1 0 88%", "With Black 1 0 1 50%", "Cy 2 1 0 83%", "Bo 1 0 1 50%"} <= set(rows)
    assert [text.split()[0] for text in page.texts(".row .what")] == ["Bo", "Cy"]
    peak = max(club.ratings(as_of=ago(club, days))["Ann"] for days in (60, 10))
    assert any(row.startswith(f"Club Elo {rounded(club.ratings()['Ann'])} {rounded(peak)} ") for row in rows)


def test_the_charts_range(club):
    coach, url = club.signed_in("coach"), "members/2/history/elo"
    assert coach.get(url).texts("[id^=range-]") == ["3 months", "1 year", "All"]
    readings = coach.get(f"{url}?range=3m").texts(".marker text")
    assert readings[0].split(" · ")[1:] == [
        str(rounded(club.ratings(as_of=ago(club, 91))["Bo"])),
        "Before",
    ]
    assert len(readings) == 3


def test_the_coachs_filters_views_chart_and_file(club):
    group, secret = (
        save_field(club.actor, None, FieldDetails(each.value, seen_by=each))
        for each in (Audience.COACHES, Audience.ADMINS)
    )
    set_custom_values(club.actor, club.member("Cy"), {group: "Rooks", secret: "Owes"})
    coach = club.signed_in("coach")

    def listed(query):
        return coach.get(f"coaching?{query}").texts("tbody th a")

    assert [listed(query) for query in ("age=under-12", "age=Under 10", "age=50 and over")] == [
        ["Ann"],
        [],
        ["Bo"],
    ]
    assert [listed(f"field={field.id}:{text}") for field, text in ((group, "Rooks"), (secret, "Owes"))] == [
        ["Cy"],
        [],
    ]
    assert [listed(query) for query in ("view=improved", "view=improved&days=30", "view=stopped")] == [
        ["Ann"],
        [],
        ["Gone"],
    ]
    assert len(coach.get("coaching").soup.select("td .spark")) == 4
    now = rounded(club.ratings()["Ann"])
    assert coach.get("coaching.csv?view=improved").text.splitlines()[1:] == [
        f"Ann,6,{ago(club, 10)},{now},{now - 1200},{ago(club, 89)},{club.club.today()}"
    ]
    chart = coach.get("coaching/chart?member=1&member=2&member=999")
    assert (chart.texts(".legend li"), chart.texts("tbody tr")[0].split()[3]) == (["Ann", "Bo"], str(now))


def test_the_table_as_of_a_date_with_movement_and_only_the_active(club):
    coach, month_ago = club.signed_in("coach"), club.ratings(as_of=ago(club, 30))
    assert list(month_ago) == ["Bo", "Gone", "Ann", "Cy"]
    club.correct("Cy", 1900, ago(club, 1))
    rows = coach.get("ratings").texts("tbody tr")
    assert rows[0].startswith(f"1 Cy ▲ up 3 1900 +{1900 - rounded(month_ago['Cy'])} ")
    assert rows[1].startswith("2 Bo ▼ down 1 ")
    assert coach.get("ratings/print?show=active").texts("tbody td.tight") == ["1", "2", "3"]
    archive_member(club.actor, club.member("Gone"))
    then = f"as_of={ago(club, 205)}"
    assert coach.get(f"ratings?{then}").texts("tbody th a") == ["Bo", "Gone"]
    assert [line.split(",")[1] for line in coach.get(f"ratings/elo.csv?{then}").text.splitlines()[1:]] == [
        "Bo",
        "Gone",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("role", ["member", "guardian"])
@pytest.mark.one_database
def test_no_page_or_file_has_another_members_rating(kit, role):
    """Everyone else stays between 2,300 and 2,999 in every system, so any such number would be theirs."""
    for name, rating in (("Ann", 900), ("Rival", 2650), ("Other", 2700)):
        kit.member(name, club_rating=rating)
    for name in ("elo", "kliwe", "glicko2", "whole_history"):
        kit.enable(name, start_from_roster=True)
    for days in (400, 100, 40, 5):
        kit.event(ago(kit, days), ("Rival", "Other", "1/2-1/2"), ("Ann", "Rival", "0-1"))
    kit.event(ago(kit, 3), ("Ann", "Other", "1-0"))
    Hall.night(kit, ["Ann", "Rival"], kit.club.today()).pair()

    def figures(pages):
        text = re.sub(r'(csrf_token" value|points|hx-get)="[^"]*"', "", " ".join(page.text for page in pages))
        kinds = {re.sub(r"\d+", "", page.request.path) for page in pages}
        return re.findall(r"(?<![\w.])2[3-9]\d\d(?!\w)", text), kinds

    hidden, kinds = figures(kit.signed_in(role, "Ann").crawl())
    assert hidden == []
    for kind in (
        "members//form",
        "members//stakes/",
        "ratings/print",
        "ratings/elo.xlsx",
        "members//data.json",
        "events//ratings",
    ):
        assert f"/clubs/north/{kind}" in kinds
    assert len(figures(kit.signed_in("coach").crawl(without_query))[0]) > 100


@pytest.mark.slow
def test_query_counts_do_not_grow_with_the_club(kit):
    for name in ("elo", "kliwe", "glicko2", "whole_history"):
        kit.enable(name)
    save_field(kit.actor, None, FieldDetails("Group"))
    admin, queries = kit.signed_in("admin"), []
    paths = [
        "ratings",
        "ratings/print",
        "coaching",
        "coaching.csv",
        "coaching/chart?member=2&member=3",
        "settings/rating/compare",
    ]
    paths += ["members/2/form", "members/2/history/elo", "members/2/stakes?opponent=3"]
    event.listen(db.engine, "before_cursor_execute", lambda *arguments: queries.append(arguments[2]))

    def counts():
        admin.get("ratings")
        found = {}
        for path in paths:
            queries.clear()
            assert admin.get(path).status_code == 200
            found[path] = len(queries)
        values = admin.get("games/1/edit").form_values | {
            "result": "1/2-1/2",
            "preview": "yes",
            "csrf_token": admin.token,
        }
        queries.clear()
        assert "Nothing is saved yet" in admin.post("games/1/edit", values).words
        return found | {"preview": len(queries)}

    kit.import_games("date,white,black,result\n2023-01-03,P1,P2,1-0\n2023-01-03,P2,P3,1-0")
    small = counts()
    kit.import_games(season(300))
    assert counts() == small


@pytest.mark.parametrize(("days", "answers"), [(300, False), (8, False), (7, True), (-7, True), (-8, False)])
def test_a_pairing_tells_of_a_hidden_rating_only_around_its_day(elo_kit, days, answers):
    ann = elo_kit.signed_in("member", "Ann")
    elo_kit.event(ago(elo_kit, days), ("Ann", "Bo", None), complete=False)
    page = ann.get("members/1/stakes/1", htmx=True)
    assert (bool(page.texts("tbody tr")), "only within 7 days" in page.words) == (answers, not answers)
    set_ratings_open(elo_kit.actor, True)
    assert ann.get("members/1/stakes/1").texts("tbody tr") == ["Club Elo 1200 +20 0 −20"]


def test_most_improved_leaves_corrections_out(elo_kit):
    for days in range(60, 18, -7):
        elo_kit.event(
            ago(elo_kit, days), ("Ann", "Bo", "1-0"), ("Cy", "Di", "1-0" if days < 60 else "1/2-1/2")
        )
    gains = {name: rounded(value) - 1200 for name, value in elo_kit.ratings().items()}
    for name, rating in (("Di", 1600), ("Cy", 1700), ("Ann", 1000)):
        elo_kit.correct(name, rating, ago(elo_kit, 3))
    rows = [
        line.split(",")
        for line in elo_kit.signed_in("coach").get("coaching.csv?view=improved").text.splitlines()
    ]
    assert [(row[0], int(row[4])) for row in rows[1:]] == [("Ann", gains["Ann"]), ("Cy", gains["Cy"])]


def test_empty_lists_say_why_and_the_systems_tabs_keep_the_day(elo_kit):
    elo_kit.enable("kliwe")
    elo_kit.event(ago(elo_kit, 400), ("Ann", "Bo", "1-0"))
    coach = elo_kit.signed_in("coach")
    assert "No active players" in coach.get("ratings?show=active").words
    assert "No regular has stopped coming" in coach.get("coaching?view=stopped").words
    for htmx in (False, True):
        page = coach.get("ratings?as_of=2001-01-01", htmx=htmx)
        assert "No ratings on that day" in page.words
        assert ["as_of=2001-01-01" in link["href"] for link in page.soup.select("#systems a")] == [True, True]
        assert page.soup.select_one("#systems").has_attr("hx-swap-oob") is htmx


def test_a_tie_across_two_pages_of_the_table_goes_by_name_and_shares_its_rank(elo_kit):
    pairs = [f"2025-01-07,Winner {99 - number},Loser {99 - number},1-0" for number in range(30)]
    elo_kit.import_games("\n".join(["date,white,black,result", *pairs]))
    coach = elo_kit.signed_in("coach")
    first, second = (coach.get(f"ratings?page={number}") for number in (1, 2))
    by_name = [f"{kind} {number}" for kind in ("Winner", "Loser") for number in range(70, 100)]
    assert first.texts("tbody th a") + second.texts("tbody th a") == by_name
    assert first.texts("tbody td.tight") + second.texts("tbody td.tight") == ["1"] * 30 + ["31"] * 30
    assert coach.get("ratings?q=loser+99").texts("tbody td.tight") == ["31"]
