import logging
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from sqlalchemy import update

from rookready.base.database import db, transaction
from rookready.core.accounts import throttle
from rookready.core.accounts.models import Login
from rookready.features.sign_in.devices import device_name
from tests.support.visitor import PASSWORD, Visitor

DEVICES = "/account/devices"
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/126.0.0.0 Mobile Safari/537.36"
)


@pytest.fixture
def ann(kit):
    return kit.signed_in("member", "Ann")


def another_device(app, visitor, user_agent):
    device = Visitor(app)
    device.client.environ_base["HTTP_USER_AGENT"] = user_agent
    device.sign_in(visitor.email)
    return device


def test_a_device_is_named_in_plain_words():
    names = [device_name(each) for each in (FIREFOX, IPHONE, ANDROID, "", "<script>")]
    assert names == ["Firefox on Windows", "Safari on iPhone", "Chrome on Android", *["Unknown device"] * 2]


def test_sign_ins_are_listed_and_only_their_owner_ends_them(app, kit, ann):
    with time_machine.travel(datetime.now(UTC) - timedelta(days=3)):
        laptop, phone = another_device(app, ann, FIREFOX), another_device(app, ann, IPHONE)
    phone.get("/account")
    page = ann.get(DEVICES)
    assert page.texts("li.row .what")[1:] == [
        "Safari on iPhone Signed in 3 days ago. Used in the last hour.",
        "Firefox on Windows Signed in 3 days ago. Last used about 3 days ago.",
    ]
    assert page.texts("li.row:first-child .tag") == ["This device"]
    chosen = {"device": page.select("[name=device]")[0].get("value")}
    coach = kit.signed_in("coach")
    coach.post(f"{DEVICES}/end", chosen)
    assert phone.get("/account").status_code == 200
    ann.post(f"{DEVICES}/end", chosen)
    assert [each.get("/account").status_code for each in (phone, laptop)] == [303, 200]
    ann.post(f"{DEVICES}/end-others")
    assert [each.get("/account").status_code for each in (laptop, ann, coach)] == [303, 200, 200]


def test_a_sign_in_without_details_works_and_gains_them(app, ann):
    laptop = another_device(app, ann, FIREFOX)
    with transaction():
        db.session.execute(update(Login).values(user_agent="", last_used_at=None))
    assert ann.get(DEVICES).texts("li.row strong") == ["Unknown device"] * 2
    assert laptop.get("/account").status_code == 200
    assert ann.get(DEVICES).texts("li.row strong")[1] == "Firefox on Windows"


def test_a_page_does_not_wait_to_note_its_use(ann):
    with transaction():
        db.session.execute(update(Login).values(last_used_at=None))
    with db.engine.connect() as writer:
        writer.execute(update(Login).values(user_agent="held"))
        assert ann.get("/account").status_code == 200


def test_strangers_cannot_lock_out_a_known_device(app, kit, ann):
    stranger = kit.signed_in("coach")
    stranger.post("/logout")
    for number in range(throttle.PER_ACCOUNT):
        throttle.count_attempt(ann.email, f"source {number}")
    assert stranger.sign_in(ann.email).status_code == 429
    ann.post("/logout")
    assert ann.sign_in(ann.email).status_code == 303
    assert stranger.sign_in(ann.email).status_code == 429
    assert (
        "is changed" in ann.submit("/account", current_password=PASSWORD, password="a brand new phrase").words
    )


def test_a_known_device_has_a_limit_too(ann):
    email = ann.email
    ann.post("/logout")
    statuses = [ann.sign_in(email, "guess").status_code for _ in range(9)]
    assert statuses == [422] * 8 + [429]


def test_one_ipv6_network_is_one_source(app):
    for number in range(throttle.PER_ACCOUNT_AND_SOURCE):
        throttle.count_attempt("ann@example.org", f"2001:db8::{number}")
    with pytest.raises(throttle.TooManyAttempts):
        throttle.count_attempt("ann@example.org", "2001:db8::ffff")
    throttle.count_attempt("ann@example.org", "2001:db8:0:1::1")


def test_signing_in_and_out_is_logged_without_an_address_or_password(ann, caplog):
    caplog.clear()
    with caplog.at_level(logging.INFO):
        assert ann.post("/logout").headers["Clear-Site-Data"] == '"storage"'
        ann.sign_in(ann.email, "guess")
        ann.sign_in(ann.email)
    events = ["Signed out", "Wrong password", "Signed in"]
    assert caplog.messages == [f"{event}: account 1, from 127.0.0.1" for event in events]
