"""The API's replies are what its OpenAPI description says, as Schemathesis judges them."""

import contextvars

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from rookready.core.clubs.extras import CALENDAR, switch_extra
from rookready.features.api import paging, rate_limit
from tests.support.answers import coming_tournament, meet_at_seven
from tests.support.api import script_of
from tests.support.competitions import competition
from tests.support.visitor import Visitor

DESCRIPTION = "/api/v1/openapi.json"


def test_the_description_has_every_address_of_the_api_and_no_other(app):
    paths = Visitor(app).get(DESCRIPTION).json["paths"]
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api")} - {DESCRIPTION}
    assert set(paths) == {rule.replace("<id:", "{").replace("<", "{").replace(">", "}") for rule in rules}


@pytest.mark.slow
@pytest.mark.one_database
def test_replies_match_the_description(elo_kit, monkeypatch):
    import schemathesis  # here, so that collecting the other tests doesn't wait for it
    from schemathesis.specs.openapi import checks

    kit = elo_kit
    monkeypatch.setattr(paging, "PAGE_SIZE", 4)
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 10_000)
    kit.enable("kliwe")
    switch_extra(kit.actor, CALENDAR, on=True)
    meet_at_seven(kit)
    coming_tournament(kit, "2199-03-21")
    games = ("Ann", "Bo", "1-0"), ("Cy", None, "bye 1"), ("visitor Vi", "Di", "1/2-1/2")
    event = kit.event("2025-01-07", *games, clock="10+5")
    kit.event("2025-01-14", ("Ann", "Cy", None), complete=False)
    kit.correct("Ann", 1600, "2025-01-09")
    competition(kit, "ladder")
    known = {
        "slug": "north",
        "system": "elo",
        "event_id": event.id,
        "game_id": event.games[1].id,
        "member_id": kit.member("Ann").id,
        "competition_id": competition(kit, "series").id,
    }
    admin, member = script_of(kit, "admin"), script_of(kit, "member", "Bo")

    def in_process(environ, start_response):
        return contextvars.Context().run(kit.app, environ, start_response)

    schema = schemathesis.openapi.from_wsgi(DESCRIPTION, in_process)
    schema.validate()
    conformance = [
        schemathesis.checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    statuses = set()

    def check(case, secret):
        reply = case.call_and_validate(headers={"Authorization": f"Bearer {secret}"}, checks=conformance)
        statuses.add(reply.status_code)
        return reply.status_code

    for path in schema:
        operation = schema[path]["GET"]
        values = {key: value for key, value in known.items() if f"{{{key}}}" in path}
        plain = operation.Case(path_parameters=values)
        assert check(plain, admin.secret) == 200, path
        check(plain, member.secret)
        check(plain, "wrong")
        check(operation.Case(path_parameters=values, query={"unknown": "1"}), admin.secret)

        @settings(
            max_examples=4,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(path_parameters=values))
        def made_up_queries(case):
            check(case, admin.secret)

        made_up_queries()

    for system in ("elo", "kliwe"):
        with_details = schema["/api/v1/clubs/{slug}/ratings/{system}"]["GET"].Case(
            path_parameters={"slug": "north", "system": system}, query={"details": "true"}
        )
        assert check(with_details, admin.secret) == 200
    assert statuses >= {200, 401, 403, 422}
