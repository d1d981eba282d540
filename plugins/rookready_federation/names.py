"""Comparing a member's name with a federation's, which may be reordered, transliterated or cut short."""

import re

from rookready.sdk import Member, fold

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_ALIKE = 80


def words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(name).replace("'", ""))


def spellings(name: str) -> list[list[str]]:
    """A name's words with their accents dropped, and with them spelled out, as in Mueller."""
    return [words(name), words(name.lower().translate(_SPELLED_OUT))]


def _alike(own: str, listed: str) -> bool:
    """Whether two words are nearly the same, or the listed one is cut short, as US Chess cuts long names."""
    from rapidfuzz import fuzz  # slow to import

    return fuzz.ratio(own, listed) >= _ALIKE or (len(listed) > 1 and own.startswith(listed))


def resembles(member: Member, listed_name: str, birth_year: int | None = None) -> bool:
    """Whether the name that is listed for a member's ID is theirs.

    It allows for spelling, but not for a relative, since families have neighbouring IDs. A blank name passes.
    """
    if _born_apart(member, birth_year):
        return False
    listed = [word for word in words(listed_name) if word != "anonymous"]
    if not listed:
        return True
    own_last = _words_in_any_spelling(member.last_name)
    family = [word for word in listed if any(_alike(own, word) for own in own_last)]
    has_given = _has_given_name(member, listed, family)
    if len(listed) == 1 or not own_last:
        return bool(family) or has_given
    is_only_family = len(family) == len(listed)
    return bool(family) and (has_given or is_only_family)


def _has_given_name(member: Member, listed: list[str], family: list[str]) -> bool:
    """`listed` are the words of the listed name, and `family` those of them that match the last name."""
    own_first = _words_in_any_spelling(member.first_name)
    given = [word for word in listed if word not in family[:1]]
    if any(_alike(own, word) or word.startswith(own) for own in own_first for word in given):
        return True
    # An initial counts only where the list has nothing better.
    if any(len(word) > 1 and word not in family for word in given):
        return False
    return any(own.startswith(word) for own in own_first for word in given)


def _words_in_any_spelling(name: str) -> list[str]:
    return [word for spelling in spellings(name) for word in spelling]


def _born_apart(member: Member, birth_year: int | None) -> bool:
    return bool(member.birth_year and birth_year and member.birth_year != birth_year)


def could_be(member: Member, listed_name: str, birth_year: int | None) -> bool:
    """Whether a listed player could be a member who has no ID.

    This is a search among millions, so it needs the whole last name, the first given name, and no other year.
    """
    if _born_apart(member, birth_year):
        return False
    listed = set(words(listed_name))
    pairs = zip(spellings(member.first_name), spellings(member.last_name), strict=True)
    return any(first and last and {first[0], *last} <= listed for first, last in pairs)
