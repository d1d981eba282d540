"""What an event's own page shows, and what it puts first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rookready.base.access.permissions import Permission
from rookready.base.access.viewer import Viewer
from rookready.core.clubs.models import Club
from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import Event, Round, Section, Status
from rookready.core.events.queries import load_whole
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.standings import Standings, standings, standings_title
from rookready.core.events.winners import Winners, winners_of
from rookready.sdk import gettext, pgettext


@dataclass(frozen=True)
class SectionResults:
    section: Section
    standings: Standings
    #: The rounds that the reader can turn to.
    rounds: Sequence[Round]
    #: The round whose boards are shown, if any.
    round: Round | None
    #: Whether that round comes before the standings.
    leads_with_round: bool
    #: It stands in the rounds' place where the games are played in any order.
    grid: Grid | None

    @property
    def standings_title(self) -> str:
        if not self.section.paired_rounds:
            return pgettext("players in an event", "Entered")
        if self.section.event.is_completed:
            return gettext("Final standings")
        return standings_title(self.section)

    @property
    def has_open_games(self) -> bool:
        has_open_grid = self.grid is not None and not self.grid.is_finished
        return has_open_grid or bool(self.section.unfinished_games)


@dataclass(frozen=True)
class ResultsPage:
    parts: Sequence[SectionResults]
    #: Empty until the event is completed, and when the reader has asked for a round.
    winners: Sequence[Winners]

    @property
    def section_with_open_games(self) -> Section | None:
        return next((part.section for part in self.parts if part.has_open_games), None)


def results_page(
    club: Club, viewer: Viewer, event: Event, only: Section | None, round_number: int | None
) -> ResultsPage:
    """Every section, or `only` one. `round_number` is the round that the reader has asked for."""
    load_whole(event)
    sections = [only] if only else event.sections
    parts = [
        _section_results(club, viewer, section, round_number, is_alone=len(sections) == 1)
        for section in sections
    ]
    winners = []
    if event.is_completed:
        found = [winners_of(part.section, part.standings) for part in parts if not part.leads_with_round]
        winners = [each for each in found if each]
    own_first = sorted(parts, key=lambda part: not _has_family_in(viewer, part.section))
    return ResultsPage(own_first, winners)


def _section_results(
    club: Club, viewer: Viewer, section: Section, round_number: int | None, *, is_alone: bool
) -> SectionResults:
    event = section.event
    can_add_games = viewer.can(Permission.RUN_EVENTS) and not event.is_completed
    rounds = [round_ for round_ in section.rounds if round_.games or can_add_games]
    table = standings(section)
    grid = grid_of(section, table)
    if grid:
        rounds = [round_ for round_ in rounds if round_.is_knockout]
    asked_for = next((round_ for round_ in rounds if round_.number == round_number), None)
    is_running = event.status is Status.RUNNING
    if asked_for:
        shown: Round | None = asked_for
    elif grid:
        shown = round_in_play(club, section)
    elif is_alone and event.is_completed:
        shown = section.latest_round
    elif is_alone and rounds:
        shown = round_in_play(club, section) or rounds[0]
    elif is_running:
        shown = round_in_play(club, section)
    else:
        shown = None
    leads_with_round = shown is not None and (is_running or asked_for is not None)
    return SectionResults(section, table, rounds, shown, leads_with_round, grid)


def _has_family_in(viewer: Viewer, section: Section) -> bool:
    return any(entry.member_id in viewer.family for entry in section.entries)
