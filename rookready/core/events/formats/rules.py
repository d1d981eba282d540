"""What every format has to answer, and the register of formats."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from rookready.base.terms import Term
from rookready.core.clubs.models import Club
from rookready.core.events.attendees import attendees
from rookready.core.events.crosstable import crosstable_of, rounds_begun
from rookready.core.events.fixtures import Fixture
from rookready.core.events.models import MAX_FORMAT_KEY, Entry, Game, Kind, Round, Section
from rookready.core.events.results import Result
from rookready.core.events.seating import Seating, seatings_of
from rookready.core.events.strengths import Strengths
from rookready.core.events.unlocked import work_out
from rookready.core.events.wishes import kept_apart
from rookready.core.pairing.crosstable import Crosstable
from rookready.core.pairing.engine import Ranked, break_ties
from rookready.core.pairing.night import pair_night
from rookready.sdk import Refusal, gettext, lazy_gettext, ngettext

#: The `field` of a refusal that pairing by hand gets round.
PAIR_BY_HAND = "by_hand"


class PairingRules(ABC):
    """One format. It must name itself and say how it pairs; by default it then pairs a round whenever asked."""

    #: What `Section.format` stores. Once released, it never changes.
    key: str
    title: Term
    #: The format's line on the set-up page, and its place among the others there.
    description: str
    position: int
    #: The kinds of event that it is offered for.
    kinds: tuple[Kind, ...] = (Kind.TOURNAMENT,)
    #: Which of the set-up page's optional fields it uses: "planned_rounds", "first_colour" and "rates_each_game".
    extra_settings: tuple[str, ...] = ()
    #: The type of tournament that a TRF file gives, in English.
    trf_type = "Other"
    #: FIDE's code for the way that it is paired, if there is one.
    trf_code = ""

    #: Whether the desk offers to pair a round. If not, the director sets every board.
    pairs_automatically = True
    #: Whether round 1 settles every later pairing, so that nobody can ask for a bye or be seated late.
    has_fixed_schedule = False
    #: Whether each game needs a result, or to be postponed, before the next round is paired.
    waits_for_results = False
    #: Whether a round's games are played on its day, unless someone says otherwise. If not, the desk asks.
    rounds_are_played_together = True
    #: Whether there are no rounds to speak of: the players pick a day, and the section's page is a grid.
    is_played_in_any_order = False
    #: Whether players come and go as they like, so that there is no last round to wait for.
    is_drop_in = False
    #: Whether someone who joins late is asked what they get for the rounds that they missed.
    offers_byes_for_missed_rounds = False
    #: Whether two members who were kept apart last time are kept apart again.
    remembers_kept_apart = False
    #: Whether a competition's table pairs it.
    follows_a_table = False
    #: Whether a new night goes over to being paired by a table, where a competition is meant to pair it.
    yields_to_a_table = False

    #: Tells the director why two players meet against their wish. It has placeholders for their names.
    not_kept_apart = lazy_gettext(
        "%(one)s and %(other)s can't be kept apart: there is no other way to pair those who are here."
    )
    #: What to tell a director who is about to change boards by hand, if anything.
    by_hand_warning = ""

    def is_offered(self, section: Section) -> bool:
        """Whether the set-up page lists the format for this section. A split may have given it any format."""
        return section.event.kind in self.kinds or section.format == self.key

    def prepare(self, club: Club, section: Section) -> None:  # noqa: B027
        """Do, before the club is locked, any slow reading that `pair` will find kept."""

    @abstractmethod
    def pair(self, club: Club, round_: Round, strengths: Strengths) -> list[Seating]:
        """The boards of a new round, with any bye last. The round already holds the byes that were asked for.

        It runs under the club's lock, so it passes its arithmetic to `work_out`, and may be run more than once.
        """

    def pair_latecomers(self, round_: Round, waiting: Sequence[Entry], strengths: Strengths) -> list[Seating]:
        """More boards for a round that has begun. Of an odd number, the last to arrive waits for the next."""
        section = round_.section
        entries = waiting[:-1] if len(waiting) % 2 else waiting
        barred = self.barred_pairs(section)
        boards = work_out(pair_night, attendees(section, entries, strengths), barred, round_.id)
        allowed = [
            board for board in boards if board not in barred and (board.black, board.white) not in barred
        ]
        if not allowed:
            raise Refusal(
                gettext(
                    "Those who are waiting have met already, or are to be kept apart. You can pair them by hand."
                )
            )
        return seatings_of(allowed, {entry.id: entry for entry in entries})

    def barred_pairs(self, section: Section) -> list[tuple[int, int]]:
        """The pairs of entry ids that `pair_latecomers` must not seat together."""
        return kept_apart(section)

    def busy_players(self, section: Section) -> set[Entry]:
        """Who has to be left out of a new round because their game is still going on."""
        return set()

    def free_players(self, section: Section) -> list[Entry]:
        """Who can be given a game: those who have not withdrawn and are not busy."""
        busy = self.busy_players(section)
        return [entry for entry in section.entries if not entry.withdrawn and entry not in busy]

    def round_count(self, section: Section) -> int | None:
        """How many rounds come before any playoff. None means as many as there is time for."""
        return None

    def game_count(self, section: Section) -> int | None:
        """How many games come before any playoff, if that is known beforehand."""
        return None

    def fixtures(self, section: Section) -> list[Fixture]:
        """Every game that is to be played, open or not, if the section `is_played_in_any_order`."""
        return []

    def round_number_for(self, section: Section, fixture: Fixture) -> int:
        """The round in which a fixture's game is to be kept."""
        return section.next_round_number

    def take_over(self, section: Section, former: "PairingRules") -> list[Fixture]:
        """For a section that has just been given this format: the fixtures whose colours must be stored."""
        return []

    def counts_as_a_round(self, game: Game) -> bool:
        """Whether a finished game or bye is among those that a player's points are out of."""
        return True

    def is_forfeited_on_withdrawal(self, game: Game) -> bool:
        """Whether an open game is lost by a player who leaves. One that may be under way waits for its result."""
        is_tournament = game.round.section.event.kind is Kind.TOURNAMENT
        return is_tournament and (game.postponed or game.round.is_knockout)

    def odd_players_bye(self, section: Section) -> Result:
        return section.bye_result

    def crosstable(self, section: Section, *, for_export: bool = False) -> Crosstable:
        """The section's games as FIDE's pairing and tie-break rules, and a TRF file, see them."""
        return crosstable_of(section, section.bye_result, for_export=for_export)

    def rank(self, section: Section) -> tuple[Ranked, ...]:
        """Each player's rank and tie-breaks, in the order of their start numbers."""
        codes = tuple(section.tie_breaks.split())
        begun = rounds_begun(section)
        table = self.crosstable(section)
        table = replace(table, lines=tuple(line[: len(begun)] for line in table.lines))
        return break_ties(table, codes, predetermined=False)

    def tie_break_note(self, section: Section) -> str:
        """What a reader should know of the tie-breaks while games are open."""
        waiting = [game for round_ in rounds_begun(section) for game in round_.games if game.result is None]
        if not waiting:
            return ""
        return ngettext(
            "For now, tie-breaks take the %(num)s game without a result as drawn.",
            "For now, tie-breaks take the %(num)s games without a result as drawn.",
            len(waiting),
        )

    def suited_tie_breaks(self, chosen: str) -> str:
        """The tie-breaks to store when the set-up page sends these."""
        return chosen

    def pairing_warnings(self, round_: Round, seatings: Sequence[Seating]) -> list[str]:
        """What the director should know about new boards, which are not yet among the section's games."""
        return []

    def set_up_warning(self, section: Section) -> str | None:
        """What to tell the director if the settings don't suit the players who are entered."""
        return None

    def check_settings(self, section: Section, planned_rounds: int | None) -> None:
        """Raise a `Refusal` if the section, as it is, can't be saved with this format and that many rounds."""
        return

    def check_takes_entries(self, section: Section) -> None:
        """Raise a `Refusal` if nobody more can be entered."""
        return


_formats: dict[str, PairingRules] = {}


def register(rules: PairingRules) -> PairingRules:
    for name in ("key", "title", "description", "position"):
        if not hasattr(rules, name):
            raise TypeError(f"{type(rules).__name__} has no {name}")
    if not isinstance(rules.title, Term):
        raise TypeError(f"the title of {type(rules).__name__} must be a Term, since the log stores it")
    if rules.key in _formats:
        raise ValueError(f"two formats have the key {rules.key}")
    if len(rules.key) > MAX_FORMAT_KEY:
        raise ValueError(f"the key {rules.key} is longer than {MAX_FORMAT_KEY} characters")
    _formats[rules.key] = rules
    return rules


def rules_of(section: Section) -> PairingRules:
    return _formats[section.format]


def offered_for(section: Section) -> list[PairingRules]:
    """The formats that a section can choose from, in the order of the set-up page."""
    offered = [rules for rules in _formats.values() if rules.is_offered(section)]
    return sorted(offered, key=lambda rules: rules.position)
