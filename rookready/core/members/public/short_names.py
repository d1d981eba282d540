"""Cutting a name down for the public. The first word is taken for a given name, unless something says otherwise.

Each function returns an empty text if nothing can safely be shown.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from rookready.core.members.name_order import NEVER_SURNAMES, marked_by_capitals
from rookready.core.members.names import split_name
from rookready.sdk.text import fold

#: A note in brackets, which may never be closed, or after a dash or another separator.
_NOTE = re.compile(r"[(\[{<【][^)\]}>】]*[)\]}>】]?|(?:\s[-–—]\s|[;|]).*")
#: An email address, a web address, a handle, or a number such as an age, a phone or an ID.
_NO_NAME = re.compile(r"[@\d]|://|^www\.", re.IGNORECASE)
_BETWEEN_WORDS = re.compile(r"[\s._/\\:+&·・]+")
_FORMS_OF_ADDRESS = NEVER_SURNAMES | {"MISS", "MX", "MASTER", "SIR"}
#: In these scripts one character can be a whole surname, and the surname usually comes first.
_SCRIPTS_WITHOUT_INITIALS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA")


def without_notes(name: str) -> str:
    """The name without anything else that was typed into its field."""
    words = _NOTE.sub(" ", unicodedata.normalize("NFKC", name)).split()
    return " ".join(word for word in words if not _NO_NAME.search(word)).strip(" ,")


@lru_cache(maxsize=5000)  # every name of a table is needed again after each result
def shorten_parts(first_name: str, last_name: str) -> str:
    """First name and initial, for a roster entry, whose fields say which part is which."""
    given, surname = _words(first_name), _words(last_name)
    if not given:
        return _initial(surname[0]) if surname else ""
    if not surname:
        return _shorten_text(first_name, _may_be_given_name)
    if len(surname) == 1 and _is_surname_and_initials(given[0], surname[0], _may_be_given_name):
        return _given_and_initial(_initial(given[0]), surname[0])
    return _given_and_initial(given[0], surname[0])


def shorten_typed(name: str) -> str:
    """First name and initial, for a name that was typed as one text, as a guest's is.

    No field says which part a lone word is, so it is shown only if it is a well-known given name.
    """
    return _shorten_text(name, _is_known_given_name)


def _shorten_text(name: str, is_given_name: Callable[[str], bool]) -> str:
    before_comma, _, after_comma = without_notes(name).partition(",")
    surname, given = _words(before_comma), _words(after_comma)
    if surname and given:
        return _given_and_initial(given[0], surname[0])

    words = surname or given
    if not words or not all(_has_initials(word) for word in words):
        return ""
    if len(words) == 1:
        # In “Mr Quenby”, “Quenby (Jo)” and “Quenby,” the rest shows it to be a surname.
        stands_alone = words[0] == unicodedata.normalize("NFKC", name).strip()
        return words[0] if stands_alone and is_given_name(words[0]) else _initial(words[0])
    if _is_surname_and_initials(words[0], words[-1], is_given_name):
        return f"{_initial(words[0])} {_initial(words[-1])}"
    plain = " ".join(words)
    first, last = split_name(marked_by_capitals(plain) or plain)
    return _given_and_initial(first.split()[0], last)


def _given_and_initial(given: str, surname: str) -> str:
    if len(_letters(given)) == 1:
        given = _initial(given)
    if not given:
        return ""
    return f"{given} {_initial(surname)}".strip()


def _words(text: str) -> list[str]:
    pieces = _BETWEEN_WORDS.split(without_notes(text).replace(",", " "))
    words = [piece.strip("-‐–—\"“”'‘’") for piece in pieces]
    return [word for word in words if _letters(word) and word.upper() not in _FORMS_OF_ADDRESS]


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, word))


def _initial(word: str) -> str:
    return f"{_letters(word)[0].title()}." if _has_initials(word) else ""


def _has_initials(word: str) -> bool:
    return not unicodedata.name(_letters(word)[0], "").startswith(_SCRIPTS_WITHOUT_INITIALS)


def _is_surname_and_initials(first: str, last: str, is_given_name: Callable[[str], bool]) -> bool:
    """As in “Peterson J”, “QUENBY J” or “Quenby JM”, but not “Kim L” or “Wei LI”."""
    if len(_letters(last)) == 1:
        return first.isupper() or not is_given_name(first)
    if len(_letters(last)) == 2 and last.isupper() and not first.isupper():
        return not (marked_by_capitals(f"{first} {last}") and is_given_name(first))
    return False


def _may_be_given_name(word: str) -> bool:
    """“JPeterson” and “Jo-Peterson” are two names run together, but “Anne-Marie” is one."""
    parts = re.split("[-‐–]", word)
    has_inner_capital = any(part[1:] != part[1:].lower() for part in parts) and not word.isupper()
    has_initial = any(len(_letters(part)) < 2 for part in parts)
    has_surname = any(fold(part) in _common("surnames") for part in parts)
    return not (has_inner_capital or has_initial or has_surname)


def _is_known_given_name(word: str) -> bool:
    parts = [fold(part) for part in re.split("[-‐–]", word)]
    return all(part in _common("female_names") or part in _common("male_names") for part in parts)


@cache
def _common(kind: str) -> frozenset[str]:
    """Names from the United States. Each is only on the list where it is commonest, so Kim is no surname."""
    from zxcvbn.frequency_lists import FREQUENCY_LISTS  # large, and seldom needed

    return frozenset(FREQUENCY_LISTS[kind])
