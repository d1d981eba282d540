"""Reading a backup back, to be sure that it is whole."""

import json
import logging
import zipfile
import zlib
from pathlib import Path

from rookready.features.server.backup.contents import MANIFEST, Manifest

log = logging.getLogger(__name__)


class DamagedBackup(Exception):
    """What was read back is not what was written."""


def check_backup(path: Path) -> None:
    """Read every row. Reading a part of the archive to its end also checks its CRC."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest: Manifest = json.loads(archive.read(MANIFEST))
            for table, facts in manifest["tables"].items():
                with archive.open(f"{table}.jsonl") as part:
                    whole_rows = sum(len(json.loads(line)) == len(facts["columns"]) for line in part)
                if whole_rows != facts["rows"]:
                    raise DamagedBackup(path.name)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise DamagedBackup(path.name) from error


def is_whole(path: Path) -> bool:
    try:
        check_backup(path)
    except DamagedBackup:
        log.error("The backup %s is damaged.", path.name)
        return False
    return True


def check_or_delete(path: Path) -> None:
    """A new file that can't be read back must not pass for a backup."""
    try:
        check_backup(path)
    except Exception:
        path.unlink(missing_ok=True)
        raise
