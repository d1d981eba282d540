"""Bad values sent to every form and to the hall's buttons."""

import pytest

from tests.base.routes.answers import valid_values
from tests.base.routes.bad_values import BAD_VALUES, GROUPS_OF_KINDS

pytestmark = pytest.mark.both_databases

#: These go into one field at a time, so that each field is both unreadable and missing beside sound ones.
TRIED_ALONE = {"markup", "empty"}
#: Signing in never says which field was wrong, and "nobody is ticked" is about a whole list.
SAY_IT_ABOVE = {"accounts.login", "bulk_invitations.start"}
#: Without mail there is no form for a forgotten password, and stopping mail takes one button.
#: Confirming an address takes one button too, and the forms that need two-step sign-in are tested with it.
#: The world's import raises no questions, so that step's fields are tested with the imports.
WITHOUT_FIELDS = {
    "accounts.code",
    "address.confirm",
    "imports.questions",
    "two_step.recovery_codes",
    "two_step.turn_off",
    "two_step_rule.lost_phone",
    "resets.ask",
    "notice_mail.choose",
}
BUTTON_FIELDS = [
    "black",
    "day",
    "member",
    "number",
    "one",
    "other",
    "result",
    "round-1",
    "section",
    "size",
    "tap",
    "version",
    "white",
]


def forms(world):
    for route in world.routes("POST"):
        if route.has_form and route.allowed and route.endpoint not in WITHOUT_FIELDS:
            yield route


def groups_of_fields(world, route):
    """The form's field names. A tick or a hidden field can decide whether others are read, so they are kept apart."""
    page = world.visitor(route.usual_visitor).get(route.url)

    def names(selector):
        return {field.get("name") for field in page.select(selector)} - {"csrf_token"}

    hidden = names("form.form input[name][type=hidden]")
    ticks = names("form.form input[name][type=checkbox]") - hidden
    others = names("form.form input[name], form.form select[name]") - hidden - ticks
    return [group for group in (others, ticks) if group] + [{name} for name in sorted(hidden)]


def send(world, route, names, kind):
    """Sends the form with the bad value in these fields, and the rest sound."""
    data = valid_values(world, route) | dict.fromkeys(names, BAD_VALUES[kind])
    page = world.request(route.usual_visitor, route, data)
    assert page.status_code in (303, 422), (route.url, names, kind)
    assert "<i>" not in page.text, (route.url, names, kind)
    return page


def says_what_is_wrong(page, route, name):
    if "field-error" in page.text or name == "version":
        return True
    is_said_above = route.endpoint in SAY_IT_ABOVE or bool(page.select(f"[type=hidden][name='{name}']"))
    return is_said_above and bool(page.texts(".notice.error:not([hidden])"))


def try_alone(world, route, names, kind):
    """Returns how many of the fields refuse the value."""
    refused = 0
    for name in sorted(names):
        page = send(world, route, {name}, kind)
        if page.status_code == 422:
            refused += 1
            assert says_what_is_wrong(page, route, name), (route.url, name, kind)
    return refused


def try_together(world, route, names, kind):
    """Returns how many of the fields refuse the value. The rest are sent again without those, until they are saved."""
    if len(names) <= 1:
        return try_alone(world, route, names, kind)
    page = send(world, route, names, kind)
    if page.status_code == 303:
        return 0
    refused = {name for name in names if page.error_beside(name)}
    if not refused:
        return try_alone(world, route, names, kind)
    return len(refused) + try_together(world, route, names - refused, kind)


@pytest.mark.slow
@pytest.mark.every_case
@pytest.mark.parametrize("kinds", GROUPS_OF_KINDS)
def test_bad_input_in_any_field_gets_a_message_beside_it_or_is_saved_as_text(world, kinds):
    refused = dict.fromkeys(kinds, 0)
    for route in forms(world):
        groups = groups_of_fields(world, route)
        assert groups, route.url
        for kind in kinds:
            try_fields = try_alone if kind in TRIED_ALONE else try_together
            refused[kind] += sum(try_fields(world, route, names, kind) for names in groups)
    assert min(refused.values()) > 25, refused


@pytest.mark.slow
@pytest.mark.every_case
@pytest.mark.parametrize("kinds", GROUPS_OF_KINDS)
def test_bad_input_to_the_halls_buttons_is_refused_with_a_message(world, kinds):
    routes = [
        route for route in world.routes("POST") if route.endpoint.startswith(("players.", "desk.", "own."))
    ]
    assert len(routes) > 10
    for kind in kinds:
        for route in routes:
            page = world.request(route.usual_visitor, route, dict.fromkeys(BUTTON_FIELDS, BAD_VALUES[kind]))
            is_bad_bye = route.endpoint == "players.byes" and kind != "empty"
            shows_its_form = route.has_form or is_bad_bye
            assert page.status_code == (422 if shows_its_form else 303), (route.url, kind)
