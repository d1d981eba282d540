"""When someone was born: on a known day, or only in a known year. No day is ever made up for a year."""

from datetime import date

from rookready.sdk.text import day_text

#: A birth date, or a year alone.
Born = date | int

EARLIEST_BIRTH_YEAR = 1900


def year_of(born: Born) -> int:
    return born.year if isinstance(born, date) else born


def born_text(born: Born | None) -> str:
    if isinstance(born, date):
        return day_text(born)
    return str(born or "")


def born_apart(one: Born | None, other: Born | None) -> bool:
    """Whether the two can't be one person's. A year fits each of its days."""
    if one is None or other is None:
        return False
    if isinstance(one, date) and isinstance(other, date):
        return one != other
    return year_of(one) != year_of(other)
