"""Which of the ledger's facts one rating system counts, when each takes effect, and in what order."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain

from rookready.core.events.counting import Exclusion
from rookready.core.ratings.ledger import Ledger, LedgerCorrection, LedgerEvent, LedgerGame, Position
from rookready.sdk import gettext
from rookready.sdk.text import day_text

Step = LedgerGame | LedgerCorrection

#: The position before every step.
BEGINNING: Position = (date.min,)


@dataclass(frozen=True)
class Timeline:
    waits_for_completion: bool = False
    rate_from: date | None = None

    def day(self, step: Step) -> date:
        """The day on which a step takes effect."""
        if self.waits_for_completion and isinstance(step, LedgerGame):
            return step.day_by_event
        return step.day

    def position(self, step: Step) -> Position:
        """The key that sorts steps into the order in which they are rated."""
        if isinstance(step, LedgerCorrection):
            return step.day, step.made_order
        return step.position_by_event() if self.waits_for_completion else step.position_as_played()

    def counted_games(self, event: LedgerEvent) -> Sequence[LedgerGame]:
        """The event's games that count, in order."""
        games = event.by_round if self.waits_for_completion else event.as_played
        # What else keeps a game from counting is the same for the whole event.
        return games if games and self.counts(games[0]) else ()

    def steps(
        self, ledger: Ledger, corrections: Iterable[LedgerCorrection] = (), since: Position = BEGINNING
    ) -> list[Step]:
        """The games that count and these corrections, in order, from a position on."""
        runs: list[Sequence[Step]] = [[correction] for correction in corrections]
        runs += [self.counted_games(event) for event in ledger.events.values()]
        runs = [run for run in runs if run]
        if since != BEGINNING:
            runs = [run for run in runs if self.position(run[-1]) >= since]
            runs = [run[bisect_left(run, since, key=self.position) :] for run in runs]
        return self._merged(runs)

    def _merged(self, runs: list[Sequence[Step]]) -> list[Step]:
        """One order from runs that are each in order. Most events don't overlap, and so need no sorting."""
        groups: list[list[Sequence[Step]]] = []
        reached = BEGINNING
        for run in sorted(runs, key=lambda run: self.position(run[0])):
            if self.position(run[0]) > reached:
                groups.append([])
            groups[-1].append(run)
            reached = max(reached, self.position(run[-1]))
        steps: list[Step] = []
        for group in groups:
            steps += group[0] if len(group) == 1 else sorted(chain.from_iterable(group), key=self.position)
        return steps

    def counts(self, game: LedgerGame) -> bool:
        return not (game.exclusion or self.is_waiting(game) or self.is_too_early(game))

    def why_not_counted(self, game: LedgerGame) -> str | None:
        if game.exclusion is Exclusion.MARKED_UNRATED and game.round.is_casual:
            return gettext("This casual game isn't rated.")
        if game.exclusion:
            return game.exclusion.sentence
        if self.is_waiting(game):
            return gettext("It will count once the event is completed.")
        if self.rate_from and self.is_too_early(game):
            return gettext("The club rates events from %(day)s on.", day=day_text(self.rate_from))
        return None

    def is_waiting(self, game: LedgerGame) -> bool:
        """Whether the game can't count until its event is completed."""
        return self.waits_for_completion and not (game.round.event_is_completed or game.round.rates_each_game)

    def is_too_early(self, game: LedgerGame) -> bool:
        """Whether the game's event ended before the day from which the club rates."""
        return self.rate_from is not None and game.round.event_ends_on < self.rate_from

    def has_begun_to_count(self, game: LedgerGame) -> bool:
        """Whether a game counts, or did until its event was reopened."""
        was_completed = game.round._replace(event_is_completed=game.round.completed_order > 0)
        return self.counts(replace(game, round=was_completed))
