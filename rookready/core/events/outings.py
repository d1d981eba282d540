"""A section's crosstable as people read it: what each player did in each round."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import Entry, Game, Round, Section
from rookready.core.events.standings import Standings, standings


class Outing(NamedTuple):
    """A game or a bye, as one of its players had it."""

    #: The opponent's line in the table, or None for a bye.
    opponent_line: int | None
    #: w, b, or "" if it isn't known.
    colour: str
    #: None until the game has a result.
    points: float | None
    is_forfeit: bool


@dataclass(frozen=True)
class SectionCrosstable:
    section: Section
    standings: Standings
    #: It stands in the rounds' place where the games are played in any order.
    grid: Grid | None
    _outings: Mapping[tuple[int, int], list[Outing]]

    @property
    def lacks_colours(self) -> bool:
        return any(round_.lacks_colours for round_ in self.section.main_rounds)

    def outings(self, entry: Entry, round_: Round) -> list[Outing]:
        """What the player did in the round. On a club night that can be several games."""
        return self._outings.get((entry.id, round_.number), [])


def section_crosstable(section: Section, table: Standings | None = None) -> SectionCrosstable:
    """`table` gives the lines and their order, if those aren't the section's whole standings."""
    table = table or standings(section)
    line_of = {line.entry.id: number for number, line in enumerate(table.lines, 1)}
    outings = defaultdict(list)
    for round_ in section.main_rounds:
        for game in round_.games:
            black_line = line_of[game.black_id] if game.black_id else None
            outings[game.white_id, round_.number].append(_outing(game, black_line, is_white=True))
            if game.black_id:
                outings[game.black_id, round_.number].append(
                    _outing(game, line_of[game.white_id], is_white=False)
                )
    return SectionCrosstable(section, table, grid_of(section, table), outings)


def _outing(game: Game, opponent_line: int | None, *, is_white: bool) -> Outing:
    colour = ""
    if game.colours_known:
        colour = "w" if is_white else "b"
    if game.result is None:
        return Outing(opponent_line, colour, points=None, is_forfeit=False)
    white_points, black_points = game.result.points
    return Outing(opponent_line, colour, white_points if is_white else black_points, game.result.is_forfeit)
