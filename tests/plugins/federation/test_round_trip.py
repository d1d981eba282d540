"""A US Chess report that is imported and reported again, as an independent library reads both."""

import zipfile
from pathlib import Path

import pytest
from dbfread import DBF

from tests.support.uscf_reports import uscf_report

pytestmark = pytest.mark.one_database

DETAILS = "--set affiliate=A1234567 --set chief_td=30000099 --set city=Elm --set state=MA --set zip=01000"


def contents(folder):
    players = [
        {field: value for field, value in row.items() if field not in ("D_EVENT_ID", "D_STATE", "D_RATING")}
        for row in DBF(folder / "TDEXPORT.DBF")
    ]
    sections = [
        (row["S_SEC_NUM"], row["S_SEC_NAME"], row["S_TOT_RNDS"], row["S_TIMECTL"].replace(" ", ""))
        for row in DBF(folder / "TSEXPORT.DBF")
    ]
    [event] = DBF(folder / "THEXPORT.DBF")
    return players, sections, (event["H_NAME"], event["H_BEG_DATE"], event["H_END_DATE"])


def reported_again(rookready, folder, options=""):
    rookready("club create north")
    rookready("plugin enable federation --club north --set systems=uscf")
    files = " ".join(str(path) for path in folder.glob("*.DBF"))
    rookready(f"import games {files} --club north {options}")
    rookready(f"federation report uscf 1 again.zip --club north {DETAILS}")
    assert "0 games added" in rookready(f"import games again.zip --club north {options}").output
    with zipfile.ZipFile("again.zip") as archive:
        archive.extractall("again")
    return Path("again")


@pytest.mark.slow
def test_a_report_from_swisssys(rookready, samples):
    folder = samples / "uscf/report"
    again = contents(reported_again(rookready, folder, "--add-members"))
    assert again == contents(folder)
    assert len(again[0]) == 50


@pytest.mark.slow
@pytest.mark.parametrize("options", ["", "--add-members"])
def test_namesakes_idle_players_unknown_colours_and_several_forfeits(rookready, tmp_path, options):
    sections = {
        "Reserve": [
            ("Lind, Bo", "30000001", "L3B F0 F0"),
            ("Idle, Al", "00300002", "U0 U0 U0"),
            ("Ray, Di", "30000003", "W1W X0 F0"),
            ("Ray, Di", "30000004", "D5B X0 B0"),
            ("Park, Cy", "30000005", "D4W F0 H0"),
        ],
        "Extra": [("Lind, Bo", "30000001", "W2B D2"), ("Eng, Jo", "30000006", "L1W D1")],
    }
    files = uscf_report(sections, clocks={"Extra": "G/25;+5"}, H_END_DATE="20250318")
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert contents(reported_again(rookready, tmp_path, options)) == contents(tmp_path)


def test_a_round_that_nobody_played_keeps_its_place(rookready, tmp_path):
    players = [("Lind, Bo", "30000001", "W2B U0 D2W"), ("Eng, Jo", "30000006", "L1W U0 D1B")]
    for name, data in uscf_report({"Open": players}).items():
        (tmp_path / name).write_bytes(data)
    assert contents(reported_again(rookready, tmp_path)) == contents(tmp_path)
