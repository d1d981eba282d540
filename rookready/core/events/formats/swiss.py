"""A Swiss, by FIDE's Dutch rules: players on equal points meet, and nobody meets twice."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rookready.base.terms import Term
from rookready.core.clubs.models import Club
from rookready.core.events.crosstable import BYE_CODES, in_start_order
from rookready.core.events.formats.rules import PAIR_BY_HAND, PairingRules, register
from rookready.core.events.models import Entry, Round, Section
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.seating import Seating, give_up_byes, numbered, seatings_of
from rookready.core.events.strengths import Strengths, give_start_numbers
from rookready.core.events.unlocked import work_out
from rookready.core.events.wishes import bye_requests, kept_apart, teams_kept_apart
from rookready.core.pairing.crosstable import Board, Crosstable
from rookready.core.pairing.engine import NoLegalPairing
from rookready.core.pairing.swiss import most_rounds
from rookready.core.pairing.teams import pair_with_teams_apart
from rookready.sdk import Refusal, gettext, lazy_gettext, ngettext

DEFAULT_ROUNDS = 5
#: With this many latecomers, their scores matter, and the Swiss rules pair them.
_ENOUGH_LATECOMERS = 4


class Swiss(PairingRules):
    key = "swiss"
    title = Term("format.swiss", lazy_gettext("Swiss"))
    description = lazy_gettext("Swiss: players on equal points meet")
    position = 20
    extra_settings = ("planned_rounds", "first_colour")
    trf_type = "Swiss System"
    trf_code = "FIDE_DUTCH"

    waits_for_results = True
    offers_byes_for_missed_rounds = True
    not_kept_apart = lazy_gettext(
        "%(one)s and %(other)s can't be kept apart: the Swiss rules allow no other pairing."
    )

    def pair(self, club: Club, round_: Round, strengths: Strengths) -> list[Seating]:
        return self._pair_the_unseated(round_, strengths)

    def pair_latecomers(self, round_: Round, waiting: Sequence[Entry], strengths: Strengths) -> list[Seating]:
        if len(waiting) < _ENOUGH_LATECOMERS:
            return super().pair_latecomers(round_, waiting, strengths)
        give_up_byes(round_, waiting)
        return self._pair_the_unseated(round_, strengths)

    def _pair_the_unseated(self, round_: Round, strengths: Strengths) -> list[Seating]:
        section = round_.section
        give_start_numbers(section, strengths)
        entries = numbered(in_start_order(section))
        table = self.crosstable(section)
        if round_ in section.main_rounds:  # it has boards already, which are not yet history
            table = replace(table, lines=tuple(line[:-1] for line in table.lines))
        absent = _absences(round_, entries)
        if len(entries) - len(absent) < 2:
            raise Refusal(gettext("It takes at least two players who haven't asked for a bye."))
        numbers = {entry.id: number for number, entry in entries.items()}
        teams = [[numbers[entry_id] for entry_id in team] for team in teams_kept_apart(section)]
        section.top_seed_is_white, boards = work_out(
            _draw_and_pair, table, absent, teams, section.top_seed_is_white
        )
        if boards is None:
            raise Refusal(
                gettext(
                    "The Swiss rules leave no legal pairing for round %(number)s: someone would meet "
                    "an opponent again, have a second bye, or have one colour too often. "
                    "Pair it by hand, or end the event here.",
                    number=round_.number,
                ),
                PAIR_BY_HAND,
            )
        return seatings_of(boards, entries)

    def barred_pairs(self, section: Section) -> list[tuple[int, int]]:
        have_met = [
            (game.white_id, game.black_id)
            for round_ in section.main_rounds
            for game in round_.games
            if game.black_id and game.result in (None, *PLAYED)
        ]
        return kept_apart(section) + have_met

    def round_count(self, section: Section) -> int | None:
        return section.planned_rounds

    def crosstable(self, section: Section, *, for_export: bool = False) -> Crosstable:
        """An export also says who sits the next round out, so that another program pairs it as this one would."""
        table = super().crosstable(section, for_export=for_export)
        has_next_round = not section.event.is_completed and len(section.main_rounds) < table.rounds
        if for_export and has_next_round:
            return table.with_coming_byes(_coming_byes(section))
        return table

    def pairing_warnings(self, round_: Round, seatings: Sequence[Seating]) -> list[str]:
        teams = [set(team) for team in teams_kept_apart(round_.section)]
        meetings = [
            f"{white.name} – {black.name}"
            for white, black in seatings
            if black and any({white.id, black.id} <= team for team in teams)
        ]
        if not meetings:
            return []
        warning = ngettext(
            "Not all teammates could be kept apart. They meet in %(num)s game: %(games)s.",
            "Not all teammates could be kept apart. They meet in %(num)s games: %(games)s.",
            len(meetings),
            games=", ".join(meetings),
        )
        return [warning]

    def set_up_warning(self, section: Section) -> str | None:
        players = len([entry for entry in section.entries if not entry.withdrawn])
        rounds = section.planned_rounds or 0
        if players < 2 or rounds <= most_rounds(players) or len(section.main_rounds) >= rounds:
            return None
        return ngettext(
            "%(players)s players can play at most %(num)s round of a Swiss without "
            "meeting twice, and %(planned)s are planned. Plan fewer, or choose a round robin.",
            "%(players)s players can play at most %(num)s rounds of a Swiss without "
            "meeting twice, and %(planned)s are planned. Plan fewer, or choose a round robin.",
            most_rounds(players),
            players=players,
            planned=rounds,
        )

    def check_settings(self, section: Section, planned_rounds: int | None) -> None:
        fewest = max(1, len(section.main_rounds))
        if (planned_rounds or 0) < fewest:
            raise Refusal(gettext("Plan at least %(rounds)s.", rounds=fewest), "planned_rounds")


def _draw_and_pair(
    table: Crosstable,
    absent: Mapping[int, str],
    teams: Sequence[Sequence[int]],
    top_seed_is_white: bool | None,
) -> tuple[bool, list[Board] | None]:
    """The top seed's first colour, drawn by lot if it isn't settled, and the boards if any are legal."""
    if top_seed_is_white is None:
        top_seed_is_white = secrets.choice((True, False))
    table = replace(table, top_seed_is_white=top_seed_is_white)
    try:
        return top_seed_is_white, pair_with_teams_apart(table, absent, teams)
    except NoLegalPairing:
        return top_seed_is_white, None


def _absences(round_: Round, entries: Mapping[int, Entry]) -> dict[int, str]:
    """The bye code of each start number that has withdrawn, or has its place in the round already."""
    placed = {entry for game in round_.games for entry in game.players}
    byes = {bye.white: bye.result for bye in round_.byes if bye.result}
    return {
        number: BYE_CODES[byes.get(entry, Result.ZERO_BYE)]
        for number, entry in entries.items()
        if entry.withdrawn or entry in placed
    }


def _coming_byes(section: Section) -> dict[int, str]:
    """The bye code of each start number that will sit the next round out."""
    next_number = section.next_round_number
    asked = {wish.entry_id: wish.result for wish in bye_requests(section) if wish.round_number == next_number}
    codes = {}
    for number, entry in enumerate(in_start_order(section), 1):
        if entry.withdrawn:
            codes[number] = BYE_CODES[Result.ZERO_BYE]
        elif entry.id in asked:
            codes[number] = BYE_CODES[asked[entry.id]]
    return codes


SWISS = register(Swiss())
