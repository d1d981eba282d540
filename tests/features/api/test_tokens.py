"""A token's life, and that it sees what its account sees at that moment."""

import json
import re
import zipfile

import pyotp
import pytest
from sqlalchemy import event, update

from rookready.base.access.permissions import Role
from rookready.base.database import db
from rookready.core.accounts.second_factor import require_of_admins, turn_on
from rookready.core.accounts.service import set_password
from rookready.core.clubs.service import set_ratings_open
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members
from rookready.core.members.service import archive_member, restore_member
from rookready.features.api import tokens
from rookready.features.api.models import ApiToken
from rookready.features.onboarding.service import admit_account
from tests.support.api import Script, script_of, token_for
from tests.support.kit import ClubKit


def test_a_token_is_shown_once_stored_hashed_and_revoked_on_its_page(kit):
    member = kit.signed_in("member")
    page = member.submit("api-tokens", name="My <b>sheet")
    script = Script(kit, page.select("#secret")[0].get("value"))
    assert script.read("")["account"]["name"] == "The Member"
    page = member.get("api-tokens")
    assert script.secret not in page.text
    assert "My <b>sheet" in page.words and "Last used on" in page.words
    for file in kit.app.config["DATA_DIR"].glob("*.*"):
        assert script.secret.encode() not in file.read_bytes()
    number = kit.all(ApiToken)[0].id
    other = kit.signed_in("coach")
    assert "sheet</strong>" not in other.get("api-tokens").text
    assert "no such token" in other.post("api-tokens/revoke", {"number": number}, follow_redirects=True).words
    assert script.get("").status_code == 200
    member.post("api-tokens/revoke", {"number": number})
    assert script.get("").status_code == 401
    assert (kit.log()[0].summary, kit.log()[0].actor_name) == (
        f"Revoked API token no. {number}",
        "The Member",
    )


def test_an_admin_sees_and_revokes_anyones_token_in_their_own_club(kit):
    coach, elsewhere = script_of(kit, "coach"), script_of(ClubKit(kit.app, "south"), "coach")
    admin = kit.signed_in("admin")
    (row,) = admin.get("api-tokens").texts("#others .row")
    assert row.startswith("A script The Coach")
    for script in (coach, elsewhere):
        admin.post("api-tokens/revoke", {"number": tokens.find_token(script.secret).id})
    assert (coach.get("").status_code, elsewhere.get("").status_code) == (401, 200)


def test_all_your_data_lists_your_tokens_without_their_secrets(kit):
    member = kit.signed_in("member")
    secret = token_for(kit, member.email)
    script_of(kit, "coach")
    page = member.get(f"members/{kit.member('The Member').id}/data.xlsx")
    assert page.sheets["API tokens"] == [
        ["name", "made on", "last used on"],
        ["A script", kit.club.today(), ""],
    ]
    assert secret not in page.text


def test_the_commands_make_list_and_revoke(kit, rookready):
    email = script_of(kit, "coach").account.email
    made = rookready(f"token create {email} --club north")
    assert re.fullmatch(r"rr_[\w-]{32}\n", made.output)
    script = Script(kit, made.stdout.strip())
    script.read("")
    listed = json.loads(rookready("token list --club north --format json").stdout)
    assert [each["last_used_on"] for each in listed] == [None, str(kit.club.today())]
    assert "never" in rookready(f"token list {email} --club north").stdout
    ClubKit(kit.app, "south")
    assert "no role in South" in rookready(f"token create {email} --club south", refused=True).stderr
    assert "no account" in rookready("token create no@example.org --club north", refused=True).stderr
    rookready(f"token revoke {listed[1]['id']} --club south", refused=True)
    rookready(f"token revoke {listed[1]['id']} --club north")
    assert script.get("").status_code == 401


def test_the_number_of_tokens_is_limited(kit, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    member = kit.signed_in("member")
    member.submit("api-tokens", name="One")
    assert "Revoke one first" in member.submit("api-tokens", name="Two").words
    assert len(kit.all(ApiToken)) == 1


def test_only_the_first_request_of_a_day_writes(kit, time_machine):
    script, writes = script_of(kit, "member"), []

    def note(_connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(statement)

    event.listen(db.engine, "before_cursor_execute", note)
    try:
        for day in ("2031-03-03", "2031-03-03", "2031-03-04", "2031-03-04"):
            time_machine.move_to(f"{day} 12:00 +0000")
            script.read("members")
    finally:
        event.remove(db.engine, "before_cursor_execute", note)
    assert len(writes) == 2
    assert str(kit.all(ApiToken)[0].last_used_on) == "2031-03-04"


@pytest.mark.both_databases
def test_a_request_does_not_wait_for_a_write_to_note_its_use(kit):
    script = script_of(kit, "member")
    with db.engine.connect() as other:
        other.execute(update(ApiToken).values(name="Being renamed"))
        assert len(script.items("members")) == 1
    assert kit.all(ApiToken)[0].last_used_on is None


def test_an_admins_token_waits_for_a_required_second_factor(kit):
    first, second, coach = script_of(kit, "admin"), script_of(kit, "admin", "Al"), script_of(kit, "coach")
    key = pyotp.random_base32()
    turn_on(first.account, key, pyotp.TOTP(key).now())
    require_of_admins(first.account, required=True)
    assert [script.get("members").status_code for script in (first, second, coach)] == [200, 403, 200]
    assert "two-step" in second.get("members").json["message"]


def test_a_backup_leaves_tokens_out(kit, rookready, tmp_path):
    script_of(kit, "member")
    rookready("backup all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as backup:
        content = b"".join(backup.read(name) for name in backup.namelist())
    assert b"member.the.member@north.example.org" in content
    assert kit.all(ApiToken)[0].token_hash.encode() not in content


def test_a_token_opens_one_club_even_if_its_account_is_in_two(kit):
    script = script_of(kit, "admin")
    admit_account(ClubKit(kit.app, "south").actor, script.account.email, None, Role.ADMIN, "The Admin")
    replies = [script.get(f"/api/v1/clubs/{slug}/members") for slug in ("south", "nowhere")]
    assert [reply.status_code for reply in replies] == [404, 404]
    assert replies[0].json == replies[1].json


def test_a_new_password_stops_a_token(kit):
    script = script_of(kit, "member")
    set_password(script.account, "quite another long phrase")
    reply = script.get("")
    assert (reply.status_code, "password has changed" in reply.json["message"]) == (401, True)


def test_a_token_follows_the_clubs_settings_and_its_member(elo_kit):
    kit = elo_kit
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"), ("Annie", "Cy", "1-0"))
    ann = script_of(kit, "member", "Ann")

    def rated():
        return sorted(row["name"] for row in ann.items("ratings/elo"))

    assert rated() == ["Ann"]
    set_ratings_open(kit.actor, True)
    assert rated() == ["Ann", "Annie", "Bo", "Cy"]
    set_ratings_open(kit.actor, False)
    duplicate_id = kit.member("Ann").id
    merge_members(kit.actor, kit.member("Annie"), kit.member("Ann"))
    assert rated() == ["Annie"]
    assert ann.get(f"members/{duplicate_id}").status_code == 404
    archive_member(kit.actor, kit.member("Annie"))
    assert ann.get("members").status_code == 404
    restore_member(kit.actor, kit.member("Annie"))
    assert rated() == ["Annie"]


def test_an_erased_childs_name_goes_from_a_tokens_name(kit):
    coach = script_of(kit, "coach")
    tokens.make_token(kit.actor, coach.account, "Chart for Kim Young")
    erase_member(kit.actor, kit.member("Kim Young"))
    name = kit.all(ApiToken)[-1].name
    assert name.startswith("Chart for ") and "Young" not in name
