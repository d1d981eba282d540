import pytest
from sqlalchemy import select, update

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import Account
from rookready.core.members.models import Invitation
from rookready.core.members.service import archive_member, edit_member
from tests.support.kit import count
from tests.support.visitor import PASSWORD, Visitor


@pytest.fixture
def admin(kit):
    return kit.signed_in("admin")


@pytest.fixture
def invite(kit, admin):
    def invite(name, kind="member"):
        page = admin.post(f"members/{kit.member(name).id}/invitations", {"kind": kind})
        return page.soup.select_one("#link")["value"].removeprefix("http://localhost")

    return invite


def test_an_invitation_works_once_and_is_stored_hashed(app, kit, invite):
    link = invite("Ann")
    assert db.session.scalar(select(Invitation.token_hash)) not in link
    home = Visitor(app).submit(link, email="ann@example.org", password=PASSWORD)
    assert "Hello, Ann" in home.words
    assert kit.member("Ann").account.email == "ann@example.org"
    assert "no longer works" in Visitor(app).get(link).words


@pytest.mark.parametrize("ending", ["expired", "replaced", "withdrawn", "archived", "inviter demoted"])
def test_an_invitation_can_end_unused(app, kit, admin, invite, ending):
    link, ann = invite("Ann"), kit.member("Ann")
    assert Visitor(app).get(link).status_code == 200
    if ending == "expired":
        with transaction():
            db.session.execute(update(Invitation).values(expires_at=utc_now()))
    elif ending == "replaced":
        invite("Ann")
    elif ending == "withdrawn":
        admin.post(f"members/{ann.id}/invitations/{db.session.scalar(select(Invitation.id))}/withdraw")
    elif ending == "archived":
        archive_member(kit.actor, ann)
    else:
        kit.signed_in("admin", "Successor")
        edit_member(kit.actor, kit.member("The Admin"), staff_roles=frozenset())
    assert Visitor(app).get(link).status_code == 404


def test_an_invitation_cannot_take_over_an_existing_account(app, admin, invite):
    link = invite("Ann")
    page = Visitor(app).submit(link, email=admin.email, password="the thief's own phrase")
    assert "already has an account" in page.error_beside("email")
    assert count(Account) == 1
    assert Visitor(app).get(link).status_code == 200


def test_a_matching_address_links_nobody(kit):
    member = kit.signed_in("member", "Ann")
    twin = kit.member("Twin", email=member.email)
    assert twin.account is None
    assert member.get(f"members/{twin.id}/contact").status_code == 403


def test_a_parent_who_opens_a_childs_own_link_is_told_what_to_ask_for(kit, invite):
    page = kit.signed_in("member", "Parent").submit(invite("Kim"))
    assert "guardian's invitation" in page.words
    assert kit.member("Kim").account is None


def test_a_guardian_follows_two_children_until_removed(app, elo_kit, admin, invite):
    kit, parent = elo_kit, Visitor(app, elo_kit.url)
    kit.event("2025-01-07", ("Kim", "Lou", "1-0"), ("Max", "Ned", "1-0"))
    parent.submit(invite("Kim", "guardian"), name="Pat Parent", email="pat@example.org", password=PASSWORD)
    account = kit.member("Kim").guardians[0]
    admin.submit(f"members/{kit.member('Lou').id}/access", account=account.id)
    assert parent.get("ratings").texts("tbody th") == ["Kim", "Lou"]
    assert parent.get("").texts(".large") == ["1220", "1180"]
    admin.post(f"members/{kit.member('Kim').id}/guardians/{account.id}/remove")
    assert parent.get("ratings").texts("tbody th") == ["Lou"]


def test_links_use_the_configured_address(app, kit, admin):
    app.config["BASE_URL"] = "https://chess.example.org"
    page = admin.post(f"members/{kit.member('Ann').id}/invitations", {"kind": "member"})
    assert page.soup.select_one("#link")["value"].startswith("https://chess.example.org/invitations/")


def invitation_form(admin, member, kind):
    form = admin.get(f"members/{member.id}/access").soup.select_one(f"form:has([name=kind][value={kind}])")
    return form["action"], {field["name"]: field["value"] for field in form.select("input[type=hidden]")}


def link_on(page):
    return page.soup.select_one("#link")["value"]


@pytest.mark.parametrize("kind", ["member", "guardian"])
def test_reloading_the_invitation_shows_the_same_link_and_never_revives_it(app, kit, admin, kind):
    ann = kit.member("Ann")
    sent = invitation_form(admin, ann, kind)
    link = link_on(admin.post(*sent))
    assert (link_on(admin.post(*sent)), count(Invitation)) == (link, 1)
    assert Visitor(app).get(link).status_code == 200
    with admin.client.session_transaction() as cookie:
        assert link.rpartition("/")[2] not in str(dict(cookie))

    admin.post(f"members/{ann.id}/invitations/{db.session.scalar(select(Invitation.id))}/withdraw")
    assert "has been used, has expired or was withdrawn" in admin.post(*sent, follow_redirects=True).words
    assert count(Invitation) == 0
    assert link_on(admin.post(*invitation_form(admin, ann, kind))) != link


def test_an_invitation_that_the_admin_has_not_seen_is_not_replaced(app, kit, admin):
    ann = kit.member("Ann")
    other = kit.signed_in("admin", "Other Admin")
    opened_earlier = invitation_form(admin, ann, "member")
    link = link_on(other.post(*invitation_form(other, ann, "member")))
    assert "An invitation has just been made" in admin.post(*opened_earlier, follow_redirects=True).words
    assert Visitor(app).get(link).status_code == 200
