"""Finding the games of two matching events that differ in one player.

A sheet may have a nickname where a PGN has the full name, and a copy of a file may have a player corrected.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from rookready.features.transfer.importing.likeness import Likeness
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.sketches import Groups, Sketch


class OtherPlayers:
    """Searches among the games that have no look-alike yet."""

    def __init__(self, file: Sequence[Sketch], pool: Mapping[object, Sequence[Sketch]]) -> None:
        """`pool` has the other games by group."""
        self._pool = pool
        self._by_group = defaultdict(list)
        for new in file:
            self._by_group[new.group].append(new)
        self._in_the_file = _players_of(file)
        self._used: set[Sketch] = set()
        #: Who the file's players are in the other games.
        self._known_as: dict[PlayerKey, PlayerKey] = {}
        #: A day in the file, and a day that the other games have for it.
        self._days_alike: set[tuple[date, date]] = set()

    def learn_from(self, chosen: Sequence[Likeness]) -> None:
        for each in chosen:
            self._used.update((each.new, each.other))
            self._days_alike.add((each.new.day, each.other.day))
            if not each.is_correction:
                self._known_as.update(zip(each.new.players, each.players, strict=True))
                self._in_the_file.update(each.players)

    def likenesses(self, matching: set[Groups], one_event: set[Groups]) -> Iterator[Likeness]:
        """Most games of the `matching` groups look alike. Those in `one_event` have the very same games in common."""
        for groups in sorted(matching | one_event, key=str):
            group, other_group = groups
            if group not in self._by_group or other_group not in self._pool:
                continue
            in_the_other = _players_of(self._pool[other_group])
            for each, player, other_player in self._with_a_player_in_common(group, other_group):
                is_only_a_name = player not in in_the_other and other_player not in self._in_the_file
                if player == other_player or (is_only_a_name and player not in self._known_as):
                    yield each
                elif groups in one_event and each.same_day and each.other.files:
                    yield each._replace(is_correction=True)

    def _with_a_player_in_common(
        self, group: object, other_group: object
    ) -> Iterator[tuple[Likeness, PlayerKey, PlayerKey]]:
        """Games that agree in all but their second player, each with the new game's and the other game's."""
        by_player = defaultdict(list)
        for other in self._open_games(self._pool[other_group]):
            white, black = other.players
            by_player[white].append((other, black))
            by_player[black].append((other, white))
        for new in self._open_games(self._by_group[group]):
            white, black = (self._known_as.get(player, player) for player in new.players)
            for common, player in ((white, black), (black, white)):
                for other, other_player in by_player.get(common, ()):
                    players = (white, other_player) if common == white else (other_player, black)
                    each = Likeness(new, other, players, has_one_date=True)
                    days_fit = each.same_day or (new.day, other.day) in self._days_alike
                    if (
                        days_fit
                        and each.may_be_one
                        and each.is_evidence
                        and each.colours_fit
                        and each.rounds_fit
                    ):
                        yield each, player, other_player

    def _open_games(self, games: Sequence[Sketch]) -> list[Sketch]:
        return [game for game in games if len(game.players) == 2 and game not in self._used]


def _players_of(games: Sequence[Sketch]) -> set[PlayerKey]:
    return {player for game in games for player in game.players}
