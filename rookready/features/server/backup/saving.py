"""Writing a backup while the server runs."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, Table, inspect, select, text

from rookready.base.database import snapshot, utc_now
from rookready.base.schema import refuse_if_newer
from rookready.features.server.backup.contents import (
    BACKUP_MARK,
    BACKUP_VERSION,
    MANIFEST,
    Manifest,
    TableFacts,
    encode,
    is_backed_up,
    is_version_table,
    own_tables,
)
from rookready.features.server.backup.drafts import replacing
from rookready.features.server.backup.id_counters import last_id
from rookready.sdk import Refusal

_BATCH = 5000


def has_clubs() -> bool:
    with snapshot() as connection:
        if not inspect(connection).has_table("clubs"):
            return False
        return bool(connection.scalar(text("SELECT count(*) FROM clubs")))


def write_backup(path: Path) -> Manifest:
    """Write one snapshot. It replaces an earlier backup only once it is whole, and never another kind of file."""
    try:
        if path.exists() and path.stat().st_size and not _is_backup(path):
            raise Refusal(f"{path} exists and isn't a backup, so it is left alone. Choose another name.")
        return write_archive(path)
    except OSError as error:
        raise Refusal(f"{path} can't be written: {error.strerror}.") from None


def write_archive(path: Path) -> Manifest:
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        snapshot() as connection,
    ):
        return _write_tables(connection, archive)


def has_changed_since(backup: Path) -> bool:
    """Whether the database has other rows than this backup. It compares each table's CRC, and writes nothing."""
    try:
        with zipfile.ZipFile(backup) as archive:
            saved = {part.filename: part.CRC for part in archive.infolist()}
    except (OSError, zipfile.BadZipFile):
        return True
    with snapshot() as connection:
        for table in own_tables(connection).sorted_tables:
            if is_backed_up(table) and _crc_of(connection, table) != saved.get(f"{table.name}.jsonl"):
                return True
    return False


def _crc_of(connection: Connection, table: Table) -> int:
    crc = 0
    for lines in _batches_of_lines(connection, table):
        crc = zlib.crc32(lines, crc)
    return crc


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return BACKUP_MARK.encode() in archive.read(MANIFEST)
    except (zipfile.BadZipFile, KeyError):
        return False


def _write_tables(connection: Connection, archive: zipfile.ZipFile) -> Manifest:
    refuse_if_newer(connection)  # it may have tables that this version would leave out
    manifest = Manifest(
        format=BACKUP_VERSION, made_at=f"{utc_now():%Y-%m-%d %H:%M} UTC", revisions={}, tables={}
    )
    for table in own_tables(connection).sorted_tables:
        if is_version_table(table):
            if revision := connection.scalar(select(table)):
                manifest["revisions"][table.name] = revision
        elif is_backed_up(table):
            manifest["tables"][table.name] = _write_rows(connection, archive, table)
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


def _write_rows(connection: Connection, archive: zipfile.ZipFile, table: Table) -> TableFacts:
    count = 0
    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as part:
        for lines in _batches_of_lines(connection, table):
            part.write(lines)
            count += lines.count(b"\n")
    return TableFacts(columns=table.columns.keys(), rows=count, last_id=last_id(connection, table))


def _batches_of_lines(connection: Connection, table: Table) -> Iterator[bytes]:
    """The table's rows, each as one line of JSON."""
    rows = connection.execute(
        select(table).order_by(*table.primary_key), execution_options={"yield_per": _BATCH}
    )
    for batch in rows.partitions():
        yield "".join(json.dumps(tuple(row), default=encode) + "\n" for row in batch).encode()
