"""What feeds a table, and how later changes to the club's records carry through to it."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest

from rookready.base.database import db
from rookready.core.competitions.absences import set_absence
from rookready.core.competitions.cache import CompetitionCache
from rookready.core.competitions.models import Feed
from rookready.core.competitions.service import edit_competition, place_newcomer
from rookready.core.competitions.set_up import set_up_of
from rookready.core.competitions.tables import table_of
from rookready.core.events.formats import rules_of
from rookready.core.events.games import delete_game
from rookready.core.events.models import Entry, Event, Game
from rookready.core.events.results import Result
from rookready.core.events.service import complete_event, delete_event, reopen_event
from rookready.core.identity.erasing import erase_guest, erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.members.models import Member
from rookready.features.hall.set_up import PairingSettings, save_settings
from rookready.sdk import Away, Refusal
from tests.support.competitions import competition, scores
from tests.support.hall import Hall, names

TOP_TEN = {"top_value": 10}


def test_a_competition_takes_all_events_or_those_by_name_weekday_or_choice(kit):
    kit.event("2024-12-31", ("Early", "Bo", "1-0"))
    kit.event("2025-01-07", ("Tuesday", "Bo", "1-0"), counts_for_ratings=False)
    kit.event("2025-01-09", ("Blitz", "Bo", "1-0"), name="Été BLITZ night", complete=False)
    chosen = kit.event("2025-01-11", ("Chosen", "Bo", "1-0"))

    def winners(name, **feed):
        return {
            who for who, score in scores(kit, competition(kit, "series", name=name, **feed)).items() if score
        }

    assert winners("All") == {"Tuesday", "Blitz", "Chosen"}
    assert winners("Named", feed=Feed.NAMED, event_name="ete blitz") == {"Blitz"}
    assert winners("Weekday", feed=Feed.WEEKDAY, weekday=1) == {"Tuesday"}
    assert winners("Few", feed=Feed.CHOSEN, chosen_events=frozenset({chosen.id})) == {"Chosen"}


def test_a_guest_is_left_out_unless_let_in_and_stays_one_player_when_erased(kit):
    kit.event("2025-01-07", ("guest Gil", "Bo", "1-0"))
    kit.event("2025-01-14", ("guest Gil", "Bo", "1/2-1/2"))
    assert scores(kit, competition(kit, "series")) == {"Bo": 0.5}
    open_to_all = competition(kit, "series", name="Open", lets_guests_in=True)
    assert scores(kit, open_to_all) == {"Gil": 1.5, "Bo": 0.5}
    erase_guest(kit.actor, [entry for entry in kit.all(Entry) if entry.guest_name])
    assert scores(kit, open_to_all) == {"Erased guest 1": 1.5, "Bo": 0.5}


def test_places_follow_tie_breaks_and_a_past_day_has_the_standings_of_that_day(kit):
    hall = Hall.tournament(kit, names(6), rounds=3)
    series = competition(kit, "series", settings={"game_points": 0, "place_points": "60,50,40,30,20,10"})
    as_they_were = {}
    for week in range(3):
        played_on = date(2025, 3, 4) + timedelta(weeks=week)
        hall.pair(played_on)
        hall.finish()
        as_they_were[played_on] = scores(kit, series)
    assert {played_on: scores(kit, series, played_on) for played_on in as_they_were} == as_they_were
    assert set(as_they_were[date(2025, 3, 4)].values()) == {50, 20}

    save_settings(kit.actor, hall.section, PairingSettings(rules_of(hall.section), 3, tie_breaks=""))
    assert len(set(scores(kit, series).values())) < len(set(as_they_were[played_on].values()))


@pytest.fixture
def keizer(kit):
    kit.event("2025-01-07", ("Ada", "Bo", "0-1"))
    kit.event("2025-01-14", ("Ada", "Dee", "1-0"))
    return competition(kit, "keizer", ["Ada", "Bo", "Cy"], TOP_TEN)


def test_an_absence_pays_and_can_be_corrected_after_the_night(kit, keizer):
    night, cy = kit.all(Event)[1], kit.member("Cy")
    found = []
    for reason in (Away.EXCUSED, Away.CLUB_DUTY, None):
        set_absence(kit.actor, night, cy, reason)
        found.append(scores(kit, keizer)["Cy"])
    assert found == [8 + Fraction(8, 3), 8 + Fraction(16, 3), 8]
    assert kit.log()[1].changes == [["Reason", "Excused", "Club duty"]]


def test_a_director_places_a_newcomer(kit):
    kit.event("2025-01-07", ("New", "Cy", "1/2-1/2"))
    ladder = competition(kit, "ladder", ["Ada", "Bo", "Cy"])
    place_newcomer(kit.actor, ladder, kit.member("New"), 2)
    assert list(scores(kit, ladder)) == ["Ada", "New", "Bo", "Cy"]
    assert list(scores(kit, ladder, "2025-01-06")) == ["Ada", "Bo", "Cy"]
    with pytest.raises(Refusal, match="Bo is in the start order"):
        place_newcomer(kit.actor, ladder, kit.member("Bo"), 1)


def test_an_erasure_moves_nobodys_score(kit, keizer):
    set_absence(kit.actor, kit.all(Event)[1], kit.member("Bo"), Away.EXCUSED)
    edit_competition(kit.actor, keizer, replace(set_up_of(keizer), start_order=[2, 1, kit.member("Cy").id]))
    before = scores(kit, keizer)
    erase_member(kit.actor, kit.member("Bo"))
    after = scores(kit, keizer)
    assert (list(after.values()), "Bo" in after) == (list(before.values()), False)
    assert [line for line in kit.log() if "Bo" in str(line.changes) or " Bo " in line.summary] == []


def test_a_merge_joins_two_players_and_its_undoing_parts_them(kit, keizer):
    set_absence(kit.actor, kit.all(Event)[0], kit.member("Cy"), Away.EXCUSED)
    before = scores(kit, keizer)
    merge = merge_members(kit.actor, kit.member("Dee"), kit.member("Cy"))
    # Dee takes over Cy's place and excuse, so round 1 leaves the values Bo 10, Dee 9 and Ada 8.
    assert scores(kit, keizer) == {"Bo": 10 + 8, "Ada": 8 + 9, "Dee": 9 + 9 // 3}
    undo_merge(kit.actor, merge)
    assert scores(kit, keizer) == before


def test_in_a_merge_a_place_in_the_start_order_outranks_a_newcomers(kit):
    ladder, kept = competition(kit, "ladder", ["Adda", "Bo"]), kit.member("Ada")
    place_newcomer(kit.actor, ladder, kept, 2)
    merge = merge_members(kit.actor, kept, kit.member("Adda"))
    assert list(scores(kit, ladder)) == ["Ada", "Bo"]
    undo_merge(kit.actor, merge)
    assert (list(scores(kit, ladder)), set_up_of(ladder).joining_places) == (["Adda", "Bo"], {kept.id: 2})


def edit_at_random(kit, dice, competitions):
    members = [member for member in kit.all(Member) if not member.archived_on]
    one, other = dice.sample(members, 2)
    event, game = dice.choice(kit.all(Event)), dice.choice(kit.all(Game))
    result = dice.choice(["1-0", "1/2-1/2", "0-1", "+/-", None])
    made = dice.choice(competitions)
    section = event.sections[0]
    tie_breaks = dice.choice(["", "BH", "WIN"])
    night = date(2025, 1, 1) + timedelta(dice.randrange(60))
    edits = [
        lambda: kit.event(night, (one.name, other.name, "1-0"), ("guest Gil", None, "bye 1"), complete=False),
        lambda: kit.game(event.rounds[0], one.name, other.name, result),
        lambda: kit.change_result(game, result),
        lambda: kit.change_result(game, result, played_on=game.day + timedelta(9)),
        lambda: delete_game(kit.actor, game),
        lambda: reopen_event(kit.actor, event),
        lambda: complete_event(kit.actor, event),
        lambda: len(kit.all(Event)) > 3 and delete_event(kit.actor, event),
        lambda: set_absence(kit.actor, event, one, dice.choice([*Away, None])),
        lambda: place_newcomer(kit.actor, made, one, dice.randint(1, 4)),
        lambda: edit_competition(
            kit.actor, made, replace(set_up_of(made), lets_guests_in=not made.lets_guests_in)
        ),
        lambda: save_settings(
            kit.actor,
            section,
            PairingSettings(rules_of(section), tie_breaks=tie_breaks, bye_result=Result.HALF_BYE),
        ),
        lambda: len(members) > 6 and merge_members(kit.actor, one, other),
        lambda: kit.import_games(f"date,white,black,result\n{night},{one.name},{other.name},0-1"),
    ]
    with suppress(Refusal):
        dice.choice(edits)()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_after_any_edits_a_table_equals_one_made_afresh(app, kit, seed):
    dice, players = random.Random(seed), names(8)
    for week in range(4):
        order = dice.sample(players, 6)
        games = [(order[board], order[board + 3], "1-0") for board in range(3)]
        kit.event(date(2025, 1, 7) + timedelta(weeks=week), *games, complete=week < 2)
    competitions = [
        competition(kit, "series", settings={"place_points": "5,3,2", "best": 3}),
        competition(kit, "keizer", players[:5], TOP_TEN),
        competition(kit, "ladder", players[:5], {"idle_days": 10}),
    ]

    def tables():
        days = (None, date(2025, 1, 23))
        return [table_of(kit.club, each, as_of).table.lines for each in competitions for as_of in days]

    kept_cache = app.extensions["rookready.competitions"]
    seen = []
    for _ in range(30):
        edit_at_random(kit, dice, competitions)
        db.session.rollback()
        kept = tables()
        app.extensions["rookready.competitions"] = CompetitionCache()
        assert kept == tables()
        app.extensions["rookready.competitions"] = kept_cache
        if kept not in seen:
            seen.append(kept)
    assert len(seen) >= 10
