"""What other features give to the public site, which imports none of them."""

from collections.abc import Callable
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from rookready.core.clubs.models import Club

Given = TypeVar("Given")


class Source(Generic[Given]):
    """One feature decorates a function with `provide`, and the public site calls `of`."""

    _read: Callable[[Club], Given]

    def provide(self, read: Callable[[Club], Given]) -> Callable[[Club], Given]:
        self._read = read
        return read

    def of(self, club: Club) -> Given:
        return self._read(club)


class PublicNotice(NamedTuple):
    id: int
    title: str
    #: In Markdown.
    text: str
    posted_on: date


#: The notices that are marked public and haven't expired, the newest first.
PUBLIC_NOTICES: Source[list[PublicNotice]] = Source()
#: The path of the joining form, or None while it is closed.
JOINING_PATH: Source[str | None] = Source()
