"""What an import did, and running one without keeping it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rookready.database import db, transaction


@dataclass
class Report:
    summary: str = ""
    notes: list[str] = field(default_factory=list)


@contextmanager
def rehearsal() -> Iterator[None]:
    """A dry run is the real import, rolled back, so the two can't disagree."""
    with transaction():
        yield
        db.session.rollback()
