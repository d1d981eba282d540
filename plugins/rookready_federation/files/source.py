"""A list's bytes, zipped or not, a piece at a time."""

import codecs
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from rookready.sdk import Refusal, gettext, lazy_gettext, whole_text

#: About twice FIDE's largest list, its combined XML.
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_LINE_BYTES = 64_000
_CHUNK_BYTES = 1 << 19
_LIST_ENDINGS = (".txt", ".xml", ".csv", ".dbf", ".tsv")
_DAMAGED = lazy_gettext("The zip file is cut short or damaged. Download it again.")


class Source:
    """`names` holds the file's name and, for a zip, that of the list inside. `head` is how the list begins."""

    def __init__(self, path: Path, name: str, on_progress: Callable[[float], None] = lambda _: None) -> None:
        self._path = path
        self._on_progress = on_progress
        self.names = name
        self._zip_entry = _largest_list(path) if _is_zip(path) else None
        if self._zip_entry:
            self.names = f"{self._zip_entry.filename} {name}"
        self._size = self._zip_entry.file_size if self._zip_entry else path.stat().st_size
        if self._size > MAX_UNPACKED_BYTES:
            raise Refusal(
                gettext(
                    "Unpacked, the list would be larger than the limit of %(limit)s GB.",
                    limit=MAX_UNPACKED_BYTES // 10**9,
                )
            )
        with closing(self.chunks()) as chunks:
            self.head = next(chunks, b"")[:MAX_LINE_BYTES]
        if not self.head.strip():
            raise Refusal(gettext("The file is empty."))

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        if self._zip_entry is None:
            with self._path.open("rb") as stream:
                yield stream
            return
        try:
            # It gives no more than the size that the archive declares, which was checked.
            with zipfile.ZipFile(self._path) as archive, archive.open(self._zip_entry) as entry:
                yield entry
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError):
            raise Refusal(_DAMAGED) from None

    def chunks(self) -> Generator[bytes, None, None]:
        """The list's bytes without a byte-order mark, and as UTF-8 if it was UTF-16."""
        with self._opened() as stream:
            chunk = stream.read(_CHUNK_BYTES)
            is_wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            wide = codecs.getincrementaldecoder("utf-16")("replace") if is_wide else None
            chunk = chunk.removeprefix(codecs.BOM_UTF8)
            done = 0
            while chunk:
                yield wide.decode(chunk).encode() if wide else chunk
                done += len(chunk)
                self._on_progress(done / self._size)
                chunk = stream.read(_CHUNK_BYTES)

    def line_batches(self) -> Iterator[list[bytes]]:
        """Lines without their ends, many at a time, since a step of a generator costs as much as reading one."""
        rest = b""
        for chunk in self.chunks():
            chunk = rest + chunk
            end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1
            rest = chunk[end:]
            if len(rest) > MAX_LINE_BYTES:
                raise Refusal(
                    gettext(
                        "A line is longer than %(limit)s characters, so this isn't a rating list.",
                        limit=whole_text(MAX_LINE_BYTES),
                    )
                )
            yield chunk[:end].splitlines()
        yield [rest.rstrip(b"\x1a")]

    def lines(self) -> Iterator[bytes]:
        return (line for batch in self.line_batches() for line in batch if line.strip())


def text_of(raw: bytes) -> str:
    try:
        return raw.decode().replace("\x00", " ")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace").replace("\x00", " ")


def _is_zip(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _largest_list(path: Path) -> zipfile.ZipInfo:
    """Find the list in a zip by its size, since the federations have changed its name more than once."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
    except (zipfile.BadZipFile, OSError, NotImplementedError, ValueError):
        raise Refusal(_DAMAGED) from None
    if any(entry.filename in ("[Content_Types].xml", "mimetype") for entry in entries):
        raise Refusal(
            gettext(
                "This is a workbook, not a federation's list. Use the file as the federation publishes it."
            )
        )
    lists = [entry for entry in entries if entry.filename.lower().endswith(_LIST_ENDINGS)]
    if not lists:
        raise Refusal(gettext("The zip file holds no .txt, .xml, .csv or .dbf file."))
    largest = max(lists, key=lambda entry: entry.file_size)
    is_encrypted = largest.flag_bits & 1
    if is_encrypted or largest.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(
            gettext(
                "The zip file has a password or an unusual compression. Unpack it, and use the list inside."
            )
        )
    return largest
