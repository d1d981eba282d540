from sqlalchemy import update

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import Account
from rookready.core.accounts.set_up_links import SetUpLink
from rookready.features.onboarding.service import issue_set_up_link
from tests.support.kit import count
from tests.support.visitor import PASSWORD, Visitor

OWNER = {"your_name": "Ada Owner", "email": "ada@example.org", "password": PASSWORD}


def test_the_link_makes_an_owner_and_a_club_once(app):
    link, owner = f"/set-up/{issue_set_up_link()}", Visitor(app)
    home = owner.submit(link, **OWNER, name="St. Mary's Échecs", time_zone="Europe/Paris")
    assert home.request.path == "/clubs/st-marys-echecs/"
    assert "Get your club going" in home.words
    assert Visitor(app).get(link).status_code == 404
    assert issue_set_up_link() is None
    assert owner.submit("/new-club", name="Juniors").request.path == "/clubs/juniors/"
    assert "already a club" in owner.submit("/new-club", name="Juniors").error_beside("slug")


def test_a_mistake_keeps_the_link_and_saves_nothing(app):
    link = f"/set-up/{issue_set_up_link()}"
    page = Visitor(app).submit(link, **OWNER, name="North", slug="no spaces")
    assert "lower-case letters" in page.error_beside("slug")
    assert page.form_values["your_name"] == "Ada Owner"
    assert count(Account) == 0
    assert Visitor(app).get(link).status_code == 200


def test_a_link_ends_with_the_next_one_or_with_time(app):
    first, second = issue_set_up_link(), issue_set_up_link()
    assert [Visitor(app).get(f"/set-up/{token}").status_code for token in (first, second)] == [404, 200]
    with transaction():
        db.session.execute(update(SetUpLink).values(expires_at=utc_now()))
    assert Visitor(app).get(f"/set-up/{second}").status_code == 404


def test_the_owner_can_take_on_a_club_made_on_the_command_line(app, kit):
    entry = kit.member("Ada Owner")
    Visitor(app).submit(f"/set-up/{issue_set_up_link()}", **OWNER, club="north")
    assert (entry.account.email, entry.staff_roles) == ("ada@example.org", ["admin"])
