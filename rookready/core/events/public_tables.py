"""What the public site and an event's public link leave out of its tables."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rookready.core.events.formats import rules_of
from rookready.core.events.models import Game, Round, Section, Status
from rookready.core.events.results import Result
from rookready.core.events.standings import Standings, standings
from rookready.sdk import fold

#: A number as long as a rating, as in "U1400" or "Under 800".
_RATING = re.compile(r"\d{3}")


def public_standings(section: Section, names: Mapping[int, str]) -> Standings:
    """The caller has taken out the rounds that are to come. `names` are the public ones, by entry id."""
    table = standings(section)
    if section.tie_breaks and not table.tie_breaks:
        table = replace(table, note="")  # the reason why there are none can name a player
    if rules_of(section).is_played_in_any_order and section.event.status is not Status.DRAFT:
        playing = set(section.entries)  # starting it pairs everyone
    else:  # anyone else has only been checked in, or has asked for a bye
        playing = {entry for game in section.games if not game.requested for entry in game.players}
    lines = [line for line in table.lines if line.entry in playing]
    # Among those who are level, the order of real names would tell who is hidden.
    lines.sort(key=lambda line: (line.place, not line.rounds, fold(names[line.entry.id])))
    return replace(table, lines=lines)


def public_byes(round_: Round) -> list[Game]:
    """The odd player's bye. Any other tells of an absence."""
    return [bye for bye in round_.byes if not bye.requested and bye.result is not Result.ZERO_BYE]


def names_a_rating(section: Section) -> bool:
    return bool(_RATING.search(section.name))
