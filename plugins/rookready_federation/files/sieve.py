"""Keeping the few players of a list that concern this club."""

import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from rookready.sdk import Member, Refusal, gettext
from rookready_federation.files.source import text_of
from rookready_federation.findings import Findings
from rookready_federation.listings import Listing
from rookready_federation.names import could_be, spellings, words

MOST_LIKELY_MATCHES = 5
_START_BYTES = 3
_MOST_STARTS_KEPT = 100_000
_NOT_LETTERS = (string.punctuation + string.digits).encode()
_TO_WORDS = bytes.maketrans(
    _NOT_LETTERS + string.ascii_uppercase.encode(), b" " * len(_NOT_LETTERS) + string.ascii_lowercase.encode()
)


class _Starts(dict[bytes, bool]):
    """Whether a name that starts with these bytes could be wanted, worked out once for each start."""

    def __init__(self, wanted: Iterable[bytes]) -> None:
        self._wanted = set(wanted)

    def __missing__(self, start: bytes) -> bool:
        verdict = not start.isalpha() or start.lower() in self._wanted
        if len(self) < _MOST_STARTS_KEPT:
            self[start] = verdict
        return verdict


class Sieve:
    """Readers ask `wants` about every line, in raw bytes, and parse only those that pass."""

    def __init__(self, members: Iterable[Member], numbers: Mapping[int, str]) -> None:
        current = [member for member in members if not member.archived]
        self._asked = {numbers[member.id] for member in current if member.id in numbers}
        self._numbers = {number.lstrip("0").encode() for number in self._asked}
        # For members without an ID: the word that a listed name may start with, then another that must follow.
        self._by_words: dict[bytes, dict[bytes, list[Member]]] = {}
        for member in current:
            if member.id not in numbers:
                for start, other in _word_pairs(member):
                    followers = self._by_words.setdefault(start.encode(), {})
                    followers.setdefault(other.encode(), []).append(member)
        self._may_start = _Starts(word[:_START_BYTES] for word in self._by_words)
        self._found: dict[str, Listing] = {}
        self._likely: dict[int, list[Listing]] = defaultdict(list)

    def wants(self, number: bytes, name: bytes) -> bool:
        if number.strip().lstrip(b"0") in self._numbers:
            return True
        parts = _words(name)
        if not parts or parts[0] not in self._by_words:
            return False
        return not self._by_words[parts[0]].keys().isdisjoint(parts)

    def wanted_lines(self, lines: list[bytes], number: slice, name: slice) -> list[bytes]:
        """The fixed-width lines that `wants` would pass. Most fall at their name's first letters, without a call."""
        start = slice(name.start, name.start + _START_BYTES)
        # Local names, because the next loop runs for each of two million lines.
        numbers = self._numbers
        may_start = self._may_start
        passed = [
            line for line in lines if may_start[line[start]] or line[number].strip().lstrip(b"0") in numbers
        ]
        return [line for line in passed if self.wants(line[number], line[name])]

    def keep(self, number: bytes, parse: Callable[[], Listing]) -> None:
        """Parse a line that passed, and keep it if it is or could be a member's.

        A damaged line matters only if it has a member's ID.
        """
        is_members = number.strip().lstrip(b"0") in self._numbers
        try:
            listing = parse()
        except (Refusal, ValueError, IndexError) as error:
            if is_members:
                cause = error if isinstance(error, Refusal) else gettext("It doesn't have the list's layout.")
                raise Refusal(
                    gettext(
                        "The line for the ID %(number)s can't be read. %(cause)s",
                        number=text_of(number).strip(),
                        cause=cause,
                    )
                ) from None
            return
        if is_members:
            self._found[listing.number] = listing
        else:
            self._offer(listing)

    def _offer(self, listing: Listing) -> None:
        parts = _words(listing.name.encode())
        others = self._by_words.get(parts[0], {}) if parts else {}
        for member in {member for part in parts for member in others.get(part, ())}:
            if could_be(member, listing.name, listing.birth_year):
                best = [*self._likely[member.id], listing]
                # Those whose birth year is known to match come first.
                best.sort(key=lambda each: not (member.birth_year and each.birth_year))
                self._likely[member.id] = best[:MOST_LIKELY_MATCHES]

    def findings(self, federation: str, source: str) -> Findings:
        listings = dict(self._found)
        likely = []
        for member_id, candidates in self._likely.items():
            by_number = {listing.number: listing for listing in candidates}
            listings.update(by_number)
            likely.append((member_id, list(by_number)))
        return Findings(federation, source, sorted(self._asked), list(listings.values()), likely)


def _word_pairs(member: Member) -> Iterator[tuple[str, str]]:
    """Each word that the member's listed name may start with, and another that it must then hold."""
    for first, last in zip(spellings(member.first_name), spellings(member.last_name), strict=True):
        if first and last:
            for word in last:
                yield word, first[0]
            yield first[0], last[-1]


def _words(name: bytes) -> list[bytes]:
    if name.isascii():
        return name.translate(_TO_WORDS, b"'").split()
    return [word.encode() for word in words(text_of(name))]
