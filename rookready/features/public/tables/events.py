"""Which events are public, and how much of each: what has been played, and nothing of what is to come."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import ColumnElement, Select, case, select

from rookready.core.clubs.models import Club
from rookready.core.events.copies import with_only
from rookready.core.events.formats import rules_of
from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import IS_LISTED, Event, Game, Kind, Round, Section, Status
from rookready.core.events.outings import SectionCrosstable, section_crosstable
from rookready.core.events.public_names import public_entry_names
from rookready.core.events.public_tables import names_a_rating, public_byes, public_standings
from rookready.core.events.queries import load_whole
from rookready.core.events.results import PLAYED
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.split_parts import split_parts
from rookready.core.events.standings import Standings, standings_title
from rookready.features.public.models import PublicSite
from rookready.sdk import fold, gettext, lazy_gettext

#: An event's tables, by the value of `show` in an address.
EVENT_TABLES = {
    "standings": lazy_gettext("Standings"),
    "games": lazy_gettext("Games"),
    "crosstable": lazy_gettext("Crosstable"),
}


def is_over_by_now(club: Club) -> ColumnElement[bool]:
    """A night ends with its day, even if nobody completes it. A tournament may run late."""
    is_past_night = (Event.kind == Kind.NIGHT) & (Event.ends_on < club.playing_day())
    return (Event.status == Status.COMPLETED) | is_past_night


def is_under_way(club: Club, event: Event) -> bool:
    """The opposite of `is_over_by_now`, for an event that has begun."""
    is_past_night = event.kind is Kind.NIGHT and event.ends_on < club.playing_day()
    return not event.is_completed and not is_past_night


def public_events(club: Club) -> Select[Event]:
    """The events that have begun: running ones first, and then the latest. A cancelled event is a draft."""
    has_begun = (Event.status != Status.DRAFT) & (Event.starts_on <= club.today())
    query = select(Event).where(Event.club_id == club.id, IS_LISTED, has_begun)
    is_over = is_over_by_now(club)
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
        return public_standings(self.section, self.names)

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
        """In order of name, since boards go by rating."""
        boards = sorted(round_.boards, key=lambda game: fold(self.names[game.white_id]))
        return boards + sorted(public_byes(round_), key=lambda bye: fold(self.names[bye.white_id]))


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
        elif site.shows_age_categories and section not in quads and not names_a_rating(section):
            title = section.name
        else:
            title = gettext("Section %(number)s", number=number)
        if rounds := _rounds_begun(site.club, section):
            names = public_entry_names(site.club, section)
            shown.append(PublicSection(with_only(rounds, section), number, title, names))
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
