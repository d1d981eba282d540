"""A ladder's table, challenges and pairing."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rookready.sdk import (
    Board,
    BoardNotice,
    Column,
    CompetitionRules,
    Figure,
    Line,
    Results,
    Step,
    Table,
    lazy_gettext,
    ngettext,
    pair_in_order,
)
from rookready_ladder.climb import Climb, Movement
from rookready_ladder.steps import GAMES_COLUMN, steps_of

_COLUMNS = (Column(GAMES_COLUMN, lazy_gettext("Games")),)


@dataclass(frozen=True)
class Ladder(CompetitionRules):
    movement: Movement = field(default_factory=Movement)

    uses_start_order = True
    pairs = True
    suits_casual_games = True

    def table(self, results: Results) -> Table:
        games = Counter(player for game in results.games if game.is_played for player in game.players)
        lines = [
            Line(player, rung, figures={GAMES_COLUMN: Figure(games[player])})
            for rung, player in enumerate(self._order(results), 1)
        ]
        return Table(lines, _COLUMNS)

    def explain(self, results: Results, player: int) -> list[Step]:
        return steps_of(player, self.movement, results)

    def challengeable(self, results: Results, player: int) -> list[int]:
        order = self._order(results)
        if player not in order:
            return []
        above = reversed(order[: order.index(player)])
        return [other for rungs_apart, other in enumerate(above, 1) if self.movement.reaches(rungs_apart)]

    def pair(
        self, results: Results, players: Sequence[int], kept_apart: Collection[frozenset[int]]
    ) -> list[Board]:
        present = set(players)
        ladder = results.joined(self._order(results), players)
        order = [each for each in ladder if each in present]
        tonight = _meetings_in_this_event(results)
        # Without a change of neighbours, the same two would meet every week and nobody could climb past them.
        lately = dict.fromkeys(_meetings_of_the_event_before(results), 0) | tonight
        varied = pair_in_order(results, order, kept_apart, lately)
        out_of_reach = self._count_out_of_reach(ladder, varied)
        if not out_of_reach:
            return varied
        nearest = pair_in_order(results, order, kept_apart, tonight)
        return nearest if self._count_out_of_reach(ladder, nearest) < out_of_reach else varied

    def _count_out_of_reach(self, ladder: Sequence[int], boards: Sequence[Board]) -> int:
        gaps = [
            abs(ladder.index(white) - ladder.index(black)) for white, black in boards if black is not None
        ]
        return sum(1 for gap in gaps if not self.movement.reaches(gap))

    def notices(self, results: Results, boards: Sequence[Board]) -> list[BoardNotice]:
        games = [(white, black) for white, black in boards if black is not None]
        order = results.joined(self._order(results), [player for game in games for player in game])
        notices = []
        for white, black in games:
            rungs_apart = abs(order.index(white) - order.index(black))
            if not self.movement.reaches(rungs_apart):
                text = ngettext(
                    "They are %(num)s rung apart, which is too far for this game to move anyone.",
                    "They are %(num)s rungs apart, which is too far for this game to move anyone.",
                    rungs_apart,
                )
                notices.append(BoardNotice(white, black, text))
        return notices

    def _order(self, results: Results) -> list[int]:
        return Climb(self.movement, results).final_order()


def _meetings_in_this_event(results: Results) -> dict[frozenset[int], int]:
    """The round in which each pair last met. Unless the event is named, it is taken to be the latest."""
    events = results.events[-1:]
    if results.being_paired:
        event_id, _ = results.being_paired
        events = [event for event in results.events if event.id == event_id]
    rounds = [round_ for event in events for round_ in event.rounds]
    return {frozenset(game.players): round_.number for round_ in rounds for game in round_.games}


def _meetings_of_the_event_before(results: Results) -> set[frozenset[int]]:
    """Who met in the latest event with paired rounds, other than the one that is being paired."""
    event_id = results.being_paired[0] if results.being_paired else None
    for event in reversed(results.events):
        rounds = [round_ for round_ in event.rounds if round_.is_paired]
        if rounds and event.id != event_id:
            return {frozenset(game.players) for round_ in rounds for game in round_.games}
    return set()
