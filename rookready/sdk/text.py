"""Tidying, comparing and wording text."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from fractions import Fraction

MOST_DECIMALS = 18

# Control characters, lone surrogates, zero-width spaces and direction overrides. Joiners stay: names use them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
# Letters that Unicode does not treat as a base letter with an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"}
)


def tidy(text: str) -> str:
    """One line of visible text, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """Lower case without accents, for searching and sorting."""
    if text.isascii():
        return tidy(text).lower()  # the same answer, much sooner
    letters = unicodedata.normalize("NFKD", tidy(text).casefold()).translate(_PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def counted(number: int, noun: str, plural: str | None = None) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def number_text(number: Fraction | int) -> str:
    """A score as a table shows it: 19, 11.5, 6.67. Halves of a hundredth go up."""
    top, bottom = number.as_integer_ratio()
    hundredths = (200 * abs(top) + bottom) // (2 * bottom)
    text = f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")
    return f"−{text}" if top < 0 and hundredths else text


def fraction_text(number: Fraction | int) -> str:
    """A number exactly, as someone would type it: 2, 0.35, 2/3."""
    if 10**MOST_DECIMALS % number.denominator:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:f}"


def day_text(day: date) -> str:
    """A date that reads the same way in every country: 5 Mar 2026."""
    return f"{day.day} {day:%b} {day.year}"


def span_text(first: date, last: date) -> str:
    if first == last:
        return day_text(first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}–{day_text(last)}"
    return f"{day_text(first)} – {day_text(last)}"
