"""FIDE's lines that don't keep to their columns, and its flag for inactive players."""

import pytest

from rookready.sdk import Refusal
from rookready_federation.files.fide_columns import cells_of, columns_of
from tests.support.federation_lists import fide_text, fide_xml, history

pytestmark = pytest.mark.one_database

ZOE = "Zoë Müller"
TITLES = "IA,IO,FT,LSI,SI,FI,NA,DI,NI,FST,FA,FO"
COMBINED = {"SGm": 12, "SK": 20, "RRtng": 1987, "RGm": 0, "Rk": 40, "BRtng": 1876}


def read(data, ratings):
    header, line = data.splitlines()
    cells = cells_of(line, columns_of(header.decode().lower()), ratings)
    return [cells[heading] for heading in ("name", "tit", *ratings, "b-day", "flag")]


@pytest.mark.parametrize("trimmed", [False, True])
@pytest.mark.parametrize("name", ["Muller, Zoe", "Müller, Zoë"])
@pytest.mark.parametrize(
    ("rating", "born", "flag"), [("2101", "1971", "wi"), ("", "0", ""), ("0", "0000", "i")]
)
def test_titles_of_any_length_leave_the_figures_right(rating, born, flag, name, trimmed):
    for length in range(len(TITLES) + 1):
        for last_column in ("OTit", "FOA"):  # with nothing after it, a title runs into the rating
            values = {"Fed": "SUI", "Tit": "WFM", last_column: TITLES[:length], "B-day": born, "Flag": flag}
            single = fide_text((1000001, name, rating, values), month="MAR26")
            combined = fide_text((1000001, name, rating, values | COMBINED))
            if trimmed:
                single, combined = single.rstrip(), combined.rstrip()
            assert read(single, ["mar26"]) == [name, "WFM", rating, born, flag]
            expected = [name, "WFM", rating, "1987", "1876", born, flag]
            assert read(combined, ["srtng", "rrtng", "brtng"]) == expected


def test_a_title_may_push_the_rating_alone():
    data = fide_text((1000001, "Muller, Zoe", "", {"FOA": "IA,I", "B-day": 1971}), month="MAR26")
    data = data.replace(b"IA,I" + b" " * 8, b"IA,IO,FT2101")
    assert read(data, ["mar26"]) == ["Muller, Zoe", "", "2101", "1971", ""]


@pytest.mark.parametrize("other_titles", ["", TITLES])
def test_a_name_may_be_padded_by_bytes(other_titles):
    values = {"Fed": "SUI", "Tit": "GM", "OTit": other_titles, "B-day": 1971}
    data = fide_text((1000001, "Müller, Zoë", 2101, values), month="MAR26").replace(
        "ë  ".encode(), "ë".encode()
    )
    assert read(data, ["mar26"]) == ["Müller, Zoë", "GM", "2101", "1971", ""]


def test_figures_that_fit_nowhere_are_refused():
    data = fide_text((1000001, "Muller, Zoe", "   2101", {"B-day": "  1971"}), month="MAR26")
    with pytest.raises(Refusal, match="aren't under their headings"):
        read(data.replace(b"   2101", b" 21 01 "), ["mar26"])


@pytest.mark.parametrize(
    ("data", "kind", "shown"),
    [
        (
            fide_text((1000001, "Muller, Zoe", 2200, {"Flag": "wi"} | COMBINED)),
            "standard",
            ["2200 (inactive)", "1987", "1876"],
        ),
        (
            fide_text((1000001, "Muller, Zoe", 2200, {"Flag": "w"} | COMBINED)),
            "standard",
            ["2200", "1987", "1876"],
        ),
        (
            fide_text((1000001, "Muller, Zoe", 0, {"Flag": "i"} | COMBINED)),
            "standard",
            ["unrated", "1987", "1876"],
        ),
        (
            fide_text((1000001, "Muller, Zoe", 2200, {"Flag": "i"}), month="MAR25"),
            "blitz",
            ["2200 (inactive)"],
        ),
        (
            fide_xml(
                {"fideid": 1000001, "name": "Muller, Zoe", "rating": 2200, "rapid_rating": 1987, "flag": "i"}
            ),
            "standard",
            ["2200 (inactive)", "1987", "unrated"],
        ),
    ],
    ids=["combined", "a woman", "unrated", "blitz list", "xml"],
)
def test_the_flag_marks_one_kind_of_rating_inactive(club, load, data, kind, shown):
    load("fide", data, f"--date 2025-03-01 --kind {kind}")
    assert sorted(each.mark.in_full for each in history(club, ZOE, "fide").observations) == sorted(shown)


def test_an_inactive_rating_is_shown_so_until_they_play_again(club, load):
    load("fide", fide_text((1000001, "Muller, Zoe", 2200, {"Flag": "i"})))
    admin = club.signed_in("admin")
    profile = f"members/{club.member(ZOE).id}/history/federation"
    assert "2200 inactive, 1 Mar 2025" in admin.get(profile).words
    said = load("fide", fide_text((1000001, "Muller, Zoe", 2200)), "--date 2025-04-01")
    assert "standard 2200 (inactive) to 2200" in said
    assert "inactive" not in admin.get(profile).words
