"""Opening a zip file, which may be a workbook or hold the DBF files of a rating report."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from rookready.features.transfer.reading import limits
from rookready.sdk import Refusal, gettext


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


@contextmanager
def opened_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive.infolist(), limits.MAX_UNPACKED_BYTES)
            if archive.testzip():  # which also finds a part that is larger than it claims
                raise zipfile.BadZipFile
            yield archive
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal(
            gettext("The file is damaged or cut short, or has a password. Save or download it again.")
        ) from None


def holds_a_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name == "content.xml" or name.startswith("xl/") for name in archive.namelist())


def dbf_files_in(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """By their names in the archive. The copies that a Mac adds to one are left out."""
    parts = [
        part
        for part in archive.infolist()
        if part.filename.lower().endswith(".dbf") and not part.filename.startswith("__MACOSX/")
    ]
    _check_size(parts, limits.MAX_BYTES)
    return {part.filename: archive.read(part) for part in parts}


def _check_size(parts: list[zipfile.ZipInfo], most: int) -> None:
    if sum(part.file_size for part in parts) > most:
        raise Refusal(
            gettext("Unpacked, the file is larger than the limit of %(size)s MB.", size=most // 1_000_000)
        )
