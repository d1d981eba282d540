"""Where a rating came from. It is stored in English, as the key of its list, and reworded when it is shown."""

import re
from datetime import date

from rookready.sdk import day_text, gettext, in_english, lazy_gettext
from rookready_federation.federations import Federation, Kind

TYPED = "Typed by hand"
FAILED_DOWNLOAD = "FIDE's list"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_DATED = re.compile(r"(.+?) ((?:standard |rapid |blitz )?list of|online,) ([0-9]+) (\w{3}) ([0-9]{4})")
_TEXTS = {
    "list of": lazy_gettext("%(federation)s list of %(day)s"),
    "standard list of": lazy_gettext("%(federation)s standard list of %(day)s"),
    "rapid list of": lazy_gettext("%(federation)s rapid list of %(day)s"),
    "blitz list of": lazy_gettext("%(federation)s blitz list of %(day)s"),
    "online,": lazy_gettext("%(federation)s online, %(day)s"),
}


@in_english()
def list_source(federation: Federation, day: date, kind: Kind | None = None) -> str:
    which = f"{kind} list" if kind else "list"
    return f"{federation.title} {which} of {day_text(day)}"


@in_english()
def online_source(federation: Federation, day: date) -> str:
    return f"{federation.title} online, {day_text(day)}"


def source_text(source: str) -> str:
    """A stored source in the reader's language."""
    if source == TYPED:
        return gettext("Typed by hand")
    if source == FAILED_DOWNLOAD:
        return gettext("FIDE's list")
    found = _DATED.fullmatch(source)
    if not found or found[4].lower() not in MONTHS:
        return source
    day = date(int(found[5]), MONTHS.index(found[4].lower()) + 1, int(found[3]))
    return str(_TEXTS[found[2]]) % {"federation": found[1], "day": day_text(day)}
