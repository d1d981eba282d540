"""An event as the hall sees it: on the projector, on paper and behind the public link. Never with a rating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rookready.core.clubs.models import Club
from rookready.core.events.copies import with_only
from rookready.core.events.formats import rules_of
from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import Entry, Event, Game, Round, Section
from rookready.core.events.public_names import public_entry_names
from rookready.core.events.public_tables import names_a_rating, public_byes, public_standings
from rookready.core.events.queries import entry_labels, load_whole
from rookready.core.events.results import PLAYED
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.standings import Standings, standings
from rookready.core.members.alphabet import filed_under
from rookready.core.members.names import split_name
from rookready.core.members.roster import people
from rookready.sdk import gettext
from rookready.sdk.text import fold


@dataclass(frozen=True)
class WallSection:
    section: Section
    title: str
    #: The players' names, by entry id.
    names: Mapping[int, str]
    round: Round | None
    #: The round's games and byes that are listed.
    games: Sequence[Game]
    standings: Standings
    #: It stands in the round's place where the games are played in any order.
    grid: Grid | None

    @property
    def is_played_in_any_order(self) -> bool:
        return rules_of(self.section).is_played_in_any_order


class Seat(NamedTuple):
    """One line of the list in which a player looks for their own name."""

    entry: Entry
    name: str
    game: Game
    #: The opponent's name, or None for a bye.
    opponent: str | None

    @property
    def is_white(self) -> bool:
        return self.entry is self.game.white


class NamePreview(NamedTuple):
    """A section's players by entry id, as the club and as the public see them."""

    section: Section
    labels: Mapping[int, str]
    public_names: Mapping[int, str]


def wall_sections(club: Club, event: Event, *, public: bool) -> list[WallSection]:
    load_whole(event)
    sections = [section for section in event.sections if section.entries]
    if public:
        return [_public_section(club, section, number) for number, section in enumerate(sections, 1)]
    everyone = people(club)
    parts = []
    for section in sections:
        names, table = entry_labels(section, everyone), standings(section)
        round_ = round_in_play(club, section)
        games = round_.games if round_ else []
        parts.append(WallSection(section, section.name, names, round_, games, table, grid_of(section, table)))
    return parts


def _public_section(club: Club, section: Section, number: int) -> WallSection:
    title = gettext("Section %(number)s", number=number) if names_a_rating(section) else section.name
    names = public_entry_names(club, section)
    round_ = round_in_play(club, section)
    games = round_.boards + public_byes(round_) if round_ else []
    so_far = with_only(_rounds_so_far(section, round_), section)
    table = public_standings(so_far, names)
    grid = grid_of(so_far, table) if table.lines else None
    return WallSection(section, title, names, round_, games, table, grid)


def _rounds_so_far(section: Section, in_play: Round | None) -> list[Round]:
    """A later round tells who has asked for a bye, or has withdrawn."""
    if in_play is None or section.event.is_completed or rules_of(section).is_played_in_any_order:
        return section.rounds
    return [
        round_
        for round_ in section.paired_rounds
        if round_.number <= in_play.number or any(game.result in PLAYED for game in round_.boards)
    ]


def name_previews(club: Club, event: Event) -> list[NamePreview]:
    everyone = people(club)
    return [
        NamePreview(section, entry_labels(section, everyone), public_entry_names(club, section))
        for section in event.sections
        if section.entries
    ]


def alphabetical_seats(round_: Round, names: Mapping[int, str]) -> list[Seat]:
    """A seat for each player of the round, in order of last name, as on the roster."""
    seats = []
    for game in round_.games:
        white = names[game.white.id]
        if game.black is None:
            seats.append(Seat(game.white, white, game, opponent=None))
        else:
            black = names[game.black.id]
            seats.append(Seat(game.white, white, game, opponent=black))
            seats.append(Seat(game.black, black, game, opponent=white))
    return sorted(seats, key=lambda seat: (sort_name(seat.entry), seat.game.board))


def sort_name(entry: Entry) -> str:
    if entry.member:
        return filed_under(entry.member.sort_name, entry.member.name)
    first, last = split_name(entry.name)
    return filed_under(fold(f"{last} {first}"), entry.name)
