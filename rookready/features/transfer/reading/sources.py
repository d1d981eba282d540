"""Opening a file: what it is goes by what it holds, since names are often wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.decoding import decode
from rookready.features.transfer.reading.notes import Note
from rookready.features.transfer.reading.problems import Refusals, each_of
from rookready.features.transfer.reading.workbook import RawRow, is_workbook, read_workbook
from rookready.sdk import Refusal

#: A file's name and its bytes.
File = tuple[str, bytes]

_PGN_TAG = r'\[\s*(?:Event|White|Black)\s*"'
#: At the start of a line. It begins with plain text, which is found far sooner.
_TRF_PLAYER = r"001 (?<![^\r\n]001 )[ \d]{3}\d "
_MAX_INDENT = 200


class FileKind(StrEnum):
    TEXT_TABLE = "table"
    WORKBOOK = "workbook"
    PGN = "PGN"
    TRF = "TRF"


@dataclass(frozen=True)
class Source:
    name: str
    kind: FileKind
    text: str = ""
    sheets: Mapping[str, list[RawRow]] = field(default_factory=dict)
    notes: Sequence[Note] = ()

    @property
    def is_table(self) -> bool:
        return self.kind in (FileKind.TEXT_TABLE, FileKind.WORKBOOK)


def is_one_trf(sources: Sequence[Source]) -> bool:
    return len(sources) == 1 and sources[0].kind is FileKind.TRF


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Say where a refusal arose: in which file, or on which line."""
    try:
        yield
    except Refusal as refusal:
        raise Refusals([Refusal(f"{place}: {each}", each.field) for each in each_of(refusal)]) from None


def check_amount(sizes: Sequence[int]) -> None:
    if len(sizes) > limits.MAX_FILES:
        raise Refusal(f"One import takes up to {limits.MAX_FILES} files.")
    if sum(sizes) > limits.MAX_BYTES:
        what = "The file is" if len(sizes) == 1 else "Together, the files are"
        raise Refusal(f"{what} larger than the limit of {limits.MAX_BYTES // 1_000_000} MB.")


def open_sources(files: Sequence[File]) -> list[Source]:
    check_amount([len(data) for _, data in files])
    sources = []
    for name, data in files:
        with at_place(name):
            sources.append(_open(name, data))
    return sources


def _open(name: str, data: bytes) -> Source:
    if is_workbook(data):
        return Source(name, FileKind.WORKBOOK, sheets=read_workbook(data))
    # Only a PGN's tags are read, so the chess symbols that some programs put in comments do no harm.
    has_pgn_tags = re.search(_PGN_TAG.encode(), data)
    text, notes = decode(data, only_lines=b"[" if has_pgn_tags else b"")
    return Source(name, _kind_of_text(name, text), text, notes=notes)


def _kind_of_text(name: str, text: str) -> FileKind:
    if re.search(_TRF_PLAYER, text):
        return FileKind.TRF
    for tag in re.finditer(_PGN_TAG, text):
        before = text[max(0, tag.start() - _MAX_INDENT) : tag.start()].rstrip(" \t")
        if not before or before[-1] in "\r\n]":
            return FileKind.PGN
    extension = name.lower().rpartition(".")[2]
    return {"pgn": FileKind.PGN, "trf": FileKind.TRF}.get(extension, FileKind.TEXT_TABLE)
