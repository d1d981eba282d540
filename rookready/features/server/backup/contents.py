"""What a backup holds, and how values are written in it."""

import base64
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, TypedDict

from sqlalchemy import JSON, Column, Connection, MetaData, Table

from rookready.base.database import Base
from rookready.base.schema import CORE

MANIFEST = "manifest.json"
#: The `format` in the manifest of any version's backup begins with this.
BACKUP_MARK = "rookready backup"
BACKUP_VERSION = f"{BACKUP_MARK} 1"
#: A backup leaves out what is of use only for minutes or days, or only to a running server.
#: It leaves out API tokens too, so that a restore can't bring back one that was revoked.
TRANSIENT_TABLES = frozenset(
    {
        "api_tokens",
        "address_changes",
        "jobs",
        "logins",
        "owed_rewrites",
        "password_attempts",
        "password_resets",
        "set_up_links",
    }
)


class TableFacts(TypedDict):
    columns: list[str]
    rows: int
    #: The highest id ever given out. A merge that is undone takes its old id back, so none may be given again.
    last_id: int | None


class Manifest(TypedDict):
    format: str
    made_at: str
    #: The revision of each line of migrations, by the name of its version table.
    revisions: dict[str, str]
    tables: dict[str, TableFacts]


def own_tables(connection: Connection) -> MetaData:
    """Rook Ready's tables as the database has them, including those of plugins that are no longer installed.

    A backup doesn't upgrade first, so a core table that a migration drops or renames must stay named here.
    """
    found = MetaData()
    found.reflect(
        connection,
        only=lambda name, _: (
            name in Base.metadata.tables or name == CORE.version_table or name.startswith("plugin_")
        ),
    )
    return found


def is_backed_up(table: Table) -> bool:
    """Whether a backup has this table's rows. A version table's one value is in the manifest instead."""
    return not is_version_table(table) and table.name not in TRANSIENT_TABLES


def is_version_table(table: Table) -> bool:
    return table.columns.keys() == ["version_num"]


def encode(value: object) -> str:
    """A value that JSON has no type for, as text."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def decoder(column: Column[Any]) -> Callable[[Any], Any] | None:
    """The function that undoes `encode` for this column, or None if its values need none."""
    if isinstance(column.type, JSON):
        return None
    readers: dict[type, Callable[[Any], Any]] = {
        datetime: datetime.fromisoformat,
        date: date.fromisoformat,
        time: time.fromisoformat,
        Decimal: Decimal,
        bytes: base64.b64decode,
    }
    return readers.get(column.type.python_type)
