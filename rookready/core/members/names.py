"""Writing, splitting and comparing people's names."""

import re

from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold, tidy

MAX_NAME_PART = 60
MAX_NAME = 2 * MAX_NAME_PART + 1
PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "le", "van", "von"}
    | {"ten", "ter"}
)
_SUFFIXES = ("jr", "sr", "ii", "iii")
#: Such as the last word of “Bo Lind Jr.”, “Bo Lind VII” or “Bo Lind (2014)”.
_AFTER_A_SURNAME = re.compile(r"[JS][Rr]\.?|I[IVX]|III|VI{1,3}|[0-9]+|\([0-9]+\)")
_PUNCTUATION = str.maketrans(dict.fromkeys(".,-‐–", " ") | dict.fromkeys("'`", ""))


def full_name(first: str, last: str) -> str:
    return f"{first} {last}".strip()


def split_name(name: str) -> tuple[str, str]:
    """First and last name, from "Zoë van Dam" or "van Dam, Zoë". A single word is a first name."""
    before_comma, comma, after_comma = (part.strip() for part in tidy(name).partition(","))
    has_suffix = after_comma.casefold().rstrip(".") in _SUFFIXES
    if comma and not has_suffix:
        first, last = after_comma, before_comma
    else:
        words = tidy(name).split()
        if len(words) > 2 and _AFTER_A_SURNAME.fullmatch(words[-1]):
            has_suffix = True
        words_in_last_name = 2 if has_suffix else 1
        cut = max(1, len(words) - words_in_last_name)
        # A capital makes “Al” or “Van” a given name, unless the whole name is in capitals.
        plain_words = [word.lower() for word in words] if name.isupper() else words
        while cut > 1 and plain_words[cut - 1] in PARTICLES:
            cut -= 1
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
    return (first, last) if first else (last, "")


def check_name(first: str, last: str) -> None:
    if not first and not last:
        raise Refusal(gettext("A member needs a name."), "first_name")
    if not any(character.isalnum() for character in first + last):
        raise Refusal(gettext("“%(name)s” isn't a name.", name=full_name(first, last)), "first_name")
    if max(len(first), len(last)) > MAX_NAME_PART:
        raise Refusal(
            gettext("A first or last name can have up to %(most)s characters.", most=MAX_NAME_PART),
            "first_name",
        )


def name_key(name: str) -> str:
    """Equal for one name in any letter case, spacing or comma order. Accents still tell names apart."""
    return full_name(*split_name(name)).casefold().replace("’", "'")


def loose_key(name: str) -> str:
    """Like `name_key`, and also equal whatever the accents, hyphens, dots and apostrophes."""
    return " ".join(fold(full_name(*split_name(name))).translate(_PUNCTUATION).split())
