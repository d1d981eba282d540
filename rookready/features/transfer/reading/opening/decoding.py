"""Turning a file's bytes into text."""

import codecs
import re
from itertools import chain, islice
from typing import NamedTuple

from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.sdk import Refusal, gettext, lazy_gettext
from rookready.sdk.text import tidy

ASSUMED_CODE_PAGE = "cp1252"
#: The code pages that the reading step offers. A command takes others too.
CODE_PAGES = {
    ASSUMED_CODE_PAGE: lazy_gettext("Western European: English, French, German, Spanish"),
    "cp1250": lazy_gettext("Central European: Polish, Czech, Hungarian, Croatian"),
    "cp1251": lazy_gettext("Cyrillic: Russian, Ukrainian, Bulgarian, Serbian"),
    "cp1257": lazy_gettext("Baltic: Estonian, Latvian, Lithuanian"),
    "cp1253": lazy_gettext("Greek"),
    "cp1254": lazy_gettext("Turkish"),
    "cp1255": lazy_gettext("Hebrew"),
    "cp1256": lazy_gettext("Arabic"),
    "cp932": lazy_gettext("Japanese"),
    "gb18030": lazy_gettext("Chinese, simplified"),
    "cp950": lazy_gettext("Chinese, traditional"),
    "cp949": lazy_gettext("Korean"),
    "mac_roman": lazy_gettext("Western European, from an old Mac"),
    "cp850": lazy_gettext("Western European, from DOS"),
    "iso8859_2": lazy_gettext("Central European, from Linux"),
    "cp866": lazy_gettext("Cyrillic, from DOS"),
}

#: The library's own limit is made for prose, and turns down tables that are full of signs such as ½.
_ANY_MESS = 100.0
#: Beyond ASCII, but no part of a name: a hard space, a half and dashes.
_ACCENTED = re.compile(r"[^\x00-\x7f\xa0½–—]+")
#: What Windows-1252 makes of a letter in UTF-8, as in “ZoÃ«”.
_GARBLED = re.compile(r"[ÂÃÄÅÐÑâ][^\x00-\x7f]")
_BETWEEN_NAMES = re.compile(r'[\d,;:|"<>()\[\]\t\r\n]|  | [-–] ')
_NAME_REACH = 40
_PLACES_SEARCHED = 2000
_NAMES_SHOWN = 10


class NotText(Refusal):
    """No code page would make text of the file."""


class Decoded(NamedTuple):
    text: str
    #: Where the file isn't Unicode, a note of how it was read.
    notes: list[Note]


def checked_code_page(name: str) -> str:
    """The library's name for a code page, such as cp1250 for Windows-1250."""
    from charset_normalizer.constant import IANA_SUPPORTED  # slow to import
    from charset_normalizer.utils import iana_name

    try:
        known_as = iana_name(codecs.lookup(name).name.removesuffix("-sig"), strict=False)
    except (LookupError, ValueError):
        known_as = ""
    if known_as not in IANA_SUPPORTED:
        raise Refusal(gettext("“%(name)s” isn't a known encoding.", name=name), "encoding")
    return known_as


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Read UTF-8 or UTF-16, or else the code page that `encoding` names."""
    from charset_normalizer import from_bytes  # slow to import

    code_page = checked_code_page(encoding or ASSUMED_CODE_PAGE)
    # Nearly any bytes pass for UTF-16 without a byte-order mark, but only UTF-16 has null bytes.
    has_nulls = b"\x00" in data
    allowed = ["utf_16", "utf_16_le", "utf_16_be"] if has_nulls else ["utf_8", code_page]
    matches = from_bytes(data, cp_isolation=allowed, threshold=_ANY_MESS, preemptive_behaviour=False)
    # The library ranks by how much like prose the text looks, and so may put “Â½” before “½”.
    match = min(matches, key=lambda each: not each.encoding.startswith("utf"), default=None)
    if match is None and not has_nulls:
        problem = gettext(
            "Some of the file's letters can't be read as %(code_page)s.", code_page=_title(code_page)
        )
        raise Refusal(problem, "encoding")
    if match is None or "\x00" in str(match):
        raise NotText(gettext("The file is cut short or isn't text."))
    text = str(match).lstrip("\ufeff").rstrip("\x1a")
    if match.encoding.startswith("utf") or text.isascii():
        return Decoded(text, [])
    return Decoded(text, [_code_page_note(text, code_page, is_assumed=not encoding)])


def _title(code_page: str) -> str:
    return code_page.replace("cp125", "Windows-125")


def _code_page_note(text: str, code_page: str, *, is_assumed: bool) -> Note:
    if is_assumed:
        said = gettext("The file isn't Unicode, so Western European letters (Windows-1252) were assumed.")
    else:
        said = gettext("The file was read as %(code_page)s.", code_page=_title(code_page))
    names = _accented_names(text)
    if names:
        shown = names[:_NAMES_SHOWN] + (["…"] if len(names) > _NAMES_SHOWN else [])
        said += " " + gettext("Check how these are spelled: %(names)s.", names=", ".join(shown))
    return Note(NoteKind.ENCODING_ASSUMED, said)


def _accented_names(text: str) -> list[str]:
    """The words around the letters that another code page would read differently. Garbled ones come first."""
    places = [islice(pattern.finditer(text), _PLACES_SEARCHED) for pattern in (_GARBLED, _ACCENTED)]
    names: dict[str, None] = {}
    for letters in chain(*places):
        start = letters.start()
        before = _BETWEEN_NAMES.split(text[max(0, start - _NAME_REACH) : start])[-1]
        rest = _BETWEEN_NAMES.split(text[start : start + _NAME_REACH])[0]
        if not _ACCENTED.search(before):
            names[tidy(before + rest)] = None
    return list(names)
