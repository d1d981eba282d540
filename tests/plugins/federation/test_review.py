import io
from datetime import date

import pytest

from rookready.core.jobs.queue import job_queue
from tests.support.federation_lists import TDLIST_HEAD, fide_text, stored, zipped
from tests.support.kit import ClubKit

OVERVIEW = "plugins/federation/overview"
PLAYERS = [
    (1000001, "Mueller, Zoe", 1650, {"B-day": 2011}),
    (1000002, "Carlsson, Magnus", 2800),
    (1000003, "Ek, Cy", 1450, {"B-day": 2010}),
    (1000004, "Ek, Cy", 2200, {"B-day": 1950}),
]
LIST = zipped(standard_mar25frl_txt=fide_text(*PLAYERS, month="MAR25"))


@pytest.fixture
def admin(club):
    club.import_members("name,born,FIDE ID\nCy Ek,2010-05-20,\nDi Falk,,1000009\n")
    return club.signed_in("admin")


def upload(admin, data, name="download.zip"):
    return admin.post(OVERVIEW, {"file": (io.BytesIO(data), name)})


def reviewed(admin, data=LIST):
    url = upload(admin, data).location
    assert job_queue().run_next()
    return url


def test_nothing_is_saved_until_the_review_is_applied(club, admin):
    url = upload(admin, LIST).location
    assert "Waiting for its turn" in admin.get(url).words
    job_queue().run_next()
    page = admin.get(url)
    assert page.texts(".row:has(.changes)") == ["Zoë Müller Standard: unrated → to 1650"]
    assert page.texts("fieldset") == [
        "Bo Lind is Carlsson, Magnus ID 1000002 · Standard 2800",
        "Cy Ek , born 2010, is Ek, Cy ID 1000003 · born 2010 · Standard 1450 Someone else, or I'm not sure",
    ]
    assert "IDs not found Di Falk 1000009" in page.words
    assert stored(club, "Zoë Müller", "fide") == []

    assert "1 member changed" in admin.submit(url).words
    assert [stored(club, name, "fide") for name in ("Zoë Müller", "Bo Lind", "Cy Ek")] == [["1650"], [], []]
    assert (club.member("Zoë Müller").name, club.member("Zoë Müller").birth_date) == (
        "Zoë Müller",
        date(2011, 3, 25),
    )
    assert (club.log()[0].actor_name, club.log()[0].changes) == (
        "The Admin",
        [["Standard", "unrated", "1650"]],
    )
    assert "already been applied" in admin.post(url, follow_redirects=True).words


def test_confirmed_people_are_linked_and_not_asked_about_again(club, admin):
    answers = {f"fide-{club.member('Bo Lind').id}": "1000002", f"fide-{club.member('Cy Ek').id}": "1000003"}
    admin.submit(reviewed(admin), **answers)
    assert [stored(club, name, "fide") for name in ("Bo Lind", "Cy Ek")] == [["2800"], ["1450"]]
    again = admin.get(reviewed(admin))
    assert (again.texts("fieldset"), "3 members were found with no change" in again.words) == ([], True)


def test_one_id_cannot_be_chosen_for_two_members(club, admin):
    twin = club.member("Cy Anders Ek")
    page = admin.submit(
        reviewed(admin), **{f"fide-{member.id}": "1000003" for member in (twin, club.member("Cy Ek"))}
    )
    assert "chosen for two members" in page.words
    assert stored(club, "Zoë Müller", "fide") == []


def test_an_id_changed_since_the_list_was_read_gets_nothing(club, admin):
    url = reviewed(admin)
    club.import_members("name,FIDE ID\nZoë Müller,7654321")
    admin.submit(url)
    assert stored(club, "Zoë Müller", "fide") == []


def test_it_asks_for_what_the_file_lacks_without_another_upload(app, club, admin):
    url = upload(admin, fide_text(*PLAYERS, month="MAR25"), "list.txt").location
    assert set(admin.get(url).form_values) == {"csrf_token", "kind"}
    other = ClubKit(app, "south")
    other.enable("federation")
    assert "no longer here" in other.signed_in("admin").get(url.replace("north", "south")).words
    review = admin.submit(url, follow=False, kind="blitz").location
    job_queue().run_next()
    assert "Blitz: unrated → to 1650" in admin.get(review).words
    assert list((app.config["DATA_DIR"] / "uploads").iterdir()) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<html>Oops</html>", "web page"),
        (LIST[:-9], "cut short"),
        (TDLIST_HEAD.encode(), "doesn't use CFC"),
    ],
    ids=["empty", "html", "truncated", "another federation"],
)
def test_a_bad_upload_is_refused_beside_the_field_and_not_kept(app, club, admin, data, cause):
    club.enable("federation", systems=["fide"])
    assert cause in upload(admin, data).error_beside("file")
    assert (job_queue().run_next(), list((app.config["DATA_DIR"] / "uploads").iterdir())) == (False, [])


def test_a_list_may_be_larger_than_a_form(admin):
    assert upload(admin, fide_text(*PLAYERS * 3000, month="MAR25"), "standard.txt").status_code == 303


def test_a_list_read_by_mistake_can_be_removed(club, admin):
    admin.submit(reviewed(admin))
    admin.post(OVERVIEW, {"remove": admin.get(OVERVIEW).soup.select_one("[name=remove]")["value"]})
    assert stored(club, "Zoë Müller", "fide") == []


def test_a_namesake_born_in_another_year_is_asked_about(admin):
    page = admin.get(
        reviewed(
            admin,
            zipped(standard_txt=fide_text((1000001, "Muller, Zoe", 2086, {"B-day": 1960}), month="MAR25")),
        )
    )
    assert page.texts("fieldset") == [
        "Zoë Müller , born 2011, is Muller, Zoe ID 1000001 · born 1960 · Standard 2086"
    ]
