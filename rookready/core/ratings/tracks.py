"""The game loop: it takes one list's steps in order, and keeps every state of every player."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from rookready.base.giving_way import giving_way
from rookready.core.ratings.ledger import KnownRating, LedgerCorrection, LedgerGame
from rookready.core.ratings.packed_states import packed
from rookready.core.ratings.timeline import Step
from rookready.sdk import Calculator, EventCalculator, GameCalculator, RatedGame

#: Gives the rating that a member starts from, if their first step is on that day.
StartOf = Callable[[int, date], KnownRating]
#: Is shown each game with White's and Black's states before it.
Watcher = Callable[[LedgerGame, Any, Any], None]
_PlayGame = Callable[[Any, Any, float, date], tuple[Any, Any]]


@dataclass(slots=True)
class Track:
    """One member on one list. `states[i]` is their state before `steps[i]`; the last is their state now.

    A track never changes, so the next replay shares those that it leaves alone.
    """

    start: KnownRating
    states: Sequence[Any]
    steps: Sequence[Step] = ()
    #: The indexes of the steps that are corrections.
    corrected_at: tuple[int, ...] = ()
    #: The last standings that were asked for, each with its day: one with every step, and one as of that day.
    latest_standing: Any = field(default=None, compare=False)
    dated_standing: Any = field(default=None, compare=False)

    def first_steps(self, count: int) -> "Track":
        """A copy that stops after `count` steps."""
        corrected_at = self.corrected_at[: bisect_left(self.corrected_at, count)]
        return Track(self.start, packed(self.states[: count + 1]), self.steps[:count], corrected_at)

    def games_in(self, step_count: int) -> int:
        """How many of the first `step_count` steps are games."""
        return step_count - bisect_left(self.corrected_at, step_count)

    def last_played_in(self, step_count: int) -> date | None:
        """The day of the last game among the first `step_count` steps."""
        for index in reversed(range(step_count)):
            step = self.steps[index]
            if isinstance(step, LedgerGame):
                return step.day
        return None


@dataclass(slots=True)
class _OpenTrack:
    """A track while steps are being added to it."""

    start: KnownRating
    states: list[Any]
    steps: list[Step]
    corrected_at: tuple[int, ...]

    def finished(self) -> Track:
        return Track(self.start, packed(self.states), self.steps, self.corrected_at)


class _Growing(dict[Any, _OpenTrack]):
    """The tracks that are being added to, by member id. Each is copied or begun when it is first needed."""

    def __init__(self, calculator: Calculator[Any], earlier: Mapping[int, Track], start_of: StartOf) -> None:
        self._calculator = calculator
        self._earlier = earlier
        self._start_of = start_of

    def open(self, member_id: Any, day: date) -> _OpenTrack:
        if member_id in self:
            return self[member_id]
        track = self._earlier.get(member_id) or new_track(self._calculator, self._start_of(member_id, day))
        self[member_id] = _OpenTrack(track.start, list(track.states), list(track.steps), track.corrected_at)
        return self[member_id]


def new_track(calculator: Calculator[Any], start: KnownRating) -> Track:
    return Track(start, [calculator.start(float(start.value))])


def take_steps(
    calculator: Calculator[Any],
    tracks: Mapping[int, Track],
    steps: Sequence[Step],
    start_of: StartOf,
    watch: Watcher | None = None,
) -> dict[int, Track]:
    """The tracks of those who are in these steps, continued through them. `tracks` is left as it is."""
    growing = _Growing(calculator, tracks, start_of)
    find = growing.get
    with_colours = _play_game_of(calculator, colours_known=True)
    without_colours = _play_game_of(calculator, colours_known=False)
    events = _WholeEvents(calculator, steps, growing) if isinstance(calculator, EventCalculator) else None
    for step in giving_way(steps):
        day = step.day
        if type(step) is not LedgerGame:
            assert isinstance(step, LedgerCorrection)
            _correct(calculator, growing.open(step.member_id, day), step)
            continue
        white = find(step.white) or growing.open(step.white, day)
        black = find(step.black) or growing.open(step.black, day)
        if watch:
            watch(step, white.states[-1], black.states[-1])
        play_game = with_colours if step.colours_known else without_colours
        white_after, black_after = play_game(white.states[-1], black.states[-1], step.score, day)
        white.states.append(white_after)
        black.states.append(black_after)
        white.steps.append(step)
        black.steps.append(step)
        if events:
            events.rate_if_last(step)
    return {member_id: track.finished() for member_id, track in giving_way(list(growing.items()))}


def _correct(calculator: Calculator[Any], track: _OpenTrack, correction: LedgerCorrection) -> None:
    track.corrected_at += (len(track.steps),)
    track.states.append(calculator.correct(track.states[-1], float(correction.rating)))
    track.steps.append(correction)


def _play_game_of(calculator: Calculator[Any], *, colours_known: bool) -> _PlayGame:
    """What one game does to both players, for any kind of calculator."""
    if isinstance(calculator, EventCalculator):
        return lambda white, black, _score, _day: (white, black)
    if colours_known and isinstance(calculator, GameCalculator):
        return calculator.play_game
    play = calculator.play
    return lambda white, black, score, day: (
        play(white, black, score, day),
        play(black, white, 1 - score, day),
    )


class _WholeEvents:
    """Rates each event once its last game is taken. The whole move falls on each player's last game.

    Of an event that rates each game on its day, each day's games are rated as one event.
    """

    def __init__(
        self, calculator: EventCalculator[Any], steps: Sequence[Step], tracks: Mapping[int, _OpenTrack]
    ) -> None:
        self._calculator = calculator
        self._tracks = tracks
        self._games: dict[tuple[int, date], list[LedgerGame]] = defaultdict(list)
        for step in steps:
            if isinstance(step, LedgerGame):
                self._games[step.round.event_id, step.day_by_event].append(step)

    def rate_if_last(self, game: LedgerGame) -> None:
        games = self._games[game.round.event_id, game.day_by_event]
        if game is not games[-1]:
            return
        rated = [as_rated(each) for each in games]
        players = dict.fromkeys(player for each in rated for player in (each.white, each.black))
        after = self._calculator.rate_event(
            {player: self._tracks[player].states[-1] for player in players}, rated
        )
        for player in players:
            if player not in after:
                raise ValueError("rate_event must return a state for every player")
            self._tracks[player].states[-1] = after[player]


def as_rated(game: LedgerGame) -> RatedGame:
    assert game.white and game.black  # or it would not count
    rated = RatedGame(game.white, game.black, game.score, game.day)
    return rated if game.colours_known else rated.without_colours()


def white_expects(calculator: Calculator[Any], white: Any, black: Any, game: LedgerGame) -> float:
    """White's expected score, with the colours taken into account by a calculator that sees them."""
    if game.colours_known and isinstance(calculator, GameCalculator):
        return checked_score(calculator.expected_for_white(white, black, game.day))
    return checked_score(calculator.expected(white, black, game.day))


def checked_score(expected: float) -> float:
    expected = float(expected)
    if not 0 <= expected <= 1:
        raise ValueError(f"an expected score must be from 0 to 1, not {expected}")
    return expected
