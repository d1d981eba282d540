"""Yes or no for a club night, and what that does to check-in and to excuses."""

from datetime import time

import pytest

from rookready.base.database import db
from rookready.core.attendance.answers import answer_night, answers_for, set_usually_comes
from rookready.core.clubs.extras import CALENDAR, switch_extra
from rookready.core.competitions.absences import absences_from, set_absence
from rookready.core.events.plans import PlanDetails, cancel_event, save_plan
from rookready.core.events.service import EventDetails, complete_event, edit_event
from rookready.core.members.service import archive_member
from rookready.features.calendar.service import set_venue
from rookready.sdk import Away, Refusal
from tests.support.answers import meet_at_seven, parent_of, tap
from tests.support.competitions import competition, scores
from tests.support.kit import day


@pytest.fixture
def night(kit, time_machine):
    """It is on a Tuesday, a week from now."""
    time_machine.move_to("2026-03-03 12:00 +0000")
    meet_at_seven(kit)
    return kit.event("2026-03-10", complete=False)


def say(kit, night, name, is_coming):
    answer_night(kit.actor, night, [kit.member(name)], is_coming=is_coming)
    return absences_from(night).get(kit.member(name).id)


def test_answers_put_the_expected_first_and_one_tap_checks_them_in(kit, night):
    parent = parent_of(kit, "Kim Young", "Lee Young")
    director = kit.signed_in("director")
    kim, lee, usual, away, gone = map(kit.member, ("Kim Young", "Lee Young", "Zed", "Abe", "Gone"))
    set_usually_comes(kit.actor, [usual, away, gone], 1, usually=True)
    set_usually_comes(kit.actor, [kit.member("Fridays")], 4, usually=True)
    say(kit, night, "Abe", False)
    archive_member(kit.actor, gone)
    assert tap(parent, night, "answer", kim, lee, coming="yes").texts("[role=status]") == ["Coming", "Coming"]
    section = night.sections[0]
    assert section.entries == []

    page = director.get(f"sections/{section.id}/players")
    assert page.texts(".chip") == ["Kim Young", "Lee Young", "Zed", "The Director", "Fridays", "Abe"]
    director.post(
        f"sections/{section.id}/players/all", {"all": page.select("#check-in-expected")[0].get("value")}
    )
    assert {entry.member for entry in section.entries} == {kim, lee, usual}
    assert "already checked in" in tap(parent, night, "answer", kim, coming="no").words

    switch_extra(kit.actor, CALENDAR, on=False)
    assert "Expected" not in director.get(f"sections/{section.id}/players").words
    assert tap(parent, night, "answer", kim, coming="yes").status_code == 404
    assert not parent.get("").select(".answers")


def test_a_no_in_time_earns_the_keizers_share(kit, night, time_machine):
    keizer = competition(kit, "keizer", order=["Ann", "Bo", "Cy", "Di"])
    assert say(kit, night, "Di", False) is Away.EXCUSED
    assert say(kit, night, "Cy", False) is Away.EXCUSED
    assert say(kit, night, "Cy", True) is None
    time_machine.move_to("2026-03-10 21:00 +0000")
    kit.game(night.rounds[0], "Ann", "Bo", "1-0")
    complete_event(kit.actor, night)
    by_answer = scores(kit, keizer)
    set_absence(kit.actor, night, kit.member("Di"), None)
    assert by_answer["Di"] > scores(kit, keizer)["Di"]
    set_absence(kit.actor, night, kit.member("Di"), Away.EXCUSED)
    assert scores(kit, keizer) == by_answer


def test_what_a_director_set_or_removed_stays(kit, night):
    set_absence(kit.actor, night, kit.member("Ann"), Away.CLUB_DUTY)
    for name, reason in (("Bo", None), ("Cy", Away.EXCUSED)):
        say(kit, night, name, False)
        set_absence(kit.actor, night, kit.member(name), reason)
    for is_coming in (False, True, False, True):
        reasons = [say(kit, night, name, is_coming) for name in ("Ann", "Bo", "Cy")]
        assert reasons == [Away.CLUB_DUTY, None, Away.EXCUSED]
    assert answers_for(night).expected_ids == {kit.member("Bo").id}


def test_answers_close_at_the_start_by_the_clubs_clock(kit, night, time_machine):
    kit.club.time_zone = "America/New_York"  # its clocks went forward on 8 March
    db.session.commit()
    time_machine.move_to("2026-03-10 22:59 +0000")
    assert say(kit, night, "Ann", False) is Away.EXCUSED
    time_machine.move_to("2026-03-10 23:00 +0000")
    for name, is_coming in (("Ann", True), ("Bo", False)):
        with pytest.raises(Refusal, match="already begun"):
            say(kit, night, name, is_coming)

    set_venue(kit.actor, "", None, None)
    assert say(kit, night, "Bo", False) is None  # the night may be over
    time_machine.move_to("2026-03-11 04:00 +0000")
    with pytest.raises(Refusal, match="already begun"):
        say(kit, night, "Cy", False)
    assert list(absences_from(night)) == [kit.member("Ann").id]


def test_a_night_that_moves_asks_again_and_a_cancelled_or_begun_one_takes_no_answer(kit, night):
    member = kit.signed_in("member", "Ann")
    say(kit, night, "Ann", True)
    edit_event(kit.actor, night, EventDetails("Club night", day("2026-03-11")))
    assert answers_for(night).expected_ids == set()
    assert "It has moved from 10 Mar 2026" in member.get("").words

    later = kit.event("2026-03-17", complete=False)
    cancel_event(kit.actor, night, "No heating")
    home = member.get("")
    assert "No heating" in home.words
    assert [card.get("id") for card in home.select(".answers")] == [f"answers-{later.id}"]
    assert "is cancelled" in tap(member, night, "answer", kit.member("Ann"), coming="no").words
    early = kit.event("2026-03-03", ("Bo", "Cy", "1-0"), complete=False)
    assert "already begun" in tap(member, early, "answer", kit.member("Ann"), coming="no").words
    assert absences_from(night) == absences_from(early) == {}


def test_only_the_family_answers_and_only_they_and_staff_see_it(kit, night):
    parent = parent_of(kit, "Kim Young")
    stranger = kit.signed_in("member", "Ann")
    kim = kit.member("Kim Young")
    assert "only for yourself" in tap(stranger, night, "answer", kit.member("Ann"), kim, coming="no").words
    assert "only for yourself" in tap(stranger, night, "usually", kim, usually="yes").words
    assert "Choose yes or no" in tap(parent, night, "answer", kim, coming="maybe").words
    assert answers_for(night).answers == {}

    paths = ("", "answers", "events", f"events/{night.id}")
    before = [stranger.get(path).words for path in paths]
    sent = parent.post(f"events/{night.id}/answer", {"members": kim.id, "coming": "no", "place": "list"})
    assert sent.location == f"{kit.url}/answers#answers-{night.id}"
    assert [stranger.get(path).words for path in paths] == before
    assert "Not coming, and excused" in parent.get("answers").words
    assert stranger.get(f"events/{night.id}/answers").status_code == 403
    listed = kit.signed_in("coach").get(f"events/{night.id}/answers")
    assert listed.texts("#not_coming .row") == ["Kim Young Excused"]


def test_home_stays_on_tonight_until_it_is_paired(kit, night, time_machine):
    member = kit.signed_in("member", "Ann")
    next_week = kit.event("2026-03-17", complete=False)

    def nights_at_home():
        return [int(card.get("id").removeprefix("answers-")) for card in member.get("").select(".answers")]

    time_machine.move_to("2026-03-10 19:05 +0000")
    assert nights_at_home() == [night.id]
    assert member.get("").select(".answers button") == []
    assert member.get(f"events/{night.id}").texts(".event-head .tag") == ["Today"]

    late_session = kit.event("2026-03-10", complete=False)
    save_plan(kit.actor, late_session, PlanDetails(time(21)))
    assert nights_at_home() == [night.id, late_session.id]
    cancel_event(kit.actor, late_session, "")
    kit.game(night.rounds[0], "Bo", "Cy", None)
    assert nights_at_home() == [next_week.id]


def test_home_says_when_no_night_is_planned(kit, night):
    member = kit.signed_in("member", "Ann")
    assert member.get("").select("#no-night") == []
    cancel_event(kit.actor, night, "No heating")
    assert member.get("").texts("#no-night") == ["Next night Nothing is planned yet."]


def test_the_list_goes_by_day_shows_a_cancelled_night_and_folds_the_later_ones(kit, night):
    for on in ("2026-03-17", "2026-03-24", "2026-03-31", "2026-04-07"):
        kit.event(on, complete=False)
    cancel_event(kit.actor, night, "No heating")
    page = kit.signed_in("member", "Ann").get("answers")
    assert page.texts("main .card")[0] == "Club night, Tue 10 Mar 2026 No heating Cancelled"
    assert page.texts("#later-nights h2") == ["Tue 7 Apr 2026"]
    assert len(page.select(".usually")) == 1
