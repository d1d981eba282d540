from datetime import date

import pytest

from rookready.core.events.models import Game
from rookready.core.events.time_control import read_time_control
from rookready.core.members.models import Member
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.games import read_games
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import events, read
from tests.support.files import pgn
from tests.support.kit import count, sources

pytestmark = pytest.mark.one_database

TWO = pgn("Müller, Zoë", "Bo", "1-0") + pgn("Cy", "Di", "1/2-1/2")


def games(content, **choices):
    return read_games(sources(content, "games.pgn"), Choices(**choices), date(2026, 1, 1))


@pytest.mark.parametrize(
    "saved",
    [
        TWO.encode("utf-8-sig"),
        TWO.encode("utf-16"),
        TWO.replace("e5", "{a£ ¤b} e5").encode("cp1252"),
        TWO.replace("\n", "\r"),
        TWO.replace("\n\n", "\n"),
        TWO.replace("]\n[", "] ["),
        TWO.replace("1-0\n\n", "1-0\ufeff"),
        TWO.replace("1. e4 e5 1-0", "*"),
        TWO.replace('Result "1-0"', 'Result "*"'),
        TWO.replace("e5", "{never closed\n[%clk 0:03:00] e5"),
        TWO.replace('Date "2025.01.07"', 'Date "2025-01-07"'),
        TWO.replace('Date "2025.01.07"', 'Date "2025.1.7"'),
        TWO.replace('Date "2025.01.07"', 'Date "2025.??.??"]\n[UTCDate "2025.01.07"'),
        TWO.replace('Date "2025.01.07"', 'EventDate "2025.01.07"'),
        "% made by hand\nOur winter games\n\n" + TWO,
    ],
)
def test_pgn_as_programs_and_people_write_it(saved):
    assert read(saved) == [("2025-01-07", "Müller, Zoë", "Bo", "1-0"), ("2025-01-07", "Cy", "Di", "1/2-1/2")]


@pytest.mark.parametrize(
    ("game", "result", "rated"),
    [
        (pgn("A", "B", "1-0", Termination="Time forfeit"), "1-0", True),
        (pgn("A", "B", "1-0", Termination="Forfeits on time"), "1-0", True),
        (pgn("A", "B", "1-0", moves="", PlyCount="0"), "1-0", True),
        (pgn("A", "B", "0-1", Termination="Unplayed"), "-/+", True),
        (pgn("A", "B", "+/-"), "+/-", True),
        (pgn("BYE", "B", "0-1"), "bye 1", True),
        (pgn("A", "bye", "1/2-1/2"), "bye 1/2", True),
        (pgn("A", "B", "1-0", Variant="Crazyhouse"), "1-0", False),
        (pgn("A", "B", "1-0", Event="Casual Blitz game"), "1-0", False),
    ],
)
def test_each_kind_of_result_lands_as_what_it_is(game, result, rated):
    assert [(row.result, row.rated) for row in games(game).rows] == [(result, rated)]


@pytest.mark.parametrize(
    ("tag", "clock"),
    [
        ("300", "5+0"),
        ("4500+60", "75+60"),
        ("40/5400+30:1800+30", "40/90+30, 30+30"),
        ("40/9000", "40/150+0"),
        ("*180", "3+0"),
        ("15 min. + 10 s. per move", "15+10"),
        ("15 min/game + 10 sec/move", "15+10"),
        ("?", "25+5"),
        ("1/86400", "25+5"),
        ("slow", "25+5"),
    ],
)
def test_clocks_are_seconds_or_words_and_the_default_fills_in(tag, clock):
    read = games(pgn("A", "B", "1-0", TimeControl=tag), time_control=read_time_control("25+5"))
    assert str(read.rows[0].time_control) == clock
    assert any("can't be read" in note for note in read.notes) == (tag in ("1/86400", "slow"))


def test_a_clock_that_may_be_in_minutes_is_pointed_out_and_can_be_replaced():
    game = pgn("A", "B", "1-0", TimeControl="90+30")
    assert "“90+30” is in seconds" in games(game).notes[0]
    assert (
        str(games(game, time_control=read_time_control("90+30"), replace_clocks=True).rows[0].time_control)
        == "90+30"
    )


def test_what_has_no_result_or_no_player_is_left_out_and_said():
    read = games(TWO + pgn("A", "B", "*") + pgn("A", "BYE", "*") + pgn("?", "B", "1-0"))
    assert read.notes == [
        "Left out 1 game with no result, the first on line 19.",
        "Left out 1 bye whose points the file doesn't give, the first on line 28.",
        "Left out 1 game with an unknown player, the first on line 37.",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pgn("A", "B", "1-0", Date="????.??.??"), "Line 1: the game has no full date"),
        (pgn("A", "B", "1-0", Result="0-1"), "the Result tag says 0–1, but the moves end in 1–0"),
        (TWO.replace('"Cy"]', '"Cy'), "Line 13: a tag is broken"),
        (pgn("A" * 501, "B", "1-0"), "limit of 500"),
        (pgn("A", "B", "1-0", Black=None), "no Black tag"),
        (b"\xef\xbb\xbf", "holds no games"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        games(content)


def test_files_of_one_event_make_one_tournament_in_order_of_play(kit):
    rounds = {f"round{number}.pgn": pgn("A", "B", "1-0", Round=f"{number}.1") for number in (1, 10, 2)}
    report = kit.import_games(rounds | {"all.pgn": "".join(rounds.values()), "empty.pgn": ""})
    assert events() == [("Cup", "tournament", "2025-01-07", "2025-01-07", 3)]
    assert [game.round.number for game in sorted(kit.all(Game), key=lambda game: game.file_order)] == [
        1,
        2,
        10,
    ]
    assert report.notes[:2] == [
        "empty.pgn: It holds no games with a result.",
        "3 games are in more than one file, and read once.",
    ]
    with pytest.raises(Refusal, match=r"b.pgn: Line 1: C – D, 0–1 looks like C – D, 1–0"):
        kit.import_games({"a.pgn": pgn("C", "D", "1-0"), "b.pgn": pgn("C", "D", "0-1")})


def test_rematches_without_rounds_are_told_apart_by_their_time_or_their_moves(elo_kit):
    def online(result, at):
        return pgn("A", "B", result, Event="Rated Blitz game", Round=None, UTCTime=at)

    elo_kit.import_games({"newest first.pgn": online("0-1", "19:10:00") + online("1-0", "19:00:00")})
    assert elo_kit.ratings()["B"] > 1200  # the later win counts for more
    elo_kit.import_games({"more.pgn": online("1-0", "19:20:00") + online("0-1", "19:10:00")})
    for moves in ("1. d4 d5", "1. c4 c5", "1. c4 {a classic, not e4} c5"):
        elo_kit.import_games({"one.pgn": pgn("A", "B", "1-0", moves, Event="?", Round="?")})
    assert events() == [("Club night", "night", "2025-01-07", "2025-01-07", 5)]


def test_one_name_with_two_fide_ids_is_two_people(kit):
    file = {"open.pgn": pgn("Lee, David", "Lee, David", "1-0", WhiteFideId="11", BlackFideId="22")}
    kit.import_games(file)
    kit.import_games({"next.pgn": pgn("David Lee", "Bo", "1-0", Round="2", WhiteFideId="22")})
    first, second = kit.all(Game)
    assert (count(Member), second.white) == (3, first.black)
