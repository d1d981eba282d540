from datetime import timedelta

import pytest
from sqlalchemy import select, update
from zxcvbn import zxcvbn

from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts import throttle
from rookready.core.accounts.models import Account, Login, PasswordAttempt
from rookready.core.accounts.passwords import hash_password
from rookready.core.accounts.service import authenticate
from rookready.sdk import Refusal
from tests.support.kit import ClubKit
from tests.support.visitor import PASSWORD, Visitor


@pytest.fixture
def ann(kit):
    return kit.signed_in("member", "Ann")


@pytest.mark.parametrize("password", ["basketball", "Password123", "abababababab", "qwertyuiop12", "x" * 200])
def test_a_guessable_password_is_refused(password):
    with pytest.raises(Refusal, match="too common"):
        hash_password(password)


@pytest.mark.parametrize("password", ["telechargement", "TeleChargement"])
def test_a_leaked_password_is_refused_though_it_has_no_simple_pattern(password):
    assert zxcvbn(password)["score"] >= 2
    with pytest.raises(Refusal, match="too common"):
        hash_password(password)


@pytest.mark.parametrize("password", ["chessclub2025", "RookReady123", "Checkmate2024", "magnuscarlsen"])
def test_a_chess_word_and_a_number_are_refused(password):
    assert zxcvbn(password)["score"] >= 2
    with pytest.raises(Refusal, match="too common"):
        hash_password(password)


def test_the_address_is_not_case_sensitive(app, ann):
    assert Visitor(app).sign_in(f" {ann.email.upper()} ").status_code == 303


def test_a_wrong_password_and_an_unknown_address_read_the_same(app, ann):
    pages = [Visitor(app).sign_in(email, "not the password") for email in (ann.email, "nobody@example.org")]
    assert pages[0].status_code == pages[1].status_code == 422
    assert pages[0].words == pages[1].words


def test_only_hashes_are_stored(ann):
    assert db.session.scalar(select(Account.password_hash)).startswith("$argon2id$")
    with ann.client.session_transaction() as session:
        assert session["_user_id"] != db.session.scalar(select(Login.token_hash))


def test_guessing_is_stopped_until_the_window_has_passed(app, ann):
    guesser = Visitor(app)
    for _ in range(throttle.PER_ACCOUNT_AND_SOURCE):
        assert guesser.sign_in(ann.email, "guess").status_code == 422
    refused = guesser.sign_in(ann.email)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "900")
    assert authenticate(ann.email, PASSWORD, "another address")
    for _ in range(throttle.PER_ACCOUNT_AND_SOURCE):
        guesser.sign_in(ann.email, "guess")
    with transaction():
        db.session.execute(update(PasswordAttempt).values(at=utc_now() - timedelta(minutes=16)))
    assert guesser.sign_in(ann.email).status_code == 303


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [
        (throttle.PER_ACCOUNT, lambda n: ("ann@example.org", f"source {n}")),
        (throttle.PER_SOURCE, lambda n: (f"{n}@example.org", "source")),
    ],
)
def test_spreading_guesses_out_is_stopped_too(app, limit, attempt):
    for number in range(limit):
        throttle.count_attempt(*attempt(number))
    with pytest.raises(throttle.TooManyAttempts):
        throttle.count_attempt(*attempt(limit))


def test_signing_out_ends_a_copied_cookie_too(ann):
    cookie = ann.client.get_cookie("rookready").value
    ann.post("/logout")
    ann.client.set_cookie("rookready", cookie)
    assert ann.get("members").location.startswith("/login")


def test_changing_the_password_signs_other_devices_out(app, ann):
    phone = Visitor(app, ann.club_url)
    phone.sign_in(ann.email)
    wrong = ann.submit("/account", current_password="wrong", password="a brand new phrase")
    assert wrong.error_beside("current_password") == "That isn't your current password."
    assert "10 to 200" in ann.submit("/account", current_password=PASSWORD, password="short").error_beside(
        "password"
    )
    ann.submit("/account", current_password=PASSWORD, password="a brand new phrase")
    assert (ann.get("members").status_code, phone.get("members").status_code) == (200, 303)
    assert phone.sign_in(ann.email).status_code == 422
    assert phone.sign_in(ann.email, "a brand new phrase").status_code == 303


@pytest.mark.parametrize(
    ("target", "destination"),
    [
        ("/clubs/north/members", "/clubs/north/members"),
        ("//example.org", "/"),
        ("/%5Cexample.org", "/"),
        ("/%09/example.org", "/"),
        ("https://example.org", "/"),
    ],
)
def test_signing_in_returns_only_to_this_site(app, ann, target, destination):
    assert Visitor(app).sign_in(ann.email, path=f"/login?next={target}").location == destination


def test_an_expired_login_sends_htmx_to_sign_in_and_then_back_to_the_page(ann):
    with transaction():
        db.session.execute(update(Login).values(expires_at=utc_now()))
    page = ann.get(
        "members/1/history", htmx=True, headers={"Referer": "http://localhost/clubs/north/members/1"}
    )
    assert page.headers["HX-Redirect"] == "/login?next=/clubs/north/members/1"


def test_one_account_can_be_in_two_clubs_with_different_roles(app, kit):
    owner = kit.signed_in("admin")
    assert owner.get("/").location == "/clubs/north/"
    south = ClubKit(app, "south")
    link = south.signed_in("admin").post(f"members/{south.member('Al').id}/invitations", {"kind": "member"})
    owner.submit(link.soup.select_one("#link")["value"].removeprefix("http://localhost"))
    assert owner.get("/", follow_redirects=True).texts(".row") == ["North Chess Club", "South Chess Club"]
    assert [owner.get(f"/clubs/{slug}/settings").status_code for slug in ("north", "south")] == [200, 403]
