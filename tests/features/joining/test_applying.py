from datetime import date, timedelta

import pytest
from dateutil.relativedelta import relativedelta

from rookready.core.clubs.extras import JOINING, switch_extra
from rookready.features.joining import applying, set_up
from rookready.features.joining.models import Applicant, Application
from tests.support.joining import FAMILY, OWN_PASSWORD, open_joining, review_url, send
from tests.support.kit import ClubKit, count
from tests.support.visitor import PASSWORD, Visitor


def test_the_form_answers_alike_for_a_known_address_which_is_never_linked_unproved(app, kit, link, admin):
    owner = kit.signed_in("member", "Zelda Quillfeather")
    stranger = Visitor(app, kit.url)
    pages = [send(stranger, link, email=email) for email in ("new@example.org", owner.email)]
    assert pages[0].words.replace("new@example.org", owner.email) == pages[1].words
    assert stranger.sign_in(owner.email, OWN_PASSWORD).location == pages[1].request.path
    assert "Waiting" not in owner.get("/clubs").words

    zelda = f"applicant-{kit.all(Application)[1].applicants[0].id}"
    assert "it isn't linked" in admin.submit(review_url(kit), **{zelda: "leave-out"}).words
    tobias = kit.member("Tobias Quillfeather")
    assert tobias.guardians == []
    assert stranger.sign_in(owner.email, OWN_PASSWORD).status_code == 422
    [invitation] = stranger.get(pages[1].request.path).select("a.row")
    owner.submit(invitation.get("href"))
    assert [guardian.email for guardian in tobias.guardians] == [owner.email]


def test_the_joining_pages_are_headed_by_the_clubs_name(app, link):
    parent = Visitor(app)
    for page in (parent.get(link), parent.get(f"{link}/children"), send(parent, link)):
        assert page.texts(".brand") == ["North Chess Club"]
    assert parent.get("/login").texts(".brand") == ["Rook Ready"]


def test_someone_with_an_account_applies_signed_in_or_with_its_password(app, kit, link, admin):
    outsider = ClubKit(app, "south").signed_in("member", "Otto Mann")
    outsider.submit(f"{link}/me", agrees="y")
    assert "Otto Mann Your application to North Chess Club Waiting" in outsider.get("/clubs").words
    assert outsider.get(f"{kit.url}/").status_code == 404
    admin.submit(review_url(kit))
    assert kit.member("Otto Mann").account.email == outsider.email
    assert outsider.get(link).texts(".row strong") == ["My child or children"]

    send(Visitor(app), link, email=outsider.email, password=PASSWORD)
    assert "Your application to North" in outsider.get(f"{kit.url}/").words
    admin.submit(review_url(kit))
    assert kit.member("Zelda Quillfeather").guardians == [kit.member("Otto Mann").account]


def test_the_link_can_be_revoked_and_the_form_has_limits(app, kit, link, admin, monkeypatch):
    parent = Visitor(app)
    opened = parent.get(f"{link}/children").form_values
    admin.submit("members/joining/form", consent="New words")
    page = parent.post(f"{link}/children", opened | FAMILY)
    assert "just changed this text" in page.error_beside("agrees")
    assert "agrees" not in page.form_values

    monkeypatch.setattr(applying, "PER_SOURCE_AN_HOUR", 1)
    send(parent, link)
    assert "Try again in an hour" in send(parent, link).words
    monkeypatch.setattr(applying, "PER_SOURCE_AN_HOUR", 30)
    monkeypatch.setattr(applying, "MOST_WAITING", 1)
    assert "can't take more applications" in send(parent, link).words
    assert [application.consent for application in kit.all(Application)] == ["New words"]

    for _ in range(2):
        admin.post("members/joining/new-link", {"replacing": link.rpartition("/")[2]})
    assert [line.summary for line in kit.log()[:2]] == ["Made a new joining link", "Changed the joining form"]
    new_link = f"/join/{set_up.form_of(kit.club).code}"
    assert [parent.get(each).status_code for each in (link, new_link)] == [404, 200]
    switch_extra(kit.actor, JOINING, on=False)
    assert parent.get(new_link).status_code == admin.get("members/applications").status_code == 404
    switch_extra(kit.actor, JOINING, on=True)
    admin.post("members/joining/close")
    assert parent.get(new_link).status_code == 404


def test_a_corrected_form_replaces_the_application_until_it_is_approved(app, kit, link, admin):
    parent = Visitor(app)
    opening = parent.get(f"{link}/children").form_values["opening"]
    send(parent, link, opening=opening)
    url = review_url(kit)
    shown = admin.get(url).form_values
    send(parent, link, opening=opening, password="another long tale", **{"child1-birth_date": "2015-01-01"})
    assert (count(Application), count(Applicant)) == (1, 2)
    assert "has just changed" in admin.post(url, shown, follow_redirects=True).words
    admin.submit(url)
    assert "approved already, so nothing changed" in send(parent, link, opening=opening).words
    assert kit.member("Zelda Quillfeather").birth_date == date(2015, 1, 1)
    assert parent.sign_in("maud@example.org", "another long tale").status_code == 303


def test_a_child_cannot_apply_alone(app, kit):
    link = open_joining(kit, birth_date="required")
    eighteen_today = kit.club.today() - relativedelta(years=18)
    page = send(Visitor(app), link, "me", **{"own-birth_date": str(eighteen_today + timedelta(days=1))})
    assert "Ask a parent" in page.error_beside("own-birth_date")
    assert page.select(f"a[href='{link}/children']")
    assert count(Application) == 0
    send(Visitor(app), link, "me", **{"own-birth_date": str(eighteen_today)})
    assert count(Application) == 1


@pytest.mark.slow
def test_a_hundred_families_can_apply_from_one_hall(app, kit, link):
    parent = Visitor(app)
    values = parent.get(f"{link}/children").form_values | FAMILY
    for number in range(100):
        assert parent.post(f"{link}/children", values | {"email": f"{number}@example.org"}).status_code == 303
    assert "Try again in an hour" in parent.post(f"{link}/children", values).words
