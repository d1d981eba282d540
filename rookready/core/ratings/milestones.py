"""A first win, a hundredth game and a new peak. They are worked out from the results, and never stored."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from rookready.base.access.viewer import Viewer
from rookready.core.clubs.models import Club
from rookready.core.events.results import PLAYED
from rookready.core.members.roster import Person
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import ledger_of, replay_of
from rookready.core.ratings.headline import headline_system
from rookready.core.ratings.ledger import Ledger
from rookready.core.ratings.period import Period
from rookready.sdk import gettext, ngettext, rounded

_GAMES_APART = 100
#: In a member's first few rated games, nearly every win would be a peak.
_GAMES_BEFORE_A_PEAK = 10


class Milestone(NamedTuple):
    person: Person
    day: date
    text: str


def milestones(club: Club, viewer: Viewer, people: Iterable[Person], period: Period) -> list[Milestone]:
    """These members' milestones in the period: first wins, then counts of games, and then peaks.

    A peak is in the headline system, and only for a member whose rating the viewer may see.
    """
    ledger = ledger_of(club)
    named = [person for person in people if not person.erased]
    found = [each for person in named for each in _first_win(ledger, person, period)]
    found += [each for person in named for each in _hundreds(ledger, person, period)]
    visible = viewer.ratings
    if system := headline_system(club):
        with suppress(PluginFailure):
            found += list(_peaks(system, [person for person in named if person.id in visible], period))
    return found


def _first_win(ledger: Ledger, person: Person, period: Period) -> Iterator[Milestone]:
    days = []
    for game in ledger.games_by_member.get(person.id, ()):
        if game.result in PLAYED and game.score_of(person.id) == 1:
            if game.day < period.first:
                return
            days.append(game.day)
    if days and min(days) <= period.last:
        yield Milestone(person, min(days), gettext("First win on record"))


def _hundreds(ledger: Ledger, person: Person, period: Period) -> Iterator[Milestone]:
    """Only the latest hundred that was reached in the period."""
    days = ledger.days_played(person.id)
    reached = bisect_right(days, period.last) // _GAMES_APART * _GAMES_APART
    if reached > bisect_left(days, period.first):
        yield Milestone(
            person, days[reached - 1], ngettext("%(num)s game played", "%(num)s games played", reached)
        )


def _peaks(system: ClubHooks, people: Iterable[Person], period: Period) -> Iterator[Milestone]:
    replay = replay_of(system)
    for person in people:
        for key in replay.lists_of(person.id):
            if peak := replay.course(key, person.id).new_peak(period.eve, period.last, _GAMES_BEFORE_A_PEAK):
                title = replay.title_of(system.plugin.title, key)
                rating = rounded(peak.rating.value)
                text = gettext("A new peak of %(rating)s in %(system)s", rating=rating, system=title)
                yield Milestone(person, peak.day, text)
