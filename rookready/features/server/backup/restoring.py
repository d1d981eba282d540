"""Loading a backup into an empty installation: all of it, or nothing."""

import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import IO, Any

from sqlalchemy import Connection, Engine, Table, insert, select
from sqlalchemy.exc import DataError, IntegrityError

from rookready.base.schema import CORE, Branch, changing_schema, knows, upgrade
from rookready.features.server.backup.contents import (
    BACKUP_MARK,
    BACKUP_VERSION,
    MANIFEST,
    Manifest,
    TableFacts,
    decoder,
    is_backed_up,
    own_tables,
)
from rookready.features.server.backup.id_counters import continue_after
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import listed

_BATCH = 5000
_SQLITE_MARK = b"SQLite format 3"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    LookupError,
    AttributeError,
    TypeError,
    DataError,
    IntegrityError,
)


class MissingPlugins(Refusal):
    def __init__(self, tables: list[str]) -> None:
        super().__init__(
            f"The backup has data of a plugin that isn't installed here: {listed(tables)}. "
            "Install it first, or leave that data out with --without-missing-plugins."
        )
        self.tables = tables


def restore_backup(
    engine: Engine, path: Path, plugin_branches: Iterable[Branch], *, skip_missing: bool = False
) -> Manifest:
    with path.open("rb") as file:
        return restore_file(engine, file, path.name, plugin_branches, skip_missing=skip_missing)


def restore_file(
    engine: Engine,
    file: IO[bytes],
    file_name: str,
    plugin_branches: Iterable[Branch],
    *,
    skip_missing: bool = False,
    max_unpacked_bytes: int | None = None,
) -> Manifest:
    """The tables are built as they were when the backup was made, filled, and only then brought up to date."""
    branches = {branch.version_table: branch for branch in (CORE, *plugin_branches)}
    try:
        _refuse_a_database_file(file, file_name)
        with zipfile.ZipFile(file) as archive, changing_schema(engine) as connection:
            if max_unpacked_bytes:
                _check_size(archive, max_unpacked_bytes)
            folder = _folder_in(archive)
            manifest: Manifest = json.loads(archive.read(folder + MANIFEST))
            _check_versions(connection, manifest, branches)
            _drop_empty_tables(connection)
            for name, branch in branches.items():
                if name in manifest["revisions"]:
                    upgrade(connection, branch, manifest["revisions"][name])
            tables = [table for table in own_tables(connection).sorted_tables if is_backed_up(table)]
            _check_every_table_exists(manifest, tables, skip_missing)
            for table in tables:
                with archive.open(f"{folder}{table.name}.jsonl") as part:
                    _load(connection, part, table, manifest["tables"][table.name])
            _check_references(connection)
            for branch in branches.values():
                upgrade(connection, branch, "head")
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        message = gettext(
            "%(name)s is damaged, or isn't a backup of Rook Ready (%(cause)s). Nothing was restored.",
            name=file_name,
            cause=cause,
        )
        raise Refusal(message) from None
    return manifest


def _refuse_a_database_file(file: IO[bytes], name: str) -> None:
    if file.read(len(_SQLITE_MARK)) == _SQLITE_MARK:
        raise Refusal(
            gettext(
                "%(name)s is a SQLite database, which needs no restoring. "
                "Copy it into a new data folder as rookready.sqlite3, and serve from that folder.",
                name=name,
            )
        )


def _check_size(archive: zipfile.ZipFile, limit: int) -> None:
    if sum(part.file_size for part in archive.infolist()) > limit:
        raise Refusal(
            gettext(
                "This file unpacks to more than %(megabytes)s MB, which is too much for this page.",
                megabytes=limit // 1_000_000,
            )
        )


def _folder_in(archive: zipfile.ZipFile) -> str:
    """Some browsers unpack a download, and zipping it again puts everything inside a folder."""
    for name in archive.namelist():
        if name.rpartition("/")[2] == MANIFEST:
            return name.removesuffix(MANIFEST)
    raise ValueError(gettext("it has no %(file)s", file=MANIFEST))


def _check_versions(connection: Connection, manifest: Manifest, branches: Mapping[str, Branch]) -> None:
    if manifest["format"] != BACKUP_VERSION and manifest["format"].startswith(BACKUP_MARK):
        raise Refusal(gettext("This backup was made by a newer Rook Ready. Upgrade to restore it."))
    if manifest["format"] != BACKUP_VERSION or CORE.version_table not in manifest["revisions"]:
        raise ValueError(gettext("it is something else"))
    for name, revision in manifest["revisions"].items():
        if name in branches and not knows(connection, branches[name], revision):
            raise Refusal(
                gettext(
                    "This backup was made by a newer %(program)s. Upgrade to restore it.",
                    program=branches[name].owner,
                )
            )


def _drop_empty_tables(connection: Connection) -> None:
    """A server that has only been started has its tables, and nothing in them."""
    found = own_tables(connection)
    if found.tables and CORE.version_table not in found.tables:
        raise Refusal(
            gettext(
                "This database has another program's tables: %(tables)s. Restore into a new one.",
                tables=listed(found.tables),
            )
        )
    if connection.dialect.name == "postgresql" and found.tables:
        # Or a running server could save a first account between the look at a table and its dropping.
        names = ", ".join(connection.dialect.identifier_preparer.quote(name) for name in found.tables)
        connection.exec_driver_sql(f"LOCK TABLE {names}")
    for table in found.sorted_tables:
        if is_backed_up(table) and connection.execute(select(table).limit(1)).first():
            raise Refusal(
                gettext(
                    "This installation has data, which is never overwritten. "
                    "Restore into a new data folder or database."
                )
            )
    found.drop_all(connection)


def _check_every_table_exists(manifest: Manifest, tables: Iterable[Table], skip_missing: bool) -> None:
    here = {table.name for table in tables}
    missing = [name for name, facts in manifest["tables"].items() if facts["rows"] and name not in here]
    if missing and not skip_missing:
        raise MissingPlugins(missing)


def _check_references(connection: Connection) -> None:
    """SQLite's foreign keys are off while its schema changes. PostgreSQL has checked each row as it came."""
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise ValueError(gettext("a row belongs to one that is missing"))


def _row_from(line: bytes, decoders: Mapping[str, Callable[[Any], Any] | None]) -> dict[str, Any]:
    row = dict(zip(decoders, json.loads(line), strict=True))
    for name, decode in decoders.items():
        if decode and row[name] is not None:
            row[name] = decode(row[name])
    return row


def _load(connection: Connection, part: IO[bytes], table: Table, facts: TableFacts) -> None:
    decoders = {name: decoder(table.columns[name]) for name in facts["columns"]}
    connection.execute(table.delete())  # rows that a migration has put there are in the backup too
    count = 0
    while lines := list(islice(part, _BATCH)):  # reading to its end checks its CRC
        connection.execute(insert(table), [_row_from(line, decoders) for line in lines])
        count += len(lines)
    if count != facts["rows"]:
        raise ValueError(gettext("rows are missing"))
    continue_after(connection, table, facts["last_id"])
