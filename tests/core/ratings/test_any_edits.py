"""However a club came by its facts, its ratings are those of a new club given the same facts."""

import random
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from rookready.core.events import games, sections, service
from rookready.core.members.service import edit_member
from rookready.core.plugins.service import disable_plugin
from rookready.core.ratings.corrections import withdraw_correction
from rookready.core.ratings.systems import required_system
from tests.support.kit import ClubKit

NAMES = ["Ann", "Bo", "Cy", "Di"]
DAYS = [date(2025, 1, 1) + timedelta(days=offset) for offset in (0, 1, 40)]  # few, so that days are shared
RESULTS = ["1-0", "1-0", "0-1", "0-1", "1/2-1/2", "+/-"]


@dataclass(eq=False)
class EventFacts:
    day: date
    counts: bool = True
    knockout: bool = False
    completed: bool = False
    games: dict = field(default_factory=dict)  # stored game: [white, black, result, rated]
    stored: object = None


@dataclass(eq=False)
class CorrectionFacts:
    name: str
    rating: int
    day: date
    stored: object = None


class Editor:
    """Makes random edits to a club, and notes the resulting facts without reading them back."""

    def __init__(self, kit, dice):
        self.kit, self.actor, self.dice = kit, kit.actor, dice
        self.events, self.settings, self.roster = [], {}, dict.fromkeys(NAMES)
        self.in_order = []  # events as they were first completed, and corrections as they were made

    def edit(self):
        on_events = [
            self.change_game,
            self.toggle_completed,
            self.change_event,
            self.toggle_knockout,
            self.replace_game,
        ]
        on_club = [self.add_event, self.change_settings, self.change_roster, self.correct, self.withdraw]
        chosen = self.dice.choice([*on_events, *on_events, *on_club])
        return chosen(self.dice.choice(self.events)) if chosen in on_events else chosen()

    def _game_facts(self):
        return [
            *self.dice.sample([*NAMES, "guest Gil"], 2),
            self.dice.choice(RESULTS),
            self.dice.random() < 0.85,
        ]

    def _add_game(self, event):
        facts = self._game_facts()
        event.games[self.kit.game(event.stored.rounds[0], *facts[:3], rated=facts[3])] = facts

    def add_event(self):
        event = EventFacts(self.dice.choice(DAYS))
        event.stored = self.kit.event(event.day, complete=False)
        self.events.append(event)
        for _ in range(4):
            self._add_game(event)
        self.toggle_completed(event)

    def change_game(self, event):
        game = self.dice.choice(list(event.games))
        white, black, *_ = event.games[game]
        result, rated = self._game_facts()[2:]
        self.kit.change_result(game, result, rated=rated)
        event.games[game] = [white, black, result, rated]

    def replace_game(self, event):
        if not event.completed:
            game = self.dice.choice(list(event.games))
            games.delete_game(self.actor, game)
            del event.games[game]
            self._add_game(event)

    def toggle_completed(self, event):
        (service.reopen_event if event.completed else service.complete_event)(self.actor, event.stored)
        event.completed = not event.completed
        if event not in self.in_order:
            self.in_order.append(event)

    def change_event(self, event):
        event.day, event.counts = self.dice.choice(DAYS), self.dice.random() < 0.8
        service.edit_event(
            self.actor, event.stored, service.EventDetails("Night", event.day, None, None, event.counts)
        )

    def toggle_knockout(self, event):
        event.knockout = self.dice.random() < 0.3
        sections.edit_round(self.actor, event.stored.rounds[0], None, event.knockout)

    def change_settings(self):
        choices = {
            "k_new": [10, 90],
            "k_settled": [5, 30],
            "new_games": [0, 2],
            "default_rating": [110, 1500],
        }
        key, values = self.dice.choice([*choices.items(), ("rate_from", ["", str(DAYS[1])])])
        self.settings[key] = self.dice.choice(values)
        disable_plugin(self.actor, "elo")
        self.kit.enable("elo", **{key: self.settings[key]})

    def change_roster(self):
        name = self.dice.choice(NAMES)
        self.roster[name] = self.dice.choice([None, 900, 1700])
        edit_member(self.actor, self.kit.member(name), club_rating=self.roster[name])

    def correct(self):
        fact = CorrectionFacts(
            self.dice.choice(NAMES), self.dice.randrange(100, 2000), self.dice.choice(DAYS)
        )
        fact.stored = self.kit.correct(fact.name, fact.rating, fact.day)
        self.in_order.append(fact)

    def withdraw(self):
        if corrections := [fact for fact in self.in_order if isinstance(fact, CorrectionFacts)]:
            fact = self.dice.choice(corrections)
            withdraw_correction(self.actor, required_system(self.kit.club, "elo"), fact.stored)
            self.in_order.remove(fact)

    def give_facts_to(self, kit):
        kit.enable("elo", **self.settings)
        for name, rating in self.roster.items():
            kit.member(name, club_rating=rating)
        for fact in self.in_order:
            if isinstance(fact, CorrectionFacts):
                kit.correct(fact.name, fact.rating, fact.day)
                continue
            event = kit.event(fact.day, complete=False, counts_for_ratings=fact.counts)
            sections.edit_round(kit.actor, event.rounds[0], None, fact.knockout)
            for *game, rated in fact.games.values():
                kit.game(event.rounds[0], *game, rated=rated)
            if fact.completed:
                service.complete_event(kit.actor, event)

    def expected_ratings(self):
        """The rules again, written plainly and apart from the app."""
        rules = {
            "k_new": 40,
            "k_settled": 20,
            "new_games": 20,
            "default_rating": 1200,
            "rate_from": "",
        } | self.settings
        ratings, played = {}, dict.fromkeys(NAMES, 0)
        for fact in sorted(self.in_order, key=lambda fact: fact.day):
            if isinstance(fact, CorrectionFacts):
                ratings[fact.name] = fact.rating
            elif fact.completed and fact.counts and not fact.knockout and str(fact.day) >= rules["rate_from"]:
                for white, black, result, rated in fact.games.values():
                    score = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}.get(result)
                    if rated and score is not None and {white, black} <= set(NAMES):
                        old = {
                            name: ratings.get(name, self.roster[name] or rules["default_rating"])
                            for name in NAMES
                        }
                        for own, other, points in ((white, black, score), (black, white, 1 - score)):
                            k = rules["k_new" if played[own] < rules["new_games"] else "k_settled"]
                            expected = 1 / (1 + 10 ** ((old[other] - old[own]) / 400))
                            ratings[own] = max(100, old[own] + k * (points - expected))
                            played[own] += 1
        return ratings


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_edits_gives_the_ratings_of_the_final_facts(app, elo_kit, seed):
    editor = Editor(elo_kit, random.Random(seed))
    for _ in range(3):
        editor.add_event()
    for _ in range(50):
        editor.edit()
        # Reading after every edit keeps the cache warm, so an edit that failed to clear it would show.
        assert elo_kit.ratings() == pytest.approx(editor.expected_ratings())
    fresh = ClubKit(app, "fresh")
    editor.give_facts_to(fresh)
    assert elo_kit.ratings() == fresh.ratings() != {}
