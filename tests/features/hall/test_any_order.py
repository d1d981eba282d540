"""An all-play-all that is played in any order."""

from collections import Counter
from datetime import date

import pytest

from rookready.base.database import db
from rookready.core.competitions.event_reading import read_event
from rookready.core.events.formats.any_order import ANY_ORDER
from rookready.core.events.formats.double_any_order import DOUBLE_ANY_ORDER
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.events.models import Event
from rookready.core.events.service import reopen_event, set_rates_each_game
from rookready.core.events.standings import standings, standings_title
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.features.hall.arrivals import set_present
from rookready.features.hall.grid_games import start_grid
from rookready.features.hall.set_up import PairingSettings, save_settings, set_public
from rookready.features.hall.withdrawals import withdraw_from_grid
from tests.support.competitions import competition, scores
from tests.support.grid import GridHall
from tests.support.hall import Hall, names
from tests.support.kit import ClubKit
from tests.support.visitor import Visitor

FOUR = ["Ann", "Bo", "Cy", "Di"]


def test_colours_are_even_and_stay_when_someone_joins_or_leaves(kit):
    hall = GridHall.started(kit, names(7))
    before = hall.colours
    assert set(Counter(white for white, _ in before).values()) == {3}
    hall.win("P01", "P02")
    hall.arrive("P08")
    assert set(before) < set(hall.colours)
    assert set(Counter(white for white, _ in hall.colours).values()) == {3, 4}
    set_present(kit.actor, hall.entry("P03"), False)
    assert {pair for pair in before if "P03" not in pair} < set(hall.colours)
    assert len(hall.colours) == 21


def test_the_table_counts_played_games_only_and_no_page_names_a_round(kit):
    hall = GridHall.started(kit, names(5), DOUBLE_ANY_ORDER, "WIN SB")
    assert len(set(hall.colours)) == 20
    hall.win("P01", "P02", number=2)
    hall.win("P02", "P03", "2025-03-11")
    assert hall.table == {"P01": (1, 1), "P02": (1, 2), "P03": (0, 1), "P04": (0, 0), "P05": (0, 0)}
    assert [line.tie_breaks for line in standings(hall.section).lines[:2]] == [(1, 1), (1, 0)]
    assert standings_title(hall.section) == "Standings after 2 of 20 games"
    set_public(kit.actor, hall.event, True)
    director, event = kit.signed_in("director"), f"events/{hall.event.id}"
    for path in (
        *(event, f"{event}/crosstable", f"{event}/projector", f"/live/{hall.event.public_token}"),
        *(f"{hall.url}/desk", f"{hall.url}/print/standings", f"rounds/{hall.round.id}/print/pairings"),
    ):
        page = director.get(path, follow_redirects=True)
        assert page.texts(".game-grid tbody .won, .game-grid tbody .lost") == ["1", "0", "1", "0"], path
        assert len(page.select(".game-grid .open")) == 36
        assert "round" not in " ".join(page.texts("main h1, main h2, main nav")).lower(), path
    assert director.get(f"{hall.url}/standings.csv").text.splitlines()[2].startswith("2,P02,1")
    assert director.get(f"{hall.url}/export.trf").text.count("\n001") == 5


def test_the_public_link_has_the_empty_grid_once_it_is_started(app, kit):
    hall = GridHall.tournament(kit, FOUR, ANY_ORDER)
    set_public(kit.actor, hall.event, True)
    stranger, link = Visitor(app), f"/live/{hall.event.public_token}"
    before = stranger.get(link)
    assert "The games appear here once play has begun." in before.words
    assert "Ann" not in before.words
    start_grid(kit.actor, hall.section)
    assert len(stranger.get(link).select(".game-grid .open")) == 12


def test_two_phones_on_one_cell(kit):
    hall = GridHall.started(kit, FOUR)
    director, path = kit.signed_in("director"), hall.path("Ann", "Bo")
    opened = director.get(path).form_values
    assert opened["played_on"] == str(kit.club.playing_day())
    for _ in range(2):
        assert director.post(path, opened | {"result": "1-0"}).status_code == 303
    refused = director.post(path, opened | {"result": "0-1"})
    assert "Not saved, as this game has changed. It is now Ann – Bo: " in refused.words
    assert [(game.result, game.day) for game in hall.section.games] == [("1-0", kit.club.playing_day())]
    director.post(path, refused.form_values | {"result": "0-1", "played_on": "2025-03-11"})
    assert [(game.result, game.day) for game in hall.section.games] == [("0-1", date(2025, 3, 11))]
    director.submit(path, result="none")
    assert hall.section.games == []

    director.submit(path, result="swap")
    assert "Bo has White" in director.post(path, opened | {"result": "1-0"}).words
    for bad, complaint in (
        ({"played_on": "2025-03-03"}, "4 Mar 2025"),
        ({"played_on": "2099-01-01"}, "hasn't come yet"),
        ({"result": "2-0"}, "Choose a result"),
    ):
        words = " ".join(director.submit(path, **{"result": "1-0"} | bad).texts(".error, .field-error"))
        assert complaint in words
    assert hall.table["Bo"] == (0, 0)


def test_a_player_has_one_card_and_two_reports_make_a_result(elo_kit):
    kit = elo_kit
    ann, bo = kit.signed_in("member", "Ann"), kit.signed_in("member", "Bo")
    hall = GridHall.started(kit, FOUR)
    page = ann.get("")
    assert page.texts(".own-board h2") == ["Still to play"]
    assert page.texts(".own-side") == ["White against Bo", "Black against Cy", "White against Di"]
    report = {"version": hall.fixture("Ann", "Bo").state, "result": "1-0"}
    path = f"{hall.path('Ann', 'Bo')}/report"
    ann.post(path, report)
    assert hall.table["Ann"] == (0, 0)
    assert "The other side reports: You lost" in bo.get("").words
    assert kit.signed_in("director").get(f"{hall.url}/desk").texts("#reported a") == ["Ann – Bo 1–0"]
    assert bo.post(f"{hall.path('Ann', 'Cy')}/report", report).status_code == 403
    bo.post(path, report)
    assert hall.table["Ann"] == (1, 1)
    assert "2 of 3 games left" in ann.get("").words
    history = ann.get(f"members/{kit.member('Ann').id}/history/elo").words
    assert "Won with White" in history
    assert "Round" not in history


def test_the_director_sees_what_those_present_can_play(kit):
    hall = GridHall.started(kit, FOUR)
    hall.win("Ann", "Bo")
    night = Hall.night(kit, ["Ann", "Bo", "Cy", "Ed"], kit.club.today())
    director = kit.signed_in("director")
    for path in (f"{night.url}/players", f"{night.url}/desk", f"{hall.url}/desk"):
        assert director.get(path).texts(".playable a") == ["Cy – Ann", "Bo – Cy"], path


def test_withdrawing_forfeits_the_rest_or_takes_the_games_out(elo_kit):
    kit = elo_kit
    hall = GridHall.started(kit, FOUR)
    set_rates_each_game(kit.actor, hall.event, True)
    hall.win("Di", "Ann")
    hall.win("Bo", "Cy")
    series, rated, before = competition(kit, "series"), kit.ratings(), hall.table
    director, path = kit.signed_in("director"), f"entries/{hall.entry('Di').id}/withdraw"
    assert "Choose what becomes" in director.post(path, follow_redirects=True).words

    for _ in range(2):
        director.post(path, {"games": "forfeit"})
        assert hall.table == {"Bo": (2, 2), "Cy": (1, 2), "Di": (1, 3), "Ann": (0, 1)}
        page = director.post(path, {"games": "take out"}, follow_redirects=True)
        assert "Their games give nobody points" in page.words
        assert hall.table == {"Bo": (1, 1), "Cy": (0, 1), "Ann": (0, 0), "Di": (0, 0)}
        assert scores(kit, series) == {"Bo": 1, "Cy": 0}
        assert kit.ratings() == rated
    assert "Ann – Di" in director.get(f"events/{hall.event.id}").words

    set_present(kit.actor, hall.entry("Di"), True)
    assert hall.table == before
    director.post(path, {"games": "forfeit"})
    hall.arrive("Ed")
    assert hall.table["Ed"] == (1, 1)
    set_present(kit.actor, hall.entry("Di"), True)
    assert hall.table == before | {"Ed": (0, 0)}
    assert len(hall.section.games) == 2


@pytest.mark.slow
def test_a_playoff_follows_the_last_game_and_the_event_completes(kit):
    hall = GridHall.started(kit, FOUR[:3])
    director = kit.signed_in("director")
    hall.win("Ann", "Bo")
    hall.win("Bo", "Cy")
    refused = director.post(f"{hall.url}/playoff", {"size": 2}, follow_redirects=True)
    assert "every game needs its result" in refused.words
    hall.win("Cy", "Ann")
    assert "Start the playoff" in director.get(f"{hall.url}/desk").words
    page = director.post(f"{hall.url}/playoff", {"size": 2}, follow_redirects=True)
    assert len(page.select(".board")) == 1
    assert director.get(page.select("nav.jumps a")[0].get("href")).select(".game-grid")
    hall.finish()
    hall.complete()
    assert "Playoff winner" in director.get(f"events/{hall.event.id}").words
    assert director.crawl()


def test_a_round_robin_can_carry_on_in_any_order(kit):
    hall = GridHall.tournament(kit, names(5), ROUND_ROBIN)
    paired = [board for board in hall.play() + hall.pair() if board[1]]
    before = hall.table
    save_settings(kit.actor, hall.section, PairingSettings(ANY_ORDER, None, None, "DE WIN SB"))
    assert hall.table == before
    assert set(paired) < set(hall.colours)
    assert set(Counter(white for white, _ in hall.colours).values()) == {2}
    hall.complete()
    assert len(hall.section.games) == 2


def test_merging_two_of_its_players_and_undoing_that(kit):
    hall = GridHall.started(kit, [*FOUR, "Anne"])
    hall.win("Ann", "Bo")
    hall.win("Anne", "Cy")
    before = hall.table, hall.colours
    merge = merge_members(kit.actor, kit.member("Ann"), kit.member("Anne"))
    assert hall.table["Ann"] == (2, 2)
    assert len(hall.fixtures) == 6
    page = kit.signed_in("director").get(f"events/{hall.event.id}/crosstable")
    assert page.texts(".game-grid tbody tr")[0].startswith("1 Ann 2 /2")
    undo_merge(kit.actor, merge)
    assert (hall.table, hall.colours) == before


def test_competitions_take_each_day_as_a_round(kit):
    hall = GridHall.started(kit, FOUR)
    hall.win("Di", "Cy", "2025-03-18")
    hall.win("Cy", "Ann", "2025-03-11")
    hall.win("Bo", "Di", "2025-03-11")
    rounds = read_event(hall.event, {}).rounds
    assert [(each.number, each.day.day, len(each.games)) for each in rounds] == [(1, 11, 2), (2, 18, 1)]
    ladder, series = competition(kit, "ladder", FOUR), competition(kit, "series")
    assert list(scores(kit, ladder, "2025-03-12")) == ["Cy", "Ann", "Bo", "Di"]
    assert list(scores(kit, ladder)) == ["Di", "Cy", "Ann", "Bo"]
    assert scores(kit, series, "2025-03-12") == {"Bo": 1, "Cy": 1, "Ann": 0, "Di": 0}


def test_each_game_is_rated_on_its_day_once_that_is_chosen(app, elo_kit):
    kit = elo_kit
    hall = GridHall.started(kit, FOUR)
    hall.win("Ann", "Bo", "2025-03-04")
    hall.win("Ann", "Cy", "2025-03-18")
    kit.event("2025-03-11", ("Bo", "Ann", "1-0"))
    waiting, revision = kit.ratings(), kit.club.revision
    assert waiting == {"Bo": 1220, "Ann": 1180}

    director = kit.signed_in("director")
    director.submit(f"{hall.url}/pairing", rates_each_game="y")
    assert kit.club.revision > revision
    assert kit.log()[0].changes[0][0] == "Rate each game on its day"
    # Ann 1220 and Bo 1180, then Bo gains 40 x 0.5573, and then Ann at 1197.71 gains 40 x 0.5033.
    rated = kit.ratings()
    assert rated == pytest.approx({"Ann": 1217.84, "Bo": 1202.29, "Cy": 1179.87}, abs=0.01)
    assert kit.ratings(as_of="2025-03-05") == {"Ann": 1220, "Bo": 1180}

    copy = ClubKit(app, "copy")
    copy.enable("elo")
    copy.import_games(kit.signed_in("admin").get("games.csv").text)
    assert copy.ratings() == rated

    director.submit(f"events/{hall.event.id}/edit", rates_each_game=None)
    assert kit.ratings() == waiting
    director.submit(f"events/{hall.event.id}/edit", rates_each_game="y")
    hall.complete()
    assert kit.ratings() == rated


def test_games_keep_their_days_when_the_first_day_moves(kit):
    hall = GridHall.started(kit, FOUR)
    hall.win("Ann", "Bo")
    hall.win("Ann", "Cy", "2025-03-06")
    hall.win("Ann", "Di")
    hall.win("Bo", "Cy")
    edited, imported = hall.fixture("Ann", "Cy").game, hall.fixture("Bo", "Cy").game
    director = kit.signed_in("director")
    director.submit(f"games/{edited.id}/edit", played_on="2025-03-04")
    db.session.expire_all()
    assert [game.played_on for game in hall.section.games] == [date(2025, 3, 4)] * 4
    imported.played_on = None
    db.session.commit()

    director.submit(f"events/{hall.event.id}/edit", starts_on="2025-02-01", ends_on="2025-06-01")
    db.session.expire_all()
    assert hall.event.starts_on == date(2025, 2, 1)
    assert [game.day for game in hall.section.games] == [date(2025, 3, 4)] * 4


@pytest.mark.every_case
@pytest.mark.parametrize("also_met", [[], ["Cy"]])
def test_merging_two_players_keeps_the_tie_breaks_and_the_days(kit, also_met):
    hall = GridHall.started(kit, FOUR)
    hall.win("Ann", "Cy")
    hall.win("Bo", "Di", "2025-03-06")
    for opponent in also_met:
        hall.win("Bo", opponent, "2025-03-07")
    hall.complete()
    table, days = hall.table, {game.id: game.day for game in hall.section.games}

    merge = merge_members(kit.actor, kit.member("Ann"), kit.member("Bo"))
    db.session.expire_all()
    merged = standings(hall.section)
    assert merged.lines[0].tie_breaks, merged.note
    assert merged.lines[0].points == 2 + len(also_met)
    assert {game.id: game.day for game in hall.section.games} == days

    undo_merge(kit.actor, merge)
    db.session.expire_all()
    assert hall.table == table
    assert standings(hall.section).lines[0].tie_breaks


def test_a_table_can_be_restored_after_its_games_are_imported_elsewhere(kit):
    hall = GridHall.started(kit, FOUR)
    hall.win("Ann", "Bo")
    hall.win("Cy", "Di", "2025-03-06")
    hall.win("Di", "Ann", "2025-03-07")
    withdraw_from_grid(kit.actor, hall.entry("Di"), out_of_table=True)
    hall.complete()
    text = kit.signed_in("admin").get(f"events/{hall.event.id}/games.csv").text
    table = hall.table

    other = ClubKit(kit.app, "south")
    other.import_games(text)
    copy = GridHall(other, other.all(Event)[0].sections[0])
    reopen_event(other.actor, copy.event)
    save_settings(other.actor, copy.section, PairingSettings(ANY_ORDER))
    withdraw_from_grid(other.actor, copy.entry("Di"), out_of_table=True)
    assert copy.table == table
