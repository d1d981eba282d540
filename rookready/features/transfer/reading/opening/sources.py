"""Opening a file: what it is goes by what it holds, since names are often wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from rookready.features.transfer.reading import limits
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.opening.archives import (
    dbf_files_in,
    holds_a_workbook,
    is_zip,
    opened_zip,
)
from rookready.features.transfer.reading.opening.decoding import NotText, decode
from rookready.features.transfer.reading.opening.web_page import is_web_page, page_in_archive, read_web_page
from rookready.features.transfer.reading.opening.workbook import RawRow, is_old_workbook, read_workbook
from rookready.features.transfer.reading.problems import Problems, Refusals, each_of
from rookready.sdk import Refusal, gettext

#: A file's name and its bytes.
File = tuple[str, bytes]

_PGN_TAG = r'\[\s*(?:Event|White|Black)\s*"'
#: At the start of a line. It begins with plain text, which is found far sooner.
_TRF_PLAYER = r"001 (?<![^\r\n]001 )[ \d]{3}\d "
_MAX_INDENT = 200
#: Braces inside a tag's value are no comment.
_COMMENT_BEYOND_ASCII = re.compile(rb'\{[^{}\x80-\xff]*+[\x80-\xff][^{}]*+\}(?![^\r\n"]{0,200}"\s*\])')
#: PDF, RTF and pictures.
_DOCUMENT_START = re.compile(rb"%PDF|\{\\rtf|\x89PNG|\xff\xd8\xff|GIF8")
_XML_OR_JSON_START = re.compile(r'\s*+(?:<\?xml|(?:\[\s*+)?\{\s*+")')
_DBF_START = re.compile(
    rb"[\x03\x04\x30\x31\x83\x8b\xf5].[\x00-\x0c][\x00-\x1f].{28}[A-Za-z].{10}[A-Z]", re.DOTALL
)


class FileKind(StrEnum):
    TEXT_TABLE = "table"
    WORKBOOK = "workbook"
    PGN = "PGN"
    TRF = "TRF"
    #: A page with tables. Its text is the HTML, and its sheets are the tables. Any other page is read as its text.
    WEB_PAGE = "web page"
    #: A set of dBase files, which are its parts.
    DBF = "DBF"


@dataclass(frozen=True)
class Source:
    name: str
    kind: FileKind
    text: str = ""
    sheets: Mapping[str, list[RawRow]] = field(default_factory=dict)
    notes: Sequence[Note] = ()
    #: The bytes of each file of a set, by its name.
    parts: Mapping[str, bytes] = field(default_factory=dict)

    @property
    def is_table(self) -> bool:
        return self.kind in (FileKind.TEXT_TABLE, FileKind.WORKBOOK, FileKind.WEB_PAGE)

    @property
    def sheet_word(self) -> str:
        return "table" if self.kind is FileKind.WEB_PAGE else "sheet"

    @property
    def code_page_notes(self) -> list[Note]:
        return [note for note in self.notes if note.kind is NoteKind.ENCODING_ASSUMED]


def is_one_trf(sources: Sequence[Source]) -> bool:
    return len(sources) == 1 and sources[0].kind is FileKind.TRF


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Say where a refusal arose: in which file, or on which line."""
    try:
        yield
    except Refusal as refusal:
        for each in each_of(refusal):
            each.args = (f"{place}: {each}",)  # it keeps its class, and whatever that carries
        raise Refusals(each_of(refusal)) from None


def check_amount(sizes: Sequence[int]) -> None:
    if len(sizes) > limits.MAX_FILES:
        raise Refusal(gettext("One import takes up to %(limit)s files.", limit=limits.MAX_FILES))
    if sum(sizes) > limits.MAX_BYTES:
        size = limits.MAX_BYTES // 1_000_000
        if len(sizes) == 1:
            raise Refusal(gettext("The file is larger than the limit of %(size)s MB.", size=size))
        raise Refusal(gettext("Together, the files are larger than the limit of %(size)s MB.", size=size))


def open_sources(files: Sequence[File], encoding: str = "") -> list[Source]:
    """A source for each file. DBF files that come loose belong together, and make one."""
    check_amount([len(data) for _, data in files])
    sources = []
    loose_parts: dict[str, bytes] = {}
    problems = Problems()
    for name, data in files:
        with problems.gathering(), at_place(name):
            if not _is_dbf(data):
                sources.append(_open(name, data, encoding))
            elif loose_parts.setdefault(name, data) != data:
                raise Refusal(gettext("Two files have this name. Zip each report's files by themselves."))
    problems.refuse_if_any()
    if loose_parts:
        sources.append(Source(", ".join(sorted(loose_parts)), FileKind.DBF, parts=loose_parts))
    return sources


def _is_dbf(data: bytes) -> bool:
    """It starts with a version and a date. Its first field, after 32 bytes, has a name and a type."""
    return bool(_DBF_START.match(data))


def _open(name: str, data: bytes, encoding: str) -> Source:
    if is_zip(data):
        return _open_zip(name, data)
    if is_old_workbook(data):
        return Source(name, FileKind.WORKBOOK, sheets=read_workbook(data))
    if _DOCUMENT_START.match(data):
        raise unknown_kind()
    try:
        text, notes = decode(_without_pgn_symbols(page_in_archive(data) or data), encoding)
    except NotText:
        raise unknown_kind() from None
    if is_web_page(text):
        tables, plain_text = read_web_page(text)
        if tables:
            return Source(name, FileKind.WEB_PAGE, text, tables, notes)
        if not plain_text:
            raise Refusal(gettext("The saved page holds no text. Copy its table, and paste that instead."))
        text = plain_text
    kind = _kind_of_text(name, text)
    if kind is FileKind.TEXT_TABLE and _XML_OR_JSON_START.match(text):
        raise unknown_kind()
    return Source(name, kind, text, notes=notes)


def _open_zip(name: str, data: bytes) -> Source:
    with opened_zip(data) as archive:
        is_workbook = holds_a_workbook(archive)
        parts = dbf_files_in(archive)
    if is_workbook:
        return Source(name, FileKind.WORKBOOK, sheets=read_workbook(data))
    if parts:
        return Source(name, FileKind.DBF, parts=parts)
    advice = gettext("If it is a zip of such files, unpack it.")
    raise Refusal(f"{unknown_kind()} {advice}")


def unknown_kind() -> Refusal:
    return Refusal(
        gettext(
            "This kind of file can't be read. These can: a spreadsheet (XLSX, XLS, ODS, CSV or TSV), plain text "
            "and a saved web page; for games also PGN, TRF and US Chess's DBF files."
        )
    )


def _without_pgn_symbols(data: bytes) -> bytes:
    """Some programs put chess symbols of their own font into a PGN's comments, which are not read."""
    if data.isascii() or not re.search(_PGN_TAG.encode(), data):
        return data
    return _COMMENT_BEYOND_ASCII.sub(lambda comment: re.sub(rb"[\x80-\xff]", b"", comment[0]), data)


def _kind_of_text(name: str, text: str) -> FileKind:
    if re.search(_TRF_PLAYER, text):
        return FileKind.TRF
    for tag in re.finditer(_PGN_TAG, text):
        before = text[max(0, tag.start() - _MAX_INDENT) : tag.start()].rstrip(" \t")
        if not before or before[-1] in "\r\n]":
            return FileKind.PGN
    extension = name.lower().rpartition(".")[2]
    return {"pgn": FileKind.PGN, "trf": FileKind.TRF}.get(extension, FileKind.TEXT_TABLE)
