"""A section's players as the public sees them."""

from rookready.core.clubs.models import Club
from rookready.core.events.models import Section
from rookready.core.members.public.short_names import shorten_typed
from rookready.core.members.public_names import name_texts, told_apart


def public_entry_names(club: Club, section: Section) -> dict[int, str]:
    """A different name for each member and guest of the section, by entry id."""
    members = name_texts(club, [entry.member_id for entry in section.entries if entry.member_id])
    names = {}
    for entry in section.entries:
        if entry.member_id:
            names[entry.id] = members[entry.member_id]
        else:
            names[entry.id] = "" if entry.erased else shorten_typed(entry.guest_name)
    return told_apart(names, f"section {section.id}")
