"""Crosstables with a column for each opponent."""

from collections import Counter

import pytest

from rookready.core.events.results import PLAYED
from rookready.sdk import Refusal
from tests.features.transfer.crosstables import GRID, GRID_GAMES, read, scores_of
from tests.support.files import xlsx


@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        GRID.replace(",Bob Birch", ",Robert"),
        GRID.replace(",", "\t").replace("x", "").replace("½", "0,5"),
        GRID.replace(",", "   ").replace("½", "1/2"),
        "Club championship\nName,CC,AA,BB\nCyd Cedar,*,D,L\nAnn Ash,D,*,W\nBob Birch,W,L,*\n",
        ",Cyd Cedar,Ann Ash,Bob Birch\nAnn Ash,½-½,,1-0\nBob Birch,1-0,0-1,\nCyd Cedar,,½-½,0-1\nTotal,0.5,1.5,1\n",
        "Rk.,Name,1,2,3,Pts.,Place\n1,Ann Ash,*,1,½,1.5,1\n,Bob Birch,0,*,1,1,2\n3,Cyd Cedar,½,0,*,0.5,3\n",
        "No,Name,1,2,3\n3,Cyd Cedar,½,0,x\n1,Ann Ash,x,1,½\n2,Bob Birch,0,x,1\n",
        "No,Name,1,2,3,4\n1,Ann Ash,n/a,1,R,\n2,Bob Birch,0,n/a,1,\n3,Cyd Cedar,R,0,n/a,\n4,,,,,n/a\n",
        ",Player,A,B,C\nA,Ann Ash,,1,½\nB,Bob Birch,,,1\nC,Cyd Cedar,,,\n",
        "#  Name       1  2  3  Pts\n1  Ann Ash       1  ½  1½\n2  Bob Birch  0     1  1\n3  Cyd Cedar  ½  0     ½\n",
        "No|Name|1|2|3\n1|Ann Ash|*|W 2|D 3\n2|Bob Birch|L 1|*|W 3\n3|Cyd Cedar|D 1|L 2|*\n",
    ],
)
def test_grids(grid):
    games = read(grid)
    assert scores_of(games.rows) == GRID_GAMES
    assert sorted(row.round for row in games.rows) == [1, 2, 3]
    assert games.doubts == []


@pytest.mark.parametrize(
    "grid",
    [
        "Name,1,2,3\nAnn Ash,**,1 0,½½\nBob Birch,0 1,**,1\nCyd Cedar,½½,0,**\n",
        "Name,1,,2,,3,\nAnn Ash,*,*,1,0,½,½\nBob Birch,0,1,*,*,1,\nCyd Cedar,½,½,0,,*,*\n",
        "Name,1,2,3,1,2,3\nAnn Ash,x,1,½,x,0,½\nBob Birch,0,x,1,1,x,\nCyd Cedar,½,0,x,½,,x\n",
        "Name,1,2,3\nAnn Ash,x,1,½\n,x,0,½\nBob Birch,0,x,1\n,1,x,\nCyd Cedar,½,0,x\n,½,,x\n",
    ],
)
def test_double_round_robins(grid):
    assert scores_of(read(grid).rows) == sorted([*GRID_GAMES, ("ann", "bob", 0), ("ann", "cyd", 0.5)])


@pytest.mark.parametrize("size", [2, 6, 7])
def test_nobody_has_two_games_in_a_round_of_a_grid(size):
    lines = ["Name," + ",".join(str(column + 1) for column in range(size))]
    lines += [
        f"Player{row}," + ",".join("x" if row == column else "= =" for column in range(size))
        for row in range(size)
    ]
    rows = read("\n".join(lines)).rows
    assert len(rows) == size * (size - 1)
    assert set(Counter((row.round, side) for row in rows for side in row.sides).values()) == {1}


def test_signs_in_a_grid_are_forfeits_only_beside_other_wins():
    games = read(GRID.replace(",1,", ",+,").replace(",0,", ",-,"))
    assert (scores_of(games.rows), sum(row.result in PLAYED for row in games.rows)) == (GRID_GAMES, 3)
    assert any("+ and - are read as games that were played" in note for note in games.notes)
    rematch = read("Name,1,2\nAnn Ash,x,+ = +\nBob Birch,- = -,x\n")
    assert [row.result for row in rematch.rows] == ["1-0", "1/2-1/2", "1-0"]


@pytest.mark.parametrize("cells", ["+ -", "1d 0d", "1F 0F", "1(F) 0(F)", "1def 0def"])
def test_forfeits_in_a_grid(cells):
    won, lost = cells.split()
    rows = read(GRID.replace("x,1,½", f"x,{won},½").replace("0,x,1", f"{lost},x,1")).rows
    assert (scores_of(rows), sum(row.result in PLAYED for row in rows)) == (GRID_GAMES, 2)


@pytest.mark.parametrize(
    "rest", ["0,1,0\nBob Birch,0,0,0\nCyd Cedar,0,0,0", "♞,1,P\nBob Birch,0,♞,?\nCyd Cedar,P,?,♞"]
)
def test_an_unfinished_grid(rest):
    assert scores_of(read(f"Name,1,2,3\nAnn Ash,{rest}").rows) == [("ann", "bob", 1)]


def test_a_workbook_is_read_by_its_games_unless_its_grid_is_chosen():
    grid = [line.split(",") for line in GRID.splitlines()]
    book = xlsx({"Grid": grid, "Games": [["White", "Black", "Result"], ["Ann Ash", "Bob Birch", "1-0"]]})
    assert len(read(book).rows) == 1
    assert scores_of(read(book, sheets=["Grid"]).rows) == GRID_GAMES


def test_grids_under_one_another_are_sections():
    rows = read(f"Group A\n{GRID}\nGroup B\n{GRID.replace(' ', ' Mc')}").rows
    assert Counter(row.section for row in rows) == {"Group A": 3, "Group B": 3}


@pytest.mark.parametrize(
    ("bobs_cells", "cause"),
    [
        ("1,x,1", "the result of Ann Ash doesn't agree with that of Bob Birch"),
        ("0,x,3", "Line 3: “3” can't be read"),
    ],
)
def test_refusals(bobs_cells, cause):
    with pytest.raises(Refusal, match=cause):
        read(GRID.replace("0,x,1", bobs_cells))
