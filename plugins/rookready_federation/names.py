"""Comparing a member's name with a federation's, which may be reordered, transliterated or cut short."""

import re

from rapidfuzz import fuzz

from rookready.sdk import Member, fold

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_ALIKE = 80


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(name).replace("'", ""))


def spellings(name: str) -> list[list[str]]:
    """Its words with accents dropped, and with them spelled out, as in Mueller."""
    return [words(name), words(name.lower().translate(_SPELLED_OUT))]


def _alike(own: str, listed: str) -> bool:
    """US Chess cuts long names short."""
    return fuzz.ratio(own, listed) >= _ALIKE or (len(listed) > 1 and own.startswith(listed))


def resembles(member: Member, listed_name: str, birth_year: int | None = None) -> bool:
    """Allows for spelling, but not for a relative: families have neighbouring IDs. No name at all contradicts none."""
    if _born_apart(member, birth_year):
        return False
    listed = [word for word in words(listed_name) if word != "anonymous"]
    own_last = [word for spelling in spellings(member.last_name) for word in spelling]
    own_first = [word for spelling in spellings(member.first_name) for word in spelling]
    family = [word for word in listed if any(_alike(own, word) for own in own_last)]
    given = [word for word in listed if word not in family[:1]]
    spelled_out = [word for word in given if len(word) > 1 and word not in family]
    has_given = any(_alike(own, word) or word.startswith(own) for own in own_first for word in given)
    # An initial counts only where the list has nothing better.
    has_given = has_given or (
        not spelled_out and any(own.startswith(word) for own in own_first for word in given)
    )
    if len(listed) < 2 or not own_last:
        return not listed or bool(family) or has_given
    return bool(family) and (has_given or len(family) == len(listed))


def _born_apart(member: Member, birth_year: int | None) -> bool:
    return bool(member.birth_date and birth_year and member.birth_date.year != birth_year)


def could_be(member: Member, listed_name: str, birth_year: int | None) -> bool:
    """Strict, since this is a search among millions: the whole last name, the first given name, and no other year."""
    if _born_apart(member, birth_year):
        return False
    listed = set(words(listed_name))
    pairs = zip(spellings(member.first_name), spellings(member.last_name), strict=True)
    return any(first and last and {first[0], *last} <= listed for first, last in pairs)
