"""Gathering all that is wrong with an import's files, so that it can be mended in one go."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rookready.sdk import Refusal

#: Reading stops here, so that a file of the wrong kind is refused quickly.
MAX_PROBLEMS = 50


class Refusals(Refusal):
    """Several refusals as one. Its text has a line for each."""

    def __init__(self, each: Sequence[Refusal]) -> None:
        field = next((refusal.field for refusal in each if refusal.field), None)
        super().__init__("\n".join(map(str, each)), field)
        self.each = each


def each_of(refusal: Refusal) -> Sequence[Refusal]:
    return refusal.each if isinstance(refusal, Refusals) else [refusal]


class Problems:
    """A reader checks each line inside `gathering()`, and ends with `refuse_if_any()`."""

    def __init__(self) -> None:
        self._found: list[Refusal] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._found += each_of(refusal)
            if len(self._found) >= MAX_PROBLEMS:
                self.refuse_if_any()

    def refuse_if_any(self) -> None:
        if self._found:
            raise Refusals(self._found[:MAX_PROBLEMS]) from None
