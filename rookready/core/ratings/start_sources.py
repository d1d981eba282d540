"""Where a starting rating came from.

Ledgers, replays and pinned starts serve readers of every language, so they hold a source in a fixed form. It is
worded only when it is shown. Pins have stored these forms, so they never change.
"""

import re
from datetime import UTC, date, datetime

from rookready.sdk import day_text, gettext, lazy_gettext

DEFAULT = "the default starting rating"
ROSTER = "the club-recorded rating on the roster"
#: These two stand in for an erased member's outside rating: its name, and the source of their pinned start.
ERASED_NAME = "rating on file"
ERASED = "the rating on file"

_WORDINGS = {
    DEFAULT: lazy_gettext("the default starting rating"),
    ROSTER: lazy_gettext("the club-recorded rating on the roster"),
    ERASED: lazy_gettext("the rating on file"),
}
_OUTSIDE = re.compile(r"the (?P<name>.+) of (?P<day>\d{1,2} [A-Z][a-z]{2} \d{4})")


def outside_source(name: str, day: date) -> str:
    return f"the {name} of {day.day} {day:%b %Y}"


def worded_source(source: str) -> str:
    if source in _WORDINGS:
        return str(_WORDINGS[source])
    outside = _OUTSIDE.fullmatch(source)
    if outside is None:
        return source
    day = day_text(datetime.strptime(outside["day"], "%d %b %Y").replace(tzinfo=UTC).date())
    name = outside["name"]
    if name == ERASED_NAME:
        return gettext("the rating on file of %(day)s", day=day)
    # The name is a plugin's, so only that plugin's catalogue can have it.
    return gettext("the %(rating_name)s of %(day)s", rating_name=gettext(name), day=day)
