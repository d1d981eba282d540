"""Every error under /api is JSON, and the rate is limited."""

import sqlite3

import pytest

from rookready.core.plugins.hooks import usable_plugin
from rookready.core.plugins.service import disable_plugin
from rookready.features.api import member_views, rate_limit
from tests.base.routes.bad_values import BAD_VALUES
from tests.support.api import Script, script_of
from tests.support.competitions import competition


def error_of(reply):
    assert set(reply.json) == {"error", "message"}
    assert "Set-Cookie" not in reply.headers
    return reply.status_code, reply.json["error"]


def test_only_a_bearer_header_lets_a_request_in(kit):
    browser, secret = kit.signed_in("admin"), script_of(kit, "admin").secret
    address = "/api/v1/clubs/north/members"
    replies = [browser.get(address), browser.get(f"{address}?access_token={secret}")]
    for header in ("Bearer", "Bearer wrong", "Bearer é=,", f"Basic {secret}", secret):
        replies.append(browser.get(address, headers={"Authorization": header}))
    for reply in replies:
        assert error_of(reply) == (401, "unauthorized")
        assert reply.headers["WWW-Authenticate"].startswith("Bearer ")
    assert Script(kit, secret).get("/clubs/north/members").status_code == 303


def test_wrong_addresses_methods_and_queries(elo_kit):
    script = script_of(elo_kit, "member")
    for path in ("/api", "/api/v2/x", "nothing", "members/99", f"games/{10**30}", "ratings/x"):
        assert error_of(script.get(path)) == (404, "not_found"), path
    for method in ("POST", "PUT", "PATCH", "DELETE"):
        reply = script.open("members", method=method)
        assert (error_of(reply), "GET" in reply.allow) == ((405, "method_not_allowed"), True)
    assert error_of(script.get(f"members/{elo_kit.member('Bo').id}/history")) == (403, "forbidden")
    wrong = {"games?memb=1": "memb", "games?from=2025-02-30": "from", "ratings/elo?as_of=0001-01-01": "as_of"}
    wrong["ratings/elo?list=x"] = "list"
    for path, key in wrong.items():
        reply = script.get(path)
        assert (error_of(reply), key in reply.json["message"]) == ((422, "invalid_query"), True)


@pytest.mark.slow
@pytest.mark.both_databases
def test_no_value_in_any_query_key_is_a_crash(elo_kit, monkeypatch):
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 10_000)
    script = script_of(elo_kit, "admin")
    values = {
        "slug": "north",
        "system": "elo",
        "event_id": elo_kit.event("2025-01-07", ("Ann", "Bo", "1-0")).id,
        "member_id": elo_kit.member("Ann").id,
        "competition_id": competition(elo_kit, "keizer").id,
    }
    tried = set()
    for path, methods in script.read("/api/v1/openapi.json")["paths"].items():
        keys = {each["name"] for each in methods["get"]["parameters"] if each["in"] == "query"}
        for key in keys:
            for value in BAD_VALUES.values():
                reply = script.get(path.format(**values), query_string={key: value})
                assert reply.status_code in (200, 404, 409, 422), (path, key, value)
        tried |= keys
    assert tried >= {"q", "from", "as_of", "list", "after", "seen"}


def test_a_fault_and_a_busy_database_give_nothing_away(kit, monkeypatch):
    script = script_of(kit, "member")
    monkeypatch.setitem(kit.app.config, "PROPAGATE_EXCEPTIONS", False)
    busy = sqlite3.OperationalError("a secret")
    busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
    for fault, status in ((KeyError("a secret"), 500), (OSError("a secret"), 500), (busy, 503)):

        def fail(*_, fault=fault):
            raise fault

        monkeypatch.setattr(member_views, "roster_query", fail)
        reply = script.get("members")
        assert (error_of(reply)[0], "secret" in reply.text) == (status, False)
    assert reply.headers["Retry-After"] == "60"


def test_requests_and_wrong_tokens_are_limited_apart(kit, monkeypatch, time_machine):
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 2)
    monkeypatch.setattr(rate_limit, "WRONG_TOKENS_A_MINUTE", 1)
    time_machine.move_to("2031-03-03 12:00:45 +0000", tick=False)
    script = script_of(kit, "member")
    assert [Script(kit, guess).get("").status_code for guess in ("one", "two")] == [401, 429]
    replies = [script.get("") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert [reply.headers["X-RateLimit-Remaining"] for reply in replies] == ["1", "0", "0"]
    assert (error_of(replies[2]), replies[2].headers["Retry-After"]) == ((429, "too_many_requests"), "15")
    assert script_of(kit, "coach").get("").status_code == 200
    time_machine.shift(15)
    assert script.get("").status_code == 200


def test_a_plugin_that_fails_or_is_off_costs_only_its_own_addresses(elo_kit, monkeypatch):
    kit = elo_kit
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    table = f"competitions/{competition(kit, 'keizer').id}/table"
    ann, admin = script_of(kit, "member", "Ann"), script_of(kit, "admin")

    def fail(**_):
        raise ValueError("Bo has 1777")

    monkeypatch.setitem(usable_plugin("elo").hooks, "rookready_calculator", fail)
    monkeypatch.setitem(usable_plugin("keizer").hooks, "rookready_competition", fail)
    paths = ("ratings/elo", f"members/{kit.member('Ann').id}/history/elo", table)
    for path in paths:
        assert error_of(ann.get(path)) == (503, "unavailable")
        assert ("1777" in ann.get(path).text, "1777" in admin.get(path).text) == (False, True)
    assert ann.items("ratings")[0]["lists"] is None
    assert len(ann.items("games")) == 1
    for name in ("elo", "keizer"):
        disable_plugin(kit.actor, name)
    assert {error_of(ann.get(path)) for path in paths} == {(404, "not_found")}
    assert ann.items("ratings") == ann.items("competitions") == []
