"""The tie-breaks that a section can choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from rookready.base.terms import Term
from rookready.sdk import gettext, lazy_gettext, lazy_pgettext


class TieBreak(NamedTuple):
    short: str
    #: The heading of its column in a file, which is always in English.
    file_heading: str
    title: Term
    meaning: str
    #: US Chess has its own rules for rounds that weren't played.
    is_us_chess: bool = False


#: Every tie-break, by FIDE's code or by that of `pairing/us_tie_breaks.py`.
TIE_BREAKS = {
    "BH/C1": TieBreak(
        lazy_pgettext("narrow column: Buchholz cut 1", "BH-1"),
        "Buchholz cut 1",
        Term("tie_break.buchholz_cut_1", lazy_gettext("Buchholz cut 1")),
        lazy_gettext("the opponents' points, without the lowest"),
    ),
    "BH": TieBreak(
        lazy_pgettext("narrow column: Buchholz", "BH"),
        "Buchholz",
        Term("tie_break.buchholz", lazy_gettext("Buchholz")),
        lazy_gettext("the opponents' points"),
    ),
    "SB": TieBreak(
        lazy_pgettext("narrow column: Sonneborn-Berger", "SB"),
        "Sonneborn-Berger",
        Term("tie_break.sonneborn_berger", lazy_gettext("Sonneborn-Berger")),
        lazy_gettext("the points of those beaten, and half of those drawn with"),
    ),
    "DE": TieBreak(
        lazy_pgettext("narrow column: Direct encounter", "DE"),
        "Direct encounter",
        Term("tie_break.direct_encounter", lazy_gettext("Direct encounter")),
        lazy_gettext("the place among the tied by their own games, where those decide it"),
    ),
    "WIN": TieBreak(
        lazy_pgettext("narrow column: Number of wins", "Wins"),
        "Number of wins",
        Term("tie_break.wins", lazy_gettext("Number of wins")),
        lazy_gettext("rounds that gave a full point"),
    ),
    "PS": TieBreak(
        lazy_pgettext("narrow column: Progressive score", "Prog"),
        "Progressive score",
        Term("tie_break.progressive", lazy_gettext("Progressive score")),
        lazy_gettext("the running scores after each round, added up"),
    ),
    "BPG": TieBreak(
        lazy_pgettext("narrow column: Games with Black", "Black"),
        "Games with Black",
        Term("tie_break.games_with_black", lazy_gettext("Games with Black")),
        lazy_gettext("games played with the black pieces"),
    ),
    "USMM": TieBreak(
        lazy_pgettext("narrow column: Modified Median", "Med"),
        "Modified Median",
        Term("tie_break.modified_median", lazy_gettext("Modified Median (US Chess)")),
        lazy_gettext(
            "the opponents' points, without the lowest for a plus score, the highest for a minus score, "
            "and both for an even one (two of each from nine rounds on)"
        ),
        is_us_chess=True,
    ),
    "USSOLK": TieBreak(
        lazy_pgettext("narrow column: Solkoff", "Solk"),
        "Solkoff",
        Term("tie_break.solkoff", lazy_gettext("Solkoff (US Chess)")),
        lazy_gettext("all the opponents' points"),
        is_us_chess=True,
    ),
    "USCUM": TieBreak(
        lazy_pgettext("narrow column: Cumulative", "Cum"),
        "Cumulative",
        Term("tie_break.cumulative", lazy_gettext("Cumulative (US Chess)")),
        lazy_gettext("the running scores after each round, added up, less the points from byes and forfeits"),
        is_us_chess=True,
    ),
}
SWISS_TIE_BREAKS = "BH/C1 BH SB"


def unplayed_games_note(tie_breaks: Sequence[TieBreak]) -> str:
    """How these tie-breaks count byes and forfeits."""
    if not any(each.is_us_chess for each in tie_breaks):
        return gettext("Byes and forfeits count as FIDE's rules of 2026 say.")
    note = gettext(
        "By US Chess's rules, a bye, forfeit or missed round counts as ½ in an opponent's points, "
        "and one's own counts as an opponent with 0."
    )
    if all(each.is_us_chess for each in tie_breaks):
        return note
    others = gettext("The other tie-breaks follow the FIDE rules of 2026.")
    return f"{note} {others}"
