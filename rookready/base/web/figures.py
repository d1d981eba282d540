"""Numbers as pages write them."""

import math

from rookready.sdk import decimal_text, rounded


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


def tie_break(value: float) -> str:
    """A tie-break's value: 0, ¾, 2½. Sonneborn-Berger comes in quarters."""
    whole, quarters = divmod(round(value * 4), 4)
    if not quarters:
        return str(whole)
    fraction = {1: "¼", 2: "½", 3: "¾"}[quarters]
    return f"{whole}{fraction}" if whole else fraction
