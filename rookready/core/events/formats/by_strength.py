"""A club night: whoever is free meets someone of about their strength, and earlier nights are remembered."""

from collections.abc import Sequence

from rookready.base.terms import Term
from rookready.core.clubs.models import Club
from rookready.core.events.attendees import attendees
from rookready.core.events.formats.rules import PairingRules, register
from rookready.core.events.models import Entry, Kind, Round, Section
from rookready.core.events.seating import Seating, seatings_of
from rookready.core.events.strengths import Strengths
from rookready.core.events.unlocked import work_out
from rookready.core.events.wishes import kept_apart
from rookready.core.pairing.night import pair_night
from rookready.sdk import gettext, lazy_gettext
from rookready.sdk.text import fold, listed


class ByStrength(PairingRules):
    key = "night"
    title = Term("format.by_strength", lazy_gettext("By strength"))
    description = lazy_gettext("By strength, remembering earlier nights")
    position = 10
    kinds = (Kind.NIGHT,)
    trf_type = "By strength"

    is_drop_in = True
    remembers_kept_apart = True
    yields_to_a_table = True

    def pair(self, club: Club, round_: Round, strengths: Strengths) -> list[Seating]:
        section = round_.section
        resting = {bye.white for bye in round_.byes}
        entries = [entry for entry in self.free_players(section) if entry not in resting]
        seed = section.id * 1000 + round_.number
        boards = work_out(pair_night, attendees(section, entries, strengths), kept_apart(section), seed)
        seatings = seatings_of(boards, {entry.id: entry for entry in entries})
        if self.busy_players(section):  # the odd player gets whoever finishes next, and no bye
            seatings = [seating for seating in seatings if seating.black]
        if not club.ratings_are_open:
            # In order of strength, the boards would be a ranking for anyone to read.
            seatings.sort(key=lambda seating: (seating.black is None, fold(seating.white.name)))
        return seatings

    def busy_players(self, section: Section) -> set[Entry]:
        return {entry for game in section.unfinished_games if not game.postponed for entry in game.players}

    def pairing_warnings(self, round_: Round, seatings: Sequence[Seating]) -> list[str]:
        met = {frozenset(game.players) for game in round_.section.games}
        again = [
            listed([white.name, black.name]) for white, black in seatings if black and {white, black} in met
        ]
        if not again:
            return []
        return [gettext("These have met tonight already: %(pairs)s.", pairs="; ".join(again))]


BY_STRENGTH = register(ByStrength())
