from datetime import date

import pytest

from rookready.core.members.models import Member
from rookready.core.members.roster import members_by_name
from rookready.core.members.service import MemberDetails
from rookready.sdk import Refusal
from tests.support.kit import count

HEAD = "first name,last name,email,birth date,role,club rating\n"
ZOE = "Zoë,Müller,zoe@example.org,2011-03-25,coach,1450\n"


def run(kit, text):
    return kit.import_members(text).summary


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ZOE,
        "Surname;Given name;E-mail;DOB;Roles;Rating\nMüller;Zoë;zoe@example.org;25.03.2011;Coach, Member;1.450\n",
        'Name,Email,Date of birth,Role,Club rating\n"Müller, Zoë",zoe@example.org,3/25/11,COACH,1450.0\n',
        "Name,Surname,Email,Born,Role,Club rating\nZoë,Müller,zoe@example.org,25 March 2011,coach,1450\n",
    ],
)
def test_a_roster_as_people_save_it_gives_the_same_member(kit, text):
    run(kit, text)
    expected = MemberDetails(
        "Zoë", "Müller", "zoe@example.org", "", date(2011, 3, 25), 1450, frozenset({"coach"})
    )
    assert (MemberDetails.of(kit.member("Zoë Müller")), count(Member)) == (expected, 1)


def test_an_updated_roster_updates_people_and_erases_nothing(kit):
    run(kit, HEAD + ZOE)
    assert run(kit, HEAD + ZOE) == "roster.csv: 0 members added, 0 updated and 1 unchanged."
    assert (
        run(kit, HEAD + "ZOË,MÜLLER,,,member,1500\nPelé,,,,,0")
        == "roster.csv: 1 member added, 1 updated and 0 unchanged."
    )
    zoe = kit.member("Zoë Müller")
    assert (zoe.name, zoe.email, zoe.staff_roles, zoe.club_rating) == (
        "Zoë Müller",
        "zoe@example.org",
        ["coach"],
        1500,
    )
    assert kit.member("Pelé").club_rating is None


def test_namesakes_are_kept_apart_by_birth_date(kit):
    run(kit, HEAD + "David,Lee,,1970-01-20,,1800\n")
    run(kit, HEAD + "David,Lee,,2015-06-20,,700\nDavid,Lee,,1970-01-20,,1850\n")
    assert [member.club_rating for member in members_by_name(kit.club)["david lee"]] == [1850, 700]
    with pytest.raises(Refusal, match="Line 2: More than one person is called David Lee"):
        run(kit, HEAD + "David,Lee,,,,900\n")


def test_another_child_of_the_same_name_overwrites_nobody(kit):
    run(kit, HEAD + "David,Lee,lee@example.org,1970-01-20,,1800\n")
    with pytest.raises(Refusal, match="Line 2: The roster's David Lee was born on 20 Jan 1970"):
        run(kit, HEAD + "David,Lee,lee@example.org,2015-06-20,,700\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (",,a@example.org,,,", "needs a name"),
        ("```,,a@example.org,,,", "isn't a name"),
        (ZOE, "is also on line 2"),
    ],
)
def test_a_bad_line_is_named_and_nobody_is_added(kit, line, message):
    with pytest.raises(Refusal, match=f"^roster.csv: Line 3: .*{message}"):
        run(kit, HEAD + ZOE + line)
    assert count(Member) == 0


def test_a_name_that_contains_the_other_part_keeps_both(kit):
    run(kit, "First name,Name,DOB (dd/mm/yyyy)\nWilliam,Williams,25/03/2011\nLi,Li,\nBo,Bo Lind,")
    assert [member.name for member in kit.all(Member)] == ["William Williams", "Li Li", "Bo Lind"]
    assert kit.all(Member)[0].birth_date == date(2011, 3, 25)


def test_a_blank_does_not_tell_two_lines_apart(kit):
    with pytest.raises(Refusal, match="Line 3: Zoe Muller is also on line 2"):
        run(kit, HEAD + ZOE + "Zoe,Muller,,,,")
    with pytest.raises(Refusal, match="over 50 lines have the name Hill"):
        run(kit, "name\n" + "Hill\n" * 51)


def test_a_new_start_for_someone_who_has_played_is_pointed_out(kit):
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    assert "started for Ann, and rates all" in kit.import_members("name,rating\nAnn,1500\nCy,1400").notes[0]


def test_a_long_heading_becomes_a_field_with_a_shorter_name(kit):
    heading = "Does your child have any allergies that we should know of?"
    report = kit.import_members(f"name,{heading}\nAnn,Nuts", columns={heading: "new field"})
    assert report.notes[0].endswith(": Does your child have any allergies that.")
