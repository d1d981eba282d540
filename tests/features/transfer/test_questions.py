"""Games that look alike, crowded rounds and namesakes: what is asked, and what the answers do."""

import re

import pytest

from rookready.core.events.models import Event, Game
from rookready.core.members.models import Member
from rookready.features.transfer.choices import Overlap
from rookready.sdk import Refusal
from tests.features.transfer.test_import_pages import upload
from tests.features.transfer.test_names import two_david_lees
from tests.support.kit import count

HEAD = "date,white,black,result,event,round\n"
SHEET = HEAD + "2025-01-07,Ann Young,Bo Lind,1-0\n2025-01-07,Cy Moss,Di Fox,0-1\n"
CUP = HEAD + (
    "2025-01-07,Ann Young,Bo Lind,1-0,Cup,1\n2025-01-07,Cy Moss,Di Fox,0-1,Cup,1\n"
    "2025-01-14,Di Fox,Ann Young,1-0,Cup,2\n2025-01-14,Bo Lind,Cy Moss,1-0,Cup,2\n"
)


def games_by_event(kit):
    return {event.name: len(event.games) for event in kit.all(Event)}


def test_two_files_of_the_same_games_are_asked_about_once_until_that_is_undone(kit):
    both = {"sheet.csv": SHEET, "cup.csv": CUP}
    with pytest.raises(Refusal, match=r"(?s)sheet.csv: Line 2: .*cup.csv: Line 2.*2 games look like others"):
        kit.import_games(both)
    report = kit.import_games(both, overlap=Overlap.SAME)
    assert games_by_event(kit) == {"Cup": 4}
    assert [kit.import_games(files).import_id for files in (both, SHEET, CUP)] == [None] * 3
    kit.undo(report)

    kit.import_games(SHEET)
    for files in (CUP, both):
        with pytest.raises(Refusal, match="already recorded as 1–0 in round 1 of Club night"):
            kit.import_games(files)
    report = kit.import_games(CUP, overlap=Overlap.SAME)
    assert (games_by_event(kit), kit.import_games(CUP).import_id) == ({"Club night": 2, "Cup": 2}, None)
    kit.undo(report)
    kit.import_games(CUP, overlap=Overlap.DIFFERENT)
    assert (count(Game), kit.import_games(CUP).import_id) == (6, None)


def test_a_table_without_colours_matches_in_either_order_whatever_its_days_and_spellings(kit):
    table = (
        "date,player,opponent,result,event\n2025-02-01,Bo Lind,A. Young,0-1,Winter\n"
        "2025-02-01,Di Fox,Cy Moss,1-0,Winter\n2025-02-01,A. Young,Di Fox,0-1,Winter\n"
        "2025-02-01,Cy Moss,Bo Lind,0-1,Winter\n2025-02-01,A. Young,Cy Moss,1-0,Winter\n"
    )
    report = kit.import_games({"table.csv": table, "cup.csv": CUP}, overlap=Overlap.SAME)
    assert (games_by_event(kit), count(Member)) == ({"Cup": 5}, 4)
    kit.undo(report)
    kit.import_games(CUP)
    with pytest.raises(Refusal, match="4 games look like others"):
        kit.import_games(table)
    kit.import_games(table, overlap=Overlap.SAME)
    assert (games_by_event(kit), count(Member), kit.import_games(table).import_id) == ({"Cup": 5}, 4, None)


def test_a_file_and_a_longer_copy_of_it_raise_no_question(kit):
    next_month = CUP.removeprefix(HEAD).replace("-01-", "-02-")
    kit.import_games({"old.csv": CUP, "new.csv": CUP + next_month})
    assert count(Game) == 8


def fields(page, prefix):
    return list(dict.fromkeys(re.findall(rf'name="({prefix}-\w+)"', page.text)))


def test_the_page_takes_one_answer_with_exceptions_and_can_leave_a_line_out(kit):
    admin = kit.signed_in("admin")
    kit.import_games(SHEET)
    url = upload(admin, "games", CUP + "2025-01-14,Bo Lind,Ed Ray,1-0,Cup,2\n").location
    page = admin.submit(f"{url}/names")
    assert "Bo Lind has 2 games in round 2, on lines 5 and 6" in page.words
    _, second_pair, crowded = fields(page, "decision")
    assert "Say whether they are the same games" in admin.submit(f"{url}/questions").words
    refused = admin.submit(f"{url}/questions", **dict.fromkeys(["overlap", "page", crowded], "<i>"))
    assert (refused.status_code, "<i>" in refused.text) == (422, False)
    page = admin.submit(f"{url}/questions", overlap="same", **{second_pair: "different", crowded: "drop 6"})
    assert page.texts(".outcome") == ["3 games added in 1 event and 1 already there."]
    [digest] = re.findall(r'name="digest" value="(\w+)"', page.text)
    admin.submit(f"{url}/questions", **{second_pair: ""})
    admin.post(f"{url}/save", {"digest": digest})
    assert count(Game) == 2
    admin.post(f"{url}/save", {"digest": admin.get(f"{url}/confirm").select("[name=digest]")[0].get("value")})
    assert count(Game) == 4


def test_namesakes_are_asked_about_line_by_line_and_have_one_game_a_round(kit):
    admin = kit.signed_in("admin")
    senior, junior = two_david_lees(kit)
    lines = "2025-01-07,David Lee,Bo,1-0,,1\n2025-01-07,Cy,David Lee,1-0,,1\n"
    url = upload(admin, "games", HEAD + lines + "2025-01-07,David Lee,David Lee,0-1,,2\n").location
    seats = fields(admin.get(f"{url}/names"), "who")[:4]
    page = admin.submit(f"{url}/names", **dict(zip(seats, (senior, senior, senior, junior), strict=True)))
    assert "David Lee has 2 games in round 1, on lines 2 and 3. Say who plays in each." in page.words
    admin.submit(f"{url}/names", **{seats[1]: junior})
    admin.post(f"{url}/save")
    games = kit.all(Game)
    assert (games[0].white.member_id, games[1].black.member_id, len(games)) == (senior, junior, 3)

    later = HEAD + lines.replace("01-07", "01-14")
    with pytest.raises(Refusal, match="Is “david lee” David Lee"):
        kit.import_games(later)
    assert kit.import_games(later, answers={"David Lee": str(junior)}).notes[0].startswith("Warning: ")
