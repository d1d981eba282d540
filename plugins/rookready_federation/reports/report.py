"""One event with all that a report to one federation is made from."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rookready.sdk import ClubContext, Event, Period, Player, Section
from rookready_federation.federations import Federation, Kind
from rookready_federation.history import History
from rookready_federation.reports.details import remembered
from rookready_federation.store import Store


@dataclass(frozen=True)
class Report:
    federation: Federation
    event: Event
    #: The sections that are reported. One that nobody has entered never is.
    sections: Sequence[Section]
    details: Mapping[str, str]
    members_ids: Mapping[int, str]
    histories: Mapping[int, History]

    @property
    def players(self) -> list[Player]:
        return [player for section in self.sections for player in section.players]

    @property
    def games_played(self) -> int:
        return len([game for section in self.sections for game in section.pairings if game.is_played])

    def has_own_id(self, player: Player) -> bool:
        return player.member_id in self.members_ids

    def id_of(self, player: Player) -> str:
        """A member's own ID, or else the one that the player has for this event."""
        own = self.members_ids.get(player.member_id or 0)
        return own or player.federation_ids.get(self.federation.key, "")

    def history_of(self, player: Player) -> History:
        return self.histories.get(player.member_id or 0, History())

    def rating_of(self, player: Player, kind: Kind) -> int | None:
        """The rating in force on the event's first day."""
        mark = self.history_of(player).latest(kind, by=self.event.first_day)
        return mark.rating if mark else None


def gather(club: ClubContext, event: Event, federation: Federation, left_out: Collection[int]) -> Report:
    chosen = [section for section in event.sections if section.players and section.id not in left_out]
    sections = [_numbered_without_gaps(section) for section in chosen]
    member_ids = {player.member_id for section in sections for player in section.players if player.member_id}
    store = Store(club, federation)
    details = remembered(club, federation)
    return Report(federation, event, sections, details, store.numbers(), store.histories(member_ids))


def _numbered_without_gaps(section: Section) -> Section:
    """Someone who was taken out leaves a gap in the start numbers, which other programs don't expect."""
    numbers = {player.number: number for number, player in enumerate(section.players, 1)}
    players = []
    for player in section.players:
        cells = [cell._replace(opponent=numbers.get(cell.opponent, 0)) for cell in player.cells]
        players.append(replace(player, number=numbers[player.number], cells=cells))
    return replace(section, players=players)


def time_controls(section: Section) -> list[Sequence[Period]]:
    """Those that its games were played with, the commonest first. Before any game, it is the section's own."""
    played = Counter(tuple(pairing.periods) for pairing in section.pairings if pairing.is_played)
    return [periods for periods, _ in played.most_common()] or [section.periods]
