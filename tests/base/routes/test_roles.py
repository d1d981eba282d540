"""Every route in the URL map, as every kind of visitor, as a page and as an HTMX request."""

import pytest

from rookready.base.access.permissions import declared_permission
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.service import find_club
from rookready.features.public.models import site_of
from tests.base.routes.allowed import ALLOWED, ANYONE
from tests.base.routes.answers import REDIRECT, SIGN_IN, answer_of, right_answer, valid_values

pytestmark = pytest.mark.both_databases


def test_every_route_is_listed_and_declares_a_permission(app):
    assert set(app.view_functions) == set(ALLOWED)
    assert [name for name, view in app.view_functions.items() if not declared_permission(view)] == ["static"]


@pytest.mark.own_app
def test_a_route_without_a_permission_is_refused_even_to_an_admin(app, world):
    app.add_url_rule("/clubs/<slug>/forgotten", "in_club", lambda: "secret")
    app.add_url_rule("/forgotten", "outside", lambda: "secret")
    admin = world.visitor("admin")
    assert [admin.get(path).status_code for path in ("forgotten", "/forgotten")] == [403, 403]


def right_refusal(route, who):
    if route.endpoint in ("onboarding.set_up", "restore.upload", "server_accounts.print_own_link"):
        return 404
    if (route.endpoint, who) == ("home.club", "signed out"):
        return REDIRECT  # to the public site
    if who == "signed out":
        return 401 if route.is_api else SIGN_IN
    if route.endpoint == "address.confirm":
        return 404  # the link is the guardian's
    if who == "outsider" and "slug" in route.arguments:
        return 404
    return 403


#: An admin's queries see everyone and a guardian's are narrowed, so PostgreSQL needs only those two.
VISITORS = [
    "admin",
    "guardian",
    *(pytest.param(who, marks=pytest.mark.one_database) for who in sorted(ANYONE - {"admin", "guardian"})),
]


@pytest.mark.slow
@pytest.mark.every_case
@pytest.mark.parametrize(
    "htmx", [False, pytest.param(True, marks=pytest.mark.one_database)], ids=["page", "htmx"]
)
@pytest.mark.parametrize("who", VISITORS)
def test_each_visitor_gets_just_what_their_role_allows(world, who, htmx):
    wrong = []
    for route in world.routes():
        right = right_answer(route, who, htmx) if who in route.allowed else right_refusal(route, who)
        page = world.request(who, route, valid_values(world, route), htmx=htmx)
        if answer_of(page, htmx) != right:
            errors = page.texts(".field-error, .notice.error:not([hidden])")
            wrong.append(f"{route.method} {route.endpoint}: {answer_of(page, htmx)}, not {right} {errors}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.slow
@pytest.mark.one_database
def test_a_site_with_every_part_off_is_to_everyone_a_club_that_does_not_exist(world):
    routes = [route for route in world.routes() if route.url.startswith("/site/")]
    assert len(routes) > 10
    with club_transaction(find_club("north")):
        site_of(find_club("north")).parts = []
    for who in sorted(ANYONE):
        visitor = world.visitor(who)
        unknown = visitor.get("/site/nowhere/")
        for route in routes:
            page = visitor.get(route.url)
            assert (page.status_code, page.words) == (404, unknown.words), (who, route.url)
    assert answer_of(world.visitor("signed out").get(""), htmx=False) == SIGN_IN


@pytest.mark.one_database
def test_once_ratings_are_open_everyone_gets_the_same_public_ratings(world):
    """The sweep's club keeps its ratings private, so there these routes are not found."""
    routes = [route for route in world.routes() if route.endpoint.startswith("public_ratings.")]
    assert len(routes) == 2
    club = find_club("north")
    with club_transaction(club):
        club.ratings_are_open = True
    for route in routes:
        answers = [world.visitor(who).get(route.url) for who in sorted(ANYONE)]
        assert {(page.status_code, page.text) for page in answers} == {(200, answers[0].text)}
        assert "No ratings are public yet" in answers[0].words


@pytest.mark.slow
def test_another_clubs_ids_are_not_found_under_ones_own_club(world):
    ids = {key for key in world.values if key.endswith("_id")} | {"draft"}
    found = {}
    for key in ids:
        for route in world.routes(values=world.values | {key: world.other_values[key]}):
            if key in route.arguments and "slug" in route.arguments:
                found[route.method, route.url] = world.request("admin", route).status_code
    assert len(found) > 40
    assert set(found.values()) == {404}, found


@pytest.mark.slow
def test_every_post_needs_the_csrf_token(world):
    admin = world.visitor("admin")
    statuses = {route: admin.open(route.url, method="POST").status_code for route in world.routes("POST")}
    others = {route.endpoint: status for route, status in statuses.items() if status != 400}
    assert others == {"restore.upload": 404}  # a dead set-up link is refused before its upload is read
