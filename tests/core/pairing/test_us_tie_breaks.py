"""US Chess's tie-breaks, in numbers worked out from its rules."""

from rookready.core.events.standings import standings
from rookready.core.pairing.crosstable import Crosstable
from rookready.core.pairing.engine import break_ties
from rookready.core.pairing.us_tie_breaks import cumulative, modified_median, solkoff
from rookready.sdk import Cell
from tests.support.grid import GridHall
from tests.support.hall import Hall, names

CODES = ("USMM", "USSOLK", "USCUM")


def line(text):
    """Each cell is an opponent, a colour and a result, or a bye's letter."""
    return tuple(
        Cell(code=cell) if len(cell) == 1 else Cell(int(cell[:-2]), cell[-2], cell[-1])
        for cell in text.split()
    )


#: The points are 2½, 2, 1½, 1½, 1 and 1. As opponents count them, they are 2½, 1½, 1½, 1½, 1½ and ½.
SWISS = Crosstable(
    (
        line("4w1 3b1 2w="),
        line("5b+ 4w= 1b="),
        line("6w1 1w0 H"),
        line("1b0 2b= 5w1"),
        line("2w- 6b1 4b0"),
        line("3b0 5w0 F"),
    ),
    rounds=3,
)


def test_a_swiss_with_byes_and_a_forfeit():
    ranked = break_ties(SWISS, CODES, predetermined=False)
    values = [
        (modified_median(SWISS, each), solkoff(SWISS, each), cumulative(SWISS, each)) for each in SWISS.lines
    ]
    assert values == [
        (3, 4.5, 5.5),  # 1½ 1½ 1½, without the lowest; 1 + 2 + 2½
        (4, 4, 3.5),  # 0 1½ 2½, without the lowest; 1 + 1½ + 2, less the forfeit
        (0.5, 3, 3),  # 0 ½ 2½, without both ends; 1 + 1 + 1½, less the bye
        (1.5, 5.5, 2),  # 1½ 1½ 2½, without both ends; 0 + ½ + 1½
        (0.5, 2, 2),  # 0 ½ 1½, without the highest; 0 + 1 + 1
        (1.5, 3, 0),  # 0 1½ 1½, without the highest; 0 + 0 + 1, less the bye
    ]
    assert [tuple(each.values) for each in ranked] == values
    assert [each.rank for each in ranked] == [1, 2, 4, 3, 6, 5]


def test_from_nine_rounds_on_the_median_leaves_out_two():
    """Each beats all who come later, so the points are 9 down to 0."""
    players = range(1, 11)
    lines = tuple(
        tuple(Cell(other, "w", "1" if own < other else "0") for other in players if other != own)
        for own in players
    )
    table = Crosstable(lines, rounds=9)
    assert modified_median(table, lines[0]) == 36 - 0 - 1
    assert modified_median(table, lines[9]) == 45 - 9 - 8


def test_they_are_chosen_on_the_set_up_page_and_explained(kit):
    hall = Hall.tournament(kit, names(4))
    director = kit.signed_in("director")
    director.submit(f"{hall.url}/pairing", tie_break_1="USMM", tie_break_2="USSOLK", tie_break_3="USCUM")
    hall.play(2)
    page = director.get(f"{hall.url}/print/standings")
    assert page.texts("tbody tr") == [
        "1 P01 2 /2 1 2 3",
        "2 P02 1 /2 0 2 2",
        "3 P03 1 /2 0 2 1",
        "4 P04 0 /2 1 2 0",
    ]
    assert "Solk , Solkoff (US Chess): all the opponents' points." in page.words
    assert "FIDE" not in page.words
    assert "Modified Median,Solkoff,Cumulative" in director.get(f"{hall.url}/standings.csv").text


def test_in_a_grid_an_open_game_is_no_missed_round(kit):
    hall = GridHall.started(kit, names(5), tie_breaks="USSOLK")
    hall.win("P01", "P02")
    hall.win("P02", "P03")
    assert [each.tie_breaks for each in standings(hall.section).lines[:3]] == [(1,), (1,), (1,)]
