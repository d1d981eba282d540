"""Years of birth, both parents' addresses, the order of names and updates, from a file to wherever they are used."""

from datetime import date

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.custom_fields.groups import member_groups
from rookready.core.custom_fields.models import FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import values_of
from rookready.core.identity.erasing import erase_guardian, erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.members import links
from rookready.core.members.age_groups import is_child
from rookready.core.members.models import Member
from rookready.core.members.public_names import public_name_of
from rookready.core.members.roster import roster_query
from rookready.core.prizes.categories import narrow
from rookready.core.prizes.models import Basis, Category
from rookready.features.notices.addresses import addresses_by_member
from rookready.features.transfer.choices import NameOrder
from rookready.features.transfer.members_sheet import members_sheet
from tests.support.kit import count


def group(kit, key):
    return member_groups(kit.club, OPERATOR).find(key)


def test_a_year_of_birth_stays_a_year_and_never_replaces_its_day(kit):
    kit.import_members("name,born\nAda,2014\nBo,2014-05-02\nBo Two,2014\nCy,2013\nDi,2016-01-01")
    ada, bo, twin, cy, di = kit.all(Member)
    assert (ada.birth_date, ada.birth_year) == (None, 2014)
    assert [row[4] for row in members_sheet(kit.actor, OPERATOR).rows if row[0] == "Ada"] == [2014]
    assert "0 updated" in kit.import_members("name,born\nAda,2014\nBo,2014").summary
    assert db.session.scalars(roster_query(kit.club, OPERATOR, "", "", "born")).all() == [
        cy,
        bo,
        ada,
        twin,
        di,
    ]

    assert is_child(ada, date(2032, 12, 30))
    assert not is_child(ada, date(2032, 12, 31))
    under_12 = Category(basis=Basis.AGE, under=12, age_day=date(2026, 6, 1))
    placed = narrow(kit.club, under_12, [ada.id, cy.id, di.id], date(2026, 6, 1))
    assert (placed.member_ids, placed.unplaced) == ({di.id}, {ada.id})

    report = kit.import_members("name,born\nAda,2014-07-08")
    assert str(report.updates[0]) == "Ada: Birth date was “2014”, and is now “8 Jul 2014”."
    kit.undo(report)
    assert ada.born == 2014
    merge_members(kit.actor, cy, di)
    merge = merge_members(kit.actor, ada, bo)
    assert (cy.born, ada.born, ada.birth_year) == (2013, date(2014, 5, 2), None)
    undo_merge(kit.actor, merge)
    assert ada.born == 2014
    erase_member(kit.actor, ada)
    assert ada.born is None
    assert not [line for line in kit.log() if ada.id in line.member_ids and "2014" in str(line)]


def test_an_update_shows_old_and_new_and_a_bad_cell_overwrites_nothing(kit):
    size = save_field(kit.actor, None, FieldDetails("Size", FieldKind.NUMBER))
    head = "name;phone;rating;size;parent email\n"
    kit.import_members(head + "Ada;0123 456;1400;7;a@example.org b@example.org\nBo;;;;")
    report = kit.import_members(head + "Bo;;900;8;\nAda;123456;ur;big;a@example.org b@example")
    assert [str(each) for each in report.updates] == [
        "Ada: Phone was “0123 456”, and is now “123456”: only its zeros are gone.",
        "Bo: Club rating was blank, and is now “900”. Size was blank, and is now “8”.",
    ]
    assert [note[:12] for note in report.notes] == ["1 new value ", *["Line 3, Ada:"] * 3]
    ada = kit.member("Ada")
    assert (ada.club_rating, values_of(ada)[size], len(ada.parent_emails)) == (1400, "7", 2)


def test_one_parent_can_sign_up_and_be_erased_and_the_other_stays(kit):
    kit.signed_in("guardian", "Ada")
    ada = kit.member("Ada")
    [account] = ada.guardians
    year = kit.club.today().year - 9
    roster = f"name;born;parent email\nAda;{year};{account.email}, other@example.org"
    kit.import_members(roster)
    assert addresses_by_member(kit.club, group(kit, "under-10")) == {
        ada: {account.email, "other@example.org"}
    }

    links.remove_guardian(kit.actor, ada, account)
    assert ada.parent_email == "other@example.org"
    links.add_guardian(kit.actor, ada, account)
    kit.import_members(roster)
    address = account.email
    erase_guardian(kit.actor, account)
    assert ada.parent_email == "other@example.org"
    assert address not in str(kit.log())


def test_names_in_another_order_find_their_members_and_add_nothing_twice(kit):
    kit.member("Ada Finch")
    kit.member("BRISSAC Léa")  # stored the wrong way round
    assert "1 member added" in kit.import_members("name\nBRISSAC Léa\nFINCH Ada\nMORIN Luc").summary
    assert kit.member("Luc MORIN").last_name == "MORIN"

    games = "date,white,black,result\n2026-01-06,Finch Ada,BRISSAC Léa,1-0\n2026-01-06,MORIN Luc,Holt Ben,0-1"
    kit.import_games(games, name_order=NameOrder.SURNAME_FIRST)
    assert (count(Member), kit.member("Ben Holt").first_name) == (4, "Ben")
    assert kit.import_games(games).import_id is None


def test_pages_show_a_year_of_birth_only_to_those_who_may_see_it(kit):
    today = kit.club.today()
    kit.import_members(f"name,born\nAda Finch,{today.year - 9}\nBo Lind,{today.year - 40}")
    ada, bo = kit.all(Member)
    year = str(ada.birth_year)
    admin, member = kit.signed_in("admin"), kit.signed_in("member")
    assert f"Born {year}" in admin.get(f"members/{ada.id}").words
    assert year in admin.get("members").words
    assert [field.get("value") for field in admin.get(f"members/{ada.id}/edit").select("#birth_year")] == [
        year
    ]
    for url in ("members", f"members/{ada.id}"):
        assert year not in member.get(url).words
    assert (is_child(ada, today), is_child(bo, today)) == (True, False)
    assert "Finch" not in public_name_of(ada).text
