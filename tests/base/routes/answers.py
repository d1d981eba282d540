"""What to send to each route, and exactly what it answers to someone who may use it."""

import io
import re

from tests.base.routes.world import GAMES
from tests.support.federation_lists import fide_text
from tests.support.visitor import PASSWORD

SIGN_IN = "sent to sign in"
REDIRECT = "sent on"
NEW_PASSWORD = "a different long password"

#: A GET is answered with 200 and a POST with a redirect, except for these.
UNUSUAL_ANSWERS = {
    ("accounts.code", "GET"): SIGN_IN,  # no password has been given
    ("accounts.code", "POST"): SIGN_IN,
    ("accounts.logout", "POST"): SIGN_IN,
    ("backups.download", "POST"): 200,
    ("casual_reports.decide", "POST"): 422,  # its form is at another address, so it is sent empty
    ("casual_reports.dispute", "POST"): 422,  # its form is at another address, so it is sent empty
    ("home.start", "GET"): REDIRECT,
    ("imports.progress", "GET"): REDIRECT,
    ("imports.questions", "GET"): REDIRECT,
    ("many_members.confirm", "GET"): REDIRECT,  # nobody is chosen
    ("many_members.set_field", "POST"): 422,  # no value is given
    ("own.boards", "GET"): REDIRECT,
    ("plugin_settings.explanation", "POST"): 200,
    ("public_ratings.embed", "GET"): 404,  # the club keeps its ratings private
    ("public_ratings.index", "GET"): 404,
    ("resets.ask", "POST"): SIGN_IN,
    ("server_accounts.reset_link", "POST"): 200,
    ("two_step.recovery_codes", "GET"): REDIRECT,  # nobody has two-step sign-in on
    ("two_step.set_up", "POST"): 422,  # no code is given
    ("two_step.turn_off", "GET"): REDIRECT,
    ("two_step_rule.lost_phone", "POST"): 422,  # there is nobody to choose
}
UNUSUAL_ANSWERS_TO_HTMX = UNUSUAL_ANSWERS | {
    ("answers.answer", "POST"): 200,
    ("answers.enter", "POST"): 200,
    ("answers.usually", "POST"): 200,
    ("answers.withdraw", "POST"): 200,
    ("desk.result", "POST"): 200,
    ("nights.absence", "POST"): 200,
    ("own.boards", "GET"): 204,
}


def right_answer(route, who, htmx):
    if (route.endpoint, route.method) == ("accounts.login", "GET") and who != "signed out":
        return REDIRECT
    if (route.endpoint, who, htmx) == ("own.boards", "guardian", True):
        return 200  # their child has games still to play
    unusual = UNUSUAL_ANSWERS_TO_HTMX if htmx else UNUSUAL_ANSWERS
    return unusual.get((route.endpoint, route.method), 200 if route.method == "GET" else REDIRECT)


def answer_of(page, htmx):
    """The status, unless it is the kind of redirect that suits the request."""
    status, header = (204, "HX-Redirect") if htmx else (303, "Location")
    if page.status_code != status or header not in page.headers:
        return page.status_code
    return SIGN_IN if re.match(r"/login\b", page.headers[header]) else REDIRECT


def valid_values(world, route):
    """A route's form as it opens, with whatever else it needs filled in."""
    if route.method == "GET" or not route.has_form or not route.allowed:
        return {}
    values = world.values
    child = {"members": values["member_id"], "place": "home"}
    filled_in = {
        "accounts.account": {"current_password": PASSWORD, "password": NEW_PASSWORD},
        "accounts.login": {"email": "coach.the.coach@north.example.org", "password": PASSWORD},
        "address.change": {"email": "moved@example.org", "current_password": PASSWORD},
        "answer_lists.decide": {"decision": "remove"},
        "answers.answer": child | {"coming": "yes"},
        "answers.enter": child | {"section": values["section_id"]},
        "answers.usually": child | {"usually": "yes"},
        "answers.withdraw": child,
        "api_tokens.index": {"name": "Spreadsheet"},
        "apply.fill_in": {
            "own-first_name": "Val",
            "child1-first_name": "Xan",
            "child1-birth_date": "2016-04-01",
            "email": "val@example.org",
            "password": PASSWORD,
            "agrees": "y",
        },
        "calendar.add_holiday": {"name": "Break", "first_day": "2199-01-01"},
        "casual.report": {"colour": "white", "outcome": "won"},
        "categories.add": {"name": "Under 10", "under": "10"},
        "backups.download": {"password": PASSWORD},
        "competition_set_up.newcomers": {"member": "Kim Young", "place": "1"},
        "corrections.correct": {"rating": "1400", "reason": "Improved"},
        "erasures.member": {"name": "Kim Young"},
        "events.create": {"name": "Cup"},
        "plugin_pages.page": {"file": (io.BytesIO(fide_text((1000001, "Young, Kim", 1650))), "list.txt")},
        "fields.add": {"label": "Team"},
        "games.record": {"white": values["entry_id"], "black": values["other_entry_id"], "result": "1-0"},
        "grid.game": {"result": "1-0"},
        "grid.withdraw": {"games": "forfeit"},
        "guests.link": {"member": values["duplicate_id"]},
        "imports.index": {"subject": "games", "files": (io.BytesIO(GAMES), "games.csv")},
        "links.accept": {"name": "New Parent", "email": "new@example.org", "password": NEW_PASSWORD},
        "links.access": {"account": values["other_account_id"]},
        "members.add": {"first_name": "Ed"},
        "notices.post": {"title": "No club next week"},
        "onboarding.new_club": {"name": "West Chess Club"},
        "own.report_in_grid": {"result": "1-0", "version": str(values["player_id"])},
        "players.check_in": {"name": "Ed Late"},
        "resets.ask": {"email": "nobody@example.org"},
        "resets.choose": {"password": NEW_PASSWORD},
        "sections.add": {"name": "Juniors"},
        "server_accounts.reset_link": {"current_password": PASSWORD},
        "two_step_rule.edit": {"current_password": PASSWORD},
    }
    return world.form_values(route) | filled_in.get(route.endpoint, {})
