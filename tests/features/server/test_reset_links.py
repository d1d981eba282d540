"""Password-reset links that don't go by mail."""

from datetime import timedelta

from rookready.base.database import utc_now
from rookready.core.accounts.service import find_account
from rookready.features.server.laptop import Laptop
from tests.support.kit import ClubKit
from tests.support.two_step import Phone
from tests.support.visitor import PASSWORD, Visitor

NEW_PASSWORD = "a different long password"


def ask_for_link(owner, person, password=PASSWORD):
    return owner.submit(
        f"/server/accounts/{find_account(person.email).id}/reset-link", current_password=password
    )


def path_on(page):
    return "/password/" + page.select("#link")[0].get("value").rpartition("/")[2]


def test_a_link_sets_the_password_once_and_each_club_logs_it(app, kit):
    owner, south = kit.signed_in("admin"), ClubKit(app, "south")
    parent = south.signed_in("guardian", "Kim Young")
    assert ask_for_link(owner, parent, "not my password").error_beside("current_password")
    assert "reset" not in south.log()[0].summary

    first, second = path_on(ask_for_link(owner, parent)), path_on(ask_for_link(owner, parent))
    entry = south.log()[0]
    assert entry[1:3] == ("The server's owner", "Made a password-reset link for a guardian of Kim Young")
    assert "reset" not in kit.log()[0].summary
    assert parent.get("/account").status_code == 200

    phone = Visitor(app)
    assert phone.get(first).status_code == 404
    phone.submit(second, password=NEW_PASSWORD)
    assert phone.get(second).status_code == 404
    assert parent.get("/account").status_code == 303
    assert Visitor(app).sign_in(parent.email, NEW_PASSWORD).status_code == 303


def test_the_account_is_told_and_the_link_lasts_a_day(inbox, app, kit, monkeypatch):
    owner, member = kit.signed_in("admin"), kit.signed_in("member")
    path = path_on(ask_for_link(owner, member))
    [(to, mail)] = inbox
    assert to == [member.email]
    assert "The Admin, who runs" in mail.get_content()
    assert path not in mail.get_content()
    for hours, status in ((23, 200), (25, 404)):
        later = utc_now() + timedelta(hours=hours)
        monkeypatch.setattr("rookready.core.accounts.resets.utc_now", lambda later=later: later)
        assert Visitor(app).get(path).status_code == status


def test_a_link_does_not_get_round_a_second_factor(app, kit):
    owner, member = kit.signed_in("admin"), kit.signed_in("member")
    authenticator, holder = Phone(member), Visitor(app)
    path = path_on(ask_for_link(owner, member))
    assert holder.submit(path, password=NEW_PASSWORD, code=authenticator.wrong_code()).error_beside("code")
    assert (holder.get("/account").status_code, member.get("/account").status_code) == (303, 200)
    holder.submit(path, password=NEW_PASSWORD, code=authenticator.code())
    assert holder.get("/account").status_code == 200


def test_accounts_are_found_by_name_or_address(kit):
    owner = kit.signed_in("admin")
    kit.signed_in("coach", "Zoe Lee")
    assert owner.get("/server/accounts").texts("li strong") == ["The Admin", "Zoe Lee"]
    assert owner.get("/server/accounts?q=ZOË+coach").texts("li strong") == ["Zoe Lee"]


def test_the_owners_own_link_goes_only_to_the_terminal_and_only_from_that_computer(app, kit):
    owner, visitor, printed = kit.signed_in("admin"), Visitor(app), []
    assert "The Admin" not in visitor.get("/password").text
    assert visitor.post("/server/own-reset-link").status_code == 404

    app.config["BASE_URL"] = "http://127.0.0.1:8000"
    Laptop(app, None, printed.append, None).attach_to(app)
    phone = {"environ_base": {"REMOTE_ADDR": "192.168.1.30"}}
    on_a_phone = visitor.get("/password", **phone)
    assert "Ask The Admin" in on_a_phone.words
    assert "own-reset-link" not in on_a_phone.text
    assert visitor.post("/server/own-reset-link", **phone).status_code == 404

    pages = [visitor.post("/server/own-reset-link", follow_redirects=True) for _ in range(4)]
    assert len(printed) == 3
    assert "Use the last one" in pages[3].words
    path = printed[2].rpartition("http://127.0.0.1:8000")[2]
    assert path not in pages[2].text
    visitor.submit(path, password=NEW_PASSWORD)
    assert Visitor(app).sign_in(owner.email, NEW_PASSWORD).status_code == 303
