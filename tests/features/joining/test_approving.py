import contextvars
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from sqlalchemy import update

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import find_account
from rookready.core.custom_fields.models import FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import values_of
from rookready.core.members.bulk_invitations import invitees
from rookready.core.members.links import add_guardian
from rookready.core.members.models import Invitation, Member
from rookready.core.members.service import archive_member
from rookready.features.joining import deciding
from rookready.features.joining.models import Application, Consent
from tests.support.joining import (
    OWN_PASSWORD,
    notice_addresses,
    open_joining,
    review_url,
    send,
    verdict_field,
)
from tests.support.kit import count
from tests.support.visitor import PASSWORD, Visitor


@pytest.mark.slow
def test_a_parent_waits_outside_until_approved_and_a_match_is_never_assumed(app, kit, admin):
    size = save_field(kit.actor, None, FieldDetails("Shirt size", FieldKind.NUMBER))
    save_field(kit.actor, None, FieldDetails("Arrears"))
    link = open_joining(kit, **{size.form_name: "child_required"})
    known = kit.member("Zelda Quilfeather", birth_date=date(2016, 3, 24))
    archive_member(kit.actor, known)
    parent = Visitor(app, kit.url)
    first, second = f"child1-{size.form_name}", f"child2-{size.form_name}"

    page = send(parent, link, agrees=None, **{first: "big", "child2-birth_date": "2099-01-01"})
    assert "must be a number" in page.error_beside(first)
    assert page.error_beside(second) == "The club needs this."
    assert "future" in page.error_beside("child2-birth_date")
    assert "consent" in page.error_beside("agrees")
    assert len(page.select("details[open]")) == 1
    assert "Arrears" not in page.text
    assert "Photos <b>stay</b> in the club." in page.words
    assert count(Application) == 0

    waiting = send(parent, link, **{first: "7,5", second: "6"})
    assert "Waiting for approval" in waiting.words
    assert parent.sign_in("maud@example.org", OWN_PASSWORD).location == waiting.request.path
    assert parent.sign_in("maud@example.org", PASSWORD).status_code == 422
    assert parent.get("").location.startswith("/login")
    assert (count(Member), count(Account)) == (2, 1)
    assert "1 application is waiting" in admin.get("").words
    assert not any(
        "Maud" in page.text for page in kit.signed_in("coach").crawl(lambda url: url.split("?")[0])
    )

    zelda = f"applicant-{kit.all(Application)[0].applicants[0].id}"
    assert "Say whether" in admin.submit(review_url(kit)).error_beside(zelda)
    assert (
        "Approved: Zelda Quilfeather and Tobias" in admin.submit(review_url(kit), **{zelda: known.id}).words
    )
    tobias = kit.member("Tobias Quillfeather")
    assert (known.birth_date, known.archived_on, known.parent_phone) == (date(2016, 3, 24), None, "555 0199")
    assert (values_of(known)[size], values_of(tobias)[size]) == ("7.5", "6")
    assert known.guardians == tobias.guardians == [find_account("maud@example.org")]
    assert "is approved" in parent.get(waiting.request.path).words
    parent.sign_in("maud@example.org", OWN_PASSWORD)
    assert "Born 1 Jul 2018" in parent.get(f"members/{tobias.id}").words


@pytest.mark.both_databases
def test_sending_or_approving_twice_makes_one_member(app, kit, link, admin):
    parent = Visitor(app)
    opening = parent.get(f"{link}/family").form_values["opening"]
    assert len({send(parent, link, "family", opening=opening).request.path for _ in range(2)}) == 1
    url = review_url(kit)
    send(parent, link)
    repeat_url = review_url(kit)
    opened_earlier = admin.get(repeat_url).form_values

    forms = [(each, each.get(url).form_values) for each in (admin, kit.signed_in("admin", "Other Admin"))]

    def approve(visitor, values):
        return contextvars.Context().run(visitor.client.post, f"{kit.url}/{url}", data=values).status_code

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(approve, *zip(*forms, strict=True))) == [303, 303]
    db.session.rollback()
    assert (count(Member), count(Consent)) == (5, 3)

    assert "has just been added to the roster" in admin.post(repeat_url, opened_earlier).words
    repeated = kit.all(Application)[-1].applicants
    page = admin.submit(repeat_url, **{f"applicant-{each.id}": kit.member(each.name).id for each in repeated})
    assert page.texts("main > .notice.warning:not([hidden])") == []
    assert (count(Member), count(Account)) == (5, 3)


def test_a_removed_guardian_gets_no_notice_and_no_invitation(app, kit, link, admin):
    tobias = kit.member("Tobias Quillfeather", parent_name="Ned Other", parent_email="ned@example.org")
    send(Visitor(app), link)
    second = kit.all(Application)[0].applicants[1]
    admin.submit(review_url(kit), **{f"applicant-{second.id}": tobias.id})
    zelda, maud = kit.member("Zelda Quillfeather"), find_account("maud@example.org")
    pages = [
        admin.post(f"members/{child.id}/guardians/{maud.id}/remove", follow_redirects=True)
        for child in (zelda, tobias)
    ]
    assert ["so they are cleared" in page.words for page in pages] == [True, False]
    assert (zelda.parent_name, zelda.parent_email, zelda.parent_phone) == ("", "", "")
    assert [notice_addresses(kit, child) for child in (zelda, tobias)] == [set(), {"ned@example.org"}]
    assert [each.address for each in invitees(kit.club)] == ["ned@example.org", ""]

    undated = kit.member("Kim Young")
    add_guardian(kit.actor, undated, maud)
    page = admin.post(f"members/{undated.id}/guardians/{maud.id}/remove", follow_redirects=True)
    assert "Kim Young now counts as an adult" in page.words

    with_fathers_address = kit.member("Lee Young", parent_name=maud.name, parent_email="dad@example.org")
    add_guardian(kit.actor, with_fathers_address, maud)
    page = admin.post(f"members/{with_fathers_address.id}/guardians/{maud.id}/remove", follow_redirects=True)
    assert "still names them as the parent, with the address dad@example.org" in page.words


def test_notices_and_invitations_agree_on_who_is_a_child(kit):
    child = kit.member("Kim Young", email="kim@example.org", parent_phone="555 1234")
    assert notice_addresses(kit, child) == set()
    assert [each.as_guardian for each in invitees(kit.club, [child.id])] == [True]


def test_approval_brings_nobody_back_as_staff(app, kit, link, admin):
    former = kit.signed_in("admin", "Zelda Quillfeather")
    member = kit.member("Zelda Quillfeather")
    archive_member(kit.actor, member)
    send(Visitor(app), link)
    assert f"Already signs in as {former.email}. Former staff" in admin.get(review_url(kit)).words
    admin.submit(review_url(kit), **{verdict_field(kit): member.id})
    assert (member.archived_on, member.staff_roles) == (None, [])
    assert former.get("members/applications").status_code == 403


def test_the_senders_own_entry_and_children_are_offered_under_any_name(kit, link, admin):
    sender = kit.signed_in("member", "Bob Jones")
    own, child = kit.member("Bob Jones"), kit.member("Kim Young")
    add_guardian(kit.actor, child, own.account)
    for member in (own, child):
        archive_member(kit.actor, member)
    names = {"own-first_name": "Robert", "own-last_name": "Smith", "child1-first_name": "Zelda"}
    sender.submit(f"{link}/family", agrees="y", **names, **{"child1-birth_date": "2016-03-25"})
    matches = deciding.likely_matches(kit.all(Application)[0])
    assert list(matches.values()) == [[own], [child]]
    admin.submit(review_url(kit), **{f"applicant-{each.id}": found[0].id for each, found in matches.items()})
    assert (own.archived_on, child.archived_on, count(Member)) == (None, None, 3)


def test_expired_invitations_lead_to_the_club_and_not_to_a_password_that_never_worked(app, kit, link, admin):
    parent = Visitor(app)
    unlinked = send(parent, link, email=admin.email).request.path
    admin.submit(review_url(kit))
    linked = send(parent, link, "me").request.path
    admin.submit(review_url(kit), **{verdict_field(kit): "new"})
    with transaction():
        db.session.execute(update(Invitation).values(expires_at=utc_now()))
    pages = [parent.get(each).words for each in (unlinked, linked)]
    assert ["Ask the club for a new invitation" in words for words in pages] == [True, False]
    assert ["Sign in with the address" in words for words in pages] == [False, True]
