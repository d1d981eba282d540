"""Which events are public, and how much of each: what has been played, and nothing of what is to come."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import Select, case, select

from rookready.core.clubs.models import Club
from rookready.core.events.copies import copy_of
from rookready.core.events.formats import rules_of
from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import IS_LISTED, Event, Game, Round, Section, Status
from rookready.core.events.outings import SectionCrosstable, section_crosstable
from rookready.core.events.public_names import in_public_order, public_entry_names
from rookready.core.events.queries import load_whole
from rookready.core.events.results import PLAYED, Result
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.split_parts import split_parts
from rookready.core.events.standings import Standings, standings, standings_title
from rookready.features.public.models import PublicSite
from rookready.sdk import fold, gettext, lazy_gettext

#: An event's tables, by the value of `show` in an address.
EVENT_TABLES = {
    "standings": lazy_gettext("Standings"),
    "games": lazy_gettext("Games"),
    "crosstable": lazy_gettext("Crosstable"),
}
#: A number as long as a rating, as in "U1400" or "Under 800".
_RATING = re.compile(r"\d{3}")


def public_events(club: Club) -> Select[Event]:
    """The events that have begun: running ones first, and then the latest. A cancelled event is a draft."""
    has_begun = (Event.status != Status.DRAFT) & (Event.starts_on <= club.today())
    query = select(Event).where(Event.club_id == club.id, IS_LISTED, has_begun)
    is_over = Event.status == Status.COMPLETED
    # A running event goes by its start, which puts tonight above a tournament that lasts all season.
    day = case((is_over, Event.ends_on), else_=Event.starts_on)
    return query.order_by(is_over, day.desc(), Event.id.desc())


@dataclass(frozen=True)
class PublicSection:
    #: It holds only the rounds that have begun. Its name, its id and its board numbers are not for the page.
    section: Section
    #: What stands for it in an address.
    number: int
    #: Empty if the event has no other section.
    title: str
    #: The players' names, by entry id.
    names: Mapping[int, str]

    @cached_property
    def standings(self) -> Standings:
        table = in_public_order(standings(self.section), self.names)
        if self.section.tie_breaks and not table.tie_breaks:
            table = replace(table, note="")  # the reason why there are none can name a player
        if rules_of(self.section).is_played_in_any_order:
            return table
        # Anyone else has only been checked in, or has asked for a bye.
        paired = {entry for game in self.section.games if not game.requested for entry in game.players}
        return replace(table, lines=[line for line in table.lines if line.entry in paired])

    @property
    def standings_title(self) -> str:
        if self.section.event.is_completed:
            return gettext("Final standings")
        return standings_title(self.section)

    @cached_property
    def grid(self) -> Grid | None:
        return grid_of(self.section, self.standings)

    @property
    def crosstable(self) -> SectionCrosstable:
        return section_crosstable(self.section, self.standings)

    @property
    def rounds(self) -> list[Round]:
        """Games that are played in any order have no rounds, but their playoff has."""
        rounds = self.section.paired_rounds
        if rules_of(self.section).is_played_in_any_order:
            return [round_ for round_ in rounds if round_.is_knockout]
        return rounds

    def round_to_show(self, number: int | None) -> Round | None:
        """The round of this number, or without a number the latest."""
        return next((each for each in reversed(self.rounds) if number in (None, each.number)), None)

    def games_of(self, round_: Round) -> list[Game]:
        """In order of name, since boards go by rating. Of the byes, only the odd player's is listed."""
        boards = sorted(round_.boards, key=lambda game: fold(self.names[game.white_id]))
        byes = [bye for bye in round_.byes if not bye.requested and bye.result is not Result.ZERO_BYE]
        return boards + sorted(byes, key=lambda bye: fold(self.names[bye.white_id]))


def public_sections(site: PublicSite, event: Event) -> list[PublicSection]:
    """The sections in which play has begun."""
    load_whole(event)
    # Sections are often made from the strongest or the youngest on, so they go by their first entry instead.
    entered = sorted((each for each in event.sections if each.entries), key=lambda each: each.entries[0].id)
    quads = {section for section, part in split_parts(event).items() if part.is_quad}
    shown = []
    for number, section in enumerate(entered, 1):
        if len(entered) == 1:
            title = ""
        elif site.shows_age_categories and section not in quads and not _RATING.search(section.name):
            title = section.name
        else:
            title = gettext("Section %(number)s", number=number)
        if rounds := _rounds_begun(site.club, section):
            names = public_entry_names(site.club, section)
            shown.append(PublicSection(_with_only(rounds, section), number, title, names))
    return shown


def _rounds_begun(club: Club, section: Section) -> list[Round]:
    """A later round tells who has asked for a bye, or has withdrawn."""
    if section.event.is_completed or rules_of(section).is_played_in_any_order:
        return section.rounds if section.paired_rounds else []
    in_play = round_in_play(club, section)
    begun = []
    for round_ in section.paired_rounds:
        is_due = in_play is not None and round_.number <= in_play.number and round_.day <= club.today()
        if round_.boards and (is_due or any(game.result in PLAYED for game in round_.boards)):
            begun.append(round_)
    return begun


def _with_only(rounds: Sequence[Round], section: Section) -> Section:
    """The section without its other rounds, whose byes would otherwise count in its standings."""
    if all(round_ in rounds or not round_.games for round_ in section.rounds):
        return section
    entries = {entry.id: copy_of(entry, member=entry.member) for entry in section.entries}

    def copy_game(game: Game) -> Game:
        black = entries[game.black_id] if game.black_id else None
        return copy_of(game, white=entries[game.white_id], black=black)

    copies = [copy_of(round_, games=[copy_game(game) for game in round_.games]) for round_ in rounds]
    return copy_of(section, event=copy_of(section.event), entries=list(entries.values()), rounds=copies)
