"""What each address of the API says."""

import json
from datetime import date, timedelta

import pytest

from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.extras import CALENDAR, CASUAL_GAMES, switch_extra
from rookready.core.events.calendar_models import Repeat
from rookready.core.events.models import Game
from rookready.core.events.plans import cancel_event
from rookready.core.events.results import Result
from rookready.core.members.service import archive_member, edit_member
from rookready.features.api import paging
from rookready.features.calendar.service import RuleDetails, add_rule
from rookready.features.casual.days import store_game
from rookready.features.casual.played import Played
from rookready.features.hall.results import postpone_game
from rookready.sdk import rounded
from tests.support.answers import coming_tournament, meet_at_seven
from tests.support.api import script_of
from tests.support.built_once import built_once
from tests.support.competitions import competition
from tests.support.costs import queries_of


@built_once
def club(kit):
    kit.enable("elo")
    kit.member("Ann", club_rating=1500, birth_date=date(2012, 3, 4))
    kit.member("Bo", club_rating=1777)
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"), ("Cy", None, "bye 1/2"), name="Opener", clock="10+5")
    kit.event("2025-01-14", ("visitor Vi", "Ann", "0-1"), ("Bo", "Cy", None), complete=False)


@pytest.fixture
def admin(club):
    return script_of(club, "admin")


def column(items, key):
    return [item[key] for item in items]


def test_members_are_listed_searched_and_opened(club, admin):
    archive_member(club.actor, club.member("Cy"))
    assert column(admin.items("members"), "name") == ["Ann", "Bo", "The Admin"]
    assert column(admin.items("members?show=former"), "name") == ["Cy"]
    (ann,) = admin.items("members/?q=ANN")
    assert ann == admin.read(f"members/{ann['id']}")
    assert (ann["private"]["birth_date"], ann["private"]["recorded_rating"]) == ("2012-03-04", 1500)
    assert admin.read("")["account"]["roles"] == ["admin", "member"]


def test_events_games_and_standings(club, admin):
    (opener,) = admin.items("events?status=completed")
    assert (opener["name"], opener["starts_on"], opener["time_control"]) == ("Opener", "2025-01-07", "10+5")
    assert admin.items("events?to=2025-01-07") == [opener] == [admin.read(f"events/{opener['id']}")]
    assert column(admin.items("events?from=2025-01-08"), "status") == ["running"]
    lines = admin.items(f"events/{opener['id']}/standings")
    assert [(each["place"], each["name"], each["points"]) for each in lines] == [
        (1, "Ann", 1),
        (2, "Cy", 0.5),
        (3, "Bo", 0),
    ]
    games = admin.items("games")
    assert column(games, "result") == ["1-0", "bye 1/2", "0-1", None]
    assert column(games, "counts_for_ratings") == [True, False, False, False]
    assert column(games, "time_control") == ["10+5", "10+5", None, None]
    assert games[1]["black"] is None
    assert games[2]["white"] == {"member_id": None, "name": "Vi", "home_club": "Elsewhere"}
    assert admin.items(f"games?event={opener['id']}") == admin.items("games?to=2025-01-13") == games[:2]
    assert admin.items(f"games?member={club.member('Ann').id}&from=2025-01-14") == [games[2]]
    assert admin.read(f"games/{games[0]['id']}") == games[0]


def test_what_is_cancelled_postponed_or_out_of_the_table_says_so(club, admin):
    cancel_event(club.actor, coming_tournament(club, "2199-03-21"), "Snow")
    assert column(admin.items("events"), "cancel_reason") == [None, None, "Snow"]
    unplayed = club.all(Game)[-1]
    postpone_game(club.actor, unplayed, unplayed.version, postponed=True)
    assert column(admin.items("games"), "postponed") == [False, False, False, True]
    with club_transaction(club.club):
        unplayed.white.out_of_table = True
    lines = admin.items(f"events/{unplayed.round.section.event_id}/standings")
    assert [line["name"] for line in lines if line["out_of_table"]] == ["Bo"] == [lines[-1]["name"]]


def test_casual_games_and_planned_nights_are_listed_as_on_the_pages(club, admin):
    today = club.club.today()
    for extra in (CALENDAR, CASUAL_GAMES):
        switch_extra(club.actor, extra, on=True)
    meet_at_seven(club)
    day = today + timedelta(days=3)
    add_rule(club.actor, RuleDetails("Blitz night", Repeat.WEEKLY, day.weekday(), day, day))
    with club_transaction(club.club):
        store_game(club.club, Played(club.member("Ann"), club.member("Bo"), Result.DRAW, today), rated=False)
    (casual,) = admin.items("games?casual=true")
    assert (casual["round"], casual["counts_for_ratings"]) == (None, False)
    assert len(admin.items("games?casual=false")) == 4
    assert admin.read(f"events/{casual['event_id']}")["kind"] == "casual"
    assert admin.get(f"events/{casual['event_id']}/standings").status_code == 404
    assert column(admin.items("events"), "name") == ["Opener", "Club night", "Blitz night"]
    assert column(admin.items("events"), "starts_at") == [None, None, "19:00"]
    switch_extra(club.actor, CALENDAR, on=False)
    assert column(admin.items("events"), "name") == ["Opener", "Club night"]


@pytest.mark.parametrize("system", ["elo", "glicko2", "kliwe", "whole_history"])
def test_ratings_are_the_commands_but_rounded(club, admin, rookready, system):
    club.enable(system)
    printed = json.loads(rookready(f"ratings --club north --system {system} --format json").stdout)
    for row in printed:
        row.update({key: rounded(row[key]) for key in ("rating", "band") if key in row})
    assert len(printed) == 2
    assert admin.items(f"ratings/{system}") == printed
    assert admin.items(f"ratings/{system}?as_of=2025-01-01") == []
    assert column(admin.items(f"ratings/{system}?details=true"), "rank") == [1, 2]
    assert len(admin.items(f"members/{club.member('Ann').id}/history/{system}")) == 2


def test_a_history_has_games_and_corrections(club, admin):
    club.correct("Ann", 1600, "2025-01-09")
    won, corrected, unrated = admin.items(f"members/{club.member('Ann').id}/history")
    figures = ("rating_before", "rating_after", "opponent_rating", "expected_score")
    assert [won[key] for key in figures] == [1500, 1533, 1777, 0.17]
    game = admin.read(f"games/{won['game_id']}")
    assert (won["opponent_id"], won["event_id"]) == (game["black"]["member_id"], game["event_id"])
    assert (corrected["game_id"], corrected["rating_after"], corrected["note"]) == (None, 1600, "Reassessed")
    assert (unrated["opponent"], unrated["rating_after"]) == ("Vi", None)
    assert (won["round"], won["result"]) == (game["round"], game["result"]) == (1, "1-0")
    assert (corrected["event"], corrected["round"], corrected["result"]) == (None, None, None)


def test_a_history_names_a_namesake_as_the_games_do(club, admin):
    ann = club.member("Ann")
    edit_member(club.actor, club.member("Cy"), first_name="Bo")
    assert column(admin.items("members?q=bo"), "name") == ["Bo", "Bo"]
    assert admin.items(f"members/{ann.id}/history")[0]["opponent"] == "Bo"


def test_private_details_have_federation_ids_and_only_staff_get_a_guardians_address(club, admin):
    club.enable("federation", systems=["uscf"])
    club.import_members("name,USCF ID\nZoë Müller,12000001")
    guardian = script_of(club, "guardian", "Zoë Müller")
    path = f"members/{club.member('Zoë Müller').id}"
    for script, email in ((admin, guardian.account.email), (guardian, None)):
        private = script.read(path)["private"]
        assert private["plugin_fields"] == {"USCF ID": "12000001"}
        assert private["guardians"] == [{"name": guardian.account.name, "email": email}]
    assert "12000001" not in script_of(club, "director").get(path).text


@pytest.mark.parametrize("kind", ["keizer", "series", "ladder"])
def test_a_competitions_table_is_the_commands(club, admin, rookready, kind):
    made = competition(club, kind)
    printed = json.loads(rookready(f"competition table {made.name} --club north --format json").stdout)
    (listed,) = admin.items("competitions")
    assert listed == admin.read(f"competitions/{made.id}")
    assert (listed["starts_on"], listed["ends_on"]) == (str(made.first_day), str(made.last_day))
    lines = admin.items(f"competitions/{made.id}/table")
    assert len(lines) >= 2
    assert [{key: line[key] for key in ("place", "name", "score")} for line in lines] == printed


def test_a_list_comes_a_hundred_at_a_time_and_a_removal_skips_nobody(kit):
    kit.import_members("name\n" + "\n".join(f"Pat Number{n}" for n in range(120)))
    admin = script_of(kit, "admin")
    first = admin.read("members?q=pat")
    archive_member(kit.actor, kit.member("Pat Number0"))
    second = admin.read(first["next"])
    assert (len(first["items"]), len(second["items"]), second["next"]) == (100, 20, None)
    assert len(set(column(first["items"] + second["items"], "id"))) == 120


def test_a_table_refuses_to_go_on_only_if_a_row_has_crossed_the_pages_edge(club, admin, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    first = admin.read("ratings/elo")
    club.correct("Ann", 1600, "2025-01-09")
    assert column(first["items"] + admin.items(first["next"]), "name") == ["Bo", "Ann"]
    club.correct("Ann", 2000, "2025-01-10")
    assert admin.get(first["next"]).status_code == 409


def test_next_keeps_the_host_that_was_asked_and_a_proxys_scheme(club, admin, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    monkeypatch.setitem(club.app.config, "BASE_URL", "https://chess.example.org")
    assert admin.read("games")["next"].startswith("http://localhost/api/v1/clubs/north/games?after=")
    proxied = admin.get("games", headers={"Host": "chess.example.org"})
    assert proxied.json["next"].startswith("https://chess.example.org/api/v1/clubs/north/games?after=")


@pytest.mark.slow
def test_ten_times_the_club_takes_no_more_queries(kit):
    kit.enable("elo")
    kit.enable("federation")
    switch_extra(kit.actor, CALENDAR, on=True)
    made, admin, first = competition(kit, "keizer"), script_of(kit, "admin"), kit.member("Pat First")

    def queries_with(size, month):
        games = [f"2025-{month}-{n + 1:02},Pat First,Kim M{month}n{n},1-0,Night {n}" for n in range(size)]
        games += [f"2025-{month}-28,Al M{month}n{n},Jo M{month}n{n},0-1,Open" for n in range(size)]
        kit.import_games("date,white,black,result,event\n" + "\n".join(games))
        largest = admin.items("events?q=Open")[-1]["id"]
        paths = ["members", "events", "games", "ratings/elo", f"events/{largest}/standings"]
        paths += [f"members/{first.id}/history", f"competitions/{made.id}/table"]
        for path in paths:
            assert len(admin.items(path)) >= size
        return [queries_of(lambda path=path: admin.read(path)) for path in paths]

    assert queries_with(2, "01") == queries_with(20, "02")
