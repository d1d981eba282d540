from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from rookready.core.accounts.resets import account_to_reset, open_reset
from rookready.core.accounts.service import create_account, find_account
from rookready.core.identity.erasing import erase_guardian
from rookready.core.members.service import edit_member
from rookready.features.notices.service import choose_mail, find_mailbox
from tests.support.visitor import PASSWORD, Visitor

PAGE = "/account/email"
NEW = "new@example.org"


def ask(visitor, email=NEW, password=PASSWORD):
    return visitor.submit(PAGE, email=email, current_password=password)


def test_without_mail_it_changes_at_once_but_never_to_another_accounts(app, kit):
    ann, coach = kit.signed_in("member", "Ann"), kit.signed_in("coach")
    assert ask(ann, password="wrong").error_beside("current_password")
    assert "already your address" in ask(ann, ann.email.upper()).error_beside("email")
    assert "can't be used" in ask(ann, coach.email).error_beside("email")
    reset = open_reset(ann.email)[1]
    assert f"You now sign in with {NEW}" in ask(ann, NEW.upper()).words
    assert account_to_reset(reset) is None
    assert [Visitor(app).sign_in(email).status_code for email in (ann.email, NEW)] == [422, 303]


@pytest.mark.both_databases
def test_the_roster_and_stopped_notices_follow_and_an_erasure_finds_the_old_address(kit):
    parent, child = kit.signed_in("guardian", "Kim"), kit.member("Kim")
    edit_member(kit.actor, child, parent_email=f"dad@example.org, {parent.email.upper()}")
    choose_mail(kit.club, parent.email, wanted=False)
    for address in (NEW, parent.email, NEW):
        ask(parent, address)
    assert child.parent_emails == ["dad@example.org", NEW]
    assert find_mailbox(kit.club, NEW).is_stopped
    assert parent.email in str(kit.log())
    erase_guardian(kit.actor, find_account(NEW))
    assert parent.email not in str(kit.log()).lower()


def test_with_mail_only_the_account_confirms_once_and_the_old_address_is_told(inbox, app, kit):
    ann, coach = kit.signed_in("member", "Ann"), kit.signed_in("coach")
    ask(ann)
    [link] = inbox.links()
    assert Visitor(app).get(link).location.startswith("/login")
    assert (coach.post(link).status_code, ann.get(link).status_code, find_account(NEW)) == (404, 200, None)
    with time_machine.travel(datetime.now(UTC) + timedelta(hours=25)):
        assert ann.post(link).status_code == 404
    assert f"You now sign in with {NEW}" in ann.submit(link).words
    assert ann.post(link).status_code == 404
    inbox.wait()
    assert [recipients for recipients, _ in inbox] == [[NEW], [ann.email]]
    assert NEW in inbox[1][1].get_content()


@pytest.mark.slow
def test_a_taken_address_reads_the_same_and_gets_no_link(inbox, app, kit):
    ann, coach = kit.signed_in("member", "Ann"), kit.signed_in("coach")
    taken = ask(ann, coach.email).words
    inbox.wait()
    [(_, message)] = inbox
    assert "http" not in message.get_content()
    assert "they haven't been told" in message.get_content()
    inbox.clear()
    assert taken.replace(coach.email, NEW) == ask(ann).words
    [link] = inbox.links()
    create_account(NEW, "Quicker", PASSWORD)
    assert "can't be used" in ann.submit(link).words
    assert find_account(NEW).name == "Quicker"


@pytest.mark.slow
def test_a_link_ends_with_a_newer_one_a_cancellation_or_a_new_password(inbox, app, kit):
    ann = kit.signed_in("member", "Ann")
    for end in (
        lambda: ask(ann, "other@example.org"),
        lambda: ann.post(f"{PAGE}/cancel"),
        lambda: ann.submit("/account", current_password=PASSWORD, password="a brand new phrase"),
    ):
        inbox.wait()
        ask(ann)
        link = inbox.links()[-1]
        assert ann.get(link).status_code == 200
        end()
        assert ann.get(link).status_code == 404
