"""Numbers as pages write them."""

import math
from datetime import date

from rookready.sdk import date_parts_text, decimal_text, pgettext, rounded
from rookready.sdk.translation import reader_locale


def signed(value: float, digits: int = 0) -> str:
    """A change, with a real minus sign. Halves go away from zero, so both sides of a game show alike."""
    size = rounded(abs(value) * 10**digits) / 10**digits
    if size == 0:
        sign = ""
    elif value > 0:
        sign = "+"
    else:
        sign = "−"
    return sign + decimal_text(size, digits)


def points(value: float) -> str:
    """A chess score: 0, ½, 2½."""
    whole = math.floor(value)
    if value == whole:
        return str(whole)
    return f"{whole}½" if whole else "½"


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


def tie_break(value: float) -> str:
    """A tie-break's value: 0, ¾, 2½. Sonneborn-Berger comes in quarters."""
    whole, quarters = divmod(round(value * 4), 4)
    if not quarters:
        return str(whole)
    fraction = {1: "¼", 2: "½", 3: "¾"}[quarters]
    return f"{whole}{fraction}" if whole else fraction


def day_of_year(day: date) -> str:
    """A date without its year, for the head of a narrow column: 5 Mar."""
    return date_parts_text(day, "MMMd")
