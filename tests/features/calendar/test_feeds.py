"""Calendar feeds, read with vobject, which shares no code with the library that writes them."""

from datetime import UTC, date, datetime, time

import pytest
import time_machine
import vobject

from rookready.base.database import db
from rookready.core.clubs.extras import CALENDAR, switch_extra
from rookready.core.events.calendar_models import Repeat
from rookready.core.events.coming import coming_events
from rookready.core.events.models import Kind
from rookready.core.events.plans import PlanDetails, cancel_event, save_plan
from rookready.features.calendar.service import RuleDetails, add_rule, set_venue
from tests.support.visitor import Visitor


@pytest.fixture(autouse=True)
def _in_march(kit):
    kit.club.time_zone = "Europe/London"
    db.session.commit()
    switch_extra(kit.actor, CALENDAR, on=True)
    with time_machine.travel("2026-03-20 12:00 +0000"):
        yield


def link_of(visitor):
    visitor.post("calendar/feed/make")
    return visitor.get("calendar/feed").soup.select_one("#link")["value"]


def events_in(kit, link):
    answer = Visitor(kit.app).get(link)
    assert answer.content_type == "text/calendar; charset=utf-8"
    return vobject.readOne(answer.get_data(as_text=True)).vevent_list


def test_a_feed_is_right_across_a_change_of_the_clocks_and_shows_cancellations(kit):
    kit.event("2026-03-17", ("Ann Secret", "Bo", "1-0"))
    set_venue(kit.actor, "The Hall", time(19, 30), time(0, 30))
    add_rule(kit.actor, RuleDetails("Club night", Repeat.WEEKLY, 1, date(2026, 3, 20), date(2026, 3, 31)))
    kit.event("2026-04-04", ends_on="2026-04-05", complete=False, kind=Kind.TOURNAMENT, name="Congress")
    kit.event("2026-04-10", ends_on="2026-06-30", complete=False, kind=Kind.TOURNAMENT, name="Cup")
    link = link_of(kit.signed_in("guardian", "Ann Secret"))

    before = events_in(kit, link)
    assert [(each.dtstart.value, each.dtend.value) for each in before[1:]] == [
        (datetime(2026, 3, 24, 19, 30, tzinfo=UTC), datetime(2026, 3, 25, 0, 30, tzinfo=UTC)),
        (datetime(2026, 3, 31, 18, 30, tzinfo=UTC), datetime(2026, 3, 31, 23, 30, tzinfo=UTC)),
        (date(2026, 4, 4), date(2026, 4, 6)),
        (date(2026, 4, 10), date(2026, 4, 11)),
    ]
    assert b"Secret" not in Visitor(kit.app).get(link).data

    first, second, *_ = coming_events(kit.club)
    text = 'Café; a,b \\ C:\\New "q" <b>\nEND:VEVENT\nBEGIN:VEVENT\nATTENDEE:x ' + "é" * 90
    save_plan(kit.actor, first, PlanDetails(time(18), None, "Room 1, Hall; rear", text))
    cancel_event(kit.actor, second, "Snow")
    after = events_in(kit, link)
    assert [each.uid.value for each in after] == [each.uid.value for each in before]
    assert len({each.uid.value for each in after}) == 5
    assert (after[1].location.value, after[1].description.value) == ("Room 1, Hall; rear", text)
    assert (after[2].status.value, after[2].summary.value) == ("CANCELLED", "Cancelled: Club night")
    assert after[2].description.value == "Snow"


def test_a_feed_stops_when_it_is_revoked_its_account_leaves_or_the_calendar_is_off(kit):
    member, guardian = kit.signed_in("member", "Ann Lee"), kit.signed_in("guardian", "Kim Young")
    admin = kit.signed_in("admin")
    links = [link_of(each) for each in (member, guardian, admin)]
    assert link_of(member) == links[0]

    def answers():
        return [Visitor(kit.app).get(link).status_code for link in links]

    assert answers() == [200, 200, 200]
    member.post("calendar/feed/revoke")
    assert link_of(member) != links[0]
    assert answers() == [404, 200, 200]
    admin.post(f"members/{kit.member('Kim Young').id}/archive")
    assert answers() == [404, 404, 200]
    switch_extra(kit.actor, CALENDAR, on=False)
    assert answers() == [404, 404, 404]


def test_a_link_outlasts_the_installations_key_though_it_is_not_shown_again(kit, monkeypatch):
    member = kit.signed_in("member")
    link = link_of(member)
    monkeypatch.setitem(kit.app.config, "SECRET_KEY", "the key of a new data folder")
    member.sign_in(member.email)
    assert Visitor(kit.app).get(link).status_code == 200
    page = member.get("calendar/feed")
    assert ("still works" in page.words, page.select("#link")) == (True, [])
    assert page.select("form[action$='/revoke']")
