"""The federations' real files."""

import pytest

from tests.support.federation_lists import history, stored

DATED = "--date 2018-06-01"


@pytest.mark.parametrize(
    ("file", "options", "number", "name", "ratings", "title", "expiry"),
    [
        ("fide/blitz_sep14frl.txt", "", "1427024", "Gert Aagaard", ["2043"], "", None),
        ("fide/standard_mar26_retyped_excerpt.txt", "", "7501900", "Vaibhav Bedi", ["2024"], "", None),
        ("fide/standard_mar26_retyped_excerpt.txt", "", "7500610", "Taqesyah Marcos", ["1753"], "WCM", None),
        (
            "fide/players_list_foa_2018_head1000.txt",
            DATED,
            "419214",
            "No Name",
            ["1736", "1587", "unrated"],
            "",
            None,
        ),
        (
            "fide/players_list_foa_2018_head1000.txt",
            DATED,
            "366127061",
            "K Mayilsamy",
            ["unrated"] * 3,
            "",
            None,
        ),
        (
            "fide/players_list_2013.xml",
            DATED,
            "13401319",
            "Shakhriyar Mamedyarov",
            ["2729", "2760", "2701"],
            "GM",
            None,
        ),
        (
            "cfc/tdlist_retyped_excerpt.txt",
            DATED,
            "112292",
            "Emmanuel Amigues",
            ["2107", "2107/10"],
            "",
            "2000-04-01",
        ),
        (
            "cfc/tdlist_retyped_excerpt.txt",
            DATED,
            "171117",
            "Kyle Lancman",
            ["1991", "1898"],
            "",
            "2019-08-20",
        ),
        (
            "cfc/tdlist_retyped_excerpt.txt",
            DATED,
            "126469",
            "Pavel Tomecek",
            ["1086/1", "986/1"],
            "",
            "2000-02-01",
        ),
        ("cfc/tdlist_retyped_excerpt.txt", DATED, "174892", "Aditi Anand", ["unrated", "450?"], "", None),
        (
            "cfc/tdlist_retyped_excerpt.txt",
            DATED,
            "191362",
            "No Name",
            ["unrated", "1092/1"],
            "",
            "2025-12-18",
        ),
        (
            "uscf/golden_2018_dbf_as_csv_head.csv",
            DATED,
            "10000084",
            "Jorge Freyre",
            ["2198?", "unrated"],
            "",
            "2007-11-30",
        ),
        (
            "uscf/golden_2018_dbf_as_csv_head.csv",
            DATED,
            "10000246",
            "Emilio Rodríguez",
            ["2270", "2096"],
            "",
            "2001-12-31",
        ),
        (
            "uscf/golden_2018_dbf_as_csv_head.csv",
            DATED,
            "10000238",
            "John Logue",
            ["1789", "unrated"],
            "",
            "1986-06-30",
        ),
        (
            "uscf/golden_2018_dbf_as_csv_head.csv",
            DATED,
            "10000343",
            "Inactive Id",
            ["unrated", "unrated"],
            "",
            None,
        ),
    ],
)
def test_the_values(club, samples, load, file, options, number, name, ratings, title, expiry):
    federation, path = file.partition("/")[0], samples / file
    club.import_members(f"name,{federation} id\n{name},{number}")
    load(federation, path.read_bytes(), options, path.name)
    found = history(club, name, federation)
    assert (stored(club, name, federation), found.title, found.expires_on and str(found.expires_on)) == (
        ratings,
        title,
        expiry,
    )


def test_the_layout_of_2001_is_too_old(club, samples, load):
    assert "too old" in load("fide", (samples / "fide/JAN01FRL_head.TXT").read_bytes(), refused=True)
