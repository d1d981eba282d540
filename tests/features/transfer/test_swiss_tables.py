"""Crosstables with a column for each round."""

from collections import Counter
from datetime import date

import pytest

from rookready.core.events.results import PLAYED
from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.opening.sources import open_sources
from rookready.sdk import Refusal
from tests.features.transfer.crosstables import (
    CHESS_COM,
    CHESS_RESULTS,
    DAY,
    EVENT,
    RESULTS_PAGE,
    SWISS_SYS,
    US_CHESS,
    VEGA,
    WITH_COLOURS,
    WITHOUT_COLOURS,
    first_name,
    games_of,
    read,
    scores_of,
    vega_page,
)
from tests.support.files import trf, xlsx


@pytest.mark.parametrize("layout", WITH_COLOURS)
def test_layouts_with_colours(layout):
    games = read(WITH_COLOURS[layout])
    assert games_of(games.rows) == EVENT
    assert all(row.colours_known for row in games.rows if row.result in PLAYED)
    assert {(row.event.lower(), row.day) for row in games.rows} == {("spring open", DAY)}
    assert games.doubts == []


@pytest.mark.parametrize("layout", WITHOUT_COLOURS)
def test_layouts_without_colours(layout):
    games = read(WITHOUT_COLOURS[layout])
    pairs = [row for row in games.rows if row.black]
    assert scores_of(pairs) == scores_of([row for row in read(CHESS_COM).rows if row.black])
    assert games_of(row for row in games.rows if not row.black) == {game for game in EVENT if not game[2]}
    assert not any(row.colours_known for row in pairs)
    assert any("no colours for 5 games" in note for note in games.notes)
    assert games.doubts == []


HOME_MADE = """No,Name,R1,R2,R3,Pts
1,Ann Ash,{},{},{},2.5
2,Bob Birch,{},{},{},1.5
3,Cyd Cedar,{},{},{},1
4,Dan Deal,{},{},{},1
"""


#: Each player's opponents, colours and scores.
HOME_MADE_CELLS = "3w1 2b½ 4w1  4b1 1w½ 3b0  1b0 4w0 2w1  2w0 3b1 1b0"


HOME_MADE_GAMES = [
    *(("ann", "bob", 0.5), ("ann", "cyd", 1), ("ann", "dan", 1)),
    *(("bob", "cyd", 0), ("bob", "dan", 1), ("cyd", "dan", 0)),
]


def home_made(spelling="{letter}{opponent}"):
    cells = [
        spelling.format(
            opponent=opponent,
            name=("Ann Ash", "Bob Birch", "Cyd Cedar", "Dan Deal")[int(opponent) - 1],
            colour=colour,
            score=score,
            sign="+=-"["1½0".index(score)],
            letter="WDL"["1½0".index(score)],
        )
        for opponent, colour, score in HOME_MADE_CELLS.split()
    ]
    return HOME_MADE.format(*cells)


@pytest.mark.parametrize(
    "table",
    [
        *map(home_made, ["{opponent}{sign}", "{opponent}{colour}{sign}", "{colour}{opponent}{sign}"]),
        *map(home_made, ["{opponent}{letter}", "{score}{colour}{opponent}", "{score} ({opponent})"]),
        *map(home_made, ["{letter} {name}", "{score} v {name}", "{name} ({score})"]),
        home_made().replace("R1,R2,R3", "Week 1,Week 2,Week 3"),
        home_made().replace("R1,R2,R3", "R1 (4 Mar),R2 (11 Mar),R3 18/03"),
        home_made("{score},{opponent}").replace("R1,R2,R3", "Res 1,Opp 1,Res 2,Opp 2,Res 3,Opp 3"),
        ",,Round 1,,Round 2,,Round 3,,\n"
        + home_made("{opponent},{letter}").replace("R1,R2,R3", "Opp,Res,Opp,Res,Opp,Res"),
        home_made().replace("Name", "First,Last").replace(" ", ","),
        home_made().replace("Ash", "Ash (1700)").replace("Birch", "Birch....").replace("Deal", "Deal *"),
    ],
    ids=lambda table: " ".join(table.splitlines()[:2]),
)
def test_a_clubs_own_ways(table):
    games = read(table)
    assert scores_of(games.rows) == HOME_MADE_GAMES
    assert all(row.result in PLAYED for row in games.rows)
    names = {frozenset(side.name.replace(",", "").split()) for row in games.rows for side in row.sides}
    assert names == {frozenset(name.split()) for name in ("Ann Ash", "Bob Birch", "Cyd Cedar", "Dan Deal")}
    assert games.doubts == []


@pytest.mark.parametrize(
    ("name", "words"), [("BYE", {}), ("spielfrei", {}), ("Mr Ghost", {"Mr Ghost": "bye"})]
)
def test_a_player_who_only_makes_the_field_even_gives_byes(name, words):
    swiss = f"No,Name,R1,R2\n1,Ann Ash,W2,W4\n2,Bob Birch,L1,D3\n3,Cyd Cedar,W4,D2\n4,{name},,L1\n"
    tournament = trf(("Ann", "2 w 1"), ("Bob", "1 b 0"), ("Cyd", "4 w +"), (name, "3 b -"))
    for content, byes in ((swiss, 2), (tournament, 1)):
        rows = read(content, words=words).rows
        assert {first_name(side) for row in rows for side in row.sides} == {"ann", "bob", "cyd"}
        assert [row.result for row in rows if not row.black] == ["bye 1"] * byes


def test_two_losses_in_a_game_are_pointed_out():
    games = read(CHESS_COM.replace("W3W", "L3W"))
    assert (1, "ann", "cyd", "-/-") in games_of(games.rows)
    assert any("Both players have a loss in 1 game, on line 2" in note for note in games.notes)


@pytest.mark.parametrize(
    "table",
    [
        "No,Name,R1\nOpen\n1,Ann,W2\n2,Bob,L1\nU1200\n1,Cyd,W2\n2,Dan,L1\n",
        "Section,No,Name,R1\nOpen,1,Ann,W2\nOpen,2,Bob,L1\nU1200,1,Cyd,W2\nU1200,2,Dan,L1\n",
        "Open\nNo,Name,R1\n1,Ann,W2\n2,Bob,L1\nU1200\nStats 1 Round\nNo,Name,R1\n1,Cyd,W2\n2,Dan,L1\n",
    ],
)
def test_sections_in_one_sheet(table):
    assert [(row.event, row.section, row.white.name, row.black.name) for row in read(table).rows] == [
        ("spring open", "Open", "Ann", "Bob"),
        ("spring open", "U1200", "Cyd", "Dan"),
    ]


def test_us_chess_ids_come_too_unless_two_names_share_one():
    def ids(content):
        return {first_name(side): side.uscf_id for row in read(content).rows for side in row.sides}

    assert ids(US_CHESS)["eve"] == ids(SWISS_SYS.replace("ID     ", "USCF ID"))["eve"] == "90000005"
    assert ids(US_CHESS.replace("90000004", "90000005"))["eve"] == ""


def test_text_that_a_page_hides_is_no_part_of_a_name():
    page = RESULTS_PAGE.replace("<td>Ash", "<td><span style='display: none'>0001</span>Ash")
    assert games_of(read(page).rows) == EVENT


def test_a_control_character_in_a_cell_of_vegas_page_is_dropped():
    assert games_of(read(vega_page().replace("3 </div>", "3\x01\uffff </div>")).rows) == EVENT


def test_hard_spaces_count_as_spaces():
    rows = [[str(cell).replace(" ", "\xa0") for cell in row] for row in CHESS_RESULTS]
    assert games_of(read("\n".join(map("\t".join, rows))).rows) == EVENT
    assert games_of(read(SWISS_SYS.replace(" ", "\xa0")).rows) == games_of(read(SWISS_SYS).rows)


@pytest.mark.parametrize("above", ["```csv", "# Exported: 2025-03-11\n# Source: Pairings"])
def test_a_line_that_a_program_adds_is_no_name_of_the_event(above):
    assert {row.event for row in read(f"{above}\n{CHESS_COM}").rows} == {"spring open"}


def test_rounds_are_found_wherever_their_columns_stand():
    lines = [line.split(",") for line in CHESS_COM.splitlines()]
    shuffled = "\n".join(",".join(cells[index] for index in (6, 0, 2, 4, 7, 5)) for cells in lines)
    assert games_of(read(shuffled).rows) == EVENT


def test_lines_without_headings_are_no_crosstable():
    with pytest.raises(Refusal, match="no row of headings"):
        read("Cup,1,2,Ann Ash,Bob Birch,1-0\nCup,1,1,Cyd Cedar,Dan Deal,0-1\n")


def test_all_disagreements_are_told_at_once():
    with pytest.raises(Refusal) as refusal:
        read(CHESS_COM.replace("W4B", "D4B").replace("W2W", "W2B"))
    assert str(refusal.value).split("\n") == [
        "spring_open.csv: Line 3: round 1 of Bob Birch doesn't agree with that of Dan Deal on line 5. "
        "The cells are “D4B” and “L2W”.",
        "spring_open.csv: Line 3: round 3 of Bob Birch doesn't agree with that of Eve Elm on line 6. "
        "The cells are “L5B” and “W2B”.",
    ]


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        (CHESS_COM.replace("B--", "late"), {}, "Line 4: “late” in round 3 can't be read"),
        (CHESS_COM.replace("cyd_c,Cyd Cedar", ","), {}, "Line 4: it has results, but no name"),
        (CHESS_COM, {"day": None}, "has no date"),
        ("Spring Open 04/03/2025\n" + CHESS_COM, {"day": None}, "day-first or month-first"),
        (CHESS_COM, {"columns": {"Nick": "name"}}, "No column is headed “Nick”. There are Number, Username"),
        (CHESS_COM, {"columns": {"Name": "white"}}, "can only mean “name”"),
        ("Name,R1,R2\nAnn Ash,1,½\nBob Birch,0,1\nCyd Cedar,1,0\n", {}, "doesn't say who played whom"),
        ("Starting rank\nNo.,,Name,FideID,FED,Rtg\n1,,Ann Ash,123,ENG,1700\n", {}, "start list"),
        ("No,Name,Rd 1,Rd 2\n1,Ann Ash,,\n2,Bob Birch,,\n", {}, "start list"),
        (xlsx({"A": CHESS_RESULTS, "B": CHESS_RESULTS}), {}, "crosstables in “A” and “B”"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals(content, choices, cause):
    with pytest.raises(Refusal, match=cause):
        read(content, **choices)


def test_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CROSSTABLE_ROWS", 5)
    with pytest.raises(Refusal, match="up to 5 rows"):
        read(CHESS_COM)


def test_a_table_cut_short_says_how_much_is_missing():
    games = read(CHESS_COM.partition("5,eve")[0])
    assert games_of(games.rows) == {game for game in EVENT if "eve" not in game}
    assert any("stops at no. 4. 2 cells name someone past its last row" in note for note in games.notes)
    assert games.doubts == []


def test_totals_are_held_against_the_games():
    [doubt] = read(CHESS_COM.replace("W2W,2", "W2W,3")).doubts
    assert "Eve Elm" in doubt.text


def test_the_column_of_names_and_namesakes():
    def names(content, **choices):
        return {side for row in read(content, **choices).rows for side in row.sides}

    assert {side.name for side in names(CHESS_COM, columns={"username": "name"})} >= {"ann_a", "eve_e"}
    assert {side.name for side in names(CHESS_COM.replace("Eve Elm", ""))} >= {"ann_a", "eve_e"}
    assert len(names(CHESS_COM.replace("Eve Elm", "Bob Birch"))) == 5


def test_the_days_come_from_the_title():
    [facts] = {row.facts for row in read(VEGA, day=None).rows}
    assert (facts.starts_on, facts.ends_on) == (DAY, date(2025, 3, 6))
    titled = "Spring Open 04/03/2025\n" + CHESS_COM
    assert read(titled, day=None, date_order=DateOrder.MONTH_FIRST).rows[0].day == date(2025, 4, 3)


def test_sections_and_repeated_headings():
    heading, *lines = CHESS_COM.splitlines(keepends=True)
    two_pages = heading + "".join(lines[:3]) + heading + "".join(lines[3:])
    rows = read(f"Spring Open\nMajor\n{two_pages}\nMinor\n{CHESS_COM.replace(' ', ' Mc')}").rows
    assert Counter((row.event, row.section) for row in rows) == {
        ("Spring Open", "Major"): 8,
        ("Spring Open", "Minor"): 8,
    }


def real_games(*paths):
    opened = open_sources([(path.name, path.read_bytes()) for path in paths])
    return read_games(opened, Choices(day=DAY), date(2027, 1, 1))


def test_a_real_vega_page_has_the_games_of_its_events_pgn_files(samples):
    def played(games):
        """The page cuts names at 20 letters, or 17 beside the mark of a withdrawal."""
        return Counter(
            (row.round, row.result, *(side.name.replace(", ", ",")[:17].strip() for side in row.sides))
            for row in games.rows
            if row.result in PLAYED
        )

    page = real_games(*(samples / "crosstables").glob("vega_*.html"))
    assert played(page) == played(real_games(*(samples / "pgn").glob("vega_*")))
