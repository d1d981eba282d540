from datetime import date

import pytest
from playwright.sync_api import expect

from rookready.core.members.models import Member
from tests.support.files import pgn, xlsx

ROSTER = [
    ["Members of the club, winter"],
    [],
    ["SURNAME ", "Known as", "DOB", "Parent email", "Rating", "School"],
    ["Müller", " Zoë", date(2011, 3, 25), "mum@example.org", 1500, "Hill"],
    [],
    ["Lee", "David", "20.01.1970", None, "1.800"],
    ["Lee", "David", "20/6/2015", "n/a", 0],
    ["Lind", "Bo"],
]
SEASON = {
    "round1.pgn": pgn("muller, zoe", "Lind, B", "1-0") + pgn("Lee, David", "Newcomer, Ned", "1/2-1/2"),
    "round2.pgn": pgn("Lee, David", "Müller, Zoë", "0-1", Round="2", Date="2025.02.04"),
}


@pytest.mark.slow
def test_a_messy_roster_and_a_season_of_pgn_become_a_ratings_table(elo_kit, served, check_page, tmp_path):
    (tmp_path / "club.xlsx").write_bytes(xlsx({"Notes": [["Ask Bo about the key"]], "People": ROSTER}))
    for name, text in SEASON.items():
        (tmp_path / name).write_text(text, "cp1252")
    page = served(elo_kit.signed_in("admin"))

    def press(name):
        check_page(page)
        page.get_by_role("button", name=name, exact=True).click()

    page.get_by_role("link", name="Bring in your members").click()
    page.get_by_label("Files", exact=True).set_input_files(tmp_path / "club.xlsx")
    press("Read the files")
    expect(page.get_by_role("alert")).to_contain_text("there is no first name column")
    page.get_by_label("Known as").select_option("first name")
    page.get_by_label("School").select_option("new field")
    press("Read again")
    expect(page.get_by_text("born 25 Mar 2011 · mum@example.org · rated 1500")).to_be_visible()
    press("Continue")
    press("Continue")
    expect(page.get_by_text("4 members added, 0 updated and 0 unchanged.")).to_be_visible()
    press("Import")

    page.get_by_label("Files", exact=True).set_input_files([tmp_path / name for name in SEASON])
    press("Read the files")
    page.get_by_label("Time control").fill("90+30")
    press("Continue")
    _, zoe, elder_lee, _, bo = sorted(member.id for member in elo_kit.all(Member))
    expect(page.get_by_label("muller, zoe")).to_have_value(str(zoe))
    for line in page.get_by_label("Lee, David").all():
        line.select_option(label=f"David Lee (no. {elder_lee}, born 20 Jan 1970)")
    page.get_by_label("Lind, B").select_option(label=f"Bo Lind (no. {bo})")
    press("Continue")
    expect(page.get_by_text("3 games added in 1 event and 1 new member.")).to_be_visible()
    press("Import")
    page.get_by_role("link", name="See the ratings").click()

    # Zoë: 1500 + 40 × (1 − 0.849) = 1506, then + 40 × (1 − 0.170) against 1781.
    for name, rating in (
        ("David Lee", "1748"),
        ("Zoë Müller", "1539"),
        ("Ned Newcomer", "1219"),
        ("Bo Lind", "1194"),
    ):
        expect(page.get_by_role("row", name=name)).to_contain_text(rating)
    with page.expect_download() as download:
        page.get_by_role("link", name="This table as CSV").click()
    assert "2,Zoë Müller,1539" in download.value.path().read_text("utf-8")
