"""Tables of games as clubs keep them."""

from datetime import date

import pytest
from hypothesis import given, settings

from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading.games import read_games
from rookready.features.transfer.reading.problems import each_of
from rookready.sdk import Refusal
from tests.features.transfer.test_damaged_files import DAMAGE, damaged
from tests.support.kit import sources

DAY = date(2025, 3, 4)


def reading(content, **choices):
    return read_games(sources(content, "games.csv"), Choices(**{"day": DAY} | choices), date(2026, 1, 1))


def games(content, **choices):
    """Each game in a few words. A question mark says that its colours are unknown."""
    return [
        f"{row.white} {row.result} {row.black or ''}".strip() + ("" if row.colours_known else "?")
        for row in reading(content, **choices).rows
    ]


def problems(content, **choices):
    with pytest.raises(Refusal) as refused:
        reading(content, **choices)
    return [str(each).removeprefix("games.csv: ") for each in each_of(refused.value)]


@pytest.mark.parametrize(
    "content",
    [
        "Weiß;Schwarz;Ergebnis\nAl;Bo;1:0\nCy;Di;remis\nEd;Flo;Schwarz",
        "WEISS,SCHWARZ,Resultat\nAl,Bo,Sieg\nCy,Di,unentschieden\nEd,Flo,Niederlage",
        "Blancas,Negras,Resultado\nAl,Bo,1-0\nCy,Di,tablas\nEd,Flo,0-1",
        "Blancs,Noirs,Résultat\nAl,Bo,victoire\nCy,Di,nulle\nEd,Flo,Defaite",
        "Wit,Zwart,Uitslag\nAl,Bo,wit\nCy,Di,remise\nEd,Flo,zwart",
        "white,black,result\nAl,Bo,W\nCy,Di,D\nEd,Flo,L",
        "white,black,winner\nAl,Bo,W\nCy,Di,D\nEd,Flo,B",
        "white,black,winner\nAl,Bo,al\nCy,Di,Draw\nEd,Flo,Flo",
        "white,black,result\nAl,Bo,Al wins\nCy,Di,½-½\nEd,Flo,Flo",
        "white,black,winner,result\nAl,Bo,Al,win\nCy,Di,,draw\nEd,Flo,Flo,win",
        "white,black,winner,draw\nAl,Bo,Al,\nCy,Di,,x\nEd,Flo,Flo,no",
        "White,Black,White Score,Black Score\nAl,Bo,1,0\nCy,Di,0.5,.5\nEd,Flo,0.0,1.0",
        "White,Score,Black,Score\nAl,1,Bo,0\nCy,½,Di,½\nEd,0,Flo,1",
        "White,White points,Result,Black,Black points,Player\nAl,0,1-0,Bo,1,x\nCy,3,=,Di,2,x\nEd,1,0-1,Flo,0,x",
        "Name,Opponent,Colour,Result\nBo,Al,B,loss\nCy,Di,W,draw\nFlo,Ed,black,1",
        "Joueur,Adversaire,Couleur,Score\nAl,Bo,B,1\nCy,Di,B,0.5\nEd,Flo,B,0",
        "Jugador,Rival,Color,Resultado\nAl,Bo,B,1\nDi,Cy,N,tablas\nFlo,Ed,N,negras",
        "player,opponent,color,result\nAl,Bo,w,1-0\nBo,Al,b,1-0\nCy,Di,w,=\nDi,Cy,b,=\nEd,Flo,w,0-1\nFlo,Ed,b,0-1",
        "player,opponent,color,result\nAl,Bo,w,1-0\nBo,Al,b,0-1\nCy,Di,w,=\nDi,Cy,b,=\nEd,Flo,w,0-1\nFlo,Ed,b,1-0",
    ],
)
def test_each_shape_of_table_gives_the_same_games_without_a_question(content):
    assert games(content) == ["Al 1-0 Bo", "Cy 1/2-1/2 Di", "Ed 0-1 Flo"]
    assert not reading(content).doubts


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("player,opponent,result\nAl,Bo,L\nCy,bye,W", ["Al 0-1 Bo?", "Cy bye 1"]),
        ("Player 1,Player 2,Score 1,Score 2\nAl,Bo,1,0\nBo,Al,0,1", ["Al 1-0 Bo?", "Bo 0-1 Al?"]),
        ("Sieger,Verlierer\nAl,Bo\nCy,spielfrei", ["Al 1-0 Bo?", "Cy bye 1"]),
        (
            "winner,loser,result\nAl,Bo,0-1\nCy,Di,draw\nEd,Flo,-/+",
            ["Al 1-0 Bo?", "Cy 1/2-1/2 Di?", "Ed +/- Flo?"],
        ),
        ("winner,loser,Draw?\nAl,Bo,0\nCy,Di,1", ["Al 1-0 Bo?", "Cy 1/2-1/2 Di?"]),
        (
            "white,black,winner\nAl Ash,Bo White,White\nCy Orr,Di Orr,Di",
            ["Al Ash 0-1 Bo White", "Cy Orr 0-1 Di Orr"],
        ),
        ("white,black,winner\nAl Ash,Bo Ash,B. Ash", ["Al Ash 0-1 Bo Ash"]),
        ("white,black,result\nAl,Bo,Al\nAl,Drew Lee,Drew", ["Al 1-0 Bo", "Al 0-1 Drew Lee"]),
        ("winner,loser,notes\nAl,Drew,\nCy,Di,Stalemate", ["Al 1-0 Drew?", "Cy 1/2-1/2 Di?"]),
        ("Spieler,Gegner,Farbe,Punkte\nAl,Bo,s,1\nBo,Al,w,0", ["Bo 0-1 Al"]),
        ("player,opponent,colour,result\nAl,Bo,,1\nBo,Al,w,0\nTotal:,,,1", ["Bo 0-1 Al"]),
        ("Home,Away,Result\nAl,Bo,1-0\nBo,Al,0-1", ["Al 1-0 Bo?", "Bo 0-1 Al?"]),
        ("Player 1 (White),Player 2 (Black),Result\nAl,Bo,1-0", ["Al 1-0 Bo"]),
        ("white,black,winner\nAl Ash,Bo White,White", ["Al Ash 1-0 Bo White"]),
    ],
)
def test_who_won_and_whether_colours_are_known(content, expected):
    assert games(content) == expected


def test_columns_without_headings_can_be_named():
    columns = {"column 1": "winner", "column 2": "loser", "column 3": "result", "column 4": "date"}
    content = "Al,Bo,,240611\nCy,Al,patt,240618"
    read = reading(content, no_headings=True, columns=columns, words={"Patt": "draw"})
    assert [(str(row.day), row.result) for row in read.rows] == [
        ("2024-06-11", "1-0"),
        ("2024-06-18", "1/2-1/2"),
    ]


@pytest.mark.parametrize(
    ("cells", "order", "first_day"),
    [
        (["250304"], None, "2025-03-04"),
        (["040325"], DateOrder.DAY_FIRST, "2025-03-04"),
        (["40345", "180345"], None, "2045-03-04"),
        (["Dienstag 4. März 2025"], None, "2025-03-04"),
        (["4 de marzo de 2025"], None, "2025-03-04"),
        (["mardi 1er juillet 2025"], None, "2025-07-01"),
        (["4 mrt 2025"], None, "2025-03-04"),
    ],
)
def test_dates(cells, order, first_day):
    content = "Datum,white,black,result\n" + "".join(f"{cell},Al,Bo,1-0\n" for cell in cells)
    read = read_games(sources(content, "games.csv"), Choices(date_order=order), date(2046, 1, 1))
    assert str(read.rows[0].day) == first_day


def test_six_figures_that_may_end_with_the_year_are_asked_about():
    [problem] = problems("date,white,black,result\n110325,Al,Bo,1-0\n180325,Al,Bo,1-0")
    assert "year first or last" in problem


@pytest.mark.parametrize(
    ("content", "usually", "option", "then"),
    [
        ("white,black,result\nAl,Bo,0 - 0", ["Al -/- Bo"], "draw", ["Al 1/2-1/2 Bo"]),
        ("white,black,winner\nAl,Bo,Bo\nCy,Di,", ["Al 0-1 Bo"], "draw", ["Al 0-1 Bo", "Cy 1/2-1/2 Di"]),
        ("player,opponent,colour,result\nAl,Bo,black,1-0", ["Bo 0-1 Al"], "white", ["Bo 1-0 Al"]),
        ("white,black,result,winner\nAl,Bo,1-0,Bo", ["Al 1-0 Bo"], "winner", ["Al 0-1 Bo"]),
    ],
)
def test_what_could_be_read_in_two_ways_is_a_doubt(content, usually, option, then):
    [doubt] = reading(content).doubts
    assert games(content) == usually
    assert games(content, decisions={doubt.key: option}) == then


def test_nil_nil_is_no_doubt_beside_a_draw_or_once_it_is_explained():
    content = "white,black,result\nAl,Bo,0-0\n"
    assert not reading(content + "Cy,Di,½").doubts
    assert reading(content + "Cy,not paired,½").doubts
    assert not reading(content, words={"0-0": "-/-"}).doubts
    assert games(content, remembered_words={"0-0": "draw"}) == ["Al 1/2-1/2 Bo"]
    assert games(content + "Cy,Di,½", remembered_words={"0-0": "draw"})[0] == "Al -/- Bo"


def test_all_problems_are_named_at_once_and_each_word_only_once():
    found = problems(
        "date,white,black,result\n"
        "2025-03-04,Al,Bo,1-0,extra\n"
        "2025-02-30,Al,Bo,1-0\n"
        "2025-03-04,Al,Bo,adj\n"
        "2025-03-04,Cy,Di,ADJ\n"
        "2025-03-04,Al,Bo,V\n"
        "2025-03-04,Al,Bo,D\n"
        "2025-03-04,Al,Bo,Al\n"
        "2025-03-04,Edith,Bo,Edit\n"
        "2025-03-04,Al,Al,1-0\n"
    )
    assert [problem[:20] for problem in found] == [
        "Line 2: it has more ",
        "Line 3: “2025-02-30”",
        "Line 4: “adj” isn't ",
        "Line 6: “V” isn't a ",
        "Line 7: “D” isn't a ",
        "Line 9: the winner “",
        "Line 10: Al is both ",
    ]


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        ("winner,loser\nDraw,Al and Bo", {}, "in place of a name"),
        ("winner,loser\nAl,", {}, "only one name"),
        ("player,opponent,result\nAl,Bo,white", {}, "who had White"),
        ("player,opponent,result\nAl,Bo,W\n,Cy,L", {}, "only one name"),
        ("player,opponent,result\nAl,Bo,3\nAl,Cy,1", {"words": {"3": "win"}}, "“1” isn't a result"),
        ("player,opponent,result\nAl,Bo,+\nAl,Cy,-", {"words": {"+": "win"}}, "“-” isn't a result"),
        ("player,result\nAl,1", {}, "no opponent column"),
        ("white,black,result\nAl,Bo,1-0", {"words": {"x": "maybe"}}, "can't mean “maybe”"),
        ("white,black,result\nAl,Bo,1-0", {"words": {"": "draw"}}, "A word needs"),
    ],
)
def test_what_cannot_be_read_is_refused(content, choices, cause):
    [problem] = problems(content, **choices)
    assert cause in problem


def test_one_game_that_its_players_dated_differently_is_a_doubt():
    content = (
        "date,player,opponent,result\n2025-03-04,Al,Bo,W\n2025-03-04,Bo,Al,L\n2025-03-04,Al,Di,D\n"
        "2025-03-04,Di,Al,D\n2025-03-04,Cy,Di,W\n2025-03-05,Di,Cy,L"
    )
    [doubt] = reading(content).doubts
    assert "another date on line 7" in doubt.text
    assert games(content, decisions={doubt.key: "7"}) == ["Al 1-0 Bo?", "Al 1/2-1/2 Di?", "Cy 1-0 Di?"]


@pytest.mark.parametrize(
    ("headings", "line"),
    [
        ("player,opponent,colour,result", "Wa{0},Bo{0},w,win\nBo{0},Wa{0},b,loss"),
        ("winner,loser", "Wa{0} (1500),Bo{0} (1400)"),
        ("white,black,winner", "Wa{0},Bo{0},Wa{0}"),
    ],
)
@settings(max_examples=40)
@given(DAMAGE)
def test_damage_changes_only_the_game_where_it_is(headings, line, damage):
    lines = "".join(f"{line.format(number)}\n" for number in range(4))
    try:
        found = games(f"{headings}\n".encode() + damaged(lines.encode(), *damage))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    changed = {game.rstrip("?") for game in found} - {f"Wa{number} 1-0 Bo{number}" for number in range(4)}
    assert len(changed) <= 2  # a line break in a line makes two of it


def test_a_title_between_games_gives_their_round_or_date_and_a_footer_is_passed_over():
    read = reading(
        "white,black,result\nRound 1\nAl,Bo,1-0\n11 March 2025,,\n2. Runde,,\nBo,Al,1-0\nPrinted by the club"
    )
    assert [(row.round, row.day.day) for row in read.rows] == [(1, 4), (2, 11)]
    assert read.notes == ["1 line holds no game, and was passed over: line 7."]


def test_a_bad_round_or_clock_is_only_noted():
    read = reading(
        "white,black,result,round,clock,tournament_name\nAl,Bo,1,Final,fast,Cup\nCy,Di,0,2. Runde,,Cup"
    )
    assert [(row.event, row.round, row.time_control) for row in read.rows] == [
        ("Cup", None, None),
        ("Cup", 2, None),
    ]
    assert "“fast”" in read.notes[0]
    assert "“Final” on line 2" in read.notes[1]


@pytest.mark.parametrize(
    "content",
    [
        "Player 1 (White),Player 2 (Black),Result (1-0)\nAl,Bo,1-0\nCy,Di,0-1",
        "Player 1 (Black);Player 2 (White);Result (1-0, 0-1 or ½)\nBo;Al;1-0\nDi;Cy;0-1",
        "White,Black,Result (W/L/D)\nAl,Bo,W\nCy,Di,L",
    ],
)
def test_a_heading_may_have_a_hint(content):
    assert games(content) == ["Al 1-0 Bo", "Cy 0-1 Di"]


@pytest.mark.parametrize(
    ("title", "second", "rounds"),
    [
        ("Round 3", "Cy,Di,1-0", [3, 3]),
        ("Club Cup - Round 3\nTuesday", "Cy,bye,1\nDi,bye,1", [3, 3, 3]),
        ("Round 3", "Round 4\nwhite,black,result\nAl,Di,1-0", [3, 4]),
        ("Round 1-3", "Al,Di,1-0", [None, None]),
        ("Results up to round 3", "Cy,Di,1-0", [None, None]),
    ],
)
def test_a_title_above_the_headings_gives_the_round_if_the_games_can_be_one(title, second, rounds):
    assert [row.round for row in reading(f"{title}\nwhite,black,result\nAl,Bo,1-0\n{second}").rows] == rounds


def test_names_that_only_resemble_a_bye_a_surname_in_capitals_or_a_rating_stay():
    lines = ["Tom Bye,Pauza", "Ed Friday,Drew", "Al Ray VII,Louis XIV", "Bo Lee (1450),Bo Lee"]
    content = "white,black,result\n" + "".join(f"{line},1-0\n" for line in lines)
    assert games(content) == [line.replace(",", " 1-0 ") for line in lines]


def test_a_footnotes_mark_is_no_part_of_a_name():
    rows = [
        "White<td>Black<td>Result<sup>*</sup>",
        "Al Ek<sup>1</sup><td><a>Bo Ray</a><sup><a>[2]</a></sup><td><sup>1</sup>/<sub>2</sub>",
        "Cy M<sup>c</sup>Coy<td>Di<td>1-0",
    ]
    page = "<table>" + "".join(f"<tr><td>{row}" for row in rows) + "</table>"
    assert games(page) == ["Al Ek 1/2-1/2 Bo Ray", "Cy McCoy 1-0 Di"]
