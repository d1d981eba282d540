from datetime import date, timedelta

import pytest

from rookready.base.database import db
from rookready.core.events import sections, service
from rookready.core.events.models import Entry, Event, Game, Kind, Round
from rookready.core.events.results import Result
from rookready.sdk import Refusal
from tests.support.kit import ClubKit, count


@pytest.fixture
def director(elo_kit):
    return elo_kit.signed_in("director")


def test_a_director_runs_a_night_from_the_pages(elo_kit, director):
    kit = elo_kit
    ids = [kit.member(name).id for name in ("Ann", "Bo", "Cy", "Bye")]
    players = director.submit("events/new/night", starts_on="2025-03-04", time_control="G/25;d5").request.path
    for member_id in ids:
        director.post(players.replace("players", "tap"), {"tap": f"in-m{member_id}"})
    event = db.session.get(Event, 1)
    assert event.status == "draft"
    director.submit(players, name="Gil")
    entry = {entry.name: entry.id for entry in event.sections[0].entries}
    record = f"rounds/{event.rounds[0].id}/games/new"
    director.submit(record, white=entry["Ann"], black=entry["Bo"], result="1-0")
    director.submit(record, white=entry["Gil"], black=entry["Cy"], result="0-1")
    page = director.submit(record, white=entry["Bye"], black="bye", result="bye 1/2")
    assert "25 d5, rapid" in page.words
    assert "unrated: guest" in page.words
    assert page.texts("[id^=standings] tbody tr") == [
        "1 Ann 1 /1",
        "1 Cy 1 /1",
        "3 Bye ½ /1",
        "4 Bo 0 /1",
        "4 Gil (guest) 0 /1",
    ]
    assert (event.status, kit.ratings()) == ("running", {})
    director.post(f"events/{event.id}/complete")
    assert kit.ratings() == {"Ann": 1220, "Bo": 1180}
    director.post(f"events/{event.id}/reopen")
    assert kit.ratings() == {}


def test_a_result_is_corrected_after_completion_and_the_log_says_how(elo_kit, director):
    game = elo_kit.event("2025-03-04", ("Ann", "Bo", "1-0")).games[0]
    director.submit(f"games/{game.id}/edit", result="0-1")
    assert elo_kit.ratings() == {"Bo": 1220, "Ann": 1180}
    entry = elo_kit.log()[0]
    assert (entry.actor_name, entry.changes) == ("The Director", [["Result", "White won", "Black won"]])
    assert "Reopen" in director.submit(f"games/{game.id}/edit", result="none").error_beside("result")


def test_the_second_of_two_phones_sees_the_conflict(elo_kit, director):
    game = elo_kit.event("2025-03-04", ("Ann", "Bo", None), complete=False).games[0]
    url = f"games/{game.id}/edit"
    opened_earlier = director.get(url).form_values
    director.submit(url, result="1-0")
    conflict = director.post(url, opened_earlier | {"result": "0-1"})
    assert "It is now Ann – Bo: White won" in conflict.words
    assert game.result is Result.WHITE_WINS
    director.post(url, conflict.form_values)
    assert game.result is Result.BLACK_WINS


def test_another_error_does_not_use_up_the_conflict_warning(elo_kit, director):
    game = elo_kit.event("2025-03-04", ("Ann", "Bo", None), complete=False).games[0]
    url = f"games/{game.id}/edit"
    opened_earlier = director.get(url).form_values
    director.submit(url, result="1-0")
    slip = director.post(url, opened_earlier | {"result": "0-1", "time_control": "fast"})
    assert "Someone changed" in director.post(url, slip.form_values | {"time_control": ""}).words


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (("Cy", "Cy", "1-0"), "two different players"),
        (("Cy", None, "1-0"), "Choose an opponent"),
        (("Cy", "Di", "bye 1"), "A bye has no opponent"),
        (("Cy", "Ann", "1-0"), "Ann already has a game"),
    ],
)
def test_impossible_games_are_refused(kit, game, message):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1-0"), kind=Kind.TOURNAMENT, complete=False)
    with pytest.raises(Refusal, match=message):
        kit.game(event.rounds[0], *game)
    assert count(Game) == 1


def test_a_postponed_game_blocks_completion_and_extends_the_event(kit):
    event = kit.event("2025-03-04", ("Ann", "Bo", None), complete=False)
    with pytest.raises(Refusal, match="no result yet, such as Ann – Bo"):
        service.complete_event(kit.actor, event)
    with pytest.raises(Refusal, match="starts on 4 Mar 2025"):
        kit.change_result(event.games[0], "1-0", played_on=date(2025, 3, 1))
    with pytest.raises(Refusal, match="hasn't come yet"):
        kit.change_result(event.games[0], "1-0", played_on=kit.club.today() + timedelta(days=5))
    kit.change_result(event.games[0], "1-0", played_on=date(2025, 3, 18))
    assert event.ends_on == date(2025, 3, 18)
    with pytest.raises(Refusal, match="dated 18 Mar 2025, outside"):
        service.edit_event(kit.actor, event, service.EventDetails("Night", date(2025, 3, 4)))


def test_moving_an_event_moves_its_games(kit):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1-0"))
    service.edit_event(kit.actor, event, service.EventDetails("Night", date(2025, 2, 4)))
    assert event.games[0].day == date(2025, 2, 4)


def test_an_event_completed_early_ends_today(kit):
    today = kit.club.today()
    assert kit.event("2025-03-04", ("Ann", "Bo", "1-0"), ends_on=today + timedelta(days=30)).ends_on == today


def test_a_knockout_adds_no_points(kit, director):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1/2-1/2"), kind=Kind.TOURNAMENT, complete=False)
    playoff = sections.add_round(kit.actor, event.sections[0], is_knockout=True)
    kit.game(playoff, "Ann", "Bo", "1/2-1/2")
    kit.game(playoff, "Bo", "Ann", "1-0")
    assert director.get(f"events/{event.id}").texts("[id^=standings] tbody tr") == [
        "1 Ann ½ /1",
        "1 Bo ½ /1",
    ]


def test_what_holds_games_cannot_be_removed_by_accident(kit):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1-0"), complete=False)
    section = event.sections[0]
    sections.add_section(kit.actor, event, "Juniors")
    removals = {sections.remove_entry: section.entries[0], sections.delete_round: section.rounds[0]}
    for remove, holder in (removals | {sections.delete_section: section}).items():
        with pytest.raises(Refusal, match="has games"):
            remove(kit.actor, holder)
    service.complete_event(kit.actor, event)
    with pytest.raises(Refusal, match="Reopen it first"):
        service.delete_event(kit.actor, event)


def test_deleting_an_event_leaves_its_games_in_the_log(kit):
    service.delete_event(kit.actor, kit.event("2025-03-04", ("Ann", "Bo", "1-0"), complete=False))
    assert [count(model) for model in (Event, Round, Entry, Game)] == [0, 0, 0, 0]
    assert kit.log()[0].changes == [["1. Round 1, Ann – Bo", "White won", ""]]


def test_another_clubs_member_cannot_be_entered(app, kit, director):
    stranger = ClubKit(app, "south").member("Sam")
    section = kit.event("2025-03-04", complete=False).sections[0]
    assert director.post(f"sections/{section.id}/tap", {"tap": f"in-m{stranger.id}"}).status_code == 404
    assert section.entries == []


def test_a_mistyped_date_is_announced_and_leaves_no_trace_once_put_right(kit, director):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1-0"))
    url = f"games/{event.games[0].id}/edit"
    assert "now ends on 24 Mar 2025" in director.submit(url, played_on="2025-03-24").words
    director.submit(url, played_on="")
    assert event.ends_on == date(2025, 3, 4)


def test_completing_drops_only_the_empty_rounds_at_the_end(kit):
    event = kit.event("2025-03-04", ("Ann", "Bo", "1-0"), complete=False)
    _, third, _ = (sections.add_round(kit.actor, event.sections[0]) for _ in range(3))
    kit.game(third, "Bo", "Ann", "1-0")
    service.complete_event(kit.actor, event)
    assert [round_.number for round_ in event.rounds] == [1, 2, 3]
