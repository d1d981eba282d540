"""Cutting a name down for the public. A word that may be a surname is never shown whole.

Each function returns an empty text if nothing can safely be shown.
"""

import re
import unicodedata

from rookready.core.members.name_order import NEVER_SURNAMES, marked_by_capitals
from rookready.core.members.names import split_name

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


def shorten_parts(first_name: str, last_name: str) -> str:
    """First name and initial, for a roster entry, whose fields say which part is which."""
    given, surname = _words(first_name), _words(last_name)
    if not given:
        return _initial(surname[0]) if surname else ""
    if surname:
        return _given_and_initial(given[0], surname[0])
    if len(given) == 1 and _is_one_plain_word(given[0]):
        return given[0]
    return shorten_typed(first_name)


def shorten_typed(name: str) -> str:
    """First name and initial, for a name that was typed as one text, as a guest's is."""
    before_comma, _, after_comma = without_notes(name).partition(",")
    surname, given = _words(before_comma), _words(after_comma)
    if surname and given:
        return _given_and_initial(given[0], surname[0])

    words = surname or given
    if not words or not all(_has_initials(word) for word in words):
        return ""
    if len(words) == 1:
        return _initial(words[0])
    if len(_letters(words[-1])) == 1 or _are_initials(words[-1], beside=words[0]):
        # “Peterson J” can't be told from “Kim L”.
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


def _are_initials(word: str, *, beside: str) -> bool:
    """As in “Peterson JR” or “Peterson J-P”. Capitals say nothing in a name that has only capitals."""
    return word.isupper() and len(_letters(word)) == 2 and not beside.isupper()


def _is_one_plain_word(word: str) -> bool:
    """“JPeterson” and “Jo-Peterson” may be two names run together."""
    has_inner_capital = word[1:] != word[1:].lower() and not word.isupper()
    return _has_initials(word) and not has_inner_capital and not re.search("[-‐–]", word)
