"""The questions that pages ask about one member on one list, and the guard that every such question runs under."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import date, timedelta
from functools import wraps
from itertools import groupby
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from rookready.core.plugins.registry import PLUGIN_ERRORS
from rookready.core.ratings.ledger import LedgerGame
from rookready.core.ratings.replaying import RatingList, Rules
from rookready.core.ratings.start_sources import worded_source
from rookready.core.ratings.timeline import Step
from rookready.core.ratings.tracks import Track, checked_score, white_expects
from rookready.sdk import Calculator, GameCalculator, Move, Rating, Start, rounded

#: Turns whatever a plugin raises inside it into a `PluginFailure`.
Guard = Callable[[], AbstractContextManager[None]]


class _HasGuard(Protocol):
    guard: Guard


Asked = TypeVar("Asked", bound=_HasGuard)
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def guarded(
    query: Callable[Concatenate[Asked, Arguments], Answer],
) -> Callable[Concatenate[Asked, Arguments], Answer]:
    """The guard is entered only once something is raised, since a table asks thousands of questions."""

    @wraps(query)
    def ask(asked: Asked, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        try:
            return query(asked, *args, **kwargs)
        except PLUGIN_ERRORS:
            with asked.guard():
                raise

    return ask


class DatedRating(NamedTuple):
    day: date
    rating: Rating


class Progress(NamedTuple):
    """A member's rating at both ends of a period. For someone who began in it, `before` is their start."""

    before: Rating
    after: Rating
    games: int
    #: How many points of the change, as it is shown, came from admins' corrections.
    corrected: int


class RatedStep(NamedTuple):
    step: Step
    before: Rating
    after: Rating


def shown_change(before: Rating, after: Rating) -> int:
    """The difference between two ratings as they are shown, so that the figures on a page add up."""
    return rounded(after.value) - rounded(before.value)


def rating_of(calculator: Calculator[Any], state: Any, day: date) -> Rating:
    rating = calculator.rating(state, day)
    if not isinstance(rating, Rating):
        raise TypeError("a calculator's rating method must return a Rating")
    return rating


class Course:
    """One member's way along one list. If they haven't played on it, it holds only where they would start."""

    def __init__(
        self, rules: Rules, rating_list: RatingList, member_id: int, track: Track, guard: Guard
    ) -> None:
        self._rules = rules
        self._list = rating_list
        self._member_id = member_id
        self._track = track
        self.guard = guard
        #: The games and corrections that have made the rating, in order.
        self.steps: Sequence[Step] = track.steps
        #: The calculator's own state after the last step.
        self.state = track.states[-1]

    @guarded
    def start(self, day: date) -> Start:
        """Where the member began, or would begin, as shown on `day`."""
        return Start(self._rating(0, day), worded_source(self._track.start.source))

    @guarded
    def ratings_after(self, last_day: date, days: Sequence[date]) -> list[Rating]:
        """How the rating at the end of `last_day` would be shown on each of `days`, without more games."""
        count = self._steps_by(last_day)
        return [self._rating(count, day) for day in days]

    @guarded
    def ratings_on(self, days: Sequence[date], *, to_latest: bool) -> list[Rating | None]:
        """The rating at the end of each day, or None before the first step. `to_latest` gives the last every step."""
        counts = [self._steps_by(day) for day in days]
        if to_latest:
            counts[-1] = len(self.steps)
        return [self._rating(count, day) if count else None for count, day in zip(counts, days, strict=True)]

    @guarded
    def closing_ratings(self) -> list[DatedRating]:
        """The rating at the end of each day on which a step took effect."""
        closing = []
        count = 0
        for day, steps in groupby(self.steps, key=self._rules.timeline.day):
            count += len(list(steps))
            closing.append(DatedRating(day, self._rating(count, day)))
        return closing

    def peak(self) -> DatedRating | None:
        """The highest rating at the end of a day. A provisional one counts only until one is settled."""
        closing = self.closing_ratings()
        settled = [each for each in closing if not each.rating.provisional]
        return max(settled or closing, key=lambda each: each.rating.value, default=None)

    @guarded
    def new_peak(self, after: date, until: date, min_games: int) -> DatedRating | None:
        """The highest settled rating from the end of `after` to the end of `until`, if it beats every earlier one.

        Only a day's closing rating counts, once `min_games` games are rated. A correction ends the search.
        """
        first, last = self._steps_by(after), self._steps_by(until)
        last = min([last, *(index for index in self._track.corrected_at if index >= first)])
        candidates = [
            each
            for count, each in self._settled_closings(first, last)
            if self._track.games_in(count) >= min_games
        ]
        best = max(reversed(candidates), key=lambda each: each.rating.value, default=None)
        if best is None:
            return None
        has_an_earlier = False
        for _count, earlier in self._settled_closings(0, self._steps_by(best.day - timedelta(days=1))):
            if shown_change(earlier.rating, best.rating) <= 0:
                return None
            has_an_earlier = True
        start = self._rating(0, best.day)
        beats_the_start = start.provisional or shown_change(start, best.rating) > 0
        return best if has_an_earlier and beats_the_start else None

    def _settled_closings(self, first: int, last: int) -> Iterator[tuple[int, DatedRating]]:
        """The settled closing ratings among these steps, the latest first, each with its count of steps."""
        count = last
        while count > first:
            day = self._rules.timeline.day(self.steps[count - 1])
            rating = self._rating(count, day)
            if not rating.provisional:
                yield count, DatedRating(day, rating)
            while count > first and self._rules.timeline.day(self.steps[count - 1]) == day:
                count -= 1

    @property
    def revised_days(self) -> list[date]:
        """The member's days of play that have since been revised, the earliest first."""
        return list(self._list.beliefs.get(self._member_id, ()))

    @guarded
    def believed_on(self, day: date) -> Rating:
        """What was believed at the end of one of the `revised_days`."""
        return rating_of(self._list.calculator, self._list.beliefs[self._member_id][day], day)

    @guarded
    def progress(self, after: date, until: date | None = None) -> Progress:
        """From the end of the day `after` to the end of `until`, or else to the latest step."""
        first = self._steps_by(after)
        last = max(first, self._steps_by(until)) if until else len(self.steps)
        before = self._rating(first, after)
        if first == last:
            return Progress(before, before, 0, 0)
        corrections = [index for index in self._track.corrected_at if first <= index < last]
        corrected = sum(shown_change(*self._around(index)) for index in corrections)
        return Progress(before, self._rating(last, after), last - first - len(corrections), corrected)

    @guarded
    def rated_steps(self, wanted: Callable[[Step], bool]) -> list[RatedStep]:
        """Some of the steps, in order, each with the rating before and after it."""
        return [
            RatedStep(step, *self._around(index)) for index, step in enumerate(self.steps) if wanted(step)
        ]

    def is_revised(self, step: Step) -> bool:
        return self._list.latest_day is not None and step.day < self._list.latest_day

    @guarded
    def move(self, game: LedgerGame) -> Move | None:
        """What one of the member's games on this list did, with nothing hidden. It is None if it doesn't count."""
        opponent_id, score = game.opponent_of(self._member_id), game.score_of(self._member_id)
        if opponent_id is None or score is None or not self._rules.timeline.counts(game):
            return None
        calculator = self._list.calculator
        own = self._state_in(game, self._track)
        opponent = self._state_in(game, self._list.tracks[opponent_id])
        if not isinstance(calculator, GameCalculator):
            expected = checked_score(calculator.expected(own, opponent, game.day))
        elif self._member_id == game.white:
            expected = white_expects(calculator, own, opponent, game)
        else:
            expected = 1 - white_expects(calculator, opponent, own, game)
        return Move(
            before=rating_of(calculator, own, game.day),
            after=self._rating(self._index_of(game, self._track) + 1, game.day),
            opponent_rating=rating_of(calculator, opponent, game.day),
            expected=expected,
            factors=list(calculator.factors(own, opponent, score, game.day)),
            is_its_own=not (self._rules.moves_by_event or self.is_revised(game)),
        )

    def _state_in(self, game: LedgerGame, track: Track) -> Any:
        """A player's state as they played a game. With hindsight, that is the one which the game showed."""
        index = self._index_of(game, track)
        return track.states[index + 1 if self.is_revised(game) else index]

    def _index_of(self, step: Step, track: Track) -> int:
        position = self._rules.timeline.position
        return bisect_left(track.steps, position(step), key=position)

    def _rating(self, step_count: int, day: date) -> Rating:
        return rating_of(self._list.calculator, self._track.states[step_count], day)

    def _around(self, index: int) -> tuple[Rating, Rating]:
        """The rating before and after one step."""
        day = self.steps[index].day
        return self._rating(index, day), self._rating(index + 1, day)

    def _steps_by(self, day: date) -> int:
        return steps_by(self._rules, self._track, day)


def steps_by(rules: Rules, track: Track, day: date) -> int:
    """How many of a track's steps had taken effect by the end of that day."""
    return bisect_right(track.steps, day, key=rules.timeline.day if track.corrected_at else rules.day_of_game)
