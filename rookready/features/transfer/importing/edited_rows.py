"""Noticing rows that were edited since the last import. Taken as new, each would count one game twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from rookready.features.transfer.importing.known_games import SiftedGames
from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.reading.game_rows import GameRow
from rookready.sdk import ngettext

#: Stored games, each with the new row that may be a copy of it.
_Copies = dict[StoredGame, GameRow]


def edited_rows(games: SiftedGames) -> Iterator[tuple[GameRow, StoredGame]]:
    """Each new row that looks like a changed copy of a stored game, with that game. Either may come again."""
    evenings_in_file = {game.evening for _, game in games.known}
    for row, game in _same_day_games(games):
        white, black = games.players.find_pair(row)
        # If the file still holds an evening but has lost one of its games, that game was probably edited.
        is_lost = game.import_key is not None and game.evening in evenings_in_file
        same_pair = (white, black) == (game.white, game.black)
        if (same_pair and game.fits(row)) or (is_lost and _differs_little(row, white, black, game)):
            yield row, game
    yield from _with_new_dates(games)


def _same_day_copies(games: SiftedGames) -> _Copies:
    return {
        game: row
        for row, game in _same_day_games(games)
        if games.players.find_pair(row) == (game.white, game.black) and row.result is game.result
    }


def _same_day_games(games: SiftedGames) -> Iterator[tuple[GameRow, StoredGame]]:
    """Each new row, with each unclaimed game of that day which has one of its players and may have begun alike."""
    if not games.unclaimed:
        return
    by_day_and_player = defaultdict(list)
    for game in games.unclaimed:
        for player in game.players:
            by_day_and_player[game.day, player].append(game)
    for row in games.new:
        for side in row.sides:
            for game in by_day_and_player.get((row.day, games.players.find(side)), []):
                if game.began_like(row):
                    yield row, game


def _differs_little(row: GameRow, white: PlayerKey, black: PlayerKey | None, game: StoredGame) -> bool:
    """Whether the row has the game's two players in either order, or only one player is different."""
    if {white, black} == {game.white, game.black}:
        return True
    one_player_stayed = white == game.white or black == game.black
    return one_player_stayed and row.result is game.result and game.is_in_round_of(row)


def _repeated_evenings(games: SiftedGames, copies: _Copies) -> Iterator[tuple[GameRow, StoredGame]]:
    """A whole evening repeating itself, pairing for pairing and result for result, is no coincidence."""
    stored = Counter(game.evening for game in games.unclaimed)
    repeated = Counter(game.evening for game in copies)
    for game, row in copies.items():
        if stored[game.evening] > 1 and repeated[game.evening] == stored[game.evening]:
            yield row, game


def _with_new_dates(games: SiftedGames) -> Iterator[tuple[GameRow, StoredGame]]:
    """A file that still holds an event's other games, or the nights around one, has not lost a game by chance."""
    if not games.known:
        return
    events_in_file = {game.event_id for _, game in games.known}
    first_day = min(game.day for _, game in games.known)
    last_day = max(game.day for _, game in games.known)
    lost: dict[tuple[object, ...], list[StoredGame]] = defaultdict(list)
    for game in games.unclaimed:
        if game.import_key is not None:
            lost[game.white, game.black, game.result].append(game)
    copies_by_new_day: dict[date, _Copies] = defaultdict(dict)
    for row in games.new:
        white, black = games.players.find_pair(row)
        for game in lost.get((white, black, row.result), []):
            if not game.fits(row):
                continue
            if game.event_id in events_in_file or first_day <= game.day <= last_day:
                yield row, game
            copies_by_new_day[row.day][game] = row
    for copies in copies_by_new_day.values():
        yield from _repeated_evenings(games, copies)


def edit_notes(games: SiftedGames, asked_about: Iterable[GameRow]) -> Iterator[str]:
    """Notes on what may be a copy but is too slight to ask about, and on what the files can't change."""
    asked = {id(row) for row in asked_about}
    lines = {row.line for row in _same_day_copies(games).values() if id(row) not in asked}
    if lines:
        yield (
            ngettext(
                "Added %(num)s game whose day, players and result the club already has in another event "
                "or round, the first on line %(line)s. If they are the same games, delete the copies.",
                "Added %(num)s games whose day, players and result the club already has in another event "
                "or round, the first on line %(line)s. If they are the same games, delete the copies.",
                len(lines),
                line=min(lines),
            )
        )
    differing = [
        row.line
        for row, game in games.known
        if row.rated != game.rated or row.time_control not in (None, game.time_control)
    ]
    if differing:
        yield (
            ngettext(
                "For %(num)s game already there, the first on line %(line)s, the time control or “rated” "
                "differs from the club's record. The record was kept: change it on the event's page.",
                "For %(num)s games already there, the first on line %(line)s, the time control or “rated”"
                " differs from the club's record. The record was kept: change it on the event's page.",
                len(differing),
                line=min(differing),
            )
        )
