"""Finding names that may be the same person's. It only ever suggests."""

from collections import defaultdict
from collections.abc import Mapping

from rookready.core.members.names import loose_key

_SUGGESTIONS = 5
_ALIKE = 85
#: A word that more members share than this says too little to be worth following.
_COMMON = 200


class SimilarNames:
    def __init__(self, names: Mapping[int, str]) -> None:
        self._keys = {member_id: loose_key(name) for member_id, name in names.items()}
        self._by_word = defaultdict(list)
        for member_id, key in self._keys.items():
            for stem in _stems(key):
                self._by_word[stem].append(member_id)

    def sharing_a_word(self, name: str) -> set[int]:
        groups = (self._by_word.get(stem, ()) for stem in _stems(loose_key(name)))
        return {member_id for group in groups if len(group) <= _COMMON for member_id in group}

    def like(self, name: str) -> list[int]:
        """The ids of members with a similar name, the closest first.

        It allows for a slip of spelling, another order, an initial, or a missing middle name.
        """
        key = loose_key(name)
        scores = {member_id: _likeness(key, self._keys[member_id]) for member_id in self.sharing_a_word(name)}
        close = sorted((-score, member_id) for member_id, score in scores.items() if score >= _ALIKE)
        return [member_id for _, member_id in close[:_SUGGESTIONS]]


def _stems(key: str) -> set[str]:
    return {word[:4] for word in key.split() if len(word) > 1}


def _likeness(one: str, other: str) -> float:
    """From 0 to 100. A name that is a shortened form of the other counts as just alike enough."""
    from rapidfuzz import fuzz  # slow to import

    spelling = max(fuzz.ratio(one, other), fuzz.token_sort_ratio(one, other))
    return max(spelling, _ALIKE) if _one_is_shortened(one, other) else spelling


def _one_is_shortened(one: str, other: str) -> bool:
    """Whether they share a word, and every word of the shorter name begins a word of the longer."""
    short, long = sorted((one.split(), other.split()), key=lambda words: len("".join(words)))
    if set(short).isdisjoint(long):
        return False
    return all(any(word.startswith(part) for word in long) for part in short)
