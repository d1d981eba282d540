"""Keeping the few players of a list that concern this club."""

import string
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from rookready.sdk import Member, Refusal
from rookready_federation.files.source import text_of
from rookready_federation.findings import Findings
from rookready_federation.names import could_be, spellings, words
from rookready_federation.records import Record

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
        for member in (member for member in current if member.id not in numbers):
            for first, last in zip(spellings(member.first_name), spellings(member.last_name), strict=True):
                for start, other in [
                    *((word, first[0]) for word in last if first),
                    *zip(first[:1], last[-1:], strict=False),
                ]:
                    self._by_words.setdefault(start.encode(), {}).setdefault(other.encode(), []).append(
                        member
                    )
        self._may_start = _Starts(word[:_START_BYTES] for word in self._by_words)
        self._found: dict[str, Record] = {}
        self._likely: dict[int, list[Record]] = defaultdict(list)

    def wants(self, number: bytes, name: bytes) -> bool:
        if number.strip().lstrip(b"0") in self._numbers:
            return True
        parts = _words(name)
        return (
            bool(parts)
            and parts[0] in self._by_words
            and not self._by_words[parts[0]].keys().isdisjoint(parts)
        )

    def wanted_lines(self, lines: list[bytes], number: slice, name: slice) -> list[bytes]:
        """`wants` for fixed-width lines. Most fall at their name's first letters, which spares them the call."""
        start, numbers, may_start = (
            slice(name.start, name.start + _START_BYTES),
            self._numbers,
            self._may_start,
        )
        passed = [
            line for line in lines if may_start[line[start]] or line[number].strip().lstrip(b"0") in numbers
        ]
        return [line for line in passed if self.wants(line[number], line[name])]

    def keep(self, number: bytes, parse: Callable[[], Record]) -> None:
        """A damaged line matters only if it is a member's."""
        is_members = number.strip().lstrip(b"0") in self._numbers
        try:
            record = parse()
        except (Refusal, ValueError, IndexError) as error:
            if is_members:
                cause = error if isinstance(error, Refusal) else "It doesn't have the list's layout."
                raise Refusal(
                    f"The line for the ID {text_of(number).strip()} can't be read. {cause}"
                ) from None
            return
        if is_members:
            self._found[record.number] = record
        else:
            self._offer(record)

    def _offer(self, record: Record) -> None:
        parts = _words(record.name.encode())
        others = self._by_words.get(parts[0], {}) if parts else {}
        for member in {member for part in parts for member in others.get(part, ())}:
            if could_be(member, record.name, record.birth_year):
                best = [*self._likely[member.id], record]
                best.sort(key=lambda each: not (member.birth_date and each.birth_year))
                self._likely[member.id] = best[:MOST_LIKELY_MATCHES]

    def findings(self, federation: str, source: str) -> Findings:
        records = self._found | {record.number: record for found in self._likely.values() for record in found}
        likely = [
            (member_id, list(dict.fromkeys(each.number for each in found)))
            for member_id, found in self._likely.items()
        ]
        return Findings(federation, source, sorted(self._asked), list(records.values()), likely)


def _words(name: bytes) -> list[bytes]:
    if name.isascii():
        return name.translate(_TO_WORDS, b"'").split()
    return [word.encode() for word in words(text_of(name))]
