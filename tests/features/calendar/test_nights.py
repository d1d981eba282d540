"""Repeating nights, holidays and cancelling. Today is Tuesday 3 March 2026."""

from datetime import date, time, timedelta

import pytest
import time_machine

from rookready.core.attendance.answers import answer_night, answers_for
from rookready.core.clubs.extras import CALENDAR, switch_extra
from rookready.core.competitions.absences import absences_from, set_absence
from rookready.core.competitions.nights import pairing_now
from rookready.core.competitions.queries import events_feeding
from rookready.core.competitions.set_up import set_up_of
from rookready.core.events.calendar_models import Holiday, NightRule, Repeat
from rookready.core.events.coming import coming_events, is_cancelled
from rookready.core.events.models import Event
from rookready.core.events.plans import PlanDetails, cancel_event, save_plan
from rookready.core.events.repeats import days_of
from rookready.core.events.sections import add_section
from rookready.core.events.service import EventDetails, complete_event, delete_event, edit_event
from rookready.core.events.time_control import read_time_control
from rookready.features.calendar.service import RuleDetails, add_holiday, add_rule, remove_holiday
from rookready.features.calendar.tasks import plan_nights_ahead
from rookready.features.hall.set_up import start_tonight
from rookready.sdk import Away
from tests.support.competitions import competition, scores

TODAY = date(2026, 3, 3)
TUESDAYS = RuleDetails("Club night", Repeat.WEEKLY, 1, TODAY)


@pytest.fixture
def clock(kit):
    switch_extra(kit.actor, CALENDAR, on=True)
    with time_machine.travel("2026-03-03 18:00 +0000") as traveller:
        yield traveller


def days(kit):
    return [f"{event.starts_on:%m-%d}" for event in coming_events(kit.club)]


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        (Repeat.WEEKLY, "03-03 03-10 03-17 03-24 03-31 04-07 04-14 04-21 04-28"),
        (Repeat.FORTNIGHTLY, "03-03 03-17 03-31 04-14 04-28"),
        (Repeat.FIRST, "03-03 04-07"),
        (Repeat.THIRD, "03-17 04-21"),
        (Repeat.FOURTH, "03-24 04-28"),
        (Repeat.LAST, "03-31 04-28"),
    ],
)
def test_the_days_of_a_rule_that_begins_on_a_thursday(repeat, expected):
    rule = NightRule(repeat=repeat, weekday=1, first_day=date(2026, 2, 26), last_day=date(2026, 4, 28))
    assert [f"{day:%m-%d}" for day in days_of(rule, TODAY, date(2026, 12, 31))] == expected.split()


def test_nights_are_kept_ahead_around_holidays_and_a_deleted_one_stays_away(kit, clock):
    add_rule(kit.actor, TUESDAYS)
    add_rule(kit.actor, TUESDAYS)
    revision = kit.club.revision
    plan_nights_ahead.run()
    assert (len(kit.all(NightRule)), len(days(kit)), kit.club.revision) == (1, 13, revision)

    nights = coming_events(kit.club)
    delete_event(kit.actor, nights[1])
    kit.entry(nights[3].sections[0], "Ann")
    assert add_holiday(kit.actor, "Easter", date(2026, 3, 17), date(2026, 3, 31)) == [nights[3]]
    assert days(kit)[:3] == ["03-03", "03-24", "04-07"]
    remove_holiday(kit.actor, kit.all(Holiday)[0])
    assert days(kit)[:5] == ["03-03", "03-17", "03-24", "03-31", "04-07"]

    clock.shift(timedelta(weeks=10))
    plan_nights_ahead.run()
    assert (days(kit)[0], len(days(kit))) == ("05-12", 13)
    earlier = sorted(f"{event.starts_on:%m-%d}" for event in kit.all(Event))[:2]
    assert earlier == ["03-24", "04-14"]  # the one with a player, and then those of the last 30 days


def test_changing_or_stopping_a_rule_keeps_what_people_have_touched(kit, clock):
    director = kit.signed_in("director")
    director.submit("calendar/nights/new", starts_at="19:00", last_day="2026-04-07")
    page = f"calendar/nights/{kit.all(NightRule)[0].id}"
    _, with_player, edited, with_section, cancelled, untouched = coming_events(kit.club)
    kit.entry(with_player.sections[0], "Ann")
    director.submit(f"events/{edited.id}/edit", place="The library")
    add_section(kit.actor, with_section, "Juniors")
    director.submit(f"calendar/events/{cancelled.id}/cancel", reason="Snow")
    director.submit(f"events/{untouched.id}/edit")

    director.submit(page, starts_at="19:30")
    starts = [event.plan.starts_at.minute for event in coming_events(kit.club)]
    assert starts == [30, 30, 0, 30, 30, 30]

    moved = director.submit(page, weekday="3", last_day="2026-03-06")
    assert "10 Mar 2026, 17 Mar 2026 and 24 Mar 2026 stay" in moved.words
    assert days(kit) == ["03-05", "03-10", "03-17", "03-24", "03-31"]
    director.post(f"{page}/stop")
    assert days(kit) == ["03-10", "03-17", "03-24", "03-31"]
    assert is_cancelled(coming_events(kit.club)[-1])


def test_start_tonight_takes_up_the_planned_night_with_last_weeks_set_up(kit, clock):
    add_rule(kit.actor, TUESDAYS)
    keizer = competition(
        kit, "keizer", first_day=date(2026, 1, 1), last_day=date(2026, 6, 30), pairs_nights=True
    )
    last_week = kit.event("2026-02-24", ("Ann", "Bo", "1-0"), clock="25+5", complete=False)
    add_section(kit.actor, last_week, "Juniors")
    complete_event(kit.actor, last_week)
    planned = coming_events(kit.club)[0]
    director = kit.signed_in("director")
    assert "Start tonight" in director.get("events").words

    assert start_tonight(kit.actor) is start_tonight(kit.actor) is planned
    assert [section.name for section in planned.sections] == ["Open", "Juniors"]
    assert planned.time_control == last_week.time_control
    assert pairing_now(kit.club, planned.sections[0]) is keizer
    director.submit("events/new/night", starts_on="2026-03-10")
    assert len(kit.all(Event)) == 14

    cancel_event(kit.actor, planned)
    director.post("tonight")
    assert "Tonight's Club night is cancelled" in director.get("events").words
    assert len(kit.all(Event)) == 14


def test_of_two_nights_on_one_day_the_nearer_one_is_started(kit, clock):
    for name, hour in (("Juniors", 15), ("Adults", 19)):
        add_rule(kit.actor, RuleDetails(name, Repeat.FIRST, 1, TODAY, plan=PlanDetails(time(hour))))
    juniors, adults = coming_events(kit.club)[:2]
    assert start_tonight(kit.actor) is adults
    kit.entry(juniors.sections[0], "Kim")
    director = kit.signed_in("director")
    assert start_tonight(kit.actor) is adults
    assert "Start tonight" in director.get("events").words
    kit.entry(adults.sections[0], "Ann")
    assert start_tonight(kit.actor) is adults
    assert "Go on with tonight" in director.get("events").words
    clock.shift(timedelta(hours=-2))
    assert start_tonight(kit.actor) is juniors


def test_a_one_off_clock_or_unrated_night_does_not_spread(kit, clock):
    def hold_unrated_blitz():
        night = coming_events(kit.club)[0]
        details = EventDetails(night.name, night.starts_on, None, read_time_control("3+2"), False)
        edit_event(kit.actor, night, details)
        kit.entry(night.sections[0], "Ann")
        clock.shift(timedelta(weeks=1))
        plan_nights_ahead.run()
        return {(str(each.time_control), each.counts_for_ratings) for each in coming_events(kit.club)}

    kit.event("2026-02-24", ("Ann", "Bo", "1-0"), clock="60+30")
    add_rule(kit.actor, TUESDAYS)
    assert hold_unrated_blitz() == {("60+30", True)}
    assert hold_unrated_blitz() == {("3+2", False)}  # twice running


def test_without_a_rule_a_night_after_an_unrated_one_is_unrated(kit, clock):
    kit.event("2026-02-24", ("Ann", "Bo", "1-0"), counts_for_ratings=False)
    assert not start_tonight(kit.actor).counts_for_ratings


def test_new_club_night_keeps_what_the_planned_night_has_where_the_form_is_blank(kit, clock):
    kit.event("2026-02-24", ("Ann", "Bo", "1-0"), clock="60+30")
    plan = PlanDetails(time(16), time(17), "School", "Bring a pen")
    add_rule(kit.actor, RuleDetails("Club night", Repeat.FIRST, 1, TODAY, plan=plan))
    kit.signed_in("director").submit("events/new/night", description="Simul", time_control="")
    night = coming_events(kit.club)[0]
    assert PlanDetails.of(night.plan) == PlanDetails(time(16), time(17), "School", "Simul")
    assert str(night.time_control) == "60+30"


@pytest.mark.slow
def test_an_imported_night_has_the_planned_nights_excuses_also_after_an_undo(kit, clock):
    keizer = competition(kit, "keizer", "ABCD")
    add_rule(kit.actor, TUESDAYS)
    answer_night(kit.actor, coming_events(kit.club)[1], [kit.member("C")], is_coming=False)
    for header, name in (("event,", "Club night,"), ("", "")):
        clock.shift(timedelta(days=25))
        plan_nights_ahead.run()
        report = kit.import_games(f"{header}date,white,black,result\n{name}2026-03-10,A,B,1-0")
        [held] = [event for event in kit.all(Event) if event.imported]
        assert absences_from(held) == {kit.member("C").id: Away.EXCUSED}
        assert list(scores(kit, keizer)) == ["A", "C", "B", "D"]
        assert "absence" not in str(kit.undo(report).notes)

    report = kit.import_games("date,white,black,result\n2026-03-10,A,B,1-0")
    [held] = [event for event in kit.all(Event) if event.imported]
    set_absence(kit.actor, held, kit.member("D"), Away.CLUB_DUTY)
    assert "1 reason for an absence" in str(kit.undo(report).notes)


def test_a_holiday_cancels_nights_with_answers_which_can_be_put_on_again_without_the_calendar(kit, clock):
    add_rule(kit.actor, TUESDAYS)
    _, with_reason, with_answer, *_ = coming_events(kit.club)
    ann = kit.member("Ann")
    set_absence(kit.actor, with_reason, ann, Away.CLUB_DUTY)
    answer_night(kit.actor, with_answer, [ann], is_coming=True)
    director = kit.signed_in("director")
    page = director.submit(
        "calendar/holidays/new", name="Easter", first_day="2026-03-10", last_day="2026-03-24"
    )
    assert "10 Mar 2026 and 17 Mar 2026 are marked as cancelled" in page.words
    assert days(kit)[:4] == ["03-03", "03-10", "03-17", "03-31"]
    director.post(f"calendar/holidays/{kit.all(Holiday)[0].id}/remove")
    assert "10 Mar 2026 and 17 Mar 2026 are still cancelled" in director.get("calendar").words
    assert absences_from(with_reason) == {ann.id: Away.CLUB_DUTY}
    assert answers_for(with_answer).said(ann.id) is True

    switch_extra(kit.actor, CALENDAR, on=False)
    assert "Put it on again" in director.get(f"events/{with_reason.id}").words
    director.post(f"events/{with_reason.id}/reinstate")
    assert [is_cancelled(each) for each in kit.all(Event)[1:3]] == [False, True]


def test_nights_that_never_happened_leave_no_trace(kit, clock):
    add_rule(kit.actor, TUESDAYS)
    series = competition(kit, "series", first_day=date(2026, 1, 1), last_day=date(2026, 6, 30))
    cancel_event(kit.actor, coming_events(kit.club)[1])
    clock.shift(timedelta(days=15))
    kit.import_games("date,white,black,result\n2026-03-17,Ann,Bo,1-0")
    (held,) = [event for event in kit.all(Event) if event.games]
    member = kit.signed_in("member")

    def links(path, selector="a.row"):
        found = [link["href"] for link in member.get(path).soup.select(selector)]
        return [link for link in found if "/events/" in link]

    only_the_held = [f"{kit.url}/events/{held.id}"]
    assert links("events", "section:not(.coming) a.row") == links("season") == only_the_held
    assert [event.id for event in events_feeding(kit.club, set_up_of(series))] == [held.id]
    unheld = {f"{kit.url}/events/{event.id}" for event in kit.all(Event)[:3]}
    assert unheld.isdisjoint(links("", "a[href]"))
    assert member.get("events").texts(".coming a.row")[0] == "Club night Tue 24 Mar 2026"

    kit.signed_in("director").post(f"calendar/nights/{kit.all(NightRule)[0].id}/stop")
    assert kit.all(Event) == [held]


def test_a_coming_event_says_when_and_where_until_the_calendar_is_off(kit, clock):
    director, member = kit.signed_in("director"), kit.signed_in("member")
    director.submit("calendar/venue", place="The Hall", starts_at="19.00", ends_at="22:00")
    add_rule(kit.actor, TUESDAYS)
    night = coming_events(kit.club)[1]
    text = "**Bring** <script>x</script> [a](javascript:alert(1)) ![b](https://example.org/b.png)"
    save_plan(kit.actor, night, PlanDetails(description=text))
    page = member.get(f"events/{night.id}")
    assert page.texts(".about-event dd") == ["Tue 10 Mar 2026 · 19:00–22:00", "The Hall"]
    assert "Draft" not in page.words
    assert [tag.name for tag in page.soup.select(".prose p *")] == ["strong", "a"]
    assert "<script>x</script> [a](javascript:alert(1))" in page.words

    edit = f"events/{night.id}/edit"
    for changes, field, error in (
        ({"starts_at": "25:00"}, "starts_at", "such as 19:30"),
        ({"ends_at": "21:00"}, "starts_at", "Say when it starts"),
        ({"starts_at": "19:00", "ends_at": "09:00"}, "ends_at", "must end after it starts"),
        ({"description": "x" * 4001}, "description", "4000 characters"),
    ):
        assert error in director.submit(edit, name="Changed", **changes).error_beside(field)
    assert "Changed" not in member.get("events").words

    switch_extra(kit.actor, CALENDAR, on=False)
    assert director.get("calendar").status_code == member.get("calendar/feed").status_code == 404
    assert member.get("events").texts(".coming") == []
    assert "place" not in director.get(edit).form_values
