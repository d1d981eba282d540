"""What each token finds at every address that the API's description has."""

import re
from datetime import date

import pytest

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import Viewer
from rookready.core.clubs.extras import EXTRAS, switch_extra
from rookready.core.clubs.service import set_ratings_open
from rookready.core.custom_fields.models import Audience
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.results import Result
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.erasing import erase_member
from rookready.core.members.links import add_guardian, remove_guardian
from rookready.core.members.service import edit_member
from rookready.features.casual.played import Played
from rookready.features.casual.reporting import report_game
from rookready.sdk import rounded
from tests.support.api import script_of
from tests.support.built_once import built_once
from tests.support.competitions import competition
from tests.support.sweeps import sweep

RATINGS = {"1744", "1888", "0.17", '"rank":2'}
START = {"1777"}  # it is both a rating and a private detail
DETAILS = {"rival@example.org", "555 0199", "2011-09-09", "Pat Parent", "Kept back", "For family"}
OPEN = {"Rival", "For club", "1533"}
EVERYTHING = RATINGS | START | DETAILS | OPEN | {"For coaches", "For admins", "47+13"}


@built_once
def club(kit):
    kit.enable("elo")
    for extra in EXTRAS.values():
        switch_extra(kit.actor, extra, on=True)
    ann = kit.member("Ann", club_rating=1500)
    contact = {"email": "rival@example.org", "phone": "555 0199", "parent_name": "Pat Parent"}
    rival = kit.member("Rival", club_rating=1777, birth_date=date(2011, 9, 9), **contact)
    for audience in Audience:
        field = save_field(kit.actor, None, FieldDetails(f"Note {audience}", seen_by=audience))
        set_custom_values(kit.actor, rival, {field: f"For {audience}"})
    kit.event("2025-01-07", ("Ann", "Rival", "1-0"))
    kit.correct("Rival", 1888, "2025-01-09", "Kept back")
    competition(kit, "keizer")
    unconfirmed = Played(rival, ann, Result.DRAW, kit.club.today(), read_time_control("47+13"))
    report_game(kit.actor, Viewer(frozenset({Role.MEMBER}), rival.id), rival, unconfirmed)


def found_by(script, sought=EVERYTHING):
    text = " ".join(reply.text for reply in script.crawl())
    return {each for each in sought if re.search(rf"(?<![\d.]){re.escape(each)}(?!\d)", text)}


@pytest.mark.every_case
@pytest.mark.parametrize("role", sweep(["member", "guardian", "director"], quick=["member"]))
def test_hidden_ratings_and_details_are_in_no_reply(club, role):
    assert found_by(script_of(club, role, "Ann")) == OPEN


@pytest.mark.slow
def test_staff_find_what_the_others_cannot_until_the_role_is_taken_away(club):
    assert found_by(script_of(club, "admin")) == EVERYTHING - {"47+13"}
    coach = script_of(club, "coach", "Ann")
    assert found_by(coach) == EVERYTHING - {"47+13", "For admins"}
    edit_member(club.actor, club.member("Ann"), staff_roles=frozenset())
    assert found_by(coach) == OPEN


@pytest.mark.slow
def test_opening_ratings_shows_ratings_and_nothing_else(club):
    set_ratings_open(club.actor, True)
    assert found_by(script_of(club, "member", "Ann")) == OPEN | RATINGS | START


@pytest.mark.slow
def test_a_guardian_sees_a_child_only_while_they_manage_it(club):
    guardian = script_of(club, "guardian", "Ann")
    add_guardian(club.actor, club.member("Rival"), guardian.account)
    assert found_by(guardian) == OPEN | START | DETAILS | RATINGS - {'"rank":2'}
    remove_guardian(club.actor, club.member("Rival"), guardian.account)
    assert found_by(guardian) == OPEN
    remove_guardian(club.actor, club.member("Ann"), guardian.account)
    assert guardian.get("members").status_code == 404


@pytest.mark.slow
def test_an_erased_member_is_in_no_reply_and_their_token_is_gone(club):
    rival, admin = script_of(club, "member", "Rival"), script_of(club, "admin")
    erase_member(club.actor, club.member("Rival"))
    assert found_by(admin, DETAILS | OPEN) == {"1533"}
    assert rival.get("members").status_code == 401


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("system", ["kliwe", "glicko2", "whole_history"])
def test_systems_with_bands_hide_as_much(club, system):
    club.enable(system)
    rivals = {str(rounded(club.ratings(system)["Rival"]))}
    assert found_by(script_of(club, "coach"), rivals) == rivals
    ann = script_of(club, "member", "Ann")
    assert found_by(ann, rivals) == set()
    (game,) = ann.items(f"members/{club.member('Ann').id}/history/{system}")
    assert (game["opponent_rating"], game["expected_score"]) == (None, None)
