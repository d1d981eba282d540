"""Turning a file's bytes into text."""

import codecs
import re

from rookready.sdk import Refusal

MAX_FILE_BYTES = 50_000_000

_SAVE_AGAIN = "Save it as “CSV UTF-8” and try again."
_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Any bytes can be read as Windows-1252. Another code page shows as symbols beside letters, a capital
# inside a word, or a run of accented letters.
_MISREAD = re.compile(
    r"[\ufffd]|[^\W\d][£¥¹³¯¿¾¼¸ˆ˜†‡‰‚ƒ„]|[£¥¹³¯¾¼¸ˆ˜†‡‰‚ƒ][^\W\d]|[a-z][À-ÖØ-ÞŠŒŽŸ]|[À-ÿ]{4}|[a-z][‘•™—][,;\t]"
)


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    if data.startswith(_SPREADSHEETS):
        raise Refusal(f"This is a workbook or an archive, not a CSV file. {_SAVE_AGAIN}")
    encoding, notes = _wide_encoding(data) or "utf-8", []
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal(f"The file is cut short or isn't text. {_SAVE_AGAIN}") from None
        text = _decode_legacy(data)
        notes.append(
            "The file isn't UTF-8, so it was read as Windows-1252. Check the names that have accents."
        )
    if "\x00" in text:
        raise Refusal(f"The file isn't text. {_SAVE_AGAIN}")
    return text.lstrip("\ufeff").rstrip("\x1a"), notes


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:200]
    if start[1::2].count(0) > len(start) // 4:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) // 4 else None


def _decode_legacy(data: bytes) -> str:
    """Line by line, since a UTF-8 file is sometimes added to with an older editor."""
    lines = []
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", errors="replace"))
            if _MISREAD.search(lines[-1]):
                raise Refusal(f"Line {number} is in neither UTF-8 nor Windows-1252. {_SAVE_AGAIN}") from None
    return "".join(lines)
