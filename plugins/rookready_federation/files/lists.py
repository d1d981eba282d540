"""Telling what a file is, and reading from it what concerns the club."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from rookready.sdk import ClubContext, Refusal, day_text, gettext
from rookready_federation.federations import Kind
from rookready_federation.files import cfc, fide, uscf
from rookready_federation.files.layout import Layout, Reading
from rookready_federation.files.sieve import Sieve
from rookready_federation.files.source import Source
from rookready_federation.findings import Findings
from rookready_federation.listings import read_day
from rookready_federation.sources import list_source
from rookready_federation.store import Store

#: Lists come out some days before the month that they are for.
_DAYS_AHEAD = 45
#: How many lines someone may have put above the headings.
_TITLE_LINES = 10


@dataclass(frozen=True)
class Described:
    """What the file and its name tell. A day or kind of None must be asked for."""

    layout: Layout
    day: date | None
    kind: Kind | None


def describe(path: Path, name: str) -> Described:
    """Tell what a file is. This is quick, since it reads only the beginning."""
    source = Source(path, name)
    layout = _recognise(source.head)
    names = source.names.lower()
    kind = _kind_in(names) if layout.has_one_kind else Kind.STANDARD
    return Described(layout, layout.day or _day_in(names), kind)


def _day_in(file_names: str) -> date | None:
    if dated := re.search(r"20[0-9]{2}-[0-9]{2}-[0-9]{2}", file_names):
        return read_day(dated[0], day_first=False, latest_year=2099)
    return fide.month_in(file_names) or uscf.month_in(file_names)


def _kind_in(file_names: str) -> Kind | None:
    named = [kind for kind in Kind if kind in file_names]
    return named[0] if len(named) == 1 else None


def _recognise(head: bytes) -> Layout:
    start = head.lstrip()[:4000].lower()
    if start.startswith(b"<") and re.search(rb"<!doctype html|<html|<body|<error", start):
        raise Refusal(
            gettext(
                "This is a web page, probably an error page, and not a rating list. Download the list again."
            )
        )
    if re.search(rb"<!doctype|<!entity", start):
        raise Refusal(
            gettext("The XML declares entities or a document type, which no FIDE list does. It wasn't read.")
        )
    for _ in range(_TITLE_LINES + 1):
        for recognise in (fide.recognise, uscf.recognise, cfc.recognise):
            if head.strip() and (layout := recognise(head)):
                return layout
        head = head.lstrip().partition(b"\n")[2]
    raise Refusal(
        gettext(
            "This isn't a US Chess, FIDE or CFC rating list that can be read: it has none of their headings."
        )
    )


def check_day(day: date, today: date) -> None:
    if not date(1970, 1, 1) <= day <= today + timedelta(days=_DAYS_AHEAD):
        raise Refusal(gettext("A list can't be dated %(day)s. Check the date.", day=day_text(day)))


def read_list(
    club: ClubContext, path: Path, name: str, day: date, kind: Kind, progress: Callable[[float, str], None]
) -> Findings:
    check_day(day, club.today)

    def show(fraction: float) -> None:
        progress(fraction, gettext("Looking for the club's members in the list"))

    source = Source(path, name, show)
    layout = _recognise(source.head)
    federation = layout.federation
    sieve = Sieve(club.members().values(), Store(club, federation).numbers())
    layout.read(Reading(source, sieve, day, kind, club.today))
    return sieve.findings(federation.key, list_source(federation, day, kind if layout.has_one_kind else None))
