import sys

import pytest

from rookready.core.ratings.packed_states import packed


@pytest.mark.parametrize(
    "states",
    [
        [b"ab", b"cd", b"\0\0"],
        [b"one"],
        [b"ab", b"c", b"def"],
        [b"", b""],
        [b"ab", bytearray(b"cd")],
        [b"ab", "cd"],
        [1500.0, 1510.0],
    ],
)
def test_packed_states_read_as_they_were_given(states):
    kept = packed(states)
    assert [(type(state), state) for state in kept] == [(type(state), state) for state in states]
    assert [kept[index] for index in range(-len(kept), len(kept))] == states * 2
    assert (kept[1:], kept[:1]) == (states[1:], states[:1])
    with pytest.raises(IndexError):
        kept[len(states)]


def test_bytes_of_one_length_are_not_kept_as_objects():
    state = bytes(12)
    holders = sys.getrefcount(state)
    kept = packed([state] * 100)
    assert (len(kept), sys.getrefcount(state)) == (100, holders)
