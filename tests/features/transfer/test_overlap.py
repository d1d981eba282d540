"""The same games as two people wrote them down count once, and different games that look alike both count."""

import pytest

from rookready.core.events.models import Game
from rookready.core.members.models import Member
from rookready.features.transfer.choices import Overlap
from rookready.sdk import Refusal
from tests.support.kit import count

pytestmark = pytest.mark.one_database

HEAD = "date,white,black,result,event,round\n"
FIRST_NIGHT = ["Ann Young,Bo Lind,1-0", "Cy Moss,Di Fox,0-1", "Ed Ray,Flo Kern,1/2-1/2"]
SECOND_NIGHT = ["Di Fox,Ann Young,1-0", "Bo Lind,Ed Ray,1-0", "Flo Kern,Cy Moss,0-1"]


def lines(day, games, event="", round_=""):
    return "".join(f"2025-01-{day:02},{game},{event},{round_}\n" for game in games)


def sheet(first_day=7, second_day=14):
    return HEAD + lines(first_day, FIRST_NIGHT) + lines(second_day, SECOND_NIGHT)


CUP = HEAD + lines(7, FIRST_NIGHT, "Cup", 1) + lines(14, SECOND_NIGHT, "Cup", 2)
COPIES = {
    "nicknames": (CUP, sheet().replace("Ann Young", "Nancy").replace("Bo Lind", "Bo Lindt")),
    "one date": (CUP, sheet(20, 20)),
    "the first date": (CUP, sheet(7, 7)),
    "a day late": (sheet(), sheet(8, 15)),
    "one game": (CUP, HEAD + lines(7, ["A. Young,Bo Lind,1-0"])),
    "another result": (CUP, CUP.replace("Bo Lind,1-0", "Bo Lind,0-1")),
    "another player": (sheet(), sheet().replace("Ann Young,Bo Lind", "Ann Young,Ed Ray")),
}


@pytest.mark.parametrize("in_turn", [False, True])
@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_is_asked_about_once_and_adds_nothing(kit, kind, in_turn):
    original, copy = COPIES[kind]
    both = {"original.csv": original, "copy.csv": copy}
    if in_turn:
        kit.import_games(original)
    files = copy if in_turn else both
    with pytest.raises(Refusal, match="Are they the same game"):
        kit.import_games(files)
    kit.import_games(files, overlap=Overlap.SAME)
    assert (count(Game), count(Member)) == (6, 6)
    assert [kit.import_games(again).import_id for again in (copy, both)] == [None, None]


@pytest.mark.parametrize("in_turn", [False, True])
@pytest.mark.parametrize(("answer", "games"), [(Overlap.DIFFERENT, 7), (Overlap.SAME, 6)])
def test_a_rematch_with_the_same_result_in_another_file_of_the_day_is_not_lost(kit, answer, games, in_turn):
    early = HEAD + lines(7, FIRST_NIGHT)
    late = HEAD + lines(7, [*SECOND_NIGHT, FIRST_NIGHT[0]])
    both = {"early.csv": early, "late.csv": late}
    if in_turn:
        kit.import_games(early)
    files = late if in_turn else both
    with pytest.raises(Refusal, match="1 game looks like another"):
        kit.import_games(files)
    kit.import_games(files, overlap=answer)
    assert count(Game) == games
    assert [kit.import_games(again).import_id for again in (early, late, both)] == [None] * 3


def test_old_rivals_who_repeat_some_games_raise_no_question(kit):
    kit.import_games(CUP)
    kit.import_games(HEAD + lines(21, FIRST_NIGHT))
    kit.import_games(HEAD + lines(28, FIRST_NIGHT))
    kit.import_games(HEAD + lines(29, [*FIRST_NIGHT[:2], "Flo Kern,Ed Ray,1-0"]))
    assert count(Game) == 15


@pytest.mark.slow
@pytest.mark.parametrize(
    ("head", "event"), [("white,black", ""), ("player,opponent", ""), ("white,black", "Tuesday club")]
)
def test_a_script_that_imports_each_weeks_file_is_not_stopped_by_rematches(kit, head, event):
    for week, games in enumerate([FIRST_NIGHT, SECOND_NIGHT, FIRST_NIGHT, FIRST_NIGHT[:2]]):
        kit.import_games(HEAD.replace("white,black", head) + lines(7 + 7 * week, games, event))
    assert count(Game) == 11


def test_a_file_that_has_gained_a_rounds_title_is_asked_about(kit):
    table = "date,white,black,result\n" + "".join(f"2025-01-07,{game}\n" for game in FIRST_NIGHT)
    kit.import_games(table)
    with pytest.raises(Refusal, match="3 games look like others"):
        kit.import_games(f"Round 3\n{table}")
    kit.import_games(f"Round 3\n{table}", overlap=Overlap.SAME)
    assert count(Game) == 3
