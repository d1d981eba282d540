"""Telling which part of a name in a file is the surname. The answer is written as "Last, First".

Keys of names never depend on this, so what was stored about a name as it was written goes on matching it.
"""

import re
from collections.abc import Callable, Collection

from rookready.core.members.names import PARTICLES, name_key
from rookready.sdk.text import fold

_LETTERS = re.compile(r"[^\W\d_]+(?:['’‐-][^\W\d_]+)*")
#: What stays in small letters at the start of a surname in capitals, as in McDONALD or d'ARC.
_SMALL_START = re.compile(r"^(?:Ma?c|[dl]['’])")
_TITLES = frozenset({"GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "AGM", "AIM", "AFM", "ACM"})
_NEVER_SURNAMES = _TITLES | {"DR", "MR", "MRS", "MS", "PROF", "REV", "JR", "SR", "II", "III", "IV"}
#: Two capitals are mostly initials, as in AJ Smith. These are common surnames.
_SHORT_SURNAMES = frozenset(
    {"DO", "HE", "HO", "HU", "LE", "LI", "LU", "MA", "NG", "VU", "WU", "XU", "YE", "YU"}
)


def names_in_order(
    names: Collection[str], *, surname_first: bool, is_known: Callable[[str], bool]
) -> dict[str, str]:
    """How to read each of one file's names that isn't to be read as it is written.

    `is_known` says whether the club knows someone by a name. A reading that finds someone comes before any other.
    """
    capitals_lead = 2 * sum(map(_starts_with_capitals, names)) > len(names)
    readings = {}
    for name in names:
        if marked := marked_by_capitals(name, short_words_count=capitals_lead):
            candidates = [marked]
        elif surname_first and "," not in name:
            candidates = _with_surname_first(name.split())
        else:
            continue
        known = [each for each in (*candidates, name) if is_known(each)]
        reading = (known or candidates or [name])[0]
        if reading != name:
            readings[name] = reading
    return readings


def marked_by_capitals(name: str, *, short_words_count: bool = False) -> str | None:
    """The name as "Last, First", if capitals at its start or its end mark the surname.

    Capitals that may be initials mark nothing, unless `short_words_count`.
    """
    words = name.split()
    if "," in name or name.isupper():
        return None
    leading = _surname_length(words)
    trailing = _surname_length(words[::-1])
    for surname, given in (
        (words[:leading], words[leading:]),
        (words[len(words) - trailing :], words[: len(words) - trailing]),
    ):
        has_given_name = any(word[0].isupper() for word in given)
        is_marked = any(
            _is_capitals(word) and (short_words_count or _is_no_initials(word)) for word in surname
        )
        if has_given_name and is_marked:
            return f"{' '.join(surname)}, {' '.join(given)}"
    return None


def _starts_with_capitals(name: str) -> bool:
    """Whether the name surely has its surname first, in capitals."""
    marked = marked_by_capitals(name)
    return marked is not None and name_key(marked) != name_key(name)


def _surname_length(words: list[str]) -> int:
    """How many of the first words are in capitals, or are particles such as “de”."""
    length = 0
    while length < len(words) and (_is_capitals(words[length]) or words[length] in PARTICLES):
        length += 1
    return length


def _is_capitals(word: str) -> bool:
    if len(word) < 2 or word in _NEVER_SURNAMES or not _LETTERS.fullmatch(word):
        return False
    return _SMALL_START.sub("", word).replace("ß", "SS").isupper()


def _is_no_initials(word: str) -> bool:
    letters = re.sub(r"\W", "", fold(word))
    if len(letters) == 3 and letters.isascii():
        return any(vowel in letters for vowel in "aeiouy")
    return len(letters) > 2 or word in _SHORT_SURNAMES


def _with_surname_first(words: list[str]) -> list[str]:
    """Each way to cut the name in two. The likeliest comes first: the surname is one word, with its particles."""
    likeliest = 1
    while likeliest < len(words) - 1 and words[likeliest - 1].lower() in PARTICLES:
        likeliest += 1
    cuts = sorted(range(1, len(words)), key=lambda cut: cut != likeliest)
    return [f"{' '.join(words[:cut])}, {' '.join(words[cut:])}" for cut in cuts]
