"""Time controls as PGN and TRF files have them: in seconds, or in words."""

import re
from collections import Counter
from functools import lru_cache

from rookready.core.events.time_control import MAX_TEXT, TimeControl, read_time_control
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.sdk import Refusal, gettext, ngettext
from rookready.sdk.text import listed

#: Moves, seconds and increment, as in 40/5400+30.
_PERIOD = re.compile(r"(?:([0-9]{1,3})/)?\*?([0-9]{1,6})(?:\+([0-9]{1,4}))?")
_HOURS_AND_MINUTES = re.compile(r"\b([1-4]) ?(?::|h) ?([0-5][0-9])\b")
_FILLER = re.compile(
    r"^all (?:the )?moves in |(?:/|per |for the |for )game\b|\b(?:starting )?from move (?:1|one)\b|\beach\b|\.$"
)
_SUSPICIOUSLY_FEW_SECONDS = 120


@lru_cache(maxsize=256)
def read_clock(text: str, *, in_seconds: bool) -> TimeControl | None:
    """The time control, or None if it can't be read. `in_seconds` says that bare numbers are seconds."""
    text = text[: MAX_TEXT + 1].lower()
    periods = [_PERIOD.fullmatch(period) for period in text.split(":")]
    if in_seconds and all(periods):
        text = ", ".join(_period_text(period) for period in periods if period)
    else:
        text = _HOURS_AND_MINUTES.sub(_in_minutes, text)
        text = _FILLER.sub("", text)
    try:
        return read_time_control(text)
    except Refusal:
        return None


def _period_text(period: re.Match[str]) -> str:
    moves, seconds, increment = period.groups()
    text = f"{seconds}s+{increment or 0}"
    return f"{moves}/{text}" if moves else text


def _in_minutes(time: re.Match[str]) -> str:
    return str(60 * int(time[1]) + int(time[2]))


class Clocks:
    """Reads one file's clocks, and says afterwards what was doubtful. A clock is never worth refusing a file for."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._unreadable: Counter[str] = Counter()
        self._short: dict[str, TimeControl] = {}

    def read(self, text: str, *, in_seconds: bool) -> TimeControl | None:
        if self._choices.replace_clocks or text in ("", "?", "-"):
            return self._choices.time_control
        control = read_clock(text, in_seconds=in_seconds)
        if control is None:
            self._unreadable[text[:60]] += 1
        elif in_seconds and control.clock.base <= _SUSPICIOUSLY_FEW_SECONDS:
            self._short[text] = control
        return control or self._choices.time_control

    def notes(self) -> list[Note]:
        notes = []
        for text, control in list(self._short.items())[:3]:
            warning = gettext(
                "The time control “%(text)s” is in seconds, as the format says: %(clock)s. If minutes "
                "were meant, give a time control to replace the file's.",
                text=text,
                clock=control.understood,
            )
            notes.append(Note(NoteKind.CLOCK_IN_SECONDS, warning))
        if self._unreadable:
            texts = listed(f"“{text}”" for text, _ in self._unreadable.most_common(3))
            count = len(self._unreadable)
            if default := self._choices.time_control:
                warning = ngettext(
                    "%(num)s time control can't be read (%(texts)s), so %(clock)s is used there.",
                    "%(num)s time controls can't be read (%(texts)s), so %(clock)s is used there.",
                    count,
                    texts=texts,
                    clock=default,
                )
            else:
                warning = ngettext(
                    "%(num)s time control can't be read (%(texts)s), so there is none there.",
                    "%(num)s time controls can't be read (%(texts)s), so there is none there.",
                    count,
                    texts=texts,
                )
            notes.append(Note(NoteKind.CLOCK_UNREADABLE, warning))
        return notes
