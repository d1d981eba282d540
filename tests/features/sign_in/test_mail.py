import logging
from datetime import timedelta

import pytest
from sqlalchemy import update

from rookready.base.config import Config
from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts import throttle
from rookready.core.accounts.models import PasswordReset
from rookready.core.accounts.resets import MAX_OPEN_RESETS
from rookready.sdk import Refusal
from tests.support.mail import BASE
from tests.support.visitor import Visitor

ELSEWHERE = {"Host": "localhost", "X-Forwarded-Host": "elsewhere.example"}


def test_an_invitation_is_mailed_with_names_as_plain_text(inbox, app, kit):
    kit.club.name = "Åby & Co =?utf-8?q?=0D=0ABcc:_x@example.org?="
    child = kit.member("Zoë <b>O'Neil", parent_email="mum@example.org")
    admin = kit.signed_in("admin")
    assert (
        admin.get(f"members/{child.id}/access").soup.select_one("#guardian-email")["value"]
        == "mum@example.org"
    )
    page = admin.post(
        f"members/{child.id}/invitations", {"kind": "guardian", "email": "mum@example.org"}, headers=ELSEWHERE
    )
    [(recipients, message)] = inbox
    assert (recipients, message["Bcc"], "sent to mum@example.org" in page.words) == (
        ["mum@example.org"],
        None,
        True,
    )
    assert message["Subject"].startswith("Your invitation to Åby & Co =")
    assert "follow Zoë <b>O'Neil at" in message.get_content()
    joined = Visitor(app).submit(
        inbox.links()[0], name="Mum", email="mum@example.org", password="seven rooks on a rank"
    )
    assert "Welcome to" in joined.words


def test_when_mail_fails_the_link_can_still_be_copied(inbox, kit):
    inbox.refuses, admin = True, kit.signed_in("admin")
    url = f"members/{kit.member('Bo').id}/invitations"
    page = admin.post(url, {"kind": "member", "email": "bo@example.org"})
    assert (
        "didn't take the message" in page.words,
        page.soup.select_one("#link")["value"].startswith(BASE),
    ) == (True, True)
    assert (
        "look like an email"
        in admin.post(
            url, {"kind": "member", "email": "a@b.org\r\nBcc: c@d.org"}, follow_redirects=True
        ).words
    )


def test_a_reset_works_once_and_ends_every_other_login(inbox, app, kit):
    old_phone, new_phone = kit.signed_in("member"), Visitor(app)
    for _ in range(2):
        new_phone.submit("/password", email=old_phone.email.upper())
    first, second = inbox.links()
    assert "too common" in new_phone.submit(first, password="basketball").error_beside("password")
    assert "Your password is changed" in new_phone.submit(first, password="seven rooks on a rank").words
    assert [
        old_phone.get("members").status_code,
        *(new_phone.get(link).status_code for link in (first, second)),
    ] == [303, 404, 404]
    assert Visitor(app).sign_in(old_phone.email, "seven rooks on a rank").status_code == 303


def test_a_link_lets_a_new_browser_in_while_strangers_guess_and_ask_for_links(inbox, app, kit, monkeypatch):
    monkeypatch.setattr(throttle, "PER_ACCOUNT", 2)
    email, new_phone = kit.signed_in("member").email, Visitor(app)

    def be_a_nuisance():
        for address in ("192.0.2.1", "192.0.2.2"):
            stranger = Visitor(app)
            stranger.client.environ_base["REMOTE_ADDR"] = address
            stranger.sign_in(email, "guess")
            stranger.submit("/password", email=email)

    be_a_nuisance()
    refused = new_phone.sign_in(email)
    assert (refused.status_code, refused.select("#way-in a")[0].get("href")) == (429, "/password")
    assert "on its way" in new_phone.submit("/password", email=email).words
    new_phone.submit(inbox.links()[-1], password="seven rooks on a rank")
    new_phone.post("/logout")
    be_a_nuisance()
    assert new_phone.sign_in(email, "seven rooks on a rank").status_code == 303


def test_asking_tells_nothing_fills_no_inbox_and_a_link_expires(inbox, app, kit, caplog):
    email, stranger = kit.signed_in("member").email, Visitor(app)
    answers = set()
    for address in ["nobody@example.org", *[email] * 5]:
        answers.add(stranger.submit("/password", email=address).words)
        links = inbox.links()
    assert (len(answers), len(links)) == (1, MAX_OPEN_RESETS)
    with transaction():
        db.session.execute(update(PasswordReset).values(expires_at=utc_now() - timedelta(seconds=1)))
    assert stranger.get(links[0]).status_code == 404
    inbox.refuses = True
    with caplog.at_level(logging.ERROR):
        assert {stranger.submit("/password", email=email).words} == answers
        inbox.links()
    assert [record.message for record in caplog.records if record.levelno > logging.INFO] == [
        "A mail wasn't sent. The mail server didn't take the message. It answered with the code 554."
    ]


def test_mail_that_failed_does_not_use_up_the_links(inbox, app, kit):
    email, visitor = kit.signed_in("member").email, Visitor(app)
    for number in range(MAX_OPEN_RESETS + 1):
        inbox.refuses = number < MAX_OPEN_RESETS
        visitor.submit("/password", email=email)
        links = inbox.links()
    assert len(links) == 1


def test_without_mail_the_page_says_whom_to_ask(app):
    assert "sends no mail" in Visitor(app).get("/password").words


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("BASE_URL", "", "needs ROOKREADY_BASE_URL"),
        ("MAIL_FROM", "", "needs ROOKREADY_MAIL_FROM"),
        ("SMTP_URL", "host:25", "should look like"),
        ("SMTP_URL", "smtp://user:12/x@localhost", "Percent-encode"),
        *(
            ("BASE_URL", bad, "should look like")
            for bad in ("https://", "https:a.org", "https://a.org/chess", "http://[x", "http://a:b")
        ),
        *(
            ("DATABASE_URL", bad, "should look like")
            for bad in ("postgress://a/b", "mysql://a/b", "postgresql://u:p@ss@host/b", "sqlite://")
        ),
        ("SMTP_PASSWORD", "secret", "needs a user"),
        ("PROXIES", "yes", "how many proxies"),
        *(("CACHED_GAMES", bad, "how many games") for bad in ("0", "-5", "300k", "300,000")),
    ],
)
def test_settings_that_cannot_work_are_refused_at_the_start(inbox, monkeypatch, name, value, message):
    monkeypatch.setenv(f"ROOKREADY_{name}", value)
    with pytest.raises(Refusal, match=message):
        Config.from_environment().database()


def test_a_base_url_is_read_however_it_is_typed(monkeypatch):
    monkeypatch.setenv("ROOKREADY_BASE_URL", " HTTPS://Chess.example.org/ ")
    config = Config.from_environment()
    assert (config.base_url, config.uses_https) == ("https://chess.example.org", True)
