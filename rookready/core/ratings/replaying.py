"""Running one system over a ledger, from nothing or from the first step that differs from an earlier run.

It is pure: the same ledger and calculator always give the same tracks, whatever they were continued from.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, cast

from rookready.core.ratings import revising, start_sources
from rookready.core.ratings.ledger import KnownRating, Ledger, LedgerCorrection, LedgerGame, Position
from rookready.core.ratings.timeline import BEGINNING, Step, Timeline
from rookready.core.ratings.tracks import StartOf, Track, take_steps
from rookready.sdk import Calculator, Clock, EventCalculator, RevisingCalculator
from rookready.sdk.translation import LazyText

#: How many of a position's values say which event it is in, where events are rated one after another.
_EVENT_PART = 3


class Rules:
    """What a system's calculator says of itself. It is read once, so that pages need not call the plugin for it."""

    def __init__(self, system: str, calculator: Calculator[Any]) -> None:
        self.system = system
        self.calculator = calculator
        self.timeline = Timeline(calculator.waits_for_completion, calculator.rate_from)
        #: This is `timeline.day` for games alone, and several times as quick.
        self.day_of_game = attrgetter("day_by_event" if calculator.waits_for_completion else "day")
        #: Each list's title by its key. Titles are worded for each reader, since one replay serves them all.
        self.titles = {
            key: title if isinstance(title, LazyText) else str(title)
            for key, title in calculator.lists.items()
        }
        self.list_keys = list(self.titles) or [""]
        self.default_start = KnownRating(float(calculator.default_rating), start_sources.DEFAULT)
        self.starts_from_roster = bool(calculator.start_from_roster)
        self.ranks_by_band_bottom = bool(calculator.ranks_by_band_bottom)
        self.takes_corrections = type(calculator).correct is not Calculator.correct
        self.moves_by_event = isinstance(calculator, EventCalculator)
        self.revises = isinstance(calculator, RevisingCalculator)
        self._list_by_clock: dict[Clock | None, str] = {}
        self._check()

    def _check(self) -> None:
        if not all(isinstance(key, str) and key for key in self.titles):
            raise TypeError("the keys of lists must be text")
        if not isinstance(self.timeline.rate_from, date | None):
            raise TypeError("rate_from must be a date or None")
        if self.moves_by_event and not self.timeline.waits_for_completion:
            raise TypeError("an EventCalculator must wait for completion")
        if self.revises and (self.timeline.waits_for_completion or self.takes_corrections):
            raise TypeError("a RevisingCalculator can't wait for completion or take corrections")

    def list_of(self, clock: Clock | None) -> str:
        """The key of the list that a game with this clock counts toward."""
        if clock not in self._list_by_clock:
            key = self.calculator.list_for(clock)
            if key not in self.list_keys:
                raise ValueError(f"list_for gave {key!r}, which is not a key of lists")
            self._list_by_clock[clock] = str(key)
        return self._list_by_clock[clock]

    def by_list(self, steps: Sequence[Step]) -> Mapping[str, Sequence[Step]]:
        """The steps of each list. This is a hot loop, so a game's list is looked up only when the clock changes."""
        if not self.titles:
            return {self.list_of(None): steps}
        found: dict[str, list[Step]] = {key: [] for key in self.list_keys}
        last_clock: object = object()  # unlike any clock, and unlike None
        for step in steps:
            if type(step) is not LedgerGame:
                found[cast(LedgerCorrection, step).list_key].append(step)
                continue
            if step.clock is not last_clock:
                last_clock = step.clock
                games = found[self.list_of(step.clock)]
            games.append(step)
        return found

    def corrections(self, ledger: Ledger) -> list[LedgerCorrection]:
        if not self.takes_corrections:
            return []
        return [
            each
            for each in ledger.corrections
            if each.system == self.system and each.list_key in self.list_keys
        ]

    def start_of(self, ledger: Ledger, member_id: int, first_day: date) -> KnownRating:
        known = ledger.known_rating(self.system, member_id, first_day) if self.starts_from_roster else None
        return known or self.default_start


@dataclass(frozen=True)
class RatingList:
    """Everyone's track on one list, and the calculator that reads their states."""

    calculator: Calculator[Any]
    tracks: Mapping[int, Track] = field(default_factory=dict)
    #: For a system that revises the past: the list's latest day of play. Every day before it is fitted.
    latest_day: date | None = None
    beliefs: Mapping[int, revising.Beliefs] = field(default_factory=dict)


@dataclass(frozen=True)
class Replayed:
    rules: Rules
    ledger: Ledger
    lists: Mapping[str, RatingList]


class Rewound(NamedTuple):
    """An earlier run, cut back to what a newer ledger leaves as it was."""

    kept: Replayed
    #: The position from which steps are still to be taken, or None if there are none.
    since: Position | None


def from_nothing(ledger: Ledger, system: str, calculator: Calculator[Any]) -> Rewound:
    rules = Rules(system, calculator)
    lists = {key: RatingList(calculator) for key in rules.list_keys}
    return Rewound(Replayed(rules, ledger, lists), BEGINNING)


def rewind(earlier: Replayed, ledger: Ledger) -> Rewound:
    """This is apart from `finish`, so that the earlier run can be let go before the new one needs its memory."""
    rules = earlier.rules
    since = min(_differences(earlier, ledger), default=None)
    if since is None:
        return Rewound(replace(earlier, ledger=ledger), None)
    if rules.moves_by_event:
        since = since[:_EVENT_PART]
    lists = {key: _cut(rules.timeline, each, since) for key, each in earlier.lists.items()}
    return Rewound(Replayed(rules, ledger, lists), since)


def finish(rewound: Rewound) -> Replayed:
    kept, since = rewound
    if since is None:
        return kept
    rules, ledger = kept.rules, kept.ledger
    start_of = partial(rules.start_of, ledger)
    steps = rules.by_list(rules.timeline.steps(ledger, rules.corrections(ledger), since))
    lists = {}
    for key, rating_list in kept.lists.items():
        if rules.revises and not _is_still_fitted(rating_list, steps[key], since):
            all_steps = steps if since == BEGINNING else rules.by_list(rules.timeline.steps(ledger))
            lists[key] = _fitted_anew(rules, all_steps[key], start_of)
        else:
            lists[key] = _continued(rating_list, steps[key], start_of)
    return Replayed(rules, ledger, lists)


def _differences(earlier: Replayed, ledger: Ledger) -> Iterator[Position]:
    """The position of every step that has come, gone or changed, and of every first step whose start has."""
    rules, timeline = earlier.rules, earlier.rules.timeline
    gone, new = ledger.games_changed_since(earlier.ledger)
    for facts in _what_is_rated(timeline, gone) ^ _what_is_rated(timeline, new):
        yield facts[0]
    facts_have_changed = ledger.members_stamp != earlier.ledger.members_stamp
    if facts_have_changed:
        for correction in set(rules.corrections(ledger)) ^ set(rules.corrections(earlier.ledger)):
            yield timeline.position(correction)
    if not rules.starts_from_roster:
        return
    # Whether a pinned start holds depends on the member's games, even those that don't count.
    players = {player for game in (*gone, *new) for player in (game.white, game.black) if player}
    for rating_list in earlier.lists.values():
        for member_id in rating_list.tracks.keys() if facts_have_changed else players:
            track = rating_list.tracks.get(member_id)
            if track and track.start != rules.start_of(ledger, member_id, track.steps[0].day):
                yield timeline.position(track.steps[0])


def _what_is_rated(timeline: Timeline, games: Sequence[LedgerGame]) -> set[tuple[Any, ...]]:
    """All that a calculator learns of each game that counts, with its position first."""
    return {
        (
            timeline.position(game),
            game.round.event_id,
            game.white,
            game.black,
            game.score,
            game.clock,
            game.colours_known,
        )
        for game in games
        if timeline.counts(game)
    }


def _cut(timeline: Timeline, rating_list: RatingList, since: Position) -> RatingList:
    """The list without the steps from `since` on."""
    tracks = dict(rating_list.tracks)
    for member_id, track in rating_list.tracks.items():
        # Most tracks end on an earlier day, which is much quicker to see than their position.
        if timeline.day(track.steps[-1]) < cast(date, since[0]):
            continue
        count = bisect_left(track.steps, since, key=timeline.position)
        if count == 0:
            del tracks[member_id]
        elif count < len(track.steps):
            tracks[member_id] = track.first_steps(count)
    return replace(rating_list, tracks=tracks)


def _continued(rating_list: RatingList, steps: Sequence[Step], start_of: StartOf) -> RatingList:
    if not steps:
        return rating_list
    grown = take_steps(rating_list.calculator, rating_list.tracks, steps, start_of)
    return replace(rating_list, tracks={**rating_list.tracks, **grown})


def _is_still_fitted(cut: RatingList, steps: Sequence[Step], since: Position) -> bool:
    """Whether the list's latest day is the same, and the days before it are too."""
    if cut.latest_day is None or since < (cut.latest_day,):
        return False
    if steps:
        return steps[-1].day == cut.latest_day
    return any(track.steps[-1].day == cut.latest_day for track in cut.tracks.values())


def _fitted_anew(rules: Rules, steps: Sequence[Step], start_of: StartOf) -> RatingList:
    assert isinstance(rules.calculator, RevisingCalculator)
    if not steps:
        return RatingList(rules.calculator)
    latest_day = steps[-1].day
    earlier = [step for step in steps if isinstance(step, LedgerGame) and step.day < latest_day]
    calculator, tracks = revising.fit(rules.calculator, earlier, start_of)
    fitted = RatingList(calculator, tracks, latest_day, revising.beliefs(calculator, earlier, start_of))
    return _continued(fitted, steps[len(earlier) :], start_of)
