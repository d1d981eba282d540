"""Tidying, comparing and wording text."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from babel import Locale
from babel.dates import format_date, format_interval
from babel.lists import format_list
from babel.numbers import format_percent, get_decimal_symbol

from rookready.sdk.translation import lazy_text, pgettext, reader_locale

MOST_DECIMALS = 18
_BRITISH = Locale("en", "GB")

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
    """In English only, as commands need it. Pages use `ngettext`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """A, B and C, in the reader's language. `last` is "and" or "or"."""
    style: Literal["or", "standard"] = "or" if last == "or" else "standard"
    return format_list([str(item) for item in items], style, _patterns_for(reader_locale()))


def decimal_text(number: float, digits: int) -> str:
    """A number with so many decimals: 0.50, or 0,50."""
    return _with_readers_point(f"{number:.{digits}f}")


def plain_number_text(number: float) -> str:
    """A number with only the decimals that it needs: 3, 0.5."""
    return _with_readers_point(f"{number:g}")


def percent_text(share: float) -> str:
    """A share of 1 in whole percent: 0.75 is 75%."""
    return format_percent(share, locale=reader_locale())


def _with_readers_point(number: str) -> str:
    return number.replace(".", _decimal_symbol(reader_locale()))


_decimal_symbol = lru_cache(get_decimal_symbol)


def number_text(number: Fraction | int) -> str:
    """A score as a table shows it: 19, 11.5, 6.67. Halves of a hundredth go up."""
    top, bottom = number.as_integer_ratio()
    hundredths = (200 * abs(top) + bottom) // (2 * bottom)
    text = _with_readers_point(f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip("."))
    return f"−{text}" if top < 0 and hundredths else text


def ordinal(number: int) -> str:
    """A place: 1st, 2nd. Each language translates the forms that its rule for ordinals uses."""
    match reader_locale().ordinal_form(number):
        case "one":
            return pgettext("place, first form", "%(number)sst", number=number)
        case "two":
            return pgettext("place, second form", "%(number)snd", number=number)
        case "few":
            return pgettext("place, third form", "%(number)srd", number=number)
    return pgettext("place, usual form", "%(number)sth", number=number)


def fraction_text(number: Fraction | int) -> str:
    """A number exactly, as someone would type it: 2, 0.35, 2/3."""
    return _with_readers_point(stored_fraction(number))


def stored_fraction(number: Fraction | int) -> str:
    """A number exactly, and the same in every language."""
    if 10**MOST_DECIMALS % number.denominator:
        return str(number)
    return f"{Decimal(number.numerator) / number.denominator:f}"


def day_text(day: date) -> str:
    """A date with the month's name, so that nobody can misread it: 5 Mar 2026."""
    return date_parts_text(day, "yMMMd")


def lazy_day_text(day: date) -> str:
    """A date for lazy text, such as a log entry, which is worded anew for each reader."""
    return lazy_text(lambda: day_text(day), day)


def day_of_year(day: date) -> str:
    """A date without its year, for the head of a narrow column: 5 Mar."""
    return date_parts_text(day, "MMMd")


def date_parts_text(day: date, skeleton: str) -> str:
    """Some parts of a date, named as Unicode's skeletons name them: "MMMd" is 5 Mar, and "yMMMM" March 2026."""
    return _date_parts_text(day, skeleton, reader_locale())


@lru_cache(maxsize=10_000)
def _date_parts_text(day: date, skeleton: str, locale: Locale) -> str:
    pattern = _patterns_for(locale).datetime_skeletons.get(skeleton, skeleton)
    return format_date(day, pattern, locale)


def time_text(moment: time | datetime) -> str:
    """A time of day on the 24-hour clock: 19:30. It is the same in every language, so it may be stored."""
    return f"{moment:%H:%M}"


def moment_text(moment: datetime) -> str:
    """A date and a time of day: 5 Mar 2026, 19:30."""
    return f"{day_text(moment.date())}, {time_text(moment)}"


def span_text(first: date, last: date) -> str:
    if first == last:
        return day_text(first)
    locale = reader_locale()
    if (first.year, first.month) != (last.year, last.month):
        return f"{day_text(first)} – {day_text(last)}"
    if locale.language == "en":
        return f"{first.day}–{day_text(last)}"
    return format_interval(first, last, "yMMMd", locale=locale)


def _patterns_for(locale: Locale) -> Locale:
    """The app's English is British: the day comes first, and a list has no comma before its last word."""
    return _BRITISH if locale.language == "en" else locale
