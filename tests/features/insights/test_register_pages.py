"""Taking the register, reading it, and what else goes by it."""

from datetime import date, timedelta

from rookready.core.attendance.register import days_attended
from rookready.core.attendance.register_marking import mark_register
from rookready.core.clubs.extras import REGISTER, switch_extra
from rookready.core.custom_fields.models import Audience
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.models import Status
from rookready.core.members.service import MemberDetails, add_members
from tests.support.built_once import built_once
from tests.support.costs import queries_of
from tests.support.kit import day

JANUARY = "from=2025-01-01&to=2025-01-31"


@built_once
def club(kit):
    switch_extra(kit.actor, REGISTER, on=True)
    born = date(kit.club.today().year - 8, 1, 1)
    ann, cy = kit.member("Ann", birth_date=born), kit.member("=Cy", birth_date=born)
    kit.member("Bo", birth_date=date(1970, 1, 1))
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    kit.event("2025-01-21", ("Bo", "Gone", "1-0"))
    kit.member("Gone").archived_on = kit.member("Never").archived_on = day("2025-02-01")
    mark_register(kit.actor, day("2025-01-11"), {ann: True, cy: True})


def test_the_register_has_totals_filters_and_files(club):
    coach = club.signed_in("coach", "Bo")
    page = coach.get(f"register?{JANUARY}")
    assert page.texts("thead th") == ["Member", "Days", "21 Jan", "11 Jan", "7 Jan"]
    assert page.texts("tbody tr") == ["Total 6 2 2 2", "=Cy 1", "Ann 2", "Bo 2", "Gone 1"]
    assert [bool(len(cell)) for cell in page.select("tbody tr:nth-child(3) td")[1:]] == [False, True, True]
    juniors = coach.get(f"register?{JANUARY}&age=under-10&sort=-came")
    assert juniors.texts("tbody tr") == ["Total 3 2 1", "Ann 2", "=Cy 1"]
    assert coach.get(f"register.csv?{JANUARY}&age=under-10").text.splitlines() == [
        "\ufeffname,member number,days,2025-01-07,2025-01-11",
        f"'=Cy,{club.member('=Cy').id},1,,1",
        f"Ann,{club.member('Ann').id},2,1,1",
        "total,,3,1,2",
    ]
    assert coach.get(f"register.xlsx?{JANUARY}").sheets["Register"][-1] == ["total", "", 6, 2, 2, 2]


def test_the_register_takes_as_many_queries_in_a_larger_club(club):
    coach = club.signed_in("coach", "Bo")

    def cost():
        return queries_of(lambda: coach.get(f"register?{JANUARY}"))

    cost()
    small = cost()
    many = add_members(club.actor, [MemberDetails("Pupil", str(number)) for number in range(120)])
    for number in range(1, 23):
        mark_register(club.actor, date(2025, 1, number), dict.fromkeys(many[number::22], True))
    assert cost() == small
    rest = coach.get(f"register?{JANUARY}&columns=2&page=2")
    assert (rest.texts("thead th")[2:], len(rest.select("tbody tr"))) == (["2 Jan", "1 Jan"], 1 + 24)


def test_a_coach_fills_and_completes_a_lesson_but_runs_nothing_else(club):
    coach = club.signed_in("coach", "Bo")
    ann, cy = club.member("Ann").id, club.member("=Cy").id
    lesson = club.event(club.club.playing_day(), complete=False, name="Lesson")
    opened_earlier = coach.get("register/take").form_values
    assert "1 member is marked" in coach.submit("register/take", here=[ann]).words
    coach.post("register/take", opened_earlier | {"here": [cy]})
    assert {entry.member_id for entry in lesson.sections[0].entries} == {ann, cy}
    assert coach.post(f"events/{lesson.id}/complete").status_code == 403
    assert "Lesson is completed" in coach.submit("register/take", here=[ann], complete="yes").words
    assert (lesson.status, [entry.member_id for entry in lesson.sections[0].entries]) == (
        Status.COMPLETED,
        [ann],
    )
    played = club.event(club.club.playing_day(), ("Ann", "Bo", "1-0"), complete=False)
    assert coach.submit("register/take", night=played.id, complete="yes").status_code == 422
    coach.submit("register/take", night=played.id, here=[cy])
    assert (played.status, len(played.sections[0].entries)) == (Status.RUNNING, 2)


def test_a_coach_corrects_an_earlier_day(club):
    coach = club.signed_in("coach", "Bo")
    coach.submit("register/take?day=2025-01-11", here=[club.member("Bo").id, club.member("Ann").id])
    assert club.log()[0].summary == "Took the register of 11 Jan 2025"
    assert coach.submit("register/take?day=2025-01-11", here=[10**12]).status_code == 422
    assert coach.post(f"register/take?day={club.club.today() + timedelta(days=1)}").status_code == 409
    assert coach.get(f"register?{JANUARY}").texts("tbody tr")[1:4] == ["=Cy 0", "Ann 2", "Bo 3"]


def test_a_coach_takes_one_group_and_leaves_the_others_ticks_alone(club):
    group = save_field(club.actor, None, FieldDetails("Group", seen_by=Audience.COACHES))
    secret = save_field(club.actor, None, FieldDetails("Fees"))
    for name in ("Ann", "Bo"):
        set_custom_values(club.actor, club.member(name), {group: "Pawns", secret: "Unpaid"})
    coach = club.signed_in("coach", "Bo")
    [link] = coach.get(f"register?{JANUARY}&field={group.id}:pawns").select("thead a[title='11 Jan 2025']")

    saved = coach.submit(link.get("href"), here=[club.member("Bo").id])
    assert saved.texts(".register-tick") == ["Ann", "Bo"]
    assert saved.texts("[name=group] option") == ["Any group", "Pawns"]
    assert saved.select("#register")[0].get("action") == link.get("href")
    assert coach.get(f"register?{JANUARY}").texts("tbody tr")[1:4] == ["=Cy 1", "Ann 1", "Bo 3"]
    [link] = coach.get(f"register?{JANUARY}&age=under-10").select("thead a[title='11 Jan 2025']")
    assert coach.get(link.get("href")).texts(".register-tick") == ["=Cy", "Ann"]
    assert "No member fits" in coach.get(f"register/take?group={secret.id}:unpaid").words


def test_unsaved_ticks_go_along_to_another_group_and_are_not_left_for_another_day(club):
    ann, bo, cy = map(club.member, ("Ann", "Bo", "=Cy"))
    today = club.club.playing_day()
    mark_register(club.actor, today, {cy: True})
    lesson = club.event(today, complete=False)
    coach = club.signed_in("coach", "Bo")

    def send(page, **values):
        address = page.select("#register")[0].get("action")
        return coach.post(address, page.form_values | values, follow_redirects=True)

    children = coach.submit("register/take", here=[bo.id], night="", age="under-10", show="yes")
    assert children.texts(".register-tick") == ["=Cy", "Ann", "Bo"]
    assert children.texts(".register-tick:has([checked])") == ["Bo"]
    assert "aren't saved yet" in children.words
    assert set(days_attended(club.club, today, today)) == {cy.id}

    asked = send(children, here=[ann.id, bo.id], day="2025-01-11", show="yes")
    assert asked.texts(".register-tick:has([checked])") == ["Ann", "Bo"]
    assert "day=2025-01-11" in asked.select(".notice a")[0].get("href")

    saved = send(asked, here=[ann.id, bo.id])
    assert saved.texts(".register-tick") == ["Ann", "=Cy"]
    assert set(days_attended(club.club, today, today)) == {ann.id, bo.id}
    assert lesson.sections[0].entries == []
    assert "11 Jan 2025" in send(saved, day="2025-01-11", show="yes").texts(".page-head")[0]


def test_ticks_are_not_saved_to_this_day_while_the_date_box_names_another(club):
    today = club.club.playing_day()
    asked = club.signed_in("coach", "Bo").submit(
        "register/take", here=[club.member("Bo").id], day="2025-01-11"
    )
    assert "aren't saved yet" in asked.words
    assert asked.texts(".register-tick:has([checked])") == ["Bo"]
    assert not days_attended(club.club, today, today)


def test_only_the_family_sees_a_members_days(club):
    def status(visitor, name):
        return visitor.get(f"members/{club.member(name).id}/attendance").status_code

    guardian, director = club.signed_in("guardian", "Ann"), club.signed_in("director", "Bo")
    assert guardian.get(f"members/{club.member('Ann').id}/attendance?{JANUARY}").texts("time") == [
        "Tue 7",
        "Sat 11",
    ]
    assert [status(guardian, "Bo"), status(director, "Ann"), status(director, "Bo")] == [403, 403, 200]
    switch_extra(club.actor, REGISTER, on=False)
    assert status(guardian, "Ann") == 404
    assert "Attendance" not in guardian.get(f"members/{club.member('Ann').id}").words


def test_stopped_coming_and_the_turnout_go_by_attendance(club):
    coach = club.signed_in("coach", "Bo")
    ann, bo, cy = map(club.member, ("Ann", "Bo", "=Cy"))
    for on in ("2025-01-14", "2025-01-25"):
        mark_register(club.actor, day(on), {ann: True, bo: True, cy: True})
    mark_register(club.actor, day("2025-03-01"), {ann: True})
    stopped = coach.get("coaching?view=stopped")
    assert stopped.texts("tbody tr") == ["=Cy 0 25 Jan 2025", "Bo 0 25 Jan 2025"]
    weeks = coach.get("season/2024/report").texts(".report-weeks div")
    assert weeks == ["6 Jan 3", "13 Jan 3", "20 Jan 4", "24 Feb 1"]
