"""A Keizer competition's table and pairing."""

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
    gettext,
    lazy_gettext,
    lazy_pgettext,
    ngettext,
    pair_in_order,
)
from rookready_keizer.scoring import Scoring
from rookready_keizer.season import Season, paired_rounds
from rookready_keizer.steps import GAMES_COLUMN, VALUE_COLUMN, steps_of

_COLUMNS = (
    Column(VALUE_COLUMN, lazy_pgettext("of a place in a Keizer table", "Value")),
    Column(GAMES_COLUMN, lazy_gettext("Games")),
)


@dataclass(frozen=True)
class Keizer(CompetitionRules):
    scoring: Scoring = field(default_factory=Scoring)
    rematch_after: int = 5

    uses_start_order = True
    counts_absences = True
    counts_arranged_games = False
    pairs = True

    def table(self, results: Results) -> Table:
        season = Season(self.scoring, results)
        lines = []
        for place, player in enumerate(season.order, 1):
            figures = {
                VALUE_COLUMN: Figure(self.scoring.value_of(place)),
                GAMES_COLUMN: Figure(season.accounts[player].games_played),
            }
            lines.append(Line(player, place, season.score_of(player), figures))
        return Table(lines, _COLUMNS)

    def explain(self, results: Results, player: int) -> list[Step]:
        return steps_of(player, Season(self.scoring, results), self.scoring)

    def pair(
        self, results: Results, players: Sequence[int], kept_apart: Collection[frozenset[int]]
    ) -> list[Board]:
        before = Season(self.scoring, results, _rounds_before_pairing(results))
        order = results.joined(before.order, players)
        present = set(players)
        avoided = {pair: -ago for pair, ago in self._recent_meetings(results).items()}
        return pair_in_order(results, [each for each in order if each in present], kept_apart, avoided)

    def notices(self, results: Results, boards: Sequence[Board]) -> list[BoardNotice]:
        meetings = self._recent_meetings(results)
        notices = []
        for white, black in boards:
            if black is not None and (pair := frozenset((white, black))) in meetings:
                notices.append(BoardNotice(white, black, self._rematch_text(meetings[pair])))
        return notices

    def _recent_meetings(self, results: Results) -> dict[frozenset[int], int]:
        """The pairs who shouldn't meet again yet, with how many rounds ago they last did."""
        if not self.rematch_after:
            return {}
        now = _rounds_before_pairing(results)
        meetings: dict[frozenset[int], int] = {}
        for position, round_ in enumerate(paired_rounds(results)):
            ago = abs(now - position)  # latecomers can be paired into a round that is not the last
            if ago <= self.rematch_after:
                for pair in (frozenset(game.players) for game in round_.games):
                    meetings[pair] = min(ago, meetings.get(pair, ago))
        return meetings

    def _rematch_text(self, ago: int) -> str:
        if not ago:
            return gettext("They have already met in this round.")
        met = ngettext("They met %(num)s round ago.", "They met %(num)s rounds ago.", ago)
        rule = ngettext(
            "This rematch is early: %(num)s round should lie between two meetings.",
            "This rematch is early: %(num)s rounds should lie between two meetings.",
            self.rematch_after,
        )
        return f"{met} {rule}"


def _rounds_before_pairing(results: Results) -> int:
    """How many rounds come before the one that is being paired, which may have games already."""
    keys = [(round_.event_id, round_.number) for round_ in paired_rounds(results)]
    return keys.index(results.being_paired) if results.being_paired in keys else len(keys)
