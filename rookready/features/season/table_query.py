"""Reading which day and players a URL asks for. A table's page, its paper and its files share this."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import request

from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.competitions.models import Competition
from rookready.core.competitions.tables import CompetitionTable, table_of
from rookready.core.members.shortlist import search_words
from rookready.core.prizes.categories import categories_of, narrow
from rookready.core.prizes.models import Category
from rookready.core.ratings.table_query import requested_day
from rookready.sdk import Line, fold


@dataclass(frozen=True)
class Shown:
    """The part of a table that is asked for."""

    found: CompetitionTable
    lines: Sequence[Line]
    category: Category | None
    #: Each player's place among those in the category.
    category_places: dict[int, int]
    #: The labels of those for whom it can't be told whether they are in the category.
    unplaced: Sequence[str]

    @property
    def query(self) -> dict[str, object]:
        """The values that ask for the same day and category in another URL."""
        return {"as_of": self.found.as_of, "category": self.category.id if self.category else None}


def requested_table(competition: Competition) -> Shown:
    club = current_club()
    found = table_of(club, competition, requested_day())
    lines = found.lines
    category_id = request.args.get("category", type=int)
    category = next((each for each in categories_of(club, current_viewer()) if each.id == category_id), None)
    unplaced = []
    if category:
        narrowed = narrow(
            club, category, [line.player for line in lines if line.player > 0], competition.first_day
        )
        unplaced = [
            found.labels[line.player] for line in lines if line.player in narrowed.unplaced or line.player < 0
        ]
        lines = [line for line in lines if line.player in narrowed.member_ids]
    places = _places_among(lines) if category else {}
    if words := search_words():
        lines = [line for line in lines if all(word in fold(found.names[line.player]) for word in words)]
    return Shown(found, lines, category, places, unplaced)


def _places_among(lines: Sequence[Line]) -> dict[int, int]:
    """Those who share a place overall share it here too."""
    first_with: dict[int, int] = {}
    for number, line in enumerate(lines, 1):
        first_with.setdefault(line.place, number)
    return {line.player: first_with[line.place] for line in lines}
