"""An event as the hall sees it: on the projector, on paper and behind the public link. Never with a rating."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rookready.core.clubs.models import Club
from rookready.core.events.grid import Grid, grid_of
from rookready.core.events.models import Entry, Event, Game, Round, Section
from rookready.core.events.public_names import in_public_order, public_entry_names
from rookready.core.events.queries import entry_labels, load_whole
from rookready.core.events.round_in_play import round_in_play
from rookready.core.events.standings import Standings, standings
from rookready.core.members.alphabet import filed_under
from rookready.core.members.names import split_name
from rookready.core.members.roster import people
from rookready.sdk.text import fold


@dataclass(frozen=True)
class WallSection:
    section: Section
    #: The players' names, by entry id.
    names: Mapping[int, str]
    round: Round | None
    standings: Standings
    #: It stands in the round's place where the games are played in any order.
    grid: Grid | None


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
    everyone = {} if public else people(club)
    parts = []
    for section in event.sections:
        if section.entries:
            table = standings(section)
            if public:
                names = public_entry_names(club, section)
                table = in_public_order(table, names)
            else:
                names = entry_labels(section, everyone)
            round_ = round_in_play(club, section)
            parts.append(WallSection(section, names, round_, table, grid_of(section, table)))
    return parts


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
