import contextvars
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from gacrux.trf2json import trf2json

from rookready.base.database import db
from rookready.core.events.formats.round_robin import ROUND_ROBIN
from rookready.core.events.games import delete_game
from rookready.core.events.models import Event, Game
from rookready.core.events.results import Result
from rookready.core.events.sections import add_round, add_section
from rookready.core.events.standings import standings
from rookready.core.members.service import MemberDetails, add_member
from rookready.features.hall.arrivals import set_present
from rookready.features.hall.boards import add_board, seat_latecomers, swap_colours, swap_players
from rookready.features.hall.entries import move_to_section, replace_player, set_byes, set_kept_apart
from rookready.features.hall.results import postpone_game
from rookready.features.hall.rounds import start_playoff, unpair_round
from rookready.sdk import Refusal
from tests.support.hall import Hall, names
from tests.support.kit import ClubKit, count


@pytest.fixture
def director(kit):
    return kit.signed_in("director")


def points(hall):
    return {line.entry.name: line.points for line in standings(hall.section).lines}


def test_round_one_goes_by_the_seeding(kit):
    assert Hall.tournament(kit, names(7)[::-1]).pair() == [
        ("P01", "P04"),
        ("P05", "P02"),
        ("P03", "P06"),
        ("P07", None),
    ]


def test_an_entry_from_round_four(kit, director):
    hall = Hall.tournament(kit, [name for name in names(11) if name != "P03"])
    hall.play(3)
    late = kit.member("P03", club_rating=2140)
    page = director.post(f"{hall.url}/tap", {"tap": f"in-m{late.id}"}, follow_redirects=True)
    assert "joins late" in page.words
    director.post(
        f"{page.request.path}/byes",
        {"round-1": "bye 1/2", "round-2": "bye 1/2", "round-3": "bye 0", "round-4": ""},
    )
    assert points(hall)["P03"] == 1
    assert "P03" in {name for board in hall.pair() for name in board}
    assert [hall.entry(name).start_number for name in names(4)] == [1, 2, 3, 4]


def test_requested_byes_and_withdrawals_are_left_out_and_survive_unpairing(kit):
    hall = Hall.tournament(kit, names(8))
    hall.play()
    set_byes(kit.actor, hall.entry("P01"), {2: Result.HALF_BYE})
    set_present(kit.actor, hall.entry("P08"), False)
    boards = hall.pair()
    assert (boards[-1], points(hall)["P01"], len(boards)) == (("P01", None), 1.5, 4)
    unpair_round(kit.actor, hall.round)
    assert (points(hall)["P01"], hall.pair()) == (1, boards)


def test_siblings_lead(kit):
    hall = Hall.tournament(kit, names(4), rounds=3)
    set_kept_apart(kit.actor, hall.entry("P01"), hall.entry("P02"), True)
    assert {"P01", "P02"} not in map(set, hall.play(2))
    assert {"P01", "P02"} in map(set, hall.pair())
    assert "can't be kept apart: the Swiss rules allow no other pairing" in hall.warnings[0]


def test_four_players_five_rounds(kit, director):
    hall = Hall.tournament(kit, names(4))
    for page in ("pairing", "players", "desk"):
        assert "4 players can play at most 3 rounds" in director.get(f"{hall.url}/{page}").words
    hall.play(3)
    page = director.post(f"{hall.url}/pair", {"number": 4}, follow_redirects=True)
    assert ("no legal pairing for round 4" in page.words, page.texts("h2")) == (
        True,
        ["The boards of round 4", "Add a board"],
    )
    director.post(f"{page.request.path}/new", {"white": hall.entry("P01").id, "black": hall.entry("P02").id})
    assert (hall.round.number, hall.boards) == (4, [("P01", "P02")])


def test_a_postponed_game(kit):
    kit.enable("kliwe")
    drawn, hall = (Hall.tournament(kit, names(8), rounds=2) for _ in range(2))
    assert drawn.pair() == hall.pair()
    drawn.enter(drawn.round.games[0], "1/2-1/2")
    drawn.finish()
    game = hall.round.games[0]
    with pytest.raises(Refusal, match="mark the game as postponed"):
        hall.pair()
    postpone_game(kit.actor, game, game.version, postponed=True)
    hall.finish()
    assert hall.play() == drawn.pair()
    with pytest.raises(Refusal, match="1 game has no result yet"):
        hall.complete()
    until_then = kit.ratings("kliwe", as_of="2025-03-05")
    hall.enter(game, "0-1")
    hall.complete()
    assert (game.day, kit.ratings("kliwe", as_of="2025-03-05")) == (kit.club.playing_day(), until_then)
    assert kit.ratings("kliwe")["P01"] < until_then["P01"]


def test_two_members_are_called_david_lee(elo_kit, director):
    kit = elo_kit
    wrong, right = (add_member(kit.actor, MemberDetails("David", "Lee")) for _ in range(2))
    hall = Hall.tournament(kit, ["David Lee", "Zed"])
    hall.play()
    hall.complete()
    entry = hall.entry("David Lee")
    options = director.get(f"entries/{entry.id}").texts("#member option")
    assert f"David Lee (no. {right.id}) · first time" in options
    assert f"David Lee (no. {wrong.id})" in director.get(f"{hall.url}/desk").words
    director.post(f"entries/{entry.id}/replace", {"member": right.id})
    assert (kit.table()[0].person.id, kit.table()[0].standing.rating.value) == (right.id, 1220)
    chips = director.get(f"{Hall.night(kit, []).url}/players").texts(".chip")
    assert {
        f"David Lee (no. {wrong.id}) first time",
        f"David Lee (no. {right.id}) last came on 4 Mar 2025, and played Zed",
    } <= set(chips)


def test_a_player_changes_section_after_round_one(elo_kit):
    hall = Hall.tournament(elo_kit, names(4))
    minor = Hall(elo_kit, add_section(elo_kit.actor, hall.event, "Minor"), ["P20", "P21", "P22"])
    hall.play(), minor.play()
    move_to_section(elo_kit.actor, hall.entry("P03"), minor.section)
    assert ["P03" in {name for board in each.play() for name in board} for each in (hall, minor)] == [
        False,
        True,
    ]
    hall.complete()
    assert points(hall)["P01"] == 2
    assert next(row.standing.games for row in elo_kit.table() if row.person.name == "P03") == 2


def test_colours_were_the_wrong_way_round_and_a_round_was_paired_too_early(kit):
    hall = Hall.tournament(kit, names(4))
    hall.play()
    first, game = hall.round, hall.round.games[0]
    swap_colours(kit.actor, game, game.version)
    assert (hall.boards[0], game.result) == (("P03", "P01"), "0-1")
    hall.pair()
    with pytest.raises(Refusal, match="Only the latest"):
        unpair_round(kit.actor, first)
    unpair_round(kit.actor, hall.round)
    assert (hall.round, count(Game)) == (first, 2)
    with pytest.raises(Refusal, match="has results"):
        unpair_round(kit.actor, first)


def test_boards_are_changed_by_hand(kit):
    hall = Hall.tournament(kit, names(5))
    hall.pair()
    swap_players(kit.actor, hall.round, hall.entry("P03"), hall.entry("P05"))
    assert hall.boards == [("P01", "P05"), ("P04", "P02"), ("P03", None)]
    add_board(kit.actor, hall.section, 1, hall.arrive("Late"), hall.entry("P03"))
    assert (hall.boards[2:], hall.round.games[2].board) == ([("Late", "P03")], 3)
    hall.enter(hall.round.games[0], "1-0")
    with pytest.raises(Refusal, match="has a result"):
        swap_players(kit.actor, hall.round, hall.entry("P01"), hall.entry("P02"))


def test_round_one_is_corrected_after_the_prize_giving(elo_kit, director):
    hall = Hall.tournament(elo_kit, names(4), rounds=2)
    hall.play(2)
    hall.complete()
    game, later, before = hall.event.games[0], hall.boards, elo_kit.ratings()
    director.post(f"games/{game.id}/result", {"result": "0-1", "version": game.version})
    assert (points(hall)["P01"], hall.boards, elo_kit.ratings()["P01"] < before["P01"]) == (1, later, True)
    entry = elo_kit.log()[0]
    assert (entry.actor_name, entry.changes) == ("The Director", [["Result", "White won", "Black won"]])


@pytest.mark.both_databases
def test_pair_is_clicked_twice_or_by_two_directors(kit, director):
    hall, other = Hall.night(kit, names(6)), kit.signed_in("admin")
    requests = [(each.client, {"csrf_token": each.token, "number": 1}) for each in (director, other)]
    url = f"{kit.url}/{hall.url}/pair"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda each: contextvars.Context().run(each[0].post, url, data=each[1]), requests))
    db.session.rollback()
    hall.finish()
    assert "paired already" in director.post(f"{hall.url}/pair", {"number": 1}, follow_redirects=True).words
    assert count(Game) == 3


def test_a_round_robin_forfeits_for_the_withdrawn_and_takes_no_late_entry(kit):
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN, tie_breaks="DE WIN SB")
    assert hall.play() == [("P01", "P04"), ("P02", "P03")]
    set_present(kit.actor, hall.entry("P01"), False)
    with pytest.raises(Refusal, match="its table is fixed"):
        hall.arrive("Late")
    hall.play(2)
    assert points(hall) == {"P02": 3, "P03": 2, "P01": 1, "P04": 0}
    with pytest.raises(Refusal, match="Every round has been paired"):
        hall.pair()


def test_rounds_keep_their_own_dates(kit):
    hall = Hall.tournament(kit, names(6))
    add_round(kit.actor, hall.section, date(2025, 3, 11))
    hall.play(2)
    hall.pair(date(2025, 3, 18))
    assert [str(round_.day)[5:] for round_ in hall.section.rounds] == ["03-04", "03-11", "03-18"]


def test_a_playoff_comes_from_the_standings_and_is_unrated(elo_kit):
    hall = Hall.tournament(elo_kit, names(4), ROUND_ROBIN)
    hall.play(3)
    start_playoff(elo_kit.actor, hall.section, 3)
    assert hall.boards == [("P02", "P03")]
    hall.finish("1/2-1/2")
    assert hall.play(result="1-0") == [("P03", "P02")]
    assert hall.play(result="0-1") == [("P01", "P03")]
    hall.complete()
    assert (standings(hall.section).playoff_winner.name, points(hall)["P03"]) == ("P03", 1)
    assert {row.standing.games for row in elo_kit.table()} == {3}


def test_a_surname_bye_and_a_one_word_name_import_pair_print_and_export(app, kit, director):
    kit.import_members("name\nTor Bye\nBye\nPelé")
    hall = Hall.tournament(kit, ["Tor Bye", "Bye", "Pelé"], rounds=3)
    hall.play(3)
    assert director.get(f"rounds/{hall.round.id}/print/pairings").texts("tbody th") == [
        "Bye",
        "Tor Bye",
        "Pelé",
    ]
    other = ClubKit(app, "south")
    other.import_games(director.get(f"{hall.url}/export.trf").data)
    assert (
        points(Hall(other, other.all(Event)[0].sections[0]))
        == points(hall)
        == {"Bye": 3, "Pelé": 2, "Tor Bye": 1}
    )


def test_the_trf_loads_in_gacrux_goes_on_elsewhere_and_keeps_secrets(app, elo_kit, director):
    elo_kit.member("Zoë Müller", club_rating=1777, birth_date=date(2011, 3, 25))
    hall = Hall.tournament(elo_kit, [*names(8), "Zoë Müller"])
    set_kept_apart(elo_kit.actor, hall.entry("P01"), hall.entry("P02"), True)
    hall.play(2)
    set_byes(elo_kit.actor, hall.entry("P04"), {3: Result.HALF_BYE})
    hidden, full = (
        each.get(f"{hall.url}/export.trf").text for each in (director, elo_kit.signed_in("admin"))
    )
    assert [("1777" in text, "2011/03/25" in text) for text in (hidden, full)] == [
        (False, False),
        (False, True),  # the rating's column is FIDE's
    ]
    other = ClubKit(app, "south")
    report = other.import_games(full, in_progress=True)
    assert Hall(other, other.all(Event)[0].sections[0]).pair() == hall.pair()
    for text in (hidden, full, director.get(f"{hall.url}/export.trf").text):
        reader = trf2json()
        reader.parse_file(text, 0)
        assert (reader.get_status(), len(reader.get_tournament(1)["competitors"])) == (0, 9)
    unpair_round(other.actor, other.all(Event)[0].rounds[-1])
    other.undo(report)
    assert other.all(Event) == []


def test_completion_opens_on_the_winner_and_each_sees_the_changes_that_they_may(elo_kit):
    hall = Hall.tournament(elo_kit, ["Ann", "Bo"], rounds=1)
    hall.play()
    admin = elo_kit.signed_in("admin")
    completed = admin.post(f"events/{hall.event.id}/complete", follow_redirects=True)
    assert completed.texts("#winners strong") == ["Ann"]
    page = admin.get(f"events/{hall.event.id}/ratings")
    assert page.texts("tbody tr") == ["Ann 1 1200 +20 1220", "Bo 1 1200 −20 1180"]
    bo = elo_kit.signed_in("member", "Bo")
    assert bo.get(page.request.path).texts("tbody tr") == ["Bo 1 1200 −20 1180"]
    assert bo.get(f"events/{hall.event.id}/crosstable").texts("tbody tr")[0].startswith("1 Ann 1 2w 1")


def test_the_results_leave_out_a_tie_break_that_is_zero_for_everyone(kit, director):
    hall = Hall.tournament(kit, names(4), ROUND_ROBIN, tie_breaks="DE WIN SB")
    hall.play(3)
    swiss = Hall.tournament(kit, names(4))
    swiss.play(2)
    assert director.get(f"events/{hall.event.id}").texts(".standings abbr") == []
    assert len(director.get(f"events/{swiss.event.id}").texts(".standings abbr")) == 1


def test_print_and_share_names_few_of_a_rounds_open_games(kit, director):
    hall = Hall.tournament(kit, names(10))
    hall.pair()
    [warning] = director.get(f"{hall.url}/share").texts(".downloads + .warning")
    assert "5 open games" in warning and "and 3 more" in warning


def test_one_board_by_hand_and_the_rest_by_the_swiss_rules(kit):
    hall = Hall.tournament(kit, names(8))
    hall.play(result="1-0")
    add_board(kit.actor, hall.section, 2, hall.entry("P01"), hall.entry("P03"))
    seat_latecomers(kit.actor, hall.round)
    scores = points(hall)
    assert [scores[white] - scores[black] for white, black in hall.boards] == [0] * 4


def test_a_playoff_stays_one_when_it_is_changed_by_hand(kit):
    hall = Hall.tournament(kit, names(4), rounds=2)
    hall.play(2)
    start_playoff(kit.actor, hall.section, 2)
    swap_players(kit.actor, hall.round, hall.round.games[0].black, hall.entry("P04"))
    hall.finish("1/2-1/2")
    add_board(kit.actor, hall.section, 4, hall.entry("P04"), hall.entry("P01"))
    hall.finish("1-0")
    table = standings(hall.section)
    assert (table.playoff_winner.name, points(hall)["P04"]) == ("P04", 0)
    assert "someone outside the playoff" in table.note


def test_a_playoff_that_nobody_comes_to_ends_and_a_deleted_one_can_be_drawn_again(kit):
    hall = Hall.tournament(kit, names(4), rounds=1)
    hall.play()
    start_playoff(kit.actor, hall.section, 2)
    hall.finish("-/-")
    assert standings(hall.section).playoff_winner.name == "P01"
    delete_game(kit.actor, hall.round.games[0])
    assert len(start_playoff(kit.actor, hall.section, 4).round.games) == 2


def test_a_requested_bye_is_not_handed_on_and_a_mistyped_date_goes_with_its_round(kit):
    hall = Hall.tournament(kit, names(5))
    hall.play()
    set_byes(kit.actor, hall.entry("P01"), {2: Result.HALF_BYE})
    hall.pair(date(2062, 1, 1))
    with pytest.raises(Refusal, match="P01 asked for this bye"):
        swap_players(kit.actor, hall.round, hall.entry("P01"), hall.entry("P02"))
    unpair_round(kit.actor, hall.round)
    assert hall.event.ends_on == date(2025, 3, 4)


def test_two_in_each_others_sections_change_places_and_one_section_cannot_end_the_event(kit, director):
    hall = Hall.tournament(kit, ["Ann", "Bo"], rounds=1)
    minor = Hall(kit, add_section(kit.actor, hall.event, "Minor"), ["Cy", "Di"])
    hall.play()
    replace_player(kit.actor, hall.entry("Ann"), kit.member("Cy"))
    assert [sorted(points(each).items()) for each in (hall, minor)] == [
        [("Bo", 0), ("Cy", 1)],
        [("Ann", 0), ("Di", 0)],
    ]
    assert director.get(f"{hall.url}/desk").texts("#next-step .button")[0] == "Minor has rounds to come"
