"""Cutting a crosstable into cells where only spaces part them, as Vega and SwissSys print it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rookready.features.transfer.reading.cells.spellings import ROUND_WORD
from rookready.features.transfer.reading.crosstables import headings
from rookready.features.transfer.reading.crosstables.headings import heading_key, numbered_headings
from rookready.features.transfer.reading.opening.workbook import RawRow

_HEADING = re.compile(
    rf"(?<!\S)(?:{ROUND_WORD}\.? [0-9]+|(?:player|full) name|(?:uscf|fide|intl|loc|cfc) id)(?!\S)|\S+",
    re.IGNORECASE,
)
_WORD = re.compile(r"\S+")
_START_NUMBER = re.compile(r"[0-9]+[.)]?")
_UNRATED = re.compile(r"unr\.?|unrated", re.IGNORECASE)
_FEDERATION_OR_TITLE = re.compile(r"[A-Z]{3}|[GIFC]M")


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def spaced_rows(lines: Iterable[tuple[int, str]]) -> Iterator[RawRow]:
    """A line that is no player's, such as a title, is one cell."""
    columns: _Columns | None = None
    for number, text in lines:
        line = text.expandtabs().replace("|", " ")
        if found := _columns_of(line):
            columns = found
            yield number, columns.texts
        else:
            yield number, (columns.cut(line) if columns else None) or [text]


def _words(line: str, pattern: re.Pattern[str]) -> list[_Word]:
    return [_Word(found[0], *found.span()) for found in pattern.finditer(line)]


def _columns_of(line: str) -> "_Columns | None":
    words = _words(line, _HEADING)
    name = next((index for index, word in enumerate(words) if heading_key(word.text) in headings.NAME), None)
    if name is None or not numbered_headings([word.text for word in words[name:]]):
        return None
    return _Columns(words[name], words[name + 1 :], has_numbers=name > 0, is_aligned="  " in line.strip())


class _Columns:
    def __init__(self, name: _Word, after_name: list[_Word], *, has_numbers: bool, is_aligned: bool) -> None:
        self._name = name
        self._after_name = after_name
        self._has_numbers = has_numbers
        self._is_aligned = is_aligned
        rounds = numbered_headings([word.text for word in (name, *after_name)])
        assert rounds  # or the line would be no headings
        #: The rounds, and the columns after them.
        self._width_of_results = len(after_name) + 1 - rounds.results[0][0]
        self.texts = ["", name.text, *(word.text for word in after_name)]

    def cut(self, line: str) -> list[str] | None:
        words = _words(line, _WORD)
        numbers = []
        while words and _START_NUMBER.fullmatch(words[0].text):
            numbers.append(words.pop(0).text)
        # A place that is shared may be left blank, and the name then stands under its heading.
        is_a_player = numbers or not self._has_numbers or (words and words[0].start == self._name.start)
        if not is_a_player:
            return None
        name: list[str] = []
        while words and self._is_in_the_name(words[0], len(words), name):
            name.append(words.pop(0).text)
        if not name or not words:
            return None
        cells = self._by_position(words) if self._is_aligned else self._from_the_right(words)
        return [numbers[-1] if numbers else "", " ".join(name), *cells]

    def _is_in_the_name(self, word: _Word, words_left: int, so_far: list[str]) -> bool:
        if word.text[0].isdecimal() or _UNRATED.fullmatch(word.text):
            return False
        if self._is_aligned:
            return word.start < self._after_name[0].start - 1
        if len(so_far) > 1 and _FEDERATION_OR_TITLE.fullmatch(word.text) and not so_far[-1].isupper():
            return False
        return words_left > self._width_of_results

    def _by_position(self, words: list[_Word]) -> list[str]:
        """Each word goes under the nearest heading, so that a blank cell moves nothing along."""
        under: dict[_Word, list[str]] = {heading: [] for heading in self._after_name}
        for word in words:
            distances = {each: max(each.start - word.end, word.start - each.end) for each in under}
            under[min(distances, key=distances.__getitem__)].append(word.text)
        return [" ".join(texts) for texts in under.values()]

    def _from_the_right(self, words: list[_Word]) -> list[str]:
        """What a line lacks is a rating or a title, and those come before the rounds."""
        texts = [word.text for word in words[-len(self._after_name) :]]
        return [""] * (len(self._after_name) - len(texts)) + texts
