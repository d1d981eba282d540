from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from rookready.base.database import db
from rookready.core.ratings.chart import draw_chart
from rookready.sdk import ChartPoint, Rating, rounded


def test_the_profile_loads_a_panel_that_explains_each_game(elo_kit):
    kit = elo_kit
    ann, _ = kit.member("Ann", club_rating=1400), kit.member("Bo", club_rating=1600)
    kit.event("2025-01-07", ("Bo", "Ann", "1/2-1/2"), name="Winter Cup")
    coach = kit.signed_in("coach")
    panel = coach.get(coach.get(f"members/{ann.id}").soup.select_one("#history")["hx-get"], htmx=True)
    assert "<html" not in panel.text
    assert panel.texts(".figures div")[:2] == ["Rating 1410", "Rated games 1"]
    assert panel.texts(".entry summary") == ["Winter Cup 7 Jan 2025 · scored ½ of 1 +10 1410"]
    assert panel.texts(".games li") == ["½ Bo (1600) Drew with Black · Round 1 +10.4 1410 Expected 0.24 K 40"]
    assert panel.texts(".start") == ["Started at 1400 : the club-recorded rating on the roster."]
    assert panel.texts(".aside tbody tr") == ["7 Jan 2025 1 game 1410", "7 Jan 2025 Start 1400"]
    own_view = kit.signed_in("member", "Ann").get(f"members/{ann.id}/history/elo")
    assert own_view.texts(".games li") == ["½ Bo Drew with Black · Round 1 +10 1410 K 40"]
    assert own_view.texts("h1") == ["Ann"]
    assert "K is the most that one game can move it: 40 for 19 more games, and then 20." in own_view.words


def test_someone_who_has_not_played_is_told_where_they_will_start(elo_kit):
    page = elo_kit.signed_in("member", "Ann").get("members/1/history/elo")
    assert page.texts(".figures .lead") == ["Will start at 1200"]
    assert page.soup.select(".chart") == []


@pytest.mark.slow
def test_older_events_are_a_page_away_and_the_changes_add_up(elo_kit):
    for week in range(30):
        elo_kit.event(
            date(2024, 1, 2) + timedelta(weeks=week), ("Ann", "Bo", ("1-0", "1-0", "0-1")[week % 3])
        )
    ann, changes = elo_kit.signed_in("member", "Ann"), []
    link = {"href": f"members/{elo_kit.member('Ann').id}/history/elo"}
    while link:
        page = ann.get(link["href"], htmx=True)
        changes += [int(text.replace("−", "-")) for text in page.texts("summary .change")]
        link = page.soup.select_one("#page-next")
    assert len(changes) == 30
    assert 1200 + sum(changes) == rounded(elo_kit.ratings()["Ann"])


def test_the_coach_sees_everyone_with_the_change_over_a_period(elo_kit):
    today = elo_kit.club.today()
    elo_kit.event(today - timedelta(days=60), ("Ann", "Bo", "1-0"))
    elo_kit.event(today - timedelta(days=5), ("Cy", "Di", "0-1"))
    coach = elo_kit.signed_in("coach")

    def rows(query):
        page = coach.get(f"coaching?{query}")
        return list(zip(page.texts("tbody th"), page.texts("tbody td:nth-of-type(3)"), strict=True))

    up, down, none = "+20 1 rated", "−20 1 rated", "– No games"
    assert rows("") == [("Ann", up), ("Bo", down), ("The Coach", none), ("Cy", down), ("Di", up)]
    assert rows("days=30&sort=-change.elo")[:3] == [("Di", up), ("Cy", down), ("Ann", none)]


def test_with_no_system_on_the_pages_say_what_to_do(kit):
    kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    admin = kit.signed_in("admin")
    assert "Choose a rating system" in admin.get("ratings").words
    assert "Won with White" in admin.get("members/1/history").words
    assert admin.get("members/1/history/elo").status_code == 404


@pytest.mark.parametrize(
    "path",
    ["", "members", "ratings", "coaching", "events", "events/1", "members/1/history/elo", "settings/log"],
)
def test_query_counts_do_not_grow_with_the_club(elo_kit, path):
    def queries_with(players):
        rows = (
            f"2025-01-{day:02},P0,P{number},1-0" for day in range(1, players) for number in range(1, players)
        )
        elo_kit.import_games("date,white,black,result\n" + "\n".join(rows))
        admin.get(path)
        statements.clear()
        assert admin.get(path).status_code == 200
        return len(statements)

    admin, statements = elo_kit.signed_in("admin", "P0"), []
    event.listen(db.engine, "before_cursor_execute", lambda *args: statements.append(args[2]))
    assert queries_with(3) == queries_with(12)


def test_halves_are_shown_rounded_up():
    assert [str(Rating(value)) for value in (1200.5, 1201.5, 1200.499)] == ["1201", "1202", "1200"]


@given(
    st.lists(
        st.tuples(st.integers(0, 4000), st.floats(-500, 4000), st.floats(0, 350)), min_size=2, max_size=8
    )
)
def test_any_history_is_drawn_inside_labelled_axes(values):
    points = [
        ChartPoint(date(2000, 1, 1) + timedelta(days), Rating(*rest), "x") for days, *rest in sorted(values)
    ]
    chart = draw_chart(points)
    drawn = f"{chart.line} {chart.band or ''}".replace(",", " ").split()
    assert all(0 <= float(number) <= 100 for number in drawn)
    assert 2 <= len(chart.rating_ticks) <= 7
    assert 1 <= len(chart.day_ticks) <= 5
    assert all(0 <= tick.at <= 100 for tick in chart.day_ticks)


@pytest.mark.parametrize(
    ("marks", "first_game_at"),
    [({"label": "Anfang", "is_start": True}, 1.96), ({"label": "Start"}, 1.96), ({"label": "Before"}, 0)],
)
def test_a_start_is_drawn_before_the_games_of_its_day(marks, first_game_at):
    day = date(2025, 1, 1)
    games = [
        ChartPoint(day, Rating(1220), "1 game"),
        ChartPoint(day + timedelta(100), Rating(1240), "1 game"),
    ]
    chart = draw_chart([ChartPoint(day, Rating(1200), **marks), *games])
    assert [marker.x for marker in chart.markers] == [0, first_game_at, 100]
