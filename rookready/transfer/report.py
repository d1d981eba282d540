"""What an import did, and running one without keeping it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rookready.database import db, transaction
from rookready.text import listed

_ITEMS_NAMED = 8


@dataclass
class Report:
    summary: str = ""
    notes: list[str] = field(default_factory=list)


def a_few(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    others = len(distinct) - _ITEMS_NAMED
    return listed(distinct[:_ITEMS_NAMED] + [f"{others:,} more"] * (others > 0))


@contextmanager
def rehearsal() -> Iterator[None]:
    """A dry run is the real import, rolled back, so the two can't disagree."""
    with transaction():
        yield
        db.session.rollback()
