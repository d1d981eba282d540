"""Bad values in a URL. Each key that a page reads is tried alone, so that one can't hide what another does."""

from functools import cached_property

import pytest
from flask import Request
from werkzeug.datastructures import ImmutableMultiDict

from tests.base.routes.answers import answer_of, right_answer
from tests.base.routes.bad_values import BAD_VALUES, GROUPS_OF_KINDS

pytestmark = pytest.mark.both_databases

#: These keys name a rating system or list, and one that isn't there is not found.
NAMING_KEYS = {
    "corrections.correct": {"list"},
    "exports.ratings": {"list"},
    "history.first_tab": {"list"},
    "history.panel": {"list"},
    "ratings.print_table": {"list", "system"},
    "ratings.table": {"list", "system"},
}
#: A link may suggest Elo's settings. Their form opens with its errors, unless the value is one of these.
VALID_SETTINGS = {
    "default_rating": set(),
    "k_new": set(),
    "k_settled": set(),
    "new_games": set(),
    "rate_from": {"", " "},
}
#: This page takes the query as a whole, so recording can't tell which keys matter to it.
UNRECORDED_KEYS = {"plugin_settings.explanation": set(VALID_SETTINGS)}

#: If these were tried, the recording works.
SOME_KEYS = {"q", "page", "as_of", "member", "opponent", "k_new"}


@pytest.fixture
def keys_read(app, monkeypatch):
    """The query keys that views and templates have asked for, so that a new key is tried without being listed."""
    keys = set()

    class RecordingQuery(ImmutableMultiDict):
        def __getitem__(self, key):  # `get` comes here too
            keys.add(key)
            return super().__getitem__(key)

        def __contains__(self, key):
            keys.add(key)
            return super().__contains__(key)

        def getlist(self, key, type=None):
            keys.add(key)
            return super().getlist(key, type)

    class RecordingRequest(Request):
        @cached_property
        def args(self):
            return RecordingQuery(Request(self.environ, populate_request=False).args)

    monkeypatch.setattr(app, "request_class", RecordingRequest)
    return keys


def try_each_key(world, keys_read, route, htmx, values):
    """Yields (key, value, page), first with no key. A key that is read only beside another is sent with that one."""

    def open_with(query):
        keys_read.clear()
        page = world.request(route.usual_visitor, route, htmx=htmx, query_string=query)
        return page, set(keys_read)

    page, first_keys = open_with({})
    yield None, None, page
    first_keys |= UNRECORDED_KEYS.get(route.endpoint, set())
    for value in values:
        waiting, tried = [(key, {key: value}) for key in sorted(first_keys)], set(first_keys)
        while waiting:
            key, query = waiting.pop(0)
            page, keys = open_with(query)
            yield key, value, page
            waiting += [(new_key, query | {new_key: value}) for new_key in sorted(keys - tried)]
            tried |= keys


def right_answer_with(route, htmx, key, value):
    """A bad value is ignored, but for the cases here."""
    if value and key in NAMING_KEYS.get(route.endpoint, ()):
        return 404
    if route.endpoint == "plugin_settings.edit" and key in VALID_SETTINGS:
        return 200 if value in VALID_SETTINGS[key] else 422
    if route.endpoint in ("coaching.file", "register.file") and key in ("days", "from", "to") and value:
        is_up_to_now = key == "to" and value == BAD_VALUES["the last day"]
        return (
            200 if is_up_to_now else 409
        )  # a file has no room to say that its period is not the one asked for
    if route.endpoint == "own.boards" and htmx and key == "seen" and value:
        return 200  # what was seen is out of date, so the boards are sent
    return right_answer(route, route.usual_visitor, htmx)


def answers_htmx_differently(world, route):
    whole, partial = (world.request(route.usual_visitor, route, htmx=htmx) for htmx in (False, True))
    return (whole.status_code, len(whole.data)) != (partial.status_code, len(partial.data))


def check_routes(world, keys_read, routes, htmx, kinds):
    """Returns the keys that were tried."""
    values, wrong, tried = [BAD_VALUES[kind] for kind in kinds], [], set()
    for route in routes:
        for key, value, page in try_each_key(world, keys_read, route, htmx, values):
            tried.add(key)
            answer, right = answer_of(page, htmx), right_answer_with(route, htmx, key, value)
            if answer != right:
                wrong.append(f"{route.endpoint} with {key}={value!r:.40}: {answer}, not {right}")
            assert page.mimetype != "text/html" or "<i>" not in page.text, (route.url, key)
    assert not wrong, "\n".join(wrong)
    return tried


def open_routes(world):
    return [route for route in world.routes("GET") if route.allowed]


@pytest.mark.slow
@pytest.mark.every_case
@pytest.mark.parametrize("kinds", GROUPS_OF_KINDS)
def test_a_bad_query_value_gets_its_one_right_answer(world, keys_read, kinds):
    tried = check_routes(world, keys_read, open_routes(world), htmx=False, kinds=kinds)
    assert tried >= SOME_KEYS


@pytest.mark.slow
@pytest.mark.one_database
def test_a_bad_query_value_gets_its_one_right_answer_through_htmx(world, keys_read):
    """Markup goes to every route. Where the answer is the whole page, other values would run the same code again."""
    routes = open_routes(world)
    assert check_routes(world, keys_read, routes, htmx=True, kinds=["markup"]) >= SOME_KEYS
    with_partials = [route for route in routes if answers_htmx_differently(world, route)]
    others = [kind for kind in BAD_VALUES if kind != "markup"]
    assert "q" in check_routes(world, keys_read, with_partials, htmx=True, kinds=others)


def test_an_id_too_large_for_the_database_is_not_found(world):
    admin = world.visitor("admin")
    assert {admin.get(f"members/{number}").status_code for number in (0, 2**31, 10**30)} == {404}
