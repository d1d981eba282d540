"""Who may post a notice to whom, and who sees it for how long."""

from datetime import datetime

from rookready.base.database import db
from rookready.core.clubs import models as club_models
from rookready.core.clubs.extras import NOTICES, switch_extra
from rookready.core.custom_fields.models import CustomField
from rookready.features.notices import service
from rookready.features.notices.models import Notice


def on_home_page(visitor):
    return visitor.get("").texts("#notices h3, #notices .row strong")


def test_a_notice_reaches_only_its_group_and_tells_nobody_else_of_it(club):
    [needs] = club.all(CustomField)
    coach, director, member = (club.signed_in(role) for role in ("coach", "director", "member"))
    parent, child = club.signed_in("guardian", "Kim Young"), club.signed_in("member", "Kim Young")
    text = "**Soon** <script>alert(1)</script> [here](javascript:alert(1))"
    page = coach.submit("notices/new", title="New boards", text=text, group=f"{needs.id}:large print")
    assert page.texts(".prose strong") == ["Soon"]
    assert not page.select(".prose script, .prose a")
    coach.submit("notices/new", title="Lifts home", group="guardian")
    club.signed_in("admin").submit("notices/new", title="For coaches", group="coach")
    boards, lifts, for_coaches = club.all(Notice)

    assert on_home_page(parent) == ["Lifts home", "New boards"]
    assert on_home_page(coach) == ["For coaches", "Lifts home", "New boards"]
    assert coach.post(f"notices/{for_coaches.id}/delete").status_code == 403
    assert on_home_page(child) == ["New boards"]
    assert "Large print" not in parent.get(f"notices/{boards.id}").text
    assert not member.get("").select("#notices")
    for outsider in (member, director):
        for notice in (boards, lifts, for_coaches):
            assert outsider.get(f"notices/{notice.id}").status_code == 404
        assert "New boards" not in outsider.get("").text + outsider.get("notices").text
    assert director.post(f"notices/{boards.id}/delete").status_code == 404

    switch_extra(club.actor, NOTICES, on=False)
    assert (on_home_page(parent), coach.get("notices").status_code) == ([], 404)


def test_a_director_learns_no_private_group_and_no_address(club):
    [needs] = club.all(CustomField)
    director = club.signed_in("director")
    assert [each.get("label") for each in director.get("notices/new").select("optgroup")] == [
        "The club",
        "By role",
    ]
    hidden = ("under-10", "50-and-over", "guardian", f"{needs.id}:large print", f"{needs.id}:other", "\x00")
    errors = {director.submit("notices/new", title="Hi", group=key).error_beside("group") for key in hidden}
    assert errors == {"That group no longer exists. Choose one from the list."}
    page = director.submit("notices/new", title="Hi")
    assert "@" not in page.texts("main")[0]
    assert "An admin can copy" in page.words


def test_without_mail_the_addresses_are_copied(club):
    coach, admin = club.signed_in("coach"), club.signed_in("admin")
    page = coach.submit("notices/new", title="Hi")
    assert page.texts("#addresses") == ["mum@example.org, quillfeather@example.org"]
    assert "Max Alone" in page.texts(".named a")
    service.choose_mail(club.club, "MUM@example.org", wanted=False)
    [listed] = admin.get(page.request.path).texts("#addresses")
    assert listed.split(", ") == [admin.email, coach.email, "quillfeather@example.org"]


def test_a_notice_expires_at_the_clubs_midnight(club, monkeypatch):
    club.club.time_zone = "Pacific/Auckland"
    db.session.commit()
    admin, member = club.signed_in("admin"), club.signed_in("member")
    monkeypatch.setattr(club_models, "utc_now", lambda: datetime.fromisoformat("2026-06-01 11:59"))
    assert "has passed" in admin.submit("notices/new", title="Hi", last_day="2026-05-31").error_beside(
        "last_day"
    )
    assert "a year" in admin.submit("notices/new", title="Hi", last_day="2028-01-01").error_beside("last_day")
    url = admin.submit("notices/new", title="Hi", last_day="2026-06-01").request.path
    assert on_home_page(member) == ["Hi"]
    monkeypatch.setattr(club_models, "utc_now", lambda: datetime.fromisoformat("2026-06-01 12:00"))
    assert (on_home_page(member), member.get(url).status_code) == ([], 404)
    assert "Expired Hi" in admin.get("notices").words
    admin.submit(f"{url}/edit", title="Hello", last_day="2026-06-02")
    assert on_home_page(member) == ["Hello"]
    monkeypatch.setattr(service, "MOST_SHOWING", 1)
    assert "Delete one first" in admin.submit("notices/new", title="More").words
    admin.post(f"{url}/delete")
    assert on_home_page(member) == []
