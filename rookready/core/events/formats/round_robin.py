"""A round robin: everyone plays everyone, in the order of FIDE's Berger tables."""

from rookready.base.terms import Term
from rookready.core.clubs.models import Club
from rookready.core.events.crosstable import crosstable_of
from rookready.core.events.formats.rules import PairingRules, register
from rookready.core.events.models import Game, Round, Section
from rookready.core.events.results import Result
from rookready.core.events.seating import Seating
from rookready.core.events.strengths import Strengths, give_start_numbers
from rookready.core.events.tie_breaks import SWISS_TIE_BREAKS
from rookready.core.events.unlocked import work_out
from rookready.core.pairing.crosstable import Board, Crosstable
from rookready.core.pairing.engine import Ranked, break_ties
from rookready.core.pairing.round_robin import schedule
from rookready.core.pairing.swiss import most_rounds
from rookready.sdk import Refusal, gettext, lazy_gettext

_USUAL_TIE_BREAKS = "DE WIN SB"


class RoundRobin(PairingRules):
    key = "round robin"
    title = Term("format.round_robin", lazy_gettext("Round robin"))
    description = lazy_gettext("Round robin: everyone plays everyone")
    position = 30
    trf_type = "Round robin"
    trf_code = "BERGER_ROUNDROBIN"

    has_fixed_schedule = True
    rounds_are_played_together = False
    not_kept_apart = lazy_gettext(
        "%(one)s and %(other)s can't be kept apart: in a round robin everyone meets."
    )
    by_hand_warning = lazy_gettext(
        "Later rounds still follow the round robin's table. "
        "If you depart from it here, some will meet twice and others never."
    )
    #: How often each two players meet: once or twice.
    cycles = 1

    def pair(self, club: Club, round_: Round, strengths: Strengths) -> list[Seating]:
        section = round_.section
        has_begun = section.paired_rounds and any(entry.start_number for entry in section.entries)
        if not has_begun:
            give_start_numbers(section, strengths)
        entries = {entry.start_number: entry for entry in section.entries}
        boards = work_out(_boards_of_round, table_size(section), self.cycles, len(section.main_rounds))
        games = []
        byes = []
        for board in boards:
            players = [entries[number] for number in board if number in entries]
            if len(players) == 2:
                games.append(Seating(*players))
            elif players:
                byes.append(Seating(players[0], None))
        return games + byes

    def round_count(self, section: Section) -> int:
        return most_rounds(table_size(section)) * self.cycles

    def game_count(self, section: Section) -> int:
        players = len(section.entries)
        return players * (players - 1) // 2 * self.cycles

    def counts_as_a_round(self, game: Game) -> bool:
        """A free round is no game. A bye that was given points by hand is one."""
        return game.result is not Result.ZERO_BYE

    def is_forfeited_on_withdrawal(self, game: Game) -> bool:
        return True

    def odd_players_bye(self, section: Section) -> Result:
        return Result.ZERO_BYE

    def crosstable(self, section: Section, *, for_export: bool = False) -> Crosstable:
        """A free round is part of the table, and no bye that a pairing gave."""
        return crosstable_of(section, odd_players_bye=None, for_export=for_export)

    def rank(self, section: Section) -> tuple[Ranked, ...]:
        codes = section.tie_breaks.split()
        if self._has_games_to_come(section):
            # As in a Swiss, direct encounter then decides only what the missing games couldn't change.
            codes = ["DE/S" if code == "DE" else code for code in codes]
        table = crosstable_of(section, odd_players_bye=None, only_what_scores=True)
        return break_ties(table, tuple(codes), predetermined=True)

    def tie_break_note(self, section: Section) -> str:
        if self._has_games_to_come(section):
            return gettext("Tie-breaks go by the games played so far.")
        return ""

    def _has_games_to_come(self, section: Section) -> bool:
        rounds = section.main_rounds
        has_open_games = any(game.result is None for round_ in rounds for game in round_.games)
        return has_open_games or len(rounds) < self.round_count(section)

    def suited_tie_breaks(self, chosen: str) -> str:
        """Buchholz says nothing where everyone has the same opponents."""
        return _USUAL_TIE_BREAKS if chosen == SWISS_TIE_BREAKS else chosen

    def check_settings(self, section: Section, planned_rounds: int | None) -> None:
        if section.format != self.key and section.main_rounds:
            raise Refusal(
                gettext("A round robin's table starts at round 1, and rounds have been paired already."),
                "format",
            )

    def check_takes_entries(self, section: Section) -> None:
        if section.paired_rounds:
            raise Refusal(
                gettext(
                    "This round robin has begun, so its table is fixed. Un-pair it, or change it to pairing by hand."
                )
            )


def _boards_of_round(players: int, cycles: int, rounds_before: int) -> list[Board]:
    return schedule(players, double=cycles == 2)[rounds_before]


def table_size(section: Section) -> int:
    """Once a round robin has begun, its table keeps its size, even if two entries turn out to be one person."""
    return max([len(section.entries), *(entry.start_number or 0 for entry in section.entries)])


ROUND_ROBIN = register(RoundRobin())
