"""What an import did."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rookready.features.transfer.importing.updates import MemberUpdate
from rookready.sdk import ngettext
from rookready.sdk.text import listed

_ITEMS_NAMED = 8


@dataclass(frozen=True)
class Report:
    #: The files' names.
    title: str
    outcome: str
    notes: list[str]
    #: None if it changed nothing.
    import_id: int | None = None
    #: Two runs with the same files and choices have the same digest if they make the same changes.
    digest: str = ""
    #: What a roster changes about the members that the club had.
    updates: Sequence[MemberUpdate] = ()

    @property
    def summary(self) -> str:
        return f"{self.title}: {self.outcome}."


def a_few(items: Iterable[str], last: str = "and") -> str:
    """The first few distinct items as a list in words, and how many more there are."""
    distinct = list(dict.fromkeys(items))
    named = distinct[:_ITEMS_NAMED]
    if len(distinct) > _ITEMS_NAMED:
        named.append(ngettext("%(num)s more", "%(num)s more", len(distinct) - _ITEMS_NAMED))
    return listed(named, last)
