from datetime import date

import pytest

from rookready.features.transfer.choices import DateOrder
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import events, read
from tests.features.transfer.test_pgn import games
from tests.support.files import trf

pytestmark = pytest.mark.one_database

PAIR = (("Müller, Zoë", "2 w 1", "2 b ="), ("Bo", "1 b 0", "1 w ="))
CLEAN = trf(*PAIR)
ROUND_DATES = "132" + " " * 88


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "   \r"),
        CLEAN.replace("Zoë  ", "Zoë"),  # padded by bytes
        CLEAN.replace("ü", "u\u0308"),
        CLEAN.replace(" w ", " W "),
        "### a remark\nDDD SSSS sTTT NNNN\nXXR 9\n" + CLEAN + "FRA    1    A\n",
    ],
)
def test_trf_as_programs_write_it(saved):
    assert read(saved) == [
        ("2025-01-07", "Müller, Zoë", "Bo", "1-0"),
        ("2025-01-07", "Bo", "Müller, Zoë", "1/2-1/2"),
    ]


def test_byes_forfeits_and_unrated_games_land_as_what_they_are():
    read = games(
        trf(
            ("A", "2 w +", "2 b W", "2 - -", "3 w 1", "2 w  "),
            ("B", "1 b -", "1 w L", "1 - -", "0000 - =", "1 b  "),
            ("C", "0000 - U", "H", "0000 - Z", "1 b 0", "0000 - H"),
        )
    )
    assert [(row.round, row.white.name, row.result, row.rated) for row in read.rows] == [
        (1, "A", "+/-", True),
        (1, "C", "bye 1", True),
        (2, "B", "0-1", False),
        (2, "C", "bye 1/2", True),
        (3, "A", "-/-", True),
        (3, "C", "bye 0", True),
        (4, "A", "1-0", True),
        (4, "B", "bye 1/2", True),
    ]
    assert [note[:27] for note in read.notes[:2]] == [
        "Left out 1 game with no res",
        "Left out 1 bye of a round t",
    ]


@pytest.mark.parametrize(
    ("header", "days"),
    [
        (
            "042 25.02.2011\n052 27.02.2011\n" + ROUND_DATES + "11.25.02  11.27.02",
            ["2011-02-25", "2011-02-27"],
        ),
        ("042 10.09.13\n052 11.03.13\n" + ROUND_DATES + "10.09.13  11.03.13", ["2010-09-13", "2011-03-13"]),
        ("042 28. 07. 2005\n052 29. 07. 2005\n" + ROUND_DATES + "99/01/01  99/01/02", ["2005-07-28"] * 2),
        ("042 May 29, 2020\n132", ["2020-05-29"] * 2),
        ("042 03/04/2025\n052 19/04/2025", ["2025-04-03"] * 2),
        (ROUND_DATES + " 25/09/13  25/09/14", ["2025-09-13", "2025-09-14"]),
    ],
)
def test_dates_are_settled_by_each_other(header, days):
    assert [game[0] for game in read(trf(*PAIR, header=header + "\n"))] == days


def test_a_date_that_is_missing_or_could_be_two_is_asked_for():
    bare, doubtful = trf(*PAIR, header=""), trf(*PAIR, header="042 23/09/24\n")
    with pytest.raises(Refusal, match="It has no date"):
        read(bare)
    with pytest.raises(Refusal, match="could be 23 Sep 2024 or 24 Sep 2023"):
        read(doubtful)
    assert read(bare, day=date(2025, 5, 6))[0][0] == "2025-05-06"
    assert read(doubtful, date_order=DateOrder.YEAR_FIRST)[0][0] == "2023-09-24"


@pytest.mark.parametrize(
    ("record", "clock"),
    [
        ("122 All moves in 90 minutes, plus 10 seconds per move", "90+10"),
        ("122 1:30 + 10 from move 1", "90+10"),
        ("122 90 min + 30 sec increment", "90+30"),
        ("122 120", "120+0"),
        ("122 slow\n222 40/6000+30:900+30", "40/100+30, 15+30"),
        ("122 moves/time, increment", "None"),
    ],
)
def test_clocks(record, clock):
    assert str(games(f"{record}\n{CLEAN}").rows[0].time_control) == clock


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 b 0", "1 b 1", "Line 3: round 1 of Müller, Zoë doesn't agree with that of Bo on line 4"),
        ("1 b 0", "1 w 0", "doesn't agree"),
        ("2 w 1", "7 w 1", "no. 7, who is no other player"),
        ("001    2", "001    1", "start number 1 is also on line 3"),
        ("Bo  ", "Bo", "Line 4: the player's columns aren't where TRF has them"),
    ],
)
def test_a_file_that_contradicts_itself_is_refused(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(CLEAN.replace(old, new))


def with_points(text, *points):
    for total in points:
        text = text.replace("  0.0 ", f" {total:>4} ", 1)
    return text


THREE = trf(("A", "2 w 1", "3 b 1"), ("B", "1 b 0", "0000 -  "), ("C", "", "1 w 0"))
ODD_ONE = trf(("A", "2 w 1"), ("B", "1 b 0"), ("C", "0000 - U"))


@pytest.mark.parametrize(
    ("text", "byes", "doubts"),
    [
        (with_points(THREE, "2.0", "1.0", "0,5"), {("B", 2, "bye 1"), ("C", 1, "bye 1/2")}, 0),
        (THREE, set(), 0),  # the column isn't filled in
        (with_points(THREE, "2.0", "1.5", "0"), set(), 1),  # more than one round can hold
        (with_points(THREE, "6.0", "1.0", "0"), set(), 2),  # another way of counting
        ("XXS WW=3 BW=3 D=1\n" + with_points(THREE, "6.0", "1.0", "0"), set(), 0),
        ("240 H 002    2\n" + THREE, {("B", 2, "bye 1/2")}, 0),
        (with_points(ODD_ONE, "1.0", "0", "0.5"), {("C", 1, "bye 1/2")}, 0),
        ("BBU  0.0\n" + ODD_ONE, {("C", 1, "bye 0")}, 0),
    ],
)
def test_the_points_column_gives_byes_or_doubts(text, byes, doubts):
    read = games(text)
    assert {(row.white.name, row.round, row.result) for row in read.rows if not row.black} == byes
    assert len(read.doubts) == doubts


def test_those_marked_absent_ask_to_miss_the_next_round():
    players = [
        ("A", "2 w 1", "0000 - -"),
        ("B", "1 b 0", "0000 - H"),
        ("C", "4 w 1"),
        ("D", "3 b 0"),
        ("E", ""),
    ]
    requests = games("XXZ 2 3\nXXZ 0005 9\n" + trf(*players), in_progress=True).swiss.requests
    assert requests == {(1, 2): "bye 0", (2, 2): "bye 1/2", (3, 2): "bye 0", (5, 2): "bye 0"}
    padded = trf(("A", "2 w 1", "0000 -  "), ("B", "1 b 0", "0000 -  "))
    assert games(padded, in_progress=True).swiss.requests == {}


def test_colours_that_are_not_given_are_unknown():
    read = games(trf(("A", "2 - 0", "2 w 1"), ("B", "1 - 1", "1 - 0")))
    assert [(row.result, row.colours_known) for row in read.rows] == [("0-1", False), ("1-0", True)]


def test_all_disagreements_are_named_at_once():
    with pytest.raises(Refusal, match=r"(?s)round 1 of A.*round 2 of A"):
        read(trf(("A", "2 w 1", "2 b 1"), ("B", "1 b 1", "1 w 1")))


def test_each_file_is_one_event_which_a_later_copy_extends(kit):
    header = "012 Cup\n042 2025/01/07\n052 2025/01/19\n"
    kit.import_games({"major.trf": trf(*(player[:2] for player in PAIR), header=header)})
    kit.import_games(
        {
            "major.trf": trf(*PAIR, header=header),
            "minor.trf": trf(("C", "2 w 1"), ("D", "1 b 0"), header=header),
        }
    )
    assert events() == [("Cup", "tournament", "2025-01-07", "2025-01-19", games) for games in (2, 1)]
