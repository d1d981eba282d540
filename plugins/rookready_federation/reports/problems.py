"""What the check finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rookready.sdk import ngettext

_MOST_NAMED = 12


class Item(NamedTuple):
    """A player, game or section that a problem is about, and where it is put right."""

    name: str
    url: str = ""
    #: Such as a date of expiry. Only those who may see private details are told it.
    private_note: str = ""

    def in_words(self, private: bool) -> str:
        return f"{self.name} ({self.private_note})" if private and self.private_note else self.name


@dataclass(frozen=True)
class Problem:
    """One kind of trouble. The title of one with items is a heading for them, and never holds a private detail."""

    title: str
    mend: str = ""
    items: Sequence[Item] = ()
    #: Whether the federation would refuse the report. If not, it is only a warning.
    refuses: bool = True
    #: The `--set` keys that would put it right.
    keys: Sequence[str] = ()
    #: The id of the form on the report's page that puts it right.
    form: str = ""
    #: Whether it only says that the event hasn't been played yet, which is nobody's mistake.
    is_only_early: bool = False
    #: Whether a renewal that the club hasn't on file would settle it.
    is_an_expiry: bool = False

    def names(self, *, private: bool, most: int | None) -> str:
        names = ", ".join(item.in_words(private) for item in self.items[:most])
        if most and len(self.items) > most:
            return ngettext(
                "%(names)s and %(num)s more",
                "%(names)s and %(num)s more",
                len(self.items) - most,
                names=names,
            )
        return names

    def in_a_line(self, *, private: bool, most: int | None = _MOST_NAMED) -> str:
        if not self.items:
            return self.title
        return f"{self.title}: {self.names(private=private, most=most)}."
