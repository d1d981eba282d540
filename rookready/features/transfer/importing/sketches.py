"""A file's row and a stored game in one shape, so that any two can be compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from rookready.core.events.import_keys import stamp_of
from rookready.core.events.models import Kind
from rookready.core.events.results import Result
from rookready.features.transfer.importing.players import PlayerKey, Players
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.reading.game_rows import GameRow

#: The group of a new game, and that of the game that it is compared with.
Groups = tuple[object, object]


@dataclass(eq=False, slots=True)
class Sketch:
    game: GameRow | StoredGame
    #: Equal for the games of one event, or of one file's day where it names none.
    group: object
    day: date
    players: tuple[PlayerKey, ...]
    result: Result | None
    colours_known: bool
    #: The words of a tournament's name. A club night has none.
    event: frozenset[str]
    round: int | None
    stamp: str
    #: The files that are known to have this game.
    files: set[str] = field(default_factory=set)


def group_of(row: GameRow) -> object:
    if row.facts:
        return row.facts.key
    return (row.file, row.day) if row.fits_any_night else row.event.casefold()


def sketch_row(row: GameRow, players: Players) -> Sketch:
    return Sketch(
        game=row,
        group=group_of(row),
        day=row.day,
        players=tuple(players.find(side) for side in row.sides),
        result=row.result,
        colours_known=row.colours_known,
        event=_words(row.event, row.event_kind),
        round=row.round,
        stamp=row.stamp,
        files={row.file},
    )


def sketch_stored(games: Sequence[StoredGame]) -> list[Sketch]:
    without_rounds = _events_without_rounds(games)
    return [
        Sketch(
            game=game,
            group=game.event_id,
            day=game.day,
            players=game.players,
            result=game.result,
            colours_known=game.colours_known,
            event=_words(game.event_name, game.event_kind),
            round=None if game.event_id in without_rounds else game.round,
            stamp=stamp_of(game.import_key),
        )
        for game in games
    ]


def _words(name: str, kind: Kind) -> frozenset[str]:
    return frozenset(name.casefold().split() if kind is Kind.TOURNAMENT else ())


def _events_without_rounds(games: Sequence[StoredGame]) -> set[int]:
    """Games that came without rounds are all stored in round 1, where a player may then have several."""
    seats = Counter((game.event_id, player) for game in games for player in game.players)
    found = {event_id for (event_id, _), count in seats.items() if count > 1}
    found.update(game.event_id for game in games if game.event_kind is not Kind.TOURNAMENT)
    return found - {game.event_id for game in games if game.round > 1}
