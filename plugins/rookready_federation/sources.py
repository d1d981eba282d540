"""Where a rating came from. It is stored in English, as the key of its list, and reworded when it is shown."""

import re
from datetime import date

from rookready.sdk import day_text, in_english, lazy_day_text, lazy_gettext
from rookready_federation.federations import Federation, Kind

TYPED = "Typed by hand"
FAILED_DOWNLOAD = "FIDE's list"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_DATED = re.compile(r"(.+?) ((?:standard |rapid |blitz )?list of|online,) ([0-9]+) (\w{3}) ([0-9]{4})")


@in_english()
def list_source(federation: Federation, day: date, kind: Kind | None = None) -> str:
    which = f"{kind} list" if kind else "list"
    return f"{federation.title} {which} of {day_text(day)}"


@in_english()
def online_source(federation: Federation, day: date) -> str:
    return f"{federation.title} online, {day_text(day)}"


def source_text(source: str) -> str:
    """A stored source in the reader's language."""
    return str(lazy_source_text(source))


def lazy_source_text(source: str) -> str:
    if source == TYPED:
        return lazy_gettext("Typed by hand")
    if source == FAILED_DOWNLOAD:
        return lazy_gettext("FIDE's list")
    found = _DATED.fullmatch(source)
    if not found or found[4].lower() not in MONTHS:
        return source
    day = date(int(found[5]), MONTHS.index(found[4].lower()) + 1, int(found[3]))
    values = {"federation": found[1], "day": lazy_day_text(day)}
    match found[2]:
        case "standard list of":
            return lazy_gettext("%(federation)s standard list of %(day)s", **values)
        case "rapid list of":
            return lazy_gettext("%(federation)s rapid list of %(day)s", **values)
        case "blitz list of":
            return lazy_gettext("%(federation)s blitz list of %(day)s", **values)
        case "online,":
            return lazy_gettext("%(federation)s online, %(day)s", **values)
    return lazy_gettext("%(federation)s list of %(day)s", **values)
