"""A replay that is continued equals one from nothing, and does only the work that the change needs."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import delete

from rookready.base.database import db, transaction
from rookready.core.events import games, sections, service
from rookready.core.events.models import Entry, Event, Game, Kind, Round, Section
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.guest_links import link_guest
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.members.service import edit_member
from rookready.core.plugins.registry import installed_plugins
from rookready.core.ratings.cache import ReplayCache, calculator_of, ledger_of, replayed
from rookready.core.ratings.corrections import withdraw_correction
from rookready.core.ratings.ledger_reading import read_ledger
from rookready.core.ratings.models import Correction, PinnedStart, StartingRating
from rookready.core.ratings.replay import Replay
from rookready.core.ratings.replaying import finish, from_nothing
from rookready.core.ratings.systems import rating_systems, required_system
from rookready.sdk import Refusal
from rookready_kliwe.calculator import Kliwe
from tests.support.other_systems import Points, registry_with_other_systems

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
DAYS = [date(2025, 1, 1) + timedelta(days=offset) for offset in (0, 1, 8, 40)]  # few, so that days are shared
RESULTS = ["1-0", "1-0", "0-1", "0-1", "1/2-1/2", "+/-", None]
CLOCKS = [None, None, "5+3"]


@pytest.fixture
def plugin_registry(monkeypatch):
    return registry_with_other_systems(monkeypatch)


class Editor:
    """Makes every kind of edit that can move a rating, at random. One that is refused changes nothing."""

    def __init__(self, kit, dice):
        self.kit, self.actor, self.dice = kit, kit.actor, dice
        self.merges, self.imports = [], []

    def edit(self):
        edits = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        common = [self.do_add_game, self.do_change_game, self.do_toggle_completed, self.do_add_event]
        with suppress(Refusal, NothingToEditError):
            self.dice.choice(edits + common * 3)()

    def any_of(self, items):
        if not items:
            raise NothingToEditError
        return self.dice.choice(items)

    def a(self, model):
        return self.any_of(self.kit.all(model))

    def member(self):
        return self.kit.member(self.dice.choice(NAMES))

    def day_in(self, event):
        return self.dice.choice([None, *(day for day in DAYS if event.starts_on <= day <= event.ends_on)])

    def clock(self):
        text = self.dice.choice(CLOCKS)
        return text and read_time_control(text)

    def players(self):
        return self.dice.sample([*NAMES, "guest Gil"], 2)

    def do_add_event(self):
        first, last = sorted(self.dice.choices(DAYS, k=2))
        names = self.dice.sample([*NAMES, "guest Gil"], 6)
        played = [(*names[index : index + 2], self.dice.choice(RESULTS[:-1])) for index in (0, 2, 4)]
        kind = Kind.NIGHT if first == last else Kind.TOURNAMENT
        options = {"complete": self.dice.random() < 0.6, "rates_each_game": self.dice.random() < 0.3}
        self.kit.event(first, *played, ends_on=last, kind=kind, **options)

    def do_add_game(self):
        round_ = self.a(Round)
        if round_.section.event.kind is Kind.TOURNAMENT and len(round_.games) > 1:
            round_ = sections.add_round(self.actor, round_.section)
        day = self.day_in(round_.section.event)
        self.kit.game(
            round_, *self.players(), self.dice.choice(RESULTS), played_on=day, time_control=self.clock()
        )

    def do_change_game(self):
        game = self.a(Game)
        day = self.day_in(game.round.section.event)
        self.kit.change_result(
            game, self.dice.choice(RESULTS), rated=self.dice.random() < 0.85, played_on=day
        )

    def do_delete_game(self):
        games.delete_game(self.actor, self.a(Game))

    def do_toggle_completed(self):
        event = self.a(Event)
        (service.reopen_event if event.is_completed else service.complete_event)(self.actor, event)

    def do_change_event(self):
        first, last = sorted(self.dice.choices(DAYS, k=2))
        counts, rates_each_game = self.dice.random() < 0.8, self.dice.random() < 0.3
        details = service.EventDetails("Night", first, last, self.clock(), counts, rates_each_game)
        service.edit_event(self.actor, self.a(Event), details)

    def do_toggle_rating_each_game(self):
        event = self.a(Event)
        service.set_rates_each_game(self.actor, event, not event.rates_each_game)

    def do_delete_event(self):
        service.delete_event(self.actor, self.a(Event))

    def do_change_section(self):
        sections.edit_section(self.actor, self.a(Section), "Open", self.clock())

    def do_add_round(self):
        sections.add_round(self.actor, self.a(Section))

    def do_change_round(self):
        round_ = self.a(Round)
        sections.edit_round(self.actor, round_, self.day_in(round_.section.event), self.dice.random() < 0.2)

    def do_drop_round_around_the_services(self):
        round_ = self.a(Round)
        with transaction():
            round_.section.rounds.remove(round_)

    def do_move_section_around_the_services(self):
        section, event = self.a(Section), self.a(Event)
        with transaction():
            section.event_id = event.id

    def do_link_guest(self):
        guest = self.any_of([entry for entry in self.kit.all(Entry) if entry.member_id is None])
        link_guest(self.actor, [guest], self.member())

    def do_merge(self):
        kept, duplicate = (self.kit.member(name) for name in self.dice.sample(NAMES, 2))
        self.merges.append(merge_members(self.actor, kept, duplicate))

    def do_undo_merge(self):
        self.any_of(self.merges)
        merge = self.merges.pop()
        if merge in db.session:
            undo_merge(self.actor, merge)

    def do_import(self):
        day = self.dice.choice(DAYS)
        lines = [f"{day},{','.join(self.dice.sample(NAMES, 2))},1-0" for _ in range(2)]
        self.imports.append(self.kit.import_games("\n".join(["date,white,black,result", *lines])))

    def do_undo_import(self):
        self.any_of(self.imports)
        report = self.imports.pop()
        if report.import_id:
            self.kit.undo(report)

    def do_change_roster(self):
        edit_member(self.actor, self.member(), club_rating=self.dice.choice([None, 900, 1700]))

    def do_offer_outside_rating(self):
        facts = {"day": self.dice.choice(DAYS), "rating": self.dice.randrange(1000, 2000), "source": "list"}
        with transaction():
            db.session.add(StartingRating(club_id=self.kit.club.id, member_id=self.member().id, **facts))

    def do_pin_start(self):
        facts = {
            "member_id": self.member().id,
            "last_game_id": self.a(Game).id,
            "rating": 1111,
            "source": "pin",
        }
        with transaction():
            db.session.execute(delete(PinnedStart).where(PinnedStart.member_id == facts["member_id"]))
            db.session.add(PinnedStart(club_id=self.kit.club.id, system="elo", **facts))

    def do_correct(self):
        self.kit.correct(self.dice.choice(NAMES), self.dice.randrange(100, 2000), self.dice.choice(DAYS))

    def do_withdraw_correction(self):
        withdraw_correction(self.actor, required_system(self.kit.club, "elo"), self.a(Correction))


class NothingToEditError(Exception):
    pass


def contents(run):
    """Every state, step and standing of a run."""
    replay = Replay(run, suppress)
    found = {}
    for key, rating_list in run.lists.items():
        found[key] = (
            rating_list.calculator if run.rules.revises else None,
            rating_list.beliefs,
            replay.ranking(key, DAYS[-1], latest=True),
            replay.ranking(key, DAYS[2], latest=False),
        )
        for member_id, track in rating_list.tracks.items():
            positions = [run.rules.timeline.position(step) for step in track.steps]
            found[key, member_id] = (track.start, track.states, positions, track.corrected_at)
    return found


def in_order(ledger):
    """The ledger, with the lists that have no order of their own put into one."""

    def by_id(games):
        return sorted(games, key=lambda game: game.id)

    return replace(
        ledger,
        events={
            key: event._replace(games=by_id(event.games))
            for key, event in ledger.events.items()
            if event.games
        },
        games_by_member={key: by_id(games) for key, games in ledger.games_by_member.items()},
        corrections=sorted(ledger.corrections),
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_a_continued_replay_equals_one_from_nothing(app, kit, seed):
    """Two workers each have a cache, and ask for each system only now and then, so that they miss some revisions."""
    for plugin in installed_plugins().values():
        if plugin.is_rating_system:
            kit.enable(plugin.name)
    kit.enable("elo", rate_from=str(DAYS[1]) if seed % 2 else "")
    dice = random.Random(seed)
    editor, workers, compared = Editor(kit, dice), [ReplayCache(), ReplayCache()], set()
    for _ in range(4):
        editor.do_add_event()
    for _ in range(70):
        editor.edit()
        app.extensions["rookready.replays"] = dice.choices(workers, weights=[4, 1])[0]
        ledger = read_ledger(kit.club.id)
        assert in_order(ledger_of(kit.club)) == in_order(ledger)
        for system in rating_systems(kit.club):
            if dice.random() < 0.8:
                fresh = finish(from_nothing(ledger, system.plugin.name, calculator_of(system)))
                assert contents(replayed(system)) == contents(fresh), system.plugin.name
                compared |= {system.plugin.name for each in fresh.lists.values() if each.tracks}
    assert compared == {plugin.name for plugin in installed_plugins().values() if plugin.is_rating_system}


def counting_calls(monkeypatch, kind, name):
    calls, method = [], getattr(kind, name)

    def counted(*arguments):
        calls.append(arguments)
        return method(*arguments)

    monkeypatch.setattr(kind, name, counted)
    return calls


@pytest.fixture
def tonight(kit):
    for name in ("elo", "kliwe", "points"):
        kit.enable(name)
    for day in ("2025-01-07", "2025-01-14"):
        kit.event(day, ("Ann", "Bo", "1-0"), ("Cy", "Di", "1-0"))
    night = kit.event("2025-01-21", ("Ann", "Cy", "1-0"), complete=False)
    kit.every_rating()
    return night


def test_a_new_result_costs_one_game_and_no_fit(kit, tonight, monkeypatch):
    played, fits = counting_calls(monkeypatch, Kliwe, "play_game"), counting_calls(monkeypatch, Points, "fit")
    before = ledger_of(kit.club)
    kit.game(tonight.rounds[0], "Bo", "Di", "0-1")
    kit.every_rating()
    assert (len(played), len(fits)) == (1, 0)
    changed = list(ledger_of(kit.club).events_changed_since(before))
    assert [(len(was.games), len(now.games)) for was, now in changed] == [(1, 2)]


def test_an_old_result_costs_the_games_from_there_on_and_one_fit(kit, tonight, monkeypatch):
    played, fits = counting_calls(monkeypatch, Kliwe, "play_game"), counting_calls(monkeypatch, Points, "fit")
    kit.change_result(kit.all(Game)[3], "0-1")
    kit.every_rating()
    assert (len(played), len(fits)) == (2, 1)


def test_a_game_that_a_system_does_not_count_yet_costs_it_nothing(kit, tonight):
    def lists():
        return {system.plugin.name: replayed(system).lists for system in rating_systems(kit.club)}

    def untouched(before):
        return {name for name, now in lists().items() if now is before[name]}

    before = lists()
    board = kit.game(tonight.rounds[0], "Bo", "Di", None)
    assert untouched(before) == {"elo", "kliwe", "points"}
    kit.change_result(board, "1-0")
    assert untouched(before) == {"elo"}
    before = lists()
    service.complete_event(kit.actor, tonight)
    assert untouched(before) == {"kliwe", "points"}


def test_without_the_latest_days_only_game_the_day_before_is_no_longer_fitted(kit, tonight):
    def games_fitted():
        return kit.table("points")[0].standing.rating.band

    assert games_fitted() == 4
    kit.change_result(tonight.games[0], None)
    assert games_fitted() == 2


def test_a_pinned_start_lapses_with_its_last_game_even_if_that_did_not_count(elo_kit):
    kit = elo_kit
    open_night = kit.event("2025-01-14", ("Ann", "Cy", "1-0"), complete=False)
    kit.event("2025-01-07", ("Ann", "Bo", "1/2-1/2"))
    pin = {"member_id": kit.member("Ann").id, "last_game_id": open_night.games[0].id, "rating": 1600}
    with transaction():
        db.session.add(PinnedStart(club_id=kit.club.id, system="elo", source="a list", **pin))
    assert kit.ratings()["Ann"] > 1500
    games.delete_game(kit.actor, open_night.games[0])
    assert kit.ratings()["Ann"] == 1200
