"""Spreadsheets of a ratings table and of one member's history, no more exact than the pages show them.

An unrounded change would give away a hidden opponent's rating.
"""

import sys
from collections.abc import Iterator, Sequence

from rookready.base.access.viewer import Viewer
from rookready.base.sheets import Sheet, Value
from rookready.base.translation import in_english
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.history import member_history
from rookready.core.ratings.table import RatingRow
from rookready.sdk import CorrectionEntry, EventEntry, GameLine, History, Rating, rounded

_HISTORY_COLUMNS = (
    "date",
    "list",
    "event",
    "round",
    "opponent",
    "colour",
    "score",
    "outcome",
    "rating before",
    "rating after",
    "band after",
    "opponent's rating",
    "expected score",
    "note",
)


@in_english()
def ratings_sheet(system: ClubHooks, table: Sequence[RatingRow]) -> Sheet:
    titles = replay_of(system).list_titles
    rows = [
        [
            row.rank,
            row.person.name,
            _value(row.standing.rating),
            _band(row.standing.rating),
            row.standing.games,
            titles[row.standing.list_key],
        ]
        for row in table
    ]
    return Sheet(system.plugin.title, ["rank", "name", "rating", "band", "games", "list"], rows)


@in_english()
def history_sheet(system: ClubHooks, viewer: Viewer, member_id: int) -> Sheet:
    rows = history_rows(system, viewer, member_id)
    cells = [[row.get(column) for column in _HISTORY_COLUMNS] for row in rows]
    return Sheet(system.plugin.title, _HISTORY_COLUMNS, cells)


def history_rows(
    system: ClubHooks, viewer: Viewer, member_id: int, list_key: str | None = None
) -> list[dict[str, Value]]:
    """A member's games and corrections, one list after another, and the oldest first within each.

    A row has its cells by column, and lacks the blank ones. The ids and the list's key are in no spreadsheet.
    """
    rows = []
    for key in [list_key] if list_key else replay_of(system).list_titles:
        history = member_history(system, viewer, member_id, key, page=1, per_page=sys.maxsize)
        for cells in _history_cells(history):
            rows.append(cells | {"list": history.current.title, "list key": key})
    return rows


def _history_cells(history: History) -> Iterator[dict[str, Value]]:
    for entry in reversed(history.entries):
        if isinstance(entry, CorrectionEntry):
            yield _correction_cells(entry)
        else:
            for game in entry.games:
                cells = _game_cells(game) | {"event": entry.name, "event id": entry.event_id}
                if game.move and not game.move.is_its_own:
                    cells |= _shared_move_cells(history, entry)
                yield cells


def _shared_move_cells(history: History, entry: EventEntry) -> dict[str, Value]:
    """What stands in the row of a game that has no move of its own."""
    if history.moves_by_event and entry.before and entry.after:
        return _rating_cells(entry.before, entry.after) | {
            "note": "The ratings are before and after the whole event."
        }
    return {"rating before": None, "note": "Revised. The rating is that day's, as it is now understood."}


def _correction_cells(entry: CorrectionEntry) -> dict[str, Value]:
    return {
        "date": entry.day,
        "event": "Correction",
        **_rating_cells(entry.before, entry.after),
        "note": entry.reason,
    }


def _game_cells(game: GameLine) -> dict[str, Value]:
    cells: dict[str, Value] = {
        "date": game.day,
        "game id": game.game_id,
        "round": game.round,
        "opponent id": game.opponent_id,
        "opponent": game.opponent,
        "colour": game.colour,
        "score": game.score,
        "outcome": game.outcome,
        "note": game.not_counted,
    }
    if game.move:
        cells |= _rating_cells(game.move.before, game.move.after)
        cells["opponent's rating"] = _value(game.move.opponent_rating)
        if game.move.expected is not None:
            cells["expected score"] = round(game.move.expected, 2)
    return cells


def _rating_cells(before: Rating, after: Rating) -> dict[str, Value]:
    return {"rating before": _value(before), "rating after": _value(after), "band after": _band(after)}


def _value(rating: Rating | None) -> int | None:
    return rounded(rating.value) if rating else None


def _band(rating: Rating) -> int | None:
    return None if rating.band is None else rounded(rating.band)
