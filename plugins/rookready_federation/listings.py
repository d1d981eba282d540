"""What a list or a service says about one player, and the ways that ratings and expiry dates are written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rookready.sdk import Refusal, gettext, lazy_gettext
from rookready_federation.federations import Kind

LOWEST_RATING = 100
HIGHEST_RATING = 3500
FOR_LIFE = date.max
_CFC_MOST_PROVISIONAL_GAMES = 40
_RATING = re.compile(r"'?([0-9]{1,4})(?:[.,]0+)?\*? ?(?:\(?(?:(?:/|p) ?([0-9]{1,2})|(p|\?))\)?)?")
_THOUSANDS_SEPARATOR = re.compile(r"^([0-9])[,.\s]([0-9]{3})$")
_UNRATED = ("", "-", "unrated", "unr", "unr.", "none")


class Mark(NamedTuple):
    """One rating on one day. `rating` is None for unrated; `games` is known only for some provisional ones."""

    kind: Kind
    day: date
    rating: int | None
    provisional: bool = False
    games: int | None = None
    #: FIDE marks the rating of someone who has played no rated game of its kind for a year.
    inactive: bool = False

    def __str__(self) -> str:
        return str(self.text)

    @property
    def text(self) -> str:
        """Its words are lazy, since they also go into the log."""
        if self.rating is None:
            return lazy_gettext("unrated")
        if self.games:
            return f"{self.rating}/{self.games}"
        return f"{self.rating}?" if self.provisional else str(self.rating)

    @property
    def in_full(self) -> str:
        return lazy_gettext("%(rating)s (inactive)", rating=self.text) if self.inactive else self.text


@dataclass(frozen=True)
class Listing:
    """One player, as a list or a service has them. `number` is their ID."""

    number: str
    name: str
    marks: Sequence[Mark]
    birth_year: int | None = None
    title: str = ""
    expires_on: date | None = None
    #: The federation's word for what is wrong with this ID, "" if nothing is, or None if the source doesn't say.
    status: str | None = None

    @property
    def latest(self) -> list[Mark]:
        """The newest mark of each kind."""
        newest = {mark.kind: mark for mark in sorted(self.marks, key=lambda mark: mark.day)}
        return [newest[kind] for kind in Kind if kind in newest]


def read_mark(
    kind: Kind, day: date, written: object, provisional: bool = False, games: int | None = None
) -> Mark:
    """Read a rating. 1234/12 and 1234P12 are provisional, a star means established, and zero or blank unrated."""
    text = "" if written is None else str(written).strip().lower()
    match = _RATING.fullmatch(_THOUSANDS_SEPARATOR.sub(r"\1\2", text))
    if text in _UNRATED or (match and int(match[1]) == 0):
        return Mark(kind, day, None)
    if not match or int(match[1]) > HIGHEST_RATING:
        raise Refusal(
            gettext(
                "“%(text)s” isn't a rating. Write it like 1234, or 1234/12 if it is provisional.",
                text=str(written).strip()[:30],
            )
        )
    rating, games_written, provisional_sign = match.groups()
    if provisional or games_written or provisional_sign:
        games = int(games_written or 0) or games or None
        return Mark(kind, day, int(rating), provisional=True, games=games)
    return Mark(kind, day, int(rating))


def read_cfc_mark(kind: Kind, day: date, written: object, high: object) -> Mark:
    """The CFC's "High" is the number of games while a rating is provisional, and the peak rating after that."""
    number = int(str(high or 0).strip() or 0)
    return read_mark(kind, day, written, number <= _CFC_MOST_PROVISIONAL_GAMES, max(0, number))


def read_day(text: str, *, day_first: bool, latest_year: int) -> date | None:
    """A date as a list writes it, or None if it isn't one. A two-digit year is at most `latest_year`."""
    try:
        if match := re.match(r"([0-9]{4})[-/]?([0-9]{2})[-/]?([0-9]{2})(?![0-9])", text.strip()):
            return date(*map(int, match.groups()))
        first, second, year = map(int, re.split(r"[-/.]", text.strip()))
        if year < 100:
            year = latest_year - (latest_year - year) % 100
        return date(year, second, first) if day_first else date(year, first, second)
    except (ValueError, OverflowError):
        return None


def read_expiry(written: object, today: date, *, day_first: bool | None = None) -> date | None:
    """Read the end of a membership. Far-off dates stand for life members, and very old ones for no membership at all.

    `day_first` is None for a list that is published with ISO dates, so that any other order is a spreadsheet's.
    """
    text = str(written or "").strip()
    if not re.search(r"[1-9]", text):
        return None
    orders = (True, False) if day_first is None else (day_first,)
    readings = {read_day(text, day_first=order, latest_year=today.year + 20) for order in orders} - {None}
    day = readings.pop() if len(readings) == 1 else None
    if day is None:
        raise Refusal(
            gettext(
                "The expiry date “%(text)s” is unclear. Use the list as the federation publishes it.",
                text=text[:30],
            )
        )
    # US Chess's 12/31/99 is either a life member or a filler.
    if day.year < 1980 or day == date(1999, 12, 31):
        return None
    return FOR_LIFE if day.year > 2080 else day
