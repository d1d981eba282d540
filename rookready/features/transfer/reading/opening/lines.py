"""Going through a text's lines. A run of blank ones is passed in one step, since a file may have millions."""

import re
from collections.abc import Iterator

_BLANK = r"[\r\n\t\f\v \xa0,;|]*+"
#: Line breaks, spaces, separators and empty quoted cells.
_BLANK_RUN = re.compile(rf'{_BLANK}(?:"[ \t]*+"{_BLANK})*+')
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")


class Lines:
    """An iterator over lines, with their endings. Unlike `splitlines`, it breaks only where an editor would."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.next_number = 1

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        match = _LINE.match(self._text, self._position)
        if not match or not match[0]:
            raise StopIteration
        self._position = match.end()
        self.next_number += 1
        return match[0]

    def pass_blank_lines(self) -> bool:
        """Move on to the next line that holds anything, and say whether there is one."""
        text, start = self._text, self._position
        run = _BLANK_RUN.match(text, start)
        end = run.end() if run else start
        if end == len(text):
            return False
        if end > start:
            self._position = start_of_line(text, start, end)
            self.next_number += count_line_breaks(text, start, self._position)
        return True


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold more than spaces and separators, with their numbers and without their endings."""
    lines = Lines(text)
    while lines.pass_blank_lines():
        yield lines.next_number, next(lines).rstrip("\r\n")


def start_of_line(text: str, earliest: int, position: int) -> int:
    return max(text.rfind("\n", earliest, position) + 1, text.rfind("\r", earliest, position) + 1, earliest)


def count_line_breaks(text: str, start: int, end: int) -> int:
    return text.count("\n", start, end) + text.count("\r", start, end) - text.count("\r\n", start, end)
