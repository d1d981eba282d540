"""What a roster changes about the members that the club has: each field's old and new value."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rookready.core.members.births import born_text
from rookready.core.members.service import MemberDetails
from rookready.sdk import gettext, ngettext


class ValueChange(NamedTuple):
    label: str
    old: str
    new: str

    @property
    def loses_zeros(self) -> bool:
        """Whether the new value is the old one without its leading zeros, as a spreadsheet saves 0123."""
        old, new = (re.sub(r"[\s()./-]", "", text) for text in (self.old, self.new))
        return new.isdecimal() and len(new) < len(old) and old == new.zfill(len(old))

    def __str__(self) -> str:
        values = self._asdict()
        if not self.old:
            return gettext("%(label)s was blank, and is now “%(new)s”.", **values)
        if self.loses_zeros:
            return gettext(
                "%(label)s was “%(old)s”, and is now “%(new)s”: only its zeros are gone.", **values
            )
        return gettext("%(label)s was “%(old)s”, and is now “%(new)s”.", **values)


class MemberUpdate(NamedTuple):
    name: str
    changes: list[ValueChange]

    @property
    def loses_zeros(self) -> bool:
        return any(change.loses_zeros for change in self.changes)

    def __str__(self) -> str:
        return f"{self.name}: {' '.join(map(str, self.changes))}"


def changed_details(before: MemberDetails, after: MemberDetails) -> list[ValueChange]:
    old, new = _texts(before), _texts(after)
    return [ValueChange(label, old[label], new[label]) for label in old if old[label] != new[label]]


def _texts(details: MemberDetails) -> dict[str, str]:
    return {
        gettext("First name"): details.first_name,
        gettext("Last name"): details.last_name,
        gettext("Email"): details.email,
        gettext("Phone"): details.phone,
        gettext("Birth date"): born_text(details.born),
        gettext("Club rating"): str(details.club_rating or ""),
        gettext("Roles"): ", ".join(sorted(details.staff_roles)),
        gettext("Parent's name"): details.parent_name,
        gettext("Parent's email"): details.parent_email,
        gettext("Parent's phone"): details.parent_phone,
    }


def zeros_warnings(updates: Sequence[MemberUpdate]) -> Iterator[str]:
    if count := sum(change.loses_zeros for update in updates for change in update.changes):
        yield ngettext(
            "%(num)s new value is only the old one without its leading zeros, which a spreadsheet drops. "
            "To keep them, format the column as text, or leave it out.",
            "%(num)s new values are only the old ones without their leading zeros, which a spreadsheet drops. "
            "To keep them, format the column as text, or leave it out.",
            count,
        )
