"""The federation IDs that a player has for one event. A guest or visitor has nowhere else to keep one.

They stay with the entry when it becomes a member's, and then serve only where the member has none of their own.
"""

import re
from collections.abc import Mapping

from rookready.core.events.models import MAX_FEDERATION_IDS, Entry
from rookready.sdk import Refusal, gettext

_PART = re.compile(r"[0-9A-Za-z_-]{1,20}")


def federation_ids(entry: Entry) -> dict[str, str]:
    """Each ID by its federation's key, such as "uscf" or "fide"."""
    return dict(pair.split(":") for pair in (entry.federation_ids or "").split())


def stored_ids(ids: Mapping[str, str]) -> str:
    """What `Entry.federation_ids` holds for these IDs, for whoever writes entries in bulk. Blanks are left out."""
    pairs = sorted((federation, number) for federation, number in ids.items() if number)
    text = " ".join(f"{federation}:{number}" for federation, number in pairs)
    for federation, number in pairs:
        if not (_PART.fullmatch(federation) and _PART.fullmatch(number)) or len(text) > MAX_FEDERATION_IDS:
            raise Refusal(gettext("“%(text)s” isn't an ID.", text=number[:30]))
    return text


def set_federation_id(entry: Entry, federation: str, number: str) -> None:
    """A blank number takes the ID away."""
    entry.federation_ids = stored_ids(federation_ids(entry) | {federation: number})


def add_missing_ids(entry: Entry, source: Entry) -> None:
    """Give an entry the IDs that it lacks, from another entry of the same person."""
    entry.federation_ids = stored_ids(federation_ids(source) | federation_ids(entry))
