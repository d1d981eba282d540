"""Telling which rows of a file the club already has.

Each stored game answers for one row. So a file imported twice adds nothing, while two equal rows are two games.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rookready.core.clubs.models import Club
from rookready.core.events.import_keys import lacks_a_name, make_key, without
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.namesakes import with_a_tag_for_each_seat
from rookready.features.transfer.importing.players import PlayerKey, Players, side_key
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.importing.stored_games import StoredGame, erased_guests, stored_games
from rookready.features.transfer.reading.game_rows import GameRow, Games
from rookready.features.transfer.reading.repeats import may_be_a_rematch

#: Stands in for any erased player when games are compared.
_SOMEONE_ERASED = object()


@dataclass(frozen=True)
class SiftedGames:
    """The files' rows, sifted into those that are new to the club and those that it has."""

    players: Players
    new: list[GameRow]
    known: list[tuple[GameRow, StoredGame]]
    #: The club's games that no row stands for.
    unclaimed: list[StoredGame]
    #: The members and guests who have been erased.
    erased: set[PlayerKey]
    #: The rows that are the same as a game of another file or of the club's records, each with that game.
    same: Sequence[tuple[GameRow, GameRow | StoredGame]] = ()


def import_key(row: GameRow) -> str:
    facts = (row.day, row.result, row.event.casefold(), row.round)
    black_name = row.black.as_written if row.black else ""
    return make_key(facts, row.white.as_written, black_name, row.stamp)


def sift_games(club: Club, read: Games, roster: RosterIndex, choices: Choices) -> SiftedGames:
    """Find each row's game by what the row said when it was imported, or else by what the game says now."""
    rows = with_a_tag_for_each_seat(read.rows, roster)
    claims = _Claims(rows, stored_games(club))
    claims.claim_by_key(roster)
    players = Players(roster, rows, choices, _former_members(claims, roster), read.entrants)
    claims.claim_by_facts(players, erased=set())
    erased: set[PlayerKey] = {member.id for member in roster.members.values() if member.erased}
    erased.update(erased_guests(club))
    if erased:
        # An erased player can be any stranger in the files, so that their games don't bring the name back.
        claims.claim_by_facts(players, erased)
    claims.give_up_rematches(players)
    return SiftedGames(
        players=players,
        new=[row for _, row in claims.open_rows()],
        known=[(rows[index], claims.claimed[index]) for index in sorted(claims.claimed)],
        unclaimed=list(claims.unclaimed.values()),
        erased=erased,
        same=read.repeats,
    )


class _Claims:
    """Which stored game each row stands for. A game can be claimed by only one row."""

    def __init__(self, rows: Sequence[GameRow], games: Sequence[StoredGame]) -> None:
        self.rows = rows
        #: By the index of the row that claimed it.
        self.claimed: dict[int, StoredGame] = {}
        #: By game id.
        self.unclaimed = {game.id: game for game in games}

    def open_rows(self) -> list[tuple[int, GameRow]]:
        """The rows that have claimed no game, with their indexes."""
        return [(index, row) for index, row in enumerate(self.rows) if index not in self.claimed]

    def claim_by_key(self, roster: RosterIndex) -> None:
        if not self.unclaimed:
            return
        by_key = defaultdict(list)
        for game in reversed(self.unclaimed.values()):  # so that `pop` gives the oldest
            by_key[game.import_key or ""].append(game)
        for index, row in enumerate(self.rows):
            if games := by_key.get(import_key(row)):
                self._claim(index, games.pop())
        if not any(lacks_a_name(key) for key in by_key):
            return
        for index, row in self.open_rows():
            for key in _keys_after_erasure(row, roster):
                if games := by_key.get(key):
                    self._claim(index, games.pop())
                    break

    def claim_by_facts(self, players: Players, erased: set[PlayerKey]) -> None:
        """Go by the day, players, event, round and result. Any stranger is taken for any of the `erased`."""
        if not self.unclaimed:
            return
        by_day_and_players = defaultdict(list)
        for game in self.unclaimed.values():
            white = _SOMEONE_ERASED if game.white in erased else game.white
            black = _SOMEONE_ERASED if game.black in erased else game.black
            by_day_and_players[game.day, white, black].append(game)
        for index, row in self.open_rows():
            white, black = players.find_pair(row)
            games = []
            for pair in product(_who_it_may_be(white, erased), _who_it_may_be(black, erased)):
                games += by_day_and_players.get((row.day, *pair), [])
            self._claim_best(index, games)

    def give_up_rematches(self, players: Players) -> None:
        """Leave a claim to be asked about, if it is one of few that a file and the club share on its day."""
        if not self.claimed:
            return
        in_both = Counter((self.rows[index].file, self.rows[index].evening) for index in self.claimed)
        in_the_file = Counter((row.file, row.evening) for row in self.rows)
        in_the_club = Counter(game.evening for game in (*self.claimed.values(), *self.unclaimed.values()))
        for index, game in list(self.claimed.items()):
            row = self.rows[index]
            evening = (row.file, row.evening)
            is_chance = may_be_a_rematch(
                row, in_both=in_both[evening], here=in_the_file[evening], there=in_the_club[game.evening]
            )
            # A game that was corrected since, or whose player was erased, wouldn't be found again.
            if is_chance and game.is_still_as_in(row, players.find_pair(row)):
                self.unclaimed[game.id] = self.claimed.pop(index)

    def _claim_best(self, index: int, games: Sequence[StoredGame]) -> None:
        """Claim the first game that fits the row, or rather one whose event has the very name that the row gives."""
        row = self.rows[index]
        fitting = [
            game
            for game in games
            if game.id in self.unclaimed and row.result in (None, game.result) and game.fits(row)
        ]
        best = [game for game in fitting if game.has_event_name_of(row)] or fitting
        if best:
            self._claim(index, best[0])

    def _claim(self, index: int, game: StoredGame) -> None:
        self.claimed[index] = self.unclaimed.pop(game.id)


def _who_it_may_be(player: PlayerKey | None, erased: set[PlayerKey]) -> list[object]:
    is_stranger = isinstance(player, str)
    return [player, _SOMEONE_ERASED] if erased and is_stranger else [player]


def _keys_after_erasure(row: GameRow, roster: RosterIndex) -> Iterator[str]:
    """The keys that the row's game may have if a player was erased. Only a stranger's name can have been theirs."""
    white_is_stranger = not roster.alike(row.white.name)
    # A bye has one player, who answers for both names in its key.
    black_is_stranger = not roster.alike(row.black.name) if row.black else white_is_stranger
    key = import_key(row)
    if white_is_stranger:
        yield without(key, white=True, black=False)
    if black_is_stranger:
        yield without(key, white=False, black=True)
    if white_is_stranger or black_is_stranger:
        yield without(key, white=True, black=True)


def _former_members(claims: _Claims, roster: RosterIndex) -> dict[str, int]:
    """Member ids by side key: a name that has left the roster still means the member who has all its games."""
    if not claims.claimed:
        return {}
    went_to = defaultdict(set)
    for index, game in claims.claimed.items():
        for side, player in zip(claims.rows[index].sides, (game.white, game.black), strict=False):
            went_to[side].add(player)
    # A member whom the files have under their own name is not also someone else in them.
    ruled_out = {member.id for member in roster.members.values() if member.erased}
    for side in {side for row in claims.rows for side in row.sides}:
        ruled_out.update(member.id for member in roster.alike(side.name))
    former = {}
    for side, players in went_to.items():
        player, *others = players
        if isinstance(player, int) and not others and player not in ruled_out:
            former[side_key(side)] = player
    return former
