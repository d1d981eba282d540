"""A section's standings."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rookready.core.events.crosstable import in_start_order
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Game, Section
from rookready.core.events.playoff import playoff_winner
from rookready.core.events.results import FORFEITS
from rookready.core.events.tie_breaks import TIE_BREAKS, TieBreak, unplayed_games_note
from rookready.core.pairing.engine import Ranked
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import fold

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StandingsLine:
    place: int
    entry: Entry
    points: float
    #: How many of the player's rounds have a result. Byes are included, but a round robin's free round is not.
    rounds: int
    tie_breaks: Sequence[float]


@dataclass(frozen=True)
class Standings:
    lines: Sequence[StandingsLine]
    tie_breaks: Sequence[TieBreak]
    note: str
    playoff_winner: Entry | None

    @property
    def first_tie_break_has_values(self) -> bool:
        """Direct encounter, for one, is 0 for everyone unless it separates someone."""
        return any(line.tie_breaks[0] for line in self.lines if line.tie_breaks)

    @property
    def unplayed_games_note(self) -> str:
        return unplayed_games_note(self.tie_breaks)


def standings(section: Section) -> Standings:
    """The order before any playoff. Those who stay level share a place, in order of name and never of rating."""
    games = [game for round_ in section.rounds if not round_.is_knockout for game in round_.games]
    scores = _scores(section, games)
    ranked, tie_break_note = _ranked(section, games)

    def merit(entry: Entry) -> tuple[bool, float, int]:
        rank = ranked[entry].rank if ranked else 0
        return entry.out_of_table, -sum(scores[entry.id]), rank

    in_order = sorted(
        section.entries, key=lambda entry: (merit(entry), not scores[entry.id], fold(entry.name))
    )
    lines: list[StandingsLine] = []
    for _, tied in groupby(in_order, key=merit):
        place = len(lines) + 1
        for entry in tied:
            values = ranked[entry].values if ranked else ()
            lines.append(StandingsLine(place, entry, sum(scores[entry.id]), len(scores[entry.id]), values))
    tie_breaks = [TIE_BREAKS[code] for code in section.tie_breaks.split()] if ranked else []
    winner = playoff_winner(section)
    notes = [tie_break_note, _out_of_table_note(section), _playoff_note(section, lines, winner)]
    return Standings(lines, tie_breaks, " ".join(filter(None, notes)), winner)


def standings_title(section: Section) -> str:
    """A heading that says how much has been played."""
    rounds = section.main_rounds
    games = [game for round_ in rounds for game in round_.boards if not game.is_out_of_table]
    finished = len([game for game in games if game.result])
    if not finished:
        return gettext("Standings before the first result")
    rules = rules_of(section)
    if finished == len(games) and not rules.is_played_in_any_order:
        return gettext("Standings after round %(number)s", number=rounds[-1].number)
    total = rules.game_count(section)
    forfeited = len([game for game in games if game.result in FORFEITS])
    if total and forfeited:
        return ngettext(
            "Standings after %(finished)s of %(total)s games, including %(num)s forfeit",
            "Standings after %(finished)s of %(total)s games, including %(num)s forfeits",
            forfeited,
            finished=finished,
            total=max(total, len(games)),
        )
    if total:
        return ngettext(
            "Standings after %(finished)s of %(num)s game",
            "Standings after %(finished)s of %(num)s games",
            max(total, len(games)),
            finished=finished,
        )
    return ngettext(
        "Standings in round %(number)s, with %(num)s game to finish",
        "Standings in round %(number)s, with %(num)s games to finish",
        len(games) - finished,
        number=rounds[-1].number,
    )


def _scores(section: Section, games: Sequence[Game]) -> dict[int, list[float]]:
    """The points of each finished game and bye, by entry id."""
    scores: dict[int, list[float]] = {entry.id: [] for entry in section.entries}
    rules = rules_of(section)
    for game in games:
        if game.result and rules.counts_as_a_round(game):
            white_points, black_points = game.result.points
            scores[game.white_id].append(white_points)
            if game.black_id:
                scores[game.black_id].append(black_points)
    return scores


def _ranked(section: Section, games: Sequence[Game]) -> tuple[dict[Entry, Ranked], str]:
    """Each entry's rank and tie-breaks, if there are any, and what the reader should know about them."""
    if not section.tie_breaks or not any(game.black_id and game.result for game in games):
        return {}, ""
    rules = rules_of(section)
    try:
        ranked = rules.rank(section)
    except Refusal as refusal:
        return {}, gettext("There are no tie-breaks. %(reason)s", reason=refusal)
    except Exception:  # whatever the engine makes of an odd crosstable, the points are still right
        log.exception("The tie-breaks of section %s can't be worked out.", section.id)
        return {}, gettext("The tie-breaks can't be worked out.")
    return dict(zip(in_start_order(section), ranked, strict=True)), rules.tie_break_note(section)


def _out_of_table_note(section: Section) -> str:
    """It names nobody, since the public page shows it too."""
    count = len([entry for entry in section.entries if entry.out_of_table])
    if not count:
        return ""
    return ngettext(
        "The games of %(num)s player who withdrew are out of the table.",
        "The games of %(num)s players who withdrew are out of the table.",
        count,
    )


def _playoff_note(section: Section, lines: Sequence[StandingsLine], winner: Entry | None) -> str:
    """What to say if a correction has left the playoff at odds with the results."""
    places_in = [line.place for line in lines if line.entry.playoff_seed]
    if not places_in:
        return ""
    places_out = [line.place for line in lines if not line.entry.playoff_seed and not line.entry.withdrawn]
    if places_out and min(places_out) < max(places_in):
        return gettext("As the results now stand, someone outside the playoff is placed above someone in it.")
    if section.event.is_completed and not winner:
        return gettext("As its results now stand, the playoff has no winner.")
    return ""
