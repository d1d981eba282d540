"""Comparing a member's name with a federation's, which may be reordered, transliterated or cut short."""

import re

from rapidfuzz import fuzz

from rookready.sdk import Member, fold

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_PLACEHOLDERS = {"anonymous", "inactive", "id", "duplicate"}
_ALIKE = 80


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(name).replace("'", ""))


def spellings(name: str) -> list[list[str]]:
    """Its words with accents dropped, and with them spelled out, as in Mueller."""
    return [words(name), words(name.lower().translate(_SPELLED_OUT))]


def _alike(own: str, listed: str) -> bool:
    return own.startswith(listed) or listed.startswith(own) or fuzz.ratio(own, listed) >= _ALIKE


def resembles(member: Member, listed_name: str) -> bool:
    """Generous, since the ID already says who this is. A list that gives no real name can't contradict it."""
    listed = [word for word in words(listed_name) if word not in _PLACEHOLDERS]
    own_last = [word for spelling in spellings(member.last_name) for word in spelling]
    own_first = [word for spelling in spellings(member.first_name) for word in spelling]
    family = [word for word in listed if len(word) > 1 and any(_alike(own, word) for own in own_last)]
    given = [word for word in listed if word not in family[:1]]
    has_given = any(_alike(own, word) for own in own_first for word in given)
    if len(listed) < 2 or not own_last:
        return not listed or bool(family) or has_given
    return bool(family) and (has_given or len(family) == len(listed))


def could_be(member: Member, listed_name: str, birth_year: int | None) -> bool:
    """Strict, since this is a search among millions: the whole last name, the first given name, and no other year."""
    if member.birth_date and birth_year and member.birth_date.year != birth_year:
        return False
    listed = set(words(listed_name))
    pairs = zip(spellings(member.first_name), spellings(member.last_name), strict=True)
    return any(first and last and {first[0], *last} <= listed for first, last in pairs)
