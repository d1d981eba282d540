"""Copies of an event's rows, from which a reader can leave things out without changing the database."""

from collections.abc import Sequence
from typing import Any, TypeVar

from sqlalchemy import inspect

from rookready.base.database import Base
from rookready.core.events.models import Game, Round, Section

Row = TypeVar("Row", bound=Base)


def copy_of(row: Row, **changes: Any) -> Row:
    values = {column.key: getattr(row, column.key) for column in inspect(type(row)).column_attrs}
    return type(row)(**values | changes)


def with_only(rounds: Sequence[Round], section: Section) -> Section:
    """The section without its other rounds, whose byes would otherwise count in its standings."""
    if all(round_ in rounds or not round_.games for round_ in section.rounds):
        return section
    entries = {entry.id: copy_of(entry, member=entry.member) for entry in section.entries}

    def copy_game(game: Game) -> Game:
        black = entries[game.black_id] if game.black_id else None
        return copy_of(game, white=entries[game.white_id], black=black)

    copies = [copy_of(round_, games=[copy_game(game) for game in round_.games]) for round_ in rounds]
    return copy_of(section, event=copy_of(section.event), entries=list(entries.values()), rounds=copies)
