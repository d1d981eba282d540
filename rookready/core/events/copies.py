"""Copies of an event's rows, from which a reader can leave things out without changing the database."""

from typing import Any, TypeVar

from sqlalchemy import inspect

from rookready.base.database import Base

Row = TypeVar("Row", bound=Base)


def copy_of(row: Row, **changes: Any) -> Row:
    values = {column.key: getattr(row, column.key) for column in inspect(type(row)).column_attrs}
    return type(row)(**values | changes)
