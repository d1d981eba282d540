from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from threading import Barrier

import pytest
import time_machine
from sqlalchemy import select

from rookready.app import create_app
from rookready.base.database import db
from rookready.core.accounts import second_factor
from rookready.core.accounts.models import RecoveryCode
from rookready.core.accounts.resets import open_reset
from rookready.core.accounts.service import find_account
from rookready.core.members.links import invite
from rookready.features.joining.models import Application
from rookready.sdk import Refusal
from tests.support.api import script_of
from tests.support.joining import open_joining
from tests.support.kit import count
from tests.support.two_step import SET_UP, Phone
from tests.support.visitor import PASSWORD, Visitor

NEW_PASSWORD = "seven rooks on a rank"
RULE = "/server/two-step"


@pytest.fixture
def ann(kit):
    return kit.signed_in("member", "Ann")


def later(**period):
    return time_machine.travel(datetime.now(UTC) + timedelta(**period))


def after_password(app, visitor):
    browser = Visitor(app, visitor.club_url)
    assert browser.sign_in(visitor.email).location == "/login/code"
    return browser


def is_signed_in(visitor):
    return visitor.get("/account").status_code == 200


def test_turning_on_needs_the_password_and_a_code_and_signs_others_out(app, ann):
    laptop = Visitor(app)
    laptop.sign_in(ann.email)
    first = ann.get(SET_UP)
    assert first.select("svg.qr")
    assert ann.submit(SET_UP, code="123456", current_password="wrong").error_beside("current_password")
    refused = ann.submit(SET_UP, code="12345", current_password=PASSWORD)
    assert "isn't right" in refused.error_beside("code")
    assert refused.texts("#key") == first.texts("#key")
    assert is_signed_in(laptop)
    assert len(set(Phone(ann).recovery_codes)) == 10
    assert (is_signed_in(ann), is_signed_in(laptop)) == (True, False)


def test_the_password_alone_opens_nothing_and_a_code_works_once(app, ann):
    phone = Phone(ann)
    browser = Visitor(app)
    step = browser.sign_in(ann.email, path="/login?next=/clubs/north/members").location
    assert not is_signed_in(browser)
    assert "has been used" in browser.submit(step, code=phone.first_code).error_beside("code")
    code = phone.code()
    assert (
        browser.submit(step, follow=False, code=f"{code[:3]} {code[3:]}").location == "/clubs/north/members"
    )
    assert is_signed_in(browser)
    assert "has been used" in after_password(app, ann).submit("/login/code", code=code).error_beside("code")


def test_the_wait_for_a_code_ends_with_time_or_a_new_password(app, ann):
    Phone(ann)
    browser = after_password(app, ann)
    with later(minutes=11):
        assert browser.get("/login/code").location == "/login"
    assert browser.get("/login/code").status_code == 200
    ann.submit("/account", current_password=PASSWORD, password=NEW_PASSWORD)
    assert (browser.get("/login/code").location, is_signed_in(ann)) == ("/login", True)


@pytest.mark.both_databases
def test_wrong_codes_bring_longer_waits_that_the_password_does_not_end(app, ann):
    phone, account = Phone(ann), find_account(ann.email)

    def refusal(code):
        with pytest.raises(Refusal) as refused:
            second_factor.use_code(account, code, "somewhere")
        return str(refused.value)

    for _ in range(5):
        assert "isn't right" in refusal(phone.wrong_code())
    assert "Wait 5 minutes" in after_password(app, ann).submit("/login/code", code=phone.code()).words
    with later(minutes=6):
        assert "isn't right" in refusal(phone.wrong_code())
        assert "Wait 10 minutes" in refusal(phone.code())
        second_factor.use_code(account, phone.recovery_codes[0], "somewhere")
        second_factor.use_code(account, phone.code(), "somewhere")
    for _ in range(8):
        assert "mistyped" in refusal("a" * 16)
    assert "Too many tries" in refusal(phone.recovery_codes[1])


def test_a_recovery_code_is_hashed_works_once_and_can_be_replaced(app, ann):
    used, replaced, *_ = Phone(ann).recovery_codes
    assert sha256(used.replace("-", "").encode()).hexdigest() in db.session.scalars(
        select(RecoveryCode.code_hash)
    )
    assert "9 recovery codes left" in after_password(app, ann).submit("/login/code", code=used.upper()).words
    browser = after_password(app, ann)
    assert browser.submit("/login/code", code=used).status_code == 422
    assert ann.submit("/account/two-step/recovery-codes", current_password="wrong").status_code == 422
    new = ann.submit("/account/two-step/recovery-codes", current_password=PASSWORD).texts("#codes")[0].split()
    assert browser.submit("/login/code", code=replaced).status_code == 422
    browser.submit("/login/code", code=new[0])
    assert is_signed_in(browser)


def test_turning_off_needs_the_password(app, ann):
    Phone(ann)
    assert ann.submit("/account/two-step/off", current_password="wrong").status_code == 422
    after_password(app, ann)
    ann.submit("/account/two-step/off", current_password=PASSWORD)
    assert (Visitor(app).sign_in(ann.email).location, count(RecoveryCode)) == ("/", 0)


def test_a_reset_link_changes_nothing_without_a_code(app, ann):
    phone, browser = Phone(ann), Visitor(app)
    link = f"/password/{open_reset(ann.email)[1]}"
    for code in ("", phone.wrong_code()):
        assert browser.submit(link, password=NEW_PASSWORD, code=code).error_beside("code")
    assert (is_signed_in(ann), is_signed_in(browser)) == (True, False)
    code = phone.code()
    assert browser.submit(link, password="basketball", code=code).error_beside("password")
    browser.submit(link, password=NEW_PASSWORD, code=code)
    assert (is_signed_in(ann), is_signed_in(browser)) == (False, True)


def test_an_invitation_is_no_way_round_the_code(app, kit, ann):
    Phone(ann)
    child = kit.member("Kim")
    browser = after_password(app, ann)
    link = f"/invitations/{invite(kit.actor, child, as_guardian=True)}"
    page = browser.submit(link, name="Ann", email=ann.email, password=PASSWORD)
    assert "already has an account" in page.error_beside("email")
    assert (is_signed_in(browser), child.guardians) == (False, [])


def test_admins_are_led_to_set_it_up_once_the_owner_requires_it(kit):
    owner, admin, coach = kit.signed_in("admin"), kit.signed_in("admin", "Al"), kit.signed_in("coach")
    script = script_of(kit, "admin", "Al")
    assert "your own account first" in owner.submit(RULE, required="y", current_password=PASSWORD).words
    assert admin.get("members").status_code == 200
    Phone(owner)
    page = owner.submit(RULE, required="y", current_password=PASSWORD)
    assert page.texts("#admins-without strong") == ["Al"]
    led_to = admin.get("members").location
    assert led_to == f"{SET_UP}?next=/clubs/north/members"
    assert admin.post("members/new", {"first_name": "Ed"}).location.startswith(SET_UP)
    assert coach.get("members").status_code == 200
    refused = script.get("")
    assert (refused.status_code, refused.is_json, "two-step sign-in" in refused.text) == (403, True, True)
    assert Phone(admin, led_to).page.select(".actions a[href='/clubs/north/members']")
    assert (admin.get("members").status_code, script.get("").status_code) == (200, 200)

    owner.submit("/account/two-step/off", current_password=PASSWORD)
    assert owner.get(RULE).location.startswith(SET_UP)
    Phone(owner)
    owner.submit(RULE, required=None, current_password=PASSWORD)
    assert not second_factor.is_required_of_admins()


def test_the_owner_helps_after_a_lost_phone(app, kit):
    owner, ann = kit.signed_in("admin"), kit.signed_in("member", "Ann")
    Phone(ann)
    path, chosen = f"{RULE}/lost-phone", find_account(ann.email).id
    assert owner.submit(path, account=chosen, current_password="wrong").status_code == 422
    assert is_signed_in(ann)
    assert "password alone" in owner.submit(path, account=chosen, current_password=PASSWORD).words
    assert not is_signed_in(ann)
    assert ann.sign_in(ann.email).location == "/"
    assert kit.log()[0][1:3] == ("The server's owner", "Turned off two-step sign-in for the account of Ann")


def test_the_password_alone_does_not_tie_an_application_to_the_account(app, kit, ann):
    Phone(ann)
    details = {"own-first_name": "Val", "email": ann.email, "password": PASSWORD, "agrees": "y"}
    page = Visitor(app).submit(f"{open_joining(kit)}/me", **details)
    assert ("Sign in first" in page.words, count(Application)) == (True, 0)


def test_the_operator_turns_it_off_by_command(app, kit, ann, rookready):
    Phone(ann)
    told = rookready(f"account password {ann.email} --password-stdin", input=PASSWORD).output
    assert "still needs a code" in told
    after_password(app, ann)
    rookready(f"account two-step-off {ann.email}")
    assert Visitor(app).sign_in(ann.email).location == "/"
    assert "doesn't have two-step" in rookready(f"account two-step-off {ann.email}", refused=True).stderr
    assert sum("Turned off two-step" in entry.summary for entry in kit.log()) == 1


@pytest.mark.slow
def test_it_survives_a_restore_into_a_new_data_folder(kit, rookready, monkeypatch, tmp_path):
    owner = kit.signed_in("admin")
    phone = Phone(owner)
    owner.submit(RULE, required="y", current_password=PASSWORD)
    rookready("backup club.zip")
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "new"))
    monkeypatch.setenv("ROOKREADY_DATABASE_URL", "")
    rookready("restore club.zip")
    with (restored := create_app()).app_context():
        assert second_factor.is_required_of_admins()
        for code in (phone.code(), phone.recovery_codes[0]):
            browser = after_password(restored, owner)
            browser.submit("/login/code", code=code)
            assert is_signed_in(browser)
        db.session.remove()
        db.engine.dispose()


@pytest.mark.both_databases
def test_a_code_sent_several_times_at_once_is_accepted_once(app, ann):
    phone = Phone(ann)
    together = Barrier(4)

    def is_accepted(code):
        with app.app_context():
            account = find_account(ann.email)
            together.wait()
            try:
                second_factor.use_code(account, code, "somewhere")
            except Refusal:
                return False
            return True

    for code in (phone.code(), phone.recovery_codes[0]):
        with ThreadPoolExecutor(4) as threads:
            assert sum(threads.map(is_accepted, [code] * 4)) == 1


def test_bad_values_are_refused_beside_their_fields(app, kit):
    owner, ann = kit.signed_in("admin"), kit.signed_in("member", "Ann")
    Phone(ann)
    fields = [
        (after_password(app, ann), "/login/code", "code"),
        (ann, "/account/two-step/off", "current_password"),
        (owner, f"{RULE}/lost-phone", "account"),
    ]
    for visitor, path, field in fields:
        for value in ("", "<i>x</i>", "\0", "١٢٣٤٥٦", "é" * 16, "9" * 300):
            page = visitor.submit(path, **{field: value})
            assert page.error_beside(field) and "<i>" not in page.text, (path, value)
