"""What the annual report says, and to whom."""

from datetime import UTC, date, datetime

import pytest

from rookready.core.clubs.service import set_ratings_open
from rookready.core.competitions.seasons import Season
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members
from rookready.core.members.service import archive_member
from rookready.features.season.report_turnout import Turnout, Week, draw_turnout
from tests.support.built_once import built_once

REPORT = "season/2024/report"


@built_once
def club(kit):
    """The season 2024–25 begins on a Sunday. Ann and Bo were there before it, and Idle has never played."""
    kit.enable("elo")
    kit.member("Idle")
    kit.event("2024-03-05", ("Ann", "Bo", "1/2-1/2"))
    kit.event("2024-08-31", ("Ann", "Bo", "1/2-1/2"))
    kit.event("2024-09-01", ("Ann", "Bo", "1-0"))
    kit.event("2024-10-08", ("Ann", "Cy", "1-0"), ("Bo", "guest Gil", "1-0"), ("Di", None, "bye 1"))
    kit.event("2024-10-13", ("Ann", "Di", "1-0"), ("Bo", "Cy", "+/-"))
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"), counts_for_ratings=False)
    kit.event("2025-01-14", ("Ann", "Bo", "1-0"))
    kit.event("2025-08-31", ("Ann", "Bo", "1-0"))
    kit.event("2025-09-01", ("Ann", "Eve", "0-1"))


def archive(kit, time_machine, name, *day):
    member = kit.member(name)
    time_machine.move_to(datetime(*day, 12, tzinfo=UTC))
    archive_member(kit.actor, member)


def test_totals_turnout_and_most_games_count_only_the_games_played_in_the_season(club):
    page = club.signed_in("member", "Bo").get(REPORT)
    assert page.texts(".report-totals div") == [
        "Members who took part 4 2 in 2023–24",
        "Games 7 2 in 2023–24",
        "Club nights 6 2 in 2023–24",
        "Tournaments 0 0 in 2023–24",
    ]
    assert page.texts(".report-weeks div") == ["1 Sep 2", "7 Oct 4", "6 Jan 2", "13 Jan 2", "25 Aug 2"]
    assert [bar.get("height") for bar in page.select(".turnout rect")] == ["50.0%", "100.0%"] + ["50.0%"] * 3
    assert "was 2.4, and the highest was 4, in the week from 7 Oct 2024" in page.words
    assert page.texts("#most-games tbody tr") == ["1 Ann 6", "2 Bo 5", "3 Cy 1", "3 Di 1"]


def test_members_join_with_their_first_game_and_leave_when_archived(club, time_machine):
    archive(club, time_machine, "Bo", 2025, 8, 31)
    archive(club, time_machine, "Idle", 2025, 8, 31)
    archive(club, time_machine, "Cy", 2025, 9, 1)
    page = club.signed_in("coach").get(REPORT)
    assert page.texts("#joiners h3, #joiners li") == ["2 members joined", "Cy", "Di"]
    assert page.texts("#leavers h3, #leavers li") == ["1 member left", "Bo"]
    assert "only just begun" not in page.words


def test_a_club_that_came_in_one_go_has_not_all_just_joined(kit):
    kit.import_games(
        "date,white,black,result\n2024-10-01,Ann,Bo,1-0\n2024-10-28,Cy,Bo,1-0\n2024-10-29,Di,Bo,1-0"
    )
    page = kit.signed_in("member", "Bo").get(REPORT)
    assert page.texts("#joiners li") == ["Di"]
    assert "anyone who played before 29 Oct 2024 counts as a member already" in page.words


def test_an_erased_member_is_counted_but_in_no_list_and_a_duplicate_is_one_person(club, time_machine):
    time_machine.move_to(datetime(2025, 8, 31, 12, tzinfo=UTC))
    erase_member(club.actor, club.member("Ann"))
    merge_members(club.actor, club.member("Bo"), club.member("Di"))
    page = club.signed_in("coach").get(REPORT)
    assert page.texts(".report-totals strong")[:2] == ["3", "7"]
    assert page.texts("#most-games tbody tr") == ["1 Bo 6", "2 Cy 1"]
    assert page.texts("#joiners li, #leavers li") == ["Cy"]
    assert "Erased" not in page.words


def test_most_improved_is_the_gain_by_play_within_the_season(club):
    before, after = (club.ratings(as_of=day)["Ann"] for day in ("2024-08-31", "2025-08-31"))
    club.correct("Di", 2000, "2025-08-01")
    coach = club.signed_in("coach")
    page = coach.get(REPORT)
    assert page.texts("#most-improved tbody tr") == [f"1 Ann {round(after)} +{round(after) - round(before)}"]
    (leave_out,) = page.select(".not-on-paper .notice.warning a")
    without = coach.get(leave_out.get("href"))
    assert without.select("#most-improved, .not-on-paper .notice.warning") == []
    assert without.select("#most-games")


def test_most_improved_is_only_for_those_who_may_see_everyones_ratings(club):
    for visitor in (club.signed_in("director"), ann := club.signed_in("member", "Ann")):
        assert "improved" not in visitor.get(REPORT).text
    set_ratings_open(club.actor, True)
    page = ann.get(REPORT)
    assert page.texts("#most-improved tbody th") == ["Ann"]
    assert "keeps ratings private" not in page.words


def test_a_long_tie_is_cut_short_and_says_so(kit):
    games = "".join(f"\n2024-10-01,White{letter},Black{letter},1-0" for letter in "abcdef")
    kit.import_games("date,white,black,result" + games)
    page = kit.signed_in("coach").get(REPORT)
    assert page.texts("#most-games td.tight") == ["1"] * 10
    assert "2 more players share that place." in page.words


def test_a_season_without_members_games_still_answers(kit):
    kit.event("2024-10-08", ("guest Gil", "guest Hal", "1-0"))
    coach = kit.signed_in("coach")
    assert coach.get(REPORT).texts(".report-totals strong") == ["0", "1", "1", "0"]
    assert "Nothing to report" in coach.get("season/2023/report").words


@pytest.mark.parametrize(("members", "top"), [(1, 1), (5, 5), (6, 6), (23, 25), (51, 60), (999, 1000)])
def test_the_charts_axis_ends_on_a_round_number_and_has_each_month_once(members, top):
    season = Season(date(2024, 2, 1), date(2025, 1, 31))
    chart = draw_turnout(
        Turnout(1, {}, members, [Week(date(2024, 2, 5), date(2024, 2, 11), members)]), season
    )
    assert chart.member_ticks[-1].text == str(top)
    assert len({tick.text for tick in chart.month_ticks}) == 12
