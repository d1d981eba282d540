"""Team scores: the best few scores among those who share a member field's value."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from rookready.core.custom_fields.values import members_by_value
from rookready.core.prizes.models import PrizeList
from rookready.core.prizes.rankings import Finisher, Rankings


@dataclass(frozen=True)
class Team:
    #: Teams with one score share a place.
    place: int
    name: str
    score: Fraction
    counted: Sequence[Finisher]
    others: Sequence[Finisher]


@dataclass(frozen=True)
class TeamTable:
    teams: Sequence[Team]
    without_team: Sequence[Finisher]


def team_table(prize_list: PrizeList, rankings: Rankings) -> TeamTable | None:
    """None if there are no teams, or their field has become private."""
    field = prize_list.team_field
    if field is None or not field.is_open:
        return None
    scorers = [each for each in rankings.overall if each.score is not None]
    scorers.sort(key=lambda each: each.score or 0, reverse=True)
    size = prize_list.team_size
    squads = {
        field.shown(text): [each for each in scorers if each.key in member_ids]
        for text, member_ids in members_by_value(field, {each.key for each in scorers}).items()
    }

    def score_of(name: str) -> Fraction:
        return Fraction(sum(each.score or 0 for each in squads[name][:size]))

    teams: list[Team] = []
    for score, names in groupby(sorted(squads, key=score_of, reverse=True), key=score_of):
        place = len(teams) + 1
        teams += [Team(place, name, score, squads[name][:size], squads[name][size:]) for name in names]
    in_a_team = {each.key for squad in squads.values() for each in squad}
    return TeamTable(teams, [each for each in scorers if each.key not in in_a_team])
