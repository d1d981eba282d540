from datetime import timedelta

import pytest

from rookready.core.clubs.service import set_ratings_open
from rookready.core.members.models import Member
from rookready.core.plugins.service import disable_plugin
from rookready.sdk import Member as SdkMember
from rookready_federation.federations import FEDERATIONS
from rookready_federation.names import could_be, resembles
from tests.support.federation_lists import TDLIST_HEAD, fide_text, stored
from tests.support.kit import ClubKit, count

ZOE = "Zoë Müller"


@pytest.mark.parametrize(
    ("federation", "typed", "tidy"),
    [
        ("fide", "'00296155'", "296155"),
        ("fide", "1 503 014", "1503014"),
        ("fide", "0", ""),
        ("uscf", "12910923.0", "12910923"),
        ("uscf", "296155", "00296155"),
        ("cfc", "#150768", "150768"),
    ],
)
def test_ids_are_tidied(federation, typed, tidy):
    assert FEDERATIONS[federation].tidy_id(typed) == tidy


@pytest.mark.parametrize(
    ("member", "listed", "fits"),
    [
        ("Zoë Müller", "MUELLER, ZOE A", True),
        ("Ray Wu", "Wu, Ruining (Ray)", True),
        ("Manuel Ormaza", "ORMAZA, MAN", True),
        ("Pavel Tomecek", "Tomecek, P", True),
        ("Viswanathan Anand", "Anand Viswanathan", True),
        ("Anna Lee", "---, ---", True),
        ("Anna Lee", "Lee, David", False),
        ("Anna Lee", "Kournikova, Anna", False),
        ("Anna Lee", "Gukesh", False),
        ("Anna Lee", "Leeson, Anna", False),
        ("Anna Smith", "SMITH, JOHN A", False),
        ("Jane Misner", "MISNER, J PHILIP", False),
        ("Jane Misner", "INACTIVE ID", False),
    ],
)
def test_which_names_resemble_a_members(member, listed, fits):
    assert resembles(SdkMember(1, member, *member.split(), None, False, ""), listed) is fits


def test_a_likely_match_needs_the_whole_name():
    anna = SdkMember(1, "", "Anna", "van Dam", None, False, "")
    assert [could_be(anna, name, 2001) for name in ("Van Dam, Anna M", "Dam, Anna", "Van Dam, A")] == [
        True,
        False,
        False,
    ]


def test_roster_columns_fill_the_fields_and_nonsense_is_flagged_with_the_member_kept(club):
    text = "name,US Chess ID,USCF rating,FIDE ID\nAl,'00296155',1234P12,2011-03-25\nCy,12000001,0,\nDi,,strong,\n"
    report = club.import_members(text)
    assert (count(Member), stored(club, "Al", "uscf"), stored(club, "Cy", "uscf")) == (5, ["1234/12"], [])
    assert report.notes == [
        "Line 2: left out the FIDE ID of Al. “2011-03-25” looks like a date. A FIDE ID has 5 to 9 digits.",
        "Line 3: left out the USCF ID of Cy. Zoë Müller already has the ID 12000001.",
        "Line 4: left out the USCF rating of Di. “strong” isn't a rating. "
        "Write it like 1234, or 1234/12 if it is provisional.",
    ]
    assert club.import_members(text).summary.endswith("0 updated and 3 unchanged.")


def test_the_member_form_has_the_fields_of_the_federations_in_use(club):
    admin, url = club.signed_in("admin"), f"members/{club.member(ZOE).id}/edit"
    admin.submit("settings/plugins/federation", systems=["cfc", "", "uscf"])
    assert {name: value for name, value in admin.get(url).form_values.items() if "-" in name} == {
        "federation-cfc_id": "100001",
        "federation-cfc_rating": "",
        "federation-uscf_id": "12000001",
        "federation-uscf_rating": "",
    }
    page = admin.submit(url, last_name="Changed", **{"federation-cfc_id": "3/25/2011"})
    assert "looks like a date" in page.error_beside("federation-cfc_id")
    assert count(Member) == 3 and club.member(ZOE).last_name == "Müller"
    admin.submit(url, **{"federation-cfc_rating": "1234/12"})
    assert (stored(club, ZOE, "cfc"), club.log()[0].changes) == (["1234/12"], [["CFC rating", "", "1234/12"]])
    admin.submit(url, **{"federation-cfc_rating": ""})
    assert stored(club, ZOE, "cfc") == []
    assert "only once" in admin.submit("settings/plugins/federation", systems=["cfc", "cfc"]).error_beside(
        "systems"
    )


def test_another_id_hides_the_old_ones_ratings_and_loses_none(club, load):
    load("fide", fide_text((1000001, "Muller, Zoe", 1650)))
    for number, ratings in (("7654321", []), ("1000001", ["1650", "unrated", "unrated"])):
        club.import_members(f"name,FIDE ID\n{ZOE},{number}")
        assert stored(club, ZOE, "fide") == ratings


@pytest.fixture
def rated(club, load):
    soon, past = (club.club.today() + timedelta(days=days) for days in (30, -1))
    rows = (
        f'100001,{soon},"Müller","Zoë","",",1777,1800,0,0,,0\n100002,{past},"Lind","Bo","",",1333,9,0,0,,0\n'
    )
    load("cfc", TDLIST_HEAD + rows)
    load("cfc", TDLIST_HEAD + rows.replace("1777", "1700"), "--date 2025-01-01")
    return club


def test_the_roster_and_the_panel_show_ratings_and_flag_memberships(rated):
    coach = rated.signed_in("coach")
    roster = coach.get("members")
    assert roster.texts("thead th")[-3:] == ["FIDE", "US Chess", "CFC"]
    assert roster.texts("tbody td:last-child")[1:] == ["1333/9", "1777"]
    assert [text.partition(" on ")[0] for text in roster.texts("small.warning")] == [
        "CFC membership expired",
        "CFC membership expires",
    ]
    panel = coach.get(f"members/{rated.member(ZOE).id}/history/federation", htmx=True)
    assert panel.texts(".figures div")[0] == "Regular 1777 1 Mar 2025"
    assert panel.texts("tbody tr")[1] == "1 Jan 2025 1700 – CFC list of 1 Jan 2025"
    assert panel.soup.select_one("a[href$='ratings/p/?id=100001']") and panel.soup.select_one(".chart")


@pytest.mark.slow
def test_other_members_see_official_ratings_only_if_ratings_are_open_and_never_ids_or_expiry(rated):
    bo = rated.signed_in("member", "Bo Lind")

    def found():
        pages = [
            page for page in bo.crawl() if f"members/{rated.member('Bo Lind').id}" not in page.request.path
        ]
        text = " ".join(
            page.words + " ".join(link["href"] for link in page.soup.select("a")) for page in pages
        )
        return [secret for secret in ("1777", "100001", "membership expires") if secret in text]

    assert found() == []
    assert bo.get(f"members/{rated.member(ZOE).id}/history/federation").status_code == 403
    set_ratings_open(rated.actor, True)
    assert found() == ["1777"]


def test_turning_it_off_hides_everything_and_keeps_it(app, rated):
    admin, other = rated.signed_in("admin"), ClubKit(app, "south")
    other.enable("federation", systems=["cfc"])
    other.import_members(f"name,CFC ID\n{ZOE},100001")
    assert stored(other, ZOE, "cfc") == []
    disable_plugin(rated.actor, "federation")
    assert "1777" not in admin.get("members").words
    assert admin.get("plugins/federation/overview").status_code == 404
    rated.enable("federation")
    assert "1777" in admin.get("members").words
