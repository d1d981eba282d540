"""Games on plain lines of text."""

import pytest
from hypothesis import given, settings

from rookready.sdk import Refusal
from tests.features.transfer.test_club_tables import games, problems, reading
from tests.features.transfer.test_damaged_files import DAMAGE, damaged

FIRST = "Cy Orr - Di Poe 1-0\n"


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("Ann Lee - Bo Ray 1 - 0", "Ann Lee 1-0 Bo Ray"),
        ("Ann Lee 0-1 Bo Ray", "Ann Lee 0-1 Bo Ray"),
        ("3. Ann Lee – Bo Ray ½–½", "Ann Lee 1/2-1/2 Bo Ray"),
        ("Board 3: Ann Lee vs. Bo Ray: 0,5:0,5", "Ann Lee 1/2-1/2 Bo Ray"),
        ("12\tLee, Ann\t1/2-1/2\tRay, Bo", "Lee, Ann 1/2-1/2 Ray, Bo"),
        ("• Anne-Marie de Wit v Bo Ray (1-0) 🎉", "Anne-Marie de Wit 1-0 Bo Ray"),
        ("Ann Lee (1850) - Bo Ray (1702) +/-", "Ann Lee +/- Bo Ray"),
        ("Ann Lee - Bo Ray -/+", "Ann Lee -/+ Bo Ray"),
        ("Ann Lee - Bo Ray - 0-1 (forfeit)", "Ann Lee -/+ Bo Ray"),
        ("Ann Lee-Bo Ray 1-0.", "Ann Lee 1-0 Bo Ray"),
        ("Ann Lee     Bo Ray    1-0", "Ann Lee 1-0 Bo Ray"),
        ("Ann (W) - Bo (B) 0-1 (4 March 2025)", "Ann 0-1 Bo"),
        ("4. März 2025 Ann - Bo 0-1", "Ann 0-1 Bo"),
        ("1-0 Ann Lee - Bo Ray", "Ann Lee 1-0 Bo Ray"),
        ("Ann Lee 0, Bo Ray 1", "Ann Lee 0-1 Bo Ray"),
        ("Ann Lee - Bo Ray: draw", "Ann Lee 1/2-1/2 Bo Ray"),
        ("ann_99 - bo2 1-0", "ann_99 1-0 bo2"),
        ("Ann Lee beat Bo Ray 1-0!", "Ann Lee 1-0 Bo Ray?"),
        ("Ann lost to Bo", "Ann 0-1 Bo?"),
        ("Ann drew with Bo", "Ann 1/2-1/2 Bo?"),
        ("Ann verliert gegen Bo", "Ann 0-1 Bo?"),
        ("Ann wint van Bo", "Ann 1-0 Bo?"),
        ("Ann V - Bo X 1-0", "Ann V 1-0 Bo X"),
        ("Ann V. Lee 1-0 Jan v.d. Berg", "Ann V. Lee 1-0 Jan v.d. Berg"),
        ("Ann Lee 1-0 Bo Ray (forfeit)", "Ann Lee +/- Bo Ray"),
        ("Ann beat Bo (ff)", "Ann +/- Bo?"),
        ("Ann / Bo ... 1-0 (34 moves)", "Ann 1-0 Bo"),
        ("11 Feb Ann - Bo 1-0", "Ann 1-0 Bo"),
        ("2 May Lee - Bo 1-0", "May Lee 1-0 Bo"),
        ("Ann Lee ½ bye", "Ann Lee bye 1/2"),
        ("Bye: Ann Lee", "Ann Lee bye 1"),
        ("Ann Lee - bye ½", "Ann Lee bye 1/2"),
        ("Ann Lee - BYE 1-0", "Ann Lee bye 1"),
        ("[19:42] Zed: Ann 1-0 Bo", "Ann 1-0 Bo"),
    ],
)
def test_a_line_as_people_write_it(line, game):
    assert games(FIRST + line)[1:] == [game]


@pytest.mark.parametrize(
    "line",
    [
        "Ann Lee - Bo Ray",
        "Ann Lee - Bo Ray 1-",
        "Ann Lee Bo Ray 1-0",
        "Ann - Bo 1-0 0-1",
        "Ann - Bo1-0",
        "Ann - Bo won",
        "we won 1-0 yesterday",
        "Great game by Ann 1-0 Bo",
        "Ann Lee-Ray 1-0",
        "Ann (black) 1-0 Bo (white)",
        "Cup,Ann,1-0,Bo",
        "Round 2 Ann - Bo",
        "Ann - Bo 1-0" + " and so on" * 30,
    ],
)
def test_a_line_that_may_be_a_game_is_never_dropped_in_silence(line):
    read = reading(FIRST + line)
    assert len(read.rows) == 1
    assert "line 2" in read.doubts[0].text


def test_rounds_and_dates_hold_for_the_games_below_them():
    read = reading(
        "Spring blitz, results\n"
        "Round 1 - Tuesday 18 March 2025\n"
        "Al - Bo 1-0, Cy - Di 0-1\n"
        "-----\n"
        "2. Runde\n"
        "Bo - Cy 1-0\n"
        "See you next on 1 April 2025\n"
        "R3: Di - Al 1-0\n"
        "25 March\n"
        "Al - Cy 1-0\n"
        "27/03/2025, 21:05 - Zed Fox: Bo - Di 1-0\n"
        "Di - Cy 1-0\n",
        day=None,
    )
    assert [(row.day.day, row.round) for row in read.rows] == [
        *[(18, 1), (18, 1), (18, 2), (18, 3)],
        *[(25, None), (27, None), (27, None)],
    ]
    assert "2 lines hold no game, and were passed over. The first is line 1." in read.notes
    assert not read.doubts


def test_a_date_without_a_year_follows_the_last_and_a_name_is_no_date():
    read = reading(
        "10 Dec 2024, round one\nAl - Bo 1-0\nJan 7\nRound Two\n"
        "Postponed to 18 February\n3. Jan Smit 4\nBo - Al 1-0\n11 Feb 24\nAl - Cy 1-0\nGood bye"
    )
    assert [(str(row.day), row.round) for row in read.rows] == [
        ("2024-12-10", 1),
        ("2025-01-07", 2),
        ("2024-02-11", None),
    ]


def test_one_line_can_list_several_byes():
    assert games(FIRST + "Byes: Al Ash, Bo and Ed")[1:] == ["Al Ash bye 1", "Bo bye 1", "Ed bye 1"]
    assert games("Orr, Cy - Poe, Di 1-0\nBye: Ash, Al")[1:] == ["Ash, Al bye 1"]


def test_a_remark_after_a_result_is_a_word_to_explain():
    text = FIRST + "Al - Bo 1-0 by default\nEd - Flo adj"
    assert problems(text) == ["Line 2: “1-0 by default” isn't a result that is known. Say what it means."]
    assert games(text, words={"1-0 by default": "+/-", "adj": "0-1"})[1:] == ["Al +/- Bo", "Ed 0-1 Flo"]


def test_a_table_stays_a_table():
    assert games("White\tResult\tBlack\tEvent\nAl\t1-0\tBo\tCup") == ["Al 1-0 Bo"]
    assert "headings" in problems("Al\t1-0\tBo\tCup\nCy\t1-0\tDi\tCup")[0]


@settings(max_examples=60)
@given(DAMAGE)
def test_damage_changes_only_its_own_line_and_no_game_vanishes_unsaid(damage):
    expected = {f"Wa{n} 1-0 B{n}" for n in range(4)}
    data = "".join(f"{n + 1}. Wa{n} - B{n} 1-0\n" for n in range(4)).encode()
    data = damaged(data, *damage)
    try:
        found, read = games(data), reading(data)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    assert len(set(found) - expected) <= 1
    is_cut_short = damage[1] > 3
    assert len(found) == 4 or is_cut_short or read.doubts or any("line" in note for note in read.notes[1:])


def test_a_player_called_bye_gives_nobody_a_bye():
    assert games("Tom Bye - Al Ek 1-0\nCy Orr Bye\nWinner: Tom Bye") == ["Tom Bye 1-0 Al Ek", "Cy Orr bye 1"]


def test_a_text_with_too_many_characters_is_refused_before_its_lines_are_read():
    [problem] = problems(FIRST + ("word " * 200 + "\n") * 1002)
    assert "1,000,000 characters" in problem
