"""dBase III tables, read as a stream. The libraries for it need a file on disk, and these come inside zips."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from rookready.sdk import Refusal
from rookready_federation.files.layout import CUT_SHORT, NO_PLAYERS
from rookready_federation.files.source import Source

_VERSIONS = (0x03, 0x30, 0x83, 0x8B, 0xF5)
_DESCRIPTOR_BYTES = 32
_DELETED = ord("*")


class Header(NamedTuple):
    records: int
    length: int
    record_length: int
    fields: dict[str, slice]


def read_header(head: bytes) -> Header | None:
    """None if this isn't a dBase table."""
    if len(head) < 2 * _DESCRIPTOR_BYTES or head[0] not in _VERSIONS:
        return None
    records, length, record_length = struct.unpack_from("<IHH", head, 4)
    fields, offset = {}, 1
    for start in range(_DESCRIPTOR_BYTES, min(length, len(head)) - _DESCRIPTOR_BYTES, _DESCRIPTOR_BYTES):
        if head[start] == ord("\r"):
            break
        name, size = head[start : start + 11].partition(b"\0")[0].decode("latin-1"), head[start + 16]
        fields[name], offset = slice(offset, offset + size), offset + size
    return Header(records, length, record_length, fields) if fields and offset == record_length else None


def records(source: Source, header: Header) -> Iterator[bytes]:
    rest, skip, left, size = b"", header.length, header.records, header.record_length
    if not left:
        raise Refusal(NO_PLAYERS)
    for chunk in source.chunks():
        data, skip = (rest + chunk)[skip:], 0
        whole = min(left, len(data) // size)
        yield from (
            data[start : start + size] for start in range(0, whole * size, size) if data[start] != _DELETED
        )
        left -= whole
        rest = data[whole * size :] if left else b""
    if left:
        raise Refusal(CUT_SHORT)
