"""The first run asks what kind of club it is, and turns on what suits it."""

import pytest

from rookready.core.clubs.models import Club
from rookready.core.clubs.service import find_club
from rookready.core.plugins.registry import installed_plugins
from rookready.features.onboarding.club_kinds import start_as
from rookready.features.onboarding.service import issue_set_up_link
from rookready.sdk import ClubKind
from tests.support.kit import count
from tests.support.visitor import PASSWORD, Visitor

OWNER = {"your_name": "Ada Owner", "email": "ada@example.org", "password": PASSWORD}
MEMBERS, NIGHT = "Bring in your members", "Run a club night"
CALENDAR, REGISTER, COMPETITION = (
    "Put your club nights on the calendar",
    "Take the register",
    "Start a competition",
)
#: The plugins, the extras and the first steps of each answer.
STARTS = {
    "adults": (
        {"elo", "keizer", "series"},
        {"calendar", "notices", "casual_games"},
        [MEMBERS, NIGHT, "Invite your members", CALENDAR, COMPETITION],
    ),
    "juniors": (
        {"elo", "ladder"},
        {"calendar", "notices", "register"},
        [MEMBERS, NIGHT, "Invite the parents", CALENDAR, REGISTER, COMPETITION],
    ),
    "mixed": (
        {"elo", "keizer", "ladder"},
        {"calendar", "notices", "register"},
        [MEMBERS, NIGHT, "Invite members and parents", CALENDAR, REGISTER, COMPETITION],
    ),
    "ratings_only": ({"elo"}, set(), [MEMBERS, "Bring in your results"]),
    None: (set(), set(), [MEMBERS, "Turn on a club rating", NIGHT, "Invite members and parents"]),
}


def steps_on(home):
    return home.texts(".step + .what strong")


@pytest.mark.slow
def test_each_answer_turns_on_what_it_says_and_nothing_public(app):
    link, owner = f"/set-up/{issue_set_up_link()}", Visitor(app)
    assert owner.get(link).texts(".explained") == [
        "Mostly adults Turns on Club Elo, Calendar, Notices, Casual games, Keizer and Series.",
        "Juniors or a school Turns on Club Elo, Calendar, Notices, Register and Ladder.",
        "Adults and juniors Turns on Club Elo, Calendar, Notices, Register, Keizer and Ladder.",
        "We only want ratings Turns on Club Elo.",
    ]
    for number, (kind, (plugins, extras, steps)) in enumerate(STARTS.items()):
        home = owner.submit("/new-club" if number else link, **OWNER, name=f"Club {number}", kind=kind)
        club = find_club(f"club-{number}")
        assert {row.name for row in club.plugins if row.enabled} == plugins
        assert (set(club.extras), club.ratings_are_open, steps_on(home)) == (extras, False, steps)
        for step in home.select("a:has(.step)"):
            assert owner.get(step.get("href")).status_code == 200


def test_an_answer_that_is_not_offered_is_refused_and_a_mistake_elsewhere_keeps_the_answer(app):
    link = f"/set-up/{issue_set_up_link()}"
    for unknown in ("pirates", " "):
        assert Visitor(app).submit(link, **OWNER, name="North", kind=unknown).error_beside("kind")
    page = Visitor(app).submit(link, **OWNER, name="North", kind="juniors", slug="no spaces")
    assert (page.form_values["kind"], count(Club)) == (["juniors"], 0)


def test_a_plugin_that_is_not_installed_is_neither_promised_nor_turned_on(app, monkeypatch):
    monkeypatch.delitem(installed_plugins(), "elo")
    link, owner = f"/set-up/{issue_set_up_link()}", Visitor(app)
    assert "Club Elo" not in owner.get(link).words
    assert "Turn on a club rating" in steps_on(owner.submit(link, **OWNER, name="North", kind="juniors"))


def test_the_steps_follow_settings_and_end_without_the_optional_ones(kit):
    start_as(kit.actor, ClubKind.JUNIORS)
    admin = kit.signed_in("admin")
    admin.post("settings/extras/register/off")
    kit.event("2026-01-06", ("Ann Young", "Bo Oz", "1-0"))
    home = admin.get("")
    assert home.texts(".step.done + .what strong") == [MEMBERS, NIGHT]
    assert steps_on(home)[2:] == ["Invite the parents", CALENDAR, COMPETITION]
    kit.signed_in("guardian", "Ann Young")
    assert "Get your club going" not in admin.get("").words
