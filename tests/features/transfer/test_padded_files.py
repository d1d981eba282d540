"""Files that are mostly nothing, and cells that hold a formula's error."""

import io
import zipfile

import pytest
import xlsxwriter

from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.opening.lines import filled_lines
from rookready.features.transfer.reading.opening.workbook import read_workbook
from rookready.sdk import Refusal
from tests.features.transfer.test_import_games import read
from tests.support.files import ods, pgn, trf, xlsx, zipped

pytestmark = pytest.mark.one_database

GAME = [("2025-01-07", "Ann", "Bo", "1-0")]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("blank", ["", " \t", ",,,", ";;", '"",""'])
def test_blank_lines_are_passed_and_still_counted(ending, blank):
    padding = (blank + ending) * 1000
    assert list(filled_lines(f"{padding} a{ending}{padding},b{ending}{padding}")) == [
        (1001, " a"),
        (2002, ",b"),
    ]
    table = f"{padding}date,white,black,result{ending}{padding}2025-01-07,Ann,Bo,1-0{ending}{padding}"
    assert read(table) == GAME
    with pytest.raises(Refusal, match="Line 3003: "):
        read(table + "2025-01-07,Ann,Bo,2-7")
    for content in (pgn("Ann", "Bo", "1-0"), trf(("Ann", "2 w 1"), ("Bo", "1 b 0"))):
        assert read(padding + content.replace("\n", ending + padding)) == GAME


def test_a_line_of_separators_inside_a_quoted_cell_stays(kit):
    kit.import_games('date,white,black,result,event\n2025-01-07,Ann,Bo,1-0,"Cup\n;\nFinal"')
    assert "Cup ; Final" in kit.signed_in("admin").get("events").words


def test_a_long_text_is_cut_before_it_is_copied_into_each_cell(monkeypatch):
    book = xlsx([["x" * 30_000, "Zoë & Bo"]] * 3)
    assert read_workbook(book)["Sheet1"] == [(line, ["x" * 1000, "Zoë & Bo"]) for line in (1, 2, 3)]
    monkeypatch.setattr(limits, "MAX_BYTES", 3000)
    with pytest.raises(Refusal, match="MB of text"):
        read_workbook(book)


def xlsx_with_errors(rows):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                if value.startswith("#"):
                    sheet.write_formula(line, column, "=NA()", None, value)
                else:
                    sheet.write(line, column, value)
    return file.getvalue()


def ods_with_errors(rows):
    with zipfile.ZipFile(io.BytesIO(ods(rows))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    marked = b' office:string-value="" calcext:value-type="error"><text:p>#'
    return zipped(parts | {"content.xml": parts["content.xml"].replace(b"><text:p>#", marked)})


def as_csv(rows):
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize("save", [xlsx_with_errors, ods_with_errors, as_csv])
def test_an_error_cell_is_noted_and_never_makes_a_bye(kit, save):
    report = kit.import_members(
        save([["name", "phone", "rating"], ["Ann", "555", "#N/A"], ["Bo", "#REF!", "900"]])
    )
    assert report.notes == [
        "2 cells hold a spreadsheet's error, and were read as blank. The first is #N/A on line 2."
    ]
    assert (kit.member("Ann").club_rating, kit.member("Bo").phone) == (None, "")
    with pytest.raises(Refusal, match="Line 2: a name is the spreadsheet's error #REF!"):
        read(save([["date", "white", "black", "result"], ["2025-01-07", "Ann", "#REF!", "1-0"]]))


@pytest.mark.parametrize(
    "error", ["#NV", "#BEZUG!", "#¿NOMBRE?", "#Н/Д", "#DEEL/0!", "#NENÍ_K_DISPOZICI", "Fehler:502"]
)
def test_an_error_in_another_language_is_no_name(error):
    with pytest.raises(Refusal, match="Line 2: a name is the spreadsheet's error"):
        read(f"date,white,black,result\n2025-01-07,Ann,{error},1-0")


def test_what_only_resembles_an_error_is_kept(kit):
    roster = "name,team\nAnn #2,#RED\n#1 Fan,#A12\n#Magnus,#WERT!\nNV,"
    report = kit.import_members(roster, columns={"team": "new field"})
    assert report.outcome.startswith("4 members added")
    assert "1 cell holds a spreadsheet's error, and was read as blank: #WERT! on line 4." in report.notes
