import io
import zipfile
from datetime import date, time

import pytest

from rookready.core.members.models import Member
from rookready.core.members.service import MemberDetails
from rookready.features.transfer.reading import limits
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import read
from tests.support.files import ods, xls, xlsx, zipped
from tests.support.kit import count

pytestmark = pytest.mark.one_database

HEAD = ["Date", "White", "Black", "Result"]
GAMES = [
    HEAD,
    [date(2025, 1, 7), "Zoë Müller", "Bo Lind", "1-0"],
    [date(2025, 3, 4), " Bo  Lind", "Zoë Müller", 0.5],
]
READ = [("2025-01-07", "Zoë Müller", "Bo Lind", "1-0"), ("2025-03-04", "Bo Lind", "Zoë Müller", "1/2-1/2")]


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_workbook_reads_like_the_clean_file_whatever_its_name(save):
    assert read(save([[], [None, "Winter results"], [], *([None, *row] for row in GAMES)])) == READ


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_roster_keeps_its_numbers_and_dates(kit, save):
    kit.import_members(
        save(
            [
                ["Surname", "Name", "DOB", "Mobile", "Rating", "Parent email"],
                ["Müller", "Zoë", date(2011, 3, 4), 4915112345678, 1450, "mum@example.org"],
                ["Lind", "Bo"],
            ]
        )
    )
    expected = MemberDetails(
        "Zoë", "Müller", "", "4915112345678", date(2011, 3, 4), 1450, parent_email="mum@example.org"
    )
    assert (MemberDetails.of(kit.member("Zoë Müller")), count(Member)) == (expected, 2)


def test_a_date_merged_over_an_evening_holds_for_each_game():
    rows = [HEAD, [date(2025, 1, 7), "A", "B", 1], [None, "C", "D", 0]]
    assert [game[0] for game in read(xlsx(rows, merged=["A2:A3"]))] == ["2025-01-07"] * 2


def test_the_one_sheet_with_the_columns_is_read_and_several_are_asked_about():
    assert read(xlsx({"Notes": [["Hello"]], "Games": GAMES, "Old": GAMES}, hidden=["Old"])) == READ
    seasons = xlsx({"Winter": GAMES[:2], "Spring": GAMES[::2]})
    with pytest.raises(Refusal, match="Choose which sheets to read: it has “Winter” and “Spring”"):
        read(seasons)
    assert (read(seasons, sheets=["spring"]), read(seasons, sheets=["Winter", "Spring"])) == (READ[1:], READ)


@pytest.mark.parametrize(("cell", "cause"), [(date(2025, 2, 1), "a date"), (time(1, 0), "a time")])
def test_a_result_that_the_spreadsheet_changed_is_refused_on_its_own_line(cell, cause):
    with pytest.raises(Refusal, match=f"Line 6: the result .* looks like {cause} that a spreadsheet made"):
        read(xlsx([[], [], *GAMES, [date(2025, 1, 7), "A", "B", cell]]))


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(Refusal, match="Unpacked, the file is larger than the limit of 1 MB"):
        read(zipped({"xl/workbook.xml": " " * 1_000_001}))


def test_a_cell_in_the_far_corner_ends_in_a_refusal_and_not_the_server():
    with zipfile.ZipFile(io.BytesIO(xlsx(GAMES))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    corner = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(b"</sheetData>", corner)
    with pytest.raises(Refusal, match="cells far outside its table"):
        read(zipped(parts))


def test_an_archive_of_files_is_told_from_a_workbook():
    with pytest.raises(Refusal, match="If it is a zip of such files, unpack it"):
        read(zipped({"games.pgn": "x"}))


def test_columns_can_be_named_where_headings_are_foreign_misleading_or_missing():
    line = "2025-01-07;Zoë Müller;Bo Lind;1-0;3\n"
    meanings = ["date", "white", "black", "result"]
    foreign = dict(zip(["Datum", "weiß", "Schwarz", "Ergebnis"], meanings, strict=True))
    assert read(f"Ergebnisse\nDatum;Weiß;Schwarz;Ergebnis;Result\n{line}", columns=foreign) == READ[:1]
    numbered = {f"column {number}": meaning for number, meaning in enumerate(meanings, 1)}
    assert read(line, columns=numbered, no_headings=True) == READ[:1]
    with pytest.raises(Refusal, match="No column is headed “Tag”"):
        read(f"date;white;black;result;x\n{line}", columns={"Tag": "date"})
