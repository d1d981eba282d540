"""Reading US Chess's DBF files, and keeping the IDs that files of games give."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rookready.base.database import db
from rookready.core.events.federation_ids import federation_ids, set_federation_id
from rookready.core.events.models import Entry
from rookready.core.members.models import Member
from rookready.core.plugins.member_fields import id_field
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.games import read_games
from rookready.sdk import Refusal
from tests.features.transfer.test_damaged_files import DAMAGE, damaged
from tests.support.files import pgn, trf, zipped
from tests.support.kit import sources
from tests.support.uscf_reports import dbf, uscf_report

pytestmark = pytest.mark.one_database

OPEN = [
    ("Müller, Zoë", "30000001", "W2W X0 H0"),
    ("Lind, Bo", "30000002", "L1B B0 D3W"),
    ("Park, Cy", "30000003", "H0 F0 D2B"),
]
REPORT = uscf_report({"Open": OPEN})
GAMES = [
    (1, "Müller, Zoë", "Lind, Bo", "1-0"),
    (1, "Park, Cy", None, "bye 1/2"),
    (2, "Müller, Zoë", "Park, Cy", "+/-"),
    (2, "Lind, Bo", None, "bye 1"),
    (3, "Lind, Bo", "Park, Cy", "1/2-1/2"),
    (3, "Müller, Zoë", None, "bye 1/2"),
]


def read(files, **choices):
    return read_games(sources(files, "report.zip"), Choices(**choices), date(2026, 1, 1))


def listed(games):
    return [(row.round, row.white.name, row.black and row.black.name, row.result) for row in games.rows]


def ids(kit, holds="uscf_id"):
    field = id_field(kit.actor, holds)
    return sorted((member.name, field.value(member.id)) for member in kit.all(Member))


@pytest.mark.parametrize(
    "files",
    [
        REPORT,
        {name.lower(): data for name, data in reversed(REPORT.items())},
        dict(zip("abc", REPORT.values(), strict=True)),
        {name: data[:-1] for name, data in REPORT.items()},  # no mark at the end
        {name: data + b"\0" * 50 for name, data in REPORT.items()},
        zipped(REPORT),
        zipped({f"Spring/{name}": data for name, data in REPORT.items()} | {"notes.txt": b"Paid"}),
        uscf_report({"Open": OPEN}, encoding="utf-8", H_BEG_DATE=date(2025, 3, 4)),
        uscf_report({"Open": [(name, int(number), cells.lower()) for name, number, cells in OPEN]}),
    ],
)
def test_a_report_as_programs_save_it(files):
    games = read(files)
    assert listed(games) == GAMES
    first = games.rows[0]
    assert (first.event, first.section, first.day) == ("Spring Swiss", "Open", date(2025, 3, 4))
    assert (str(first.time_control), first.white.uscf_id) == ("90 d5", "30000001")
    assert [row.requested for row in games.rows if not row.black] == [True, False, True]


def test_another_code_page_and_games_without_colours():
    files = uscf_report({"": [("Wałęsa, Łucja", "", "L2"), ("Lind, Bo", "NEW", "W1")]}, encoding="cp1250")
    [game] = read(files, encoding="cp1250").rows
    assert (game.white.name, game.result, game.colours_known) == ("Wałęsa, Łucja", "0-1", False)
    assert game.black.ids == {}


def test_forfeits_are_paired_by_score_with_a_note():
    cells = ["W2W F0", "L1B F0", "L4W X0", "W3B X0"]
    games = read(uscf_report({"Open": [(name, "", own) for name, own in zip("ABCD", cells, strict=True)]}))
    assert listed(games)[2:] == [(2, "A", "D", "-/+"), (2, "B", "C", "-/+")]
    assert "2 forfeits are paired by score" in games.notes[0]


def test_a_zip_may_hold_a_season_in_folders():
    autumn = uscf_report({"Open": OPEN}, H_NAME="Autumn", H_BEG_DATE="20251007", H_END_DATE="20251021")
    folders = {"1": REPORT, "2": autumn}
    games = read(zipped({f"{key}/{name}": data for key in folders for name, data in folders[key].items()}))
    assert [row.event for row in games.rows] == ["Spring Swiss"] * 6 + ["Autumn"] * 6
    assert games.rows[-1].facts.ends_on == date(2025, 10, 21)


def with_cells(*cells):
    return uscf_report(
        {"Open": [(name, number, own) for (name, number, _), own in zip(OPEN, cells, strict=False)]}
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"TDEXPORT.DBF": REPORT["TDEXPORT.DBF"]}, "Missing: THEXPORT.DBF and TSEXPORT.DBF"),
        (REPORT | {"copy.dbf": REPORT["THEXPORT.DBF"]}, "several reports"),
        ({"members.dbf": dbf([{"MEM_ID": "1"}])}, "only those of a US Chess rating report"),
        (REPORT | {"TDEXPORT.DBF": REPORT["TDEXPORT.DBF"][:-20]}, "TDEXPORT.DBF is damaged or cut short"),
        (REPORT | {"TSEXPORT.DBF": dbf([{"S_SEC_NUM": "2", "S_SEC_NAME": ""}])}, "has no section “1”"),
        (uscf_report({"Open": OPEN}, H_BEG_DATE=""), "no date"),
        (with_cells("W2W", "W1B"), "doesn't agree with that of Lind, Bo on line 2"),
        (with_cells("W2W", "L1B", "W4W"), "no. 4, who is no other player"),
        (with_cells("W0", "$1"), "(?s)Line 1: round 1 has “W0”.*Line 2: round 1 has “\\$1”"),
    ],
)
def test_what_is_refused(files, message):
    with pytest.raises(Refusal, match=message):
        read(files)


@pytest.mark.slow
@settings(max_examples=100)
@given(st.sampled_from(list(REPORT)), DAMAGE, st.booleans())
def test_a_damaged_file_is_refused_or_gives_no_wrong_game(name, damage, in_place):
    where, lost, added = damage
    try:
        games = read(REPORT | {name: damaged(REPORT[name], where, len(added) if in_place else lost, added)})
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        played = [row for row in games.rows if row.black]
        found = {(row.white.start_number, row.black.start_number, row.result) for row in played}
        assert found <= {(1, 2, "1-0"), (1, 3, "+/-"), (2, 3, "1/2-1/2")}


def test_namesake_guests_are_numbered_and_show_no_id(kit):
    files = uscf_report({"Open": [("Ray, Di", "30000006", "W2W"), ("Ray, Di", "30000005", "L1B")]})
    kit.import_games(files, add_members=False)
    assert sorted(entry.name for entry in kit.all(Entry)) == ["Di Ray (1)", "Di Ray (2)"]
    assert kit.import_games(files, add_members=False).import_id is None


def test_ids_find_members_fill_blanks_and_go_with_an_undo(kit):
    kit.enable("federation", systems=["uscf"])
    kit.import_members("name,USCF ID\nZoe Miller-Ames,30000001\nBo Lind,\nCy Park,30000009\n")
    before = ids(kit)
    extra = [("Lind, Robert", "30000002", "W2W"), ("Ray, Di", "30000004", "L1B")]
    namesakes = [("Ray, Di", "30000005", "W2W"), ("Ray, Di", "30000006", "L1B")]
    again = [("Ray, Diana", "30000004", "W2W"), ("Eng, Al", "30000007", "L1B")]
    files = uscf_report({"Open": OPEN, "Extra": extra, "Novice": namesakes, "Late": again})
    report = kit.import_games(files)
    assert ids(kit) == [
        ("Al Eng", "30000007"),
        ("Bo Lind", "30000002"),
        ("Cy Park", "30000009"),
        ("Di Ray", "30000005"),
        ("Di Ray", "30000006"),
        ("Diana Ray", "30000004"),
        ("Zoe Miller-Ames", "30000001"),
    ]
    assert "keep their own: Cy Park (30000009, not 30000003)" in " ".join(report.notes)
    assert kit.import_games(files).import_id is None
    kit.undo(report)
    assert ids(kit) == before


def test_ids_that_had_no_place_come_with_a_second_import(kit):
    kit.import_members("name\nBo Lind\n")
    first = kit.import_games(REPORT, add_members=False)
    assert "The US Chess IDs are not kept" in first.notes[-1]
    kit.enable("federation", systems=["uscf"])
    second = kit.import_games(REPORT, add_members=False)
    zoe, bo, cy = sorted(kit.all(Entry), key=lambda entry: entry.start_number)
    assert [federation_ids(each) for each in (zoe, bo, cy)] == [
        {"uscf": "30000001"},
        {},
        {"uscf": "30000003"},
    ]
    assert ids(kit) == [("Bo Lind", "30000002")]

    set_federation_id(cy, "uscf", "30000033")
    db.session.commit()
    kit.undo(second)
    assert (ids(kit), federation_ids(zoe), federation_ids(cy)) == (
        [("Bo Lind", "")],
        {},
        {"uscf": "30000033"},
    )


def test_fide_ids_come_too_unless_they_look_like_national_numbers(kit):
    kit.enable("federation", systems=["fide"])
    report = kit.import_games(trf((("Al", "12345678"), "2 w 1"), (("Bo", "4711"), "1 b 0")))
    assert "“4711” isn't one" in report.notes[-1]
    kit.import_games(pgn("Cy", "Di", "1-0", WhiteFideId="2500035", BlackFideId="0"))
    kit.import_games(trf((("Ed", "2500043"), "2 w 1"), ("Fay", "1 b 0")), add_members=False)
    assert [each for each in ids(kit, "fide_id") if each[1]] == [("Cy", "2500035")]
    assert [entry.guest_name for entry in kit.all(Entry) if federation_ids(entry)] == ["Ed"]
