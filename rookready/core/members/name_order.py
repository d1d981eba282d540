"""Telling which part of a name in a file is the surname. The answer is written as "Last, First".

Keys of names never depend on this, so what was stored about a name as it was written goes on matching it.
"""

import re
from collections.abc import Callable

from rookready.core.members.names import PARTICLES, split_name
from rookready.sdk.text import fold

_LETTERS = re.compile(r"[^\W\d_]+(?:['’‐-][^\W\d_]+)*")
#: What stays in small letters at the start of a surname in capitals, as in McDONALD or d'ARC.
_SMALL_START = re.compile(r"^(?:Ma?c|[dl]['’])")
_TITLES = frozenset({"GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "AGM", "AIM", "AFM", "ACM"})
NEVER_SURNAMES = _TITLES | {"DR", "MR", "MRS", "MS", "PROF", "REV", "JR", "SR", "II", "III", "IV"}
_ROMAN_NUMERAL = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})")
#: Two capitals are mostly initials, as in AJ Smith. These are common surnames.
_SHORT_SURNAMES = frozenset(
    "BA DO DU EK FU GU HE HO HU KO LE LI LO LU LY MA NG NI OH QI SU SY VO VU WU XU YE YU".split()  # noqa: SIM905
)


def name_in_order(
    name: str, *, surname_first: bool, is_known: Callable[[str], bool], surnames: int = 1
) -> str:
    """The name as it is to be read. `surname_first` is for a name that shows no order by a comma or by capitals.

    `is_known` says whether the club knows someone by a name. A reading that finds someone comes before any other,
    so a member who was once stored the wrong way round is not added again. `surnames` is how many a person usually has.
    """
    if marked := marked_by_capitals(name):
        readings = [marked, name]
    elif surname_first and "," not in name:
        readings = [*_with_surname_first(name.split(), surnames), name]
    elif surnames == 2 and "," not in name:
        return _with_two_surnames(name)
    else:
        return name
    return next(filter(is_known, readings), readings[0])


def marked_by_capitals(name: str) -> str | None:
    """The name as "Last, First", if capitals at its start or its end mark the surname."""
    if "," in name or name.isupper():
        return None
    words = name.split()
    leading = _surname_length(words)
    before_trailing = len(words) - _surname_length(words[::-1])
    for surname, given in (
        (words[:leading], words[leading:]),
        (words[before_trailing:], words[:before_trailing]),
    ):
        has_given_name = any(word[0].isupper() for word in given)
        if has_given_name and any(_is_capitals(word) and _is_no_initials(word) for word in surname):
            return f"{' '.join(surname)}, {' '.join(given)}"
    return None


def _surname_length(words: list[str]) -> int:
    """How many of the first words are in capitals, or are particles such as “de”."""
    length = 0
    while length < len(words) and (_is_capitals(words[length]) or words[length] in PARTICLES):
        length += 1
    return length


def _is_capitals(word: str) -> bool:
    if len(word) < 2 or word in NEVER_SURNAMES or not _LETTERS.fullmatch(word):
        return False
    if _ROMAN_NUMERAL.fullmatch(word) and word not in ("VI", "XI"):  # these two are surnames too
        return False
    return _SMALL_START.sub("", word).replace("ß", "SS").isupper()


def _is_no_initials(word: str) -> bool:
    letters = re.sub(r"\W", "", fold(word))
    if len(letters) == 3 and letters.isascii():
        return any(vowel in letters for vowel in "aeiouy")
    return len(letters) > 2 or word in _SHORT_SURNAMES


def _with_two_surnames(name: str) -> str:
    """Of three words, only the first is a given name: better a given name hidden than a surname shown."""
    given, last = split_name(name)
    given, connector = re.subn(r" y$", "", given)
    given, first_surname = split_name(given)
    if not first_surname:
        return name
    return f"{first_surname}{' y ' if connector else ' '}{last}, {given}"


def _with_surname_first(words: list[str], surnames: int) -> list[str]:
    """Each way to cut the name in two. The likeliest comes first: a surname is one word, with its particles."""
    ends = [cut for cut in range(1, len(words)) if words[cut - 1].lower() not in PARTICLES]
    likeliest = ends[surnames - 1] if len(ends) >= surnames else len(words) - 1
    cuts = sorted(range(1, len(words)), key=lambda cut: cut != likeliest)
    return [f"{' '.join(words[:cut])}, {' '.join(words[cut:])}" for cut in cuts]
