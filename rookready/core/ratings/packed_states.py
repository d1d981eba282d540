"""Keeping a member's states in little memory. A large club has nearly a million of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any


def packed(states: Sequence[Any]) -> Sequence[Any]:
    """The same states. If they are bytes of one length, they are kept end to end, in a third of the memory."""
    if set(map(type, states)) != {bytes} or len(set(map(len, states))) > 1 or not states[0]:
        return states
    joined = b"".join(states)
    return _PackedStates(joined, range(0, len(joined), len(states[0])))


@dataclass(slots=True)
class _PackedStates(Sequence[Any]):
    joined: bytes
    #: Where each state starts. The step is a state's length.
    starts: range

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Any]:
        yield from self[:]

    def __getitem__(self, index: int | slice) -> Any:
        joined, length = self.joined, self.starts.step
        if isinstance(index, slice):
            return [joined[start : start + length] for start in self.starts[index]]
        start = self.starts[index]
        return joined[start : start + length]
