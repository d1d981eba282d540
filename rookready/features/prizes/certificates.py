"""What each player's certificate says."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rookready.core.clubs.models import Club
from rookready.core.members.alphabet import as_written
from rookready.core.prizes.awarding import Award, award_prizes
from rookready.core.prizes.models import PrizeList
from rookready.core.prizes.rankings import Finisher, Rankings
from rookready.core.prizes.teams import team_table
from rookready.sdk import gettext
from rookready.sdk.text import ordinal

_METALS = {1: "gold", 2: "silver", 3: "bronze"}
#: With more honours than this, a certificate would run over its sheet.
_MOST_HONOURS = 4
_LETTERS_IN_A_LINE = 30
_LONG_NAME = 22
_VERY_LONG_NAME = 50


class Honour(NamedTuple):
    place: int
    text: str


class Certificate(NamedTuple):
    name: str
    #: The most valuable first. Without any, it is for taking part.
    honours: Sequence[Honour]
    #: The section's name, if the event has several.
    section: str

    @property
    def metal(self) -> str:
        return _METALS.get(self.honours[0].place, "merit") if self.honours else "taking-part"

    @property
    def name_size(self) -> str:
        if len(self.name) > _VERY_LONG_NAME:
            return "very-long"
        return "long" if len(self.name) > _LONG_NAME else ""


def crowding(texts: Sequence[str]) -> str:
    """The style that keeps this much text on one sheet."""
    lines = sum(math.ceil(len(text) / _LETTERS_IN_A_LINE) for text in texts)
    if lines > 10:
        return "very-crowded"
    return "crowded" if lines > 6 else ""


def certificates_for(club: Club, prize_list: PrizeList, rankings: Rankings) -> list[Certificate]:
    """One for each player, in the order of handing them out: by section, and then by name."""
    has_sections = len(rankings.by_section) > 1
    honours = _honours(club, prize_list, rankings, has_sections)
    players = [each for each in rankings.overall if not each.is_erased]
    players.sort(key=lambda each: (each.section.id if each.section else 0, as_written(each.name)))
    return [
        Certificate(each.name, honours[each.key][:_MOST_HONOURS], _section_name(each) if has_sections else "")
        for each in players
    ]


def _section_name(finisher: Finisher) -> str:
    return finisher.section.name if finisher.section else ""


def _honours(
    club: Club, prize_list: PrizeList, rankings: Rankings, has_sections: bool
) -> dict[int, list[Honour]]:
    """Those who share 1st and 2nd are joint 1st, so only a player's best place in each race is named."""
    honours = defaultdict(list)
    named = set()
    awards = award_prizes(club, prize_list, rankings).awards
    for award in awards:
        for winner in award.winners:
            if (winner.key, award.race) not in named:
                named.add((winner.key, award.race))
                honours[winner.key].append(Honour(award.prize.place, _honour_text(award, has_sections)))
    if table := team_table(prize_list, rankings):
        for team in table.teams:
            if team.place == 1 and team.score and len(table.teams) > 1:
                for player in team.counted:
                    honours[player.key].append(Honour(1, gettext("Winning team: %(team)s", team=team.name)))
    return honours


def _honour_text(award: Award, has_sections: bool) -> str:
    parts = [_place_won(award)]
    if award.prize.category:
        parts.append(award.prize.category.name)
    if has_sections:
        parts.append(award.section.name if award.section else gettext("across all sections"))
    return ", ".join(parts)


def _place_won(award: Award) -> str:
    """A prize that has passed down isn't called a place, since its winner finished lower."""
    place = ordinal(award.prize.place)
    is_shared = len(award.winners) > 1
    if award.passed_over and is_shared:
        return gettext("Joint %(place)s prize", place=place)
    if award.passed_over:
        return gettext("%(place)s prize", place=place)
    if is_shared:
        return gettext("Joint %(place)s place", place=place)
    return gettext("%(place)s place", place=place)
