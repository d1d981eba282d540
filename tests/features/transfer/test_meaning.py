"""What was read is held against what chess allows. These checks need no database."""

from datetime import date

import pytest

from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.cells.spellings import read_result
from rookready.features.transfer.reading.doubts import Doubt, warnings
from rookready.features.transfer.reading.game_rows import FileGames, GameRow, Side
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.meaning.mirrored_lines import join_mirrored_lines
from rookready.features.transfer.reading.meaning.totals import check_totals
from rookready.sdk import Refusal
from tests.support.kit import sources

DAY = date(2025, 1, 7)
HEAD = "white;black;result;round\n"
GAME = "Ann Young;Bo Lind;1-0\n"


def read(lines, members=(), **choices):
    files = sources(HEAD + lines, "games.csv")
    return read_games(files, Choices(day=DAY, **choices), DAY, members_called=members.count)


def texts(games):
    return [row.text for row in games.rows]


@pytest.mark.parametrize(
    "word", ["not paired", "Spielfrei", "pauza", "без пары", "Wolny Los", "BYE 2", "Bye (requested)", "---"]
)
def test_an_opponent_with_only_lone_scores_is_a_bye(word):
    games = read(f"{GAME}Cy Moss;{word};½\nDi Fox;{word};0\n")
    assert texts(games)[1:] == ["Cy Moss, half-point bye", "Di Fox, zero-point bye"]
    assert not games.doubts


def test_a_player_with_lone_scores_stays_a_player():
    assert texts(read("ann;bo;1\nCy Moss;di;0\n")) == ["ann – bo, 1–0", "Cy Moss – di, 0–1"]
    assert texts(read(GAME + "Cy Moss;di;1\n", members=["di"]))[1] == "Cy Moss – di, 1–0"
    assert texts(read(GAME + "ingen;Cy Moss;0\n"))[1] == "Cy Moss, full-point bye"


@pytest.mark.parametrize(
    "lines",
    [
        GAME + "Cy Moss;Di Fox;½\n",
        GAME + "Cy;Di;½\n",
        "Ann Young;Bo Lind;½-½\nCy Moss;Di Fox;1\n",
        GAME + "Cy Moss;Di Fox;1\nBo Lind;Ann Young;0\n",
    ],
)
def test_where_games_may_be_written_short_too_a_lone_score_is_a_doubt(lines):
    [doubt] = read(lines).doubts
    assert read(lines).rows[1].black.name.startswith("Di")
    assert read(lines, decisions={doubt.key: "bye"}).rows[1].black is None


@pytest.mark.parametrize(
    "form",
    [
        "{} {} - 1{}10",
        "{} ({}{}00)",
        "{1}. {0}",
        "({1}) {0} [1{2}50P12]",
        "{0}, 1{1}20",
        "{0} 1{1}20 F",
        "{0} (1{1}20N)",
        "{0} (ECF 1{1}20 +8)",
        "{0} ({1}.0,1.{2}20)",
        "{0} (unr. ½)",
        "{0} - UNR",
        "{0} (-)",
        "#{1} {0}(Elo 1{2}00)",
    ],
)
def test_numbers_around_names_are_dropped(form):
    games = read(f"{form.format('Ann Young', 1, 7)};{form.format('Bo2 Lind', 2, 5)};1-0\n")
    assert texts(games) == ["Ann Young – Bo2 Lind, 1–0"]


@pytest.mark.parametrize(
    "lines",
    [
        "Player 1;Player 2;1-0\n",
        "Player 101;Ann;1-0\nBo;Player 102;1-0\n",
        "David Lee 2;Bo Lind;1-0\n",
        "David Lee (1970);Bo Lind;1-0\nDavid Lee (2015);Cy Moss;1-0\n",
        "Test Player 100;Test Player 101;1-0\n",
        "Sam (U12);Sam (4B);1-0\n",
        "R2D2;ann1710;1-0\n",
        "Ann Young 1710;Bo Lind;1-0\n",
    ],
)
def test_numbers_that_belong_to_a_name_stay(lines):
    rows = read(lines, members=["Ann Young 1710"]).rows
    assert [[side.name for side in row.sides] for row in rows] == [
        line.split(";")[:2] for line in lines.splitlines()
    ]


def test_a_rating_may_change_but_two_at_one_time_are_two_people():
    rows = read("Al Fox (1500);Bo Lind (900);1-0;1\nAl Fox (1510);Bo Lind (890);1-0;2\n").rows
    assert {row.white for row in rows} == {Side("Al Fox")}
    rows = read("Al Fox (1500);Bo Lind;1-0\nAl Fox (1510);Cy Moss;1-0\n").rows
    assert {row.white for row in rows} == {Side("Al Fox")}
    rows = read("Al Fox (1500);Bo Lind (900);1-0;1\nAl Fox (1210);Cy Moss (890);1-0;1\n").rows
    assert (len({row.white for row in rows}), {row.white.name for row in rows}) == (2, {"Al Fox"})


def file_of(*games, **facts):
    rows = [
        GameRow("f", line, DAY, Side(one), Side(other), read_result(result), round=number, **facts)
        for line, (one, other, result, number) in enumerate(games, 2)
    ]
    return FileGames("f", rows)


def told(*games):
    file = file_of(*games, colours_known=False)
    file.rows = [row._replace(told_by=row.white) for row in file.rows]
    join_mirrored_lines(file, Choices())
    return file


def test_both_players_lines_are_one_game_and_must_agree():
    rematch = [("A", "B", "1-0", None), ("A", "B", "0-1", None), ("B", "A", "1-0", None)]
    assert texts(told(*rematch, ("B", "A", "0-1", None))) == ["A – B, 1–0", "A – B, 0–1"]
    with pytest.raises(Refusal, match=r"Line 2: the game of A and B has another result or colour on line 3"):
        told(("A", "B", "1-0", 1), ("B", "A", "1-0", 1))


def test_mirrored_lines_of_white_and_black_are_two_games_unless_the_admin_says_otherwise():
    lines = "".join(f"A;{name};1-0\n{name};A;0-1\n" for name in "BCD")
    games = read(lines)
    assert (len(games.rows), len(read(lines, decisions={games.doubts[0].key: "once"}).rows)) == (6, 3)


@pytest.mark.parametrize(("decision", "count"), [("keep", 2), ("bye", 3), ("leave out", 1)])
def test_a_total_that_differs_is_asked_about(decision, count):
    def checked(decisions):
        file = file_of(("A", "B", "1-0", 1), ("B", "C", "0-1", 2))
        file.totals = {("", Side("A")): 1.5, ("", Side("B")): 0, ("", Side("C")): 1}
        check_totals(file, Choices(decisions=decisions))
        return file

    [doubt] = checked({}).doubts
    assert "A add up to 1, but the file's total is 1.5" in doubt.text
    assert len(checked({doubt.key: decision}).rows) == count


def test_thousands_of_doubts_make_a_short_warning():
    doubts = [Doubt(str(number), "Odd.", {"keep": "Keep it"}) for number in range(3000)]
    assert list(warnings(doubts, Choices()))[4:] == [
        "Warning: Odd. The answer taken is “Keep it”.",
        "There are 2,995 more doubts.",
    ]


def test_the_problems_of_all_files_come_at_once():
    files = sources({"a.csv": HEAD + "A;A;1-0\nB;B;1-0\n", "b.csv": HEAD + "A;;0-1\n"}, "")
    with pytest.raises(Refusal, match=r"a.csv: Line 2.*\na.csv: Line 3.*\nb.csv: Line 2"):
        read_games(files, Choices(day=DAY), DAY)
