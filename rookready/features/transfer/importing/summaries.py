"""What an import did, in a line. Its record keeps the English, which the command prints."""

import re
from collections.abc import Sequence

from rookready.base.terms import Phrase, Plural, Term
from rookready.sdk import gettext, in_english, lazy_gettext, ngettext

GAMES_ADDED = Term("import.games_added", Plural("%(num)s game added", "%(num)s games added"))
GAMES_IN_AN_EVENT = Term(
    "import.games_in_an_event", Plural("%(num)s game added in 1 event", "%(num)s games added in 1 event")
)
GAMES_IN_EVENTS = Term(
    "import.games_in_events",
    Plural("%(num)s game added in %(events)s events", "%(num)s games added in %(events)s events"),
)
FORFEITS = Term("import.forfeits", Plural("%(num)s forfeit", "%(num)s forfeits"))
BYES = Term("import.byes", Plural("%(num)s bye", "%(num)s byes"))
UNPLAYED = Term("import.unplayed", Plural("%(num)s unplayed game", "%(num)s unplayed games"))
ALREADY_THERE = Term("import.already_there", Plural("%(num)s already there", "%(num)s already there"))
NEW_MEMBERS = Term("import.new_members", Plural("%(num)s new member", "%(num)s new members"))
GUESTS_LINKED = Term(
    "import.guests_linked",
    Plural("%(num)s guest entry linked to members", "%(num)s guest entries linked to members"),
)
MEMBERS_ADDED = Term("import.members_added", Plural("%(num)s member added", "%(num)s members added"))
UPDATED = Term("import.updated", Plural("%(num)s updated", "%(num)s updated"))
UNCHANGED = Term("import.unchanged", Plural("%(num)s unchanged", "%(num)s unchanged"))
RESULTS = Term("import.results", Plural("%(num)s result", "%(num)s results"))
EVENTS = Term("import.events", Plural("%(num)s event", "%(num)s events"))
MEMBERS = Term("import.members", Plural("%(num)s member", "%(num)s members"))
PUT_BACK = Term(
    "import.put_back",
    Plural("the details of %(num)s member put back", "the details of %(num)s members put back"),
)
REMOVED_AND_PUT_BACK = Term(
    "import.removed_and_put_back",
    Plural(
        "%(things)s removed, and the details of %(num)s member put back",
        "%(things)s removed, and the details of %(num)s members put back",
    ),
)
REMOVED = Term("import.removed", lazy_gettext("%(things)s removed"))
NOTHING_REMOVED = Term("import.nothing_removed", lazy_gettext("nothing removed"))
_LIST = Term("import.list", lazy_gettext("%(others)s and %(last)s"))

#: It stands where a file's name would, and so is stored in English.
PASTED_NAME = "Pasted text"

_IN_RECORDS = (
    GAMES_ADDED,
    GAMES_IN_AN_EVENT,
    GAMES_IN_EVENTS,
    FORFEITS,
    BYES,
    UNPLAYED,
    ALREADY_THERE,
    NEW_MEMBERS,
    GUESTS_LINKED,
    MEMBERS_ADDED,
    UPDATED,
    UNCHANGED,
)


def as_one(parts: Sequence[Phrase]) -> Phrase:
    *others, last = parts
    return _LIST(others=others, last=last) if others else last


def reworded(summary: str) -> str:
    """A record's summary in the reader's language. One in unknown words stays as it is."""
    with in_english():
        parts = [_phrase_of(part) for part in re.split(", | and ", summary)]
    known = [part for part in parts if part]
    return str(as_one(known)) if len(known) == len(parts) else summary


def _phrase_of(english: str) -> Phrase | None:
    numbers = re.findall("[0-9]+", english.replace(",", ""))
    if not numbers:
        return None
    phrases = (term(num=numbers[0], events=numbers[-1]) for term in _IN_RECORDS)
    return next((phrase for phrase in phrases if str(phrase) == english), None)


def title_text(title: str) -> str:
    """A record's title in the reader's language. It names the files."""
    if found := re.fullmatch("(.+) and ([0-9]+) more files", title):
        return ngettext(
            "%(file)s and %(num)s more file", "%(file)s and %(num)s more files", int(found[2]), file=found[1]
        )
    return gettext("Pasted text") if title == PASTED_NAME else title
