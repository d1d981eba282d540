"""The rounds and dates in a text. Each holds for the games below it."""

import re
from datetime import date

from rookready.features.transfer.reading.cells.dates import MONTHS
from rookready.features.transfer.reading.cells.spellings import ROUND_WORD
from rookready.features.transfer.reading.game_lines.grammar import (
    DASH,
    any_case,
)
from rookready.sdk.text import fold

_MONTH = "|".join(sorted(MONTHS, key=len, reverse=True))
#: These are first names too, as in "3. Jan Smit".
_NAME_LIKE_MONTH = "(?:jan|marc?|april|abril|avril|ma[iy]|mei|june?|jul[ei]|julio|august(?:us)?)"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?"
_FIGURES_DATE = r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}"
#: It is matched against folded text.
_DATE = re.compile(
    rf"\b(?:{_FIGURES_DATE}|(?:{_DAY} (?:of |de )?(?:{_MONTH})|(?:{_MONTH})\.? {_DAY})"
    r"(?P<year>,? (?:de )?[0-9]{4}| [0-9]{2}$)?)\b|^(?:[a-z]+,? )?(?P<short>[0-9]{1,2}[./][0-9]{1,2})\.?:?$"
)
_FULL_DATE = rf"{_FIGURES_DATE}|(?:{_DAY} (?:of |de )?[^\W\d]{{3,10}}\.?|(?:{_MONTH})\.? {_DAY}),? (?:de )?20[0-9]{{2}}"
_DAY_AND_MONTH = rf"{_DAY} (?!{_NAME_LIKE_MONTH}\b)(?:{_MONTH})\b"
_DATE_AT_AN_END = any_case(rf"^({_FULL_DATE}|{_DAY_AND_MONTH})(?:,| {DASH})? ?|[ ,]\(?({_FULL_DATE})\)?$")
#: A line of the standings, such as "3. Jan Smit 4".
_PLACING = any_case(rf"[0-9]+\.? {_NAME_LIKE_MONTH} (?!de [0-9])[^\W\d]\D* [0-9]{{1,2}}(?![0-9:])")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ROUND_IN_WORDS = any_case(rf"(?<=\bround )(?a:{'|'.join(_NUMBER_WORDS)})\b")
_CLOCK = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.?m\.?)?"
#: When a chat's message was sent, with the date before the time or after it.
_SENT = any_case(
    rf"\[?(?:({_FIGURES_DATE})(?:,? {_CLOCK})?|{_CLOCK}(?:,? ({_FIGURES_DATE}))?)[\],:]?(?: {DASH})? "
)
_ROUND = any_case(
    rf"\b{ROUND_WORD}\.? ?([0-9]{{1,3}})\b|\b([0-9]{{1,3}})(?:\.|st|nd|rd|th|e|a|ª)? "
    r"(?:round|runde|ronde|ronda)\b(?! [0-9])"
)
#: A date beside one of these is not that of the games below it.
_NO_HEADING = any_case(
    r"\b(?:next|will|see|until|postponed|deadline|nachste|verlegt|prochaine|reportee|proxima|aplazada|volgende)\b"
)


class Headings:
    """The date and the round that the lines so far have given, as text. A date without a year goes by `day`."""

    def __init__(self, day: date | None) -> None:
        self.date = ""
        self.round = ""
        #: The round has games already, so it doesn't go on under another date.
        self.round_has_games = False
        self.assumed_years: set[int] = set()
        self._sent_on = ""
        self._year = str(day.year) if day else ""

    def take_time_sent(self, text: str) -> str:
        """Take the day on which a chat's message was sent, and return the message."""
        sent = _SENT.match(text)
        if not sent:
            return text
        day = sent[1] or sent[2]
        if day and day != self._sent_on:
            self._sent_on = day
            self._set_date(day)
        return text[sent.end() :]

    def take(self, text: str) -> None:
        folded = fold(text)
        if found_round := _ROUND.search(folded):
            self.round = found_round[1] or found_round[2]
            self.round_has_games = False
        found = _DATE.search(_ROUND.sub("", folded).strip(" ,-–"))
        if not found:
            return
        day = found["short"] or found[0]
        if found["year"] or re.fullmatch(_FIGURES_DATE, day):
            self._set_date(day)
        elif self._year:
            year = int(self._year)
            if self.date and (month := _named_month(day)) and (last_month := _named_month(self.date)):
                if last_month - month > 6:
                    year += 1  # January after December
                elif month - last_month > 9:
                    year -= 1  # December after January, where the newest come first
            self.assumed_years.add(year)
            self._set_date(f"{day} {year}")
        else:
            self._set_date("")

    def _set_date(self, day: str) -> None:
        if day != self.date and self.round_has_games:
            self.round = ""
        self.date = day
        if year := re.search(r"[0-9]{4}", day):
            self._year = year[0]


def with_round_in_figures(text: str) -> str:
    return _ROUND_IN_WORDS.sub(lambda word: str(_NUMBER_WORDS.index(word[0].lower()) + 1), text)


def has_round_or_date(text: str) -> bool:
    return bool(_ROUND.search(text) or _DATE.search(fold(text)))


def may_be_a_heading(text: str) -> bool:
    """Whether it has a round or a date, and is no remark about another day and no line of the standings."""
    folded = fold(text)
    is_a_placing = _PLACING.match(folded) and not _ROUND.search(folded)
    return has_round_or_date(folded) and not (is_a_placing or _NO_HEADING.search(folded))


def split_off_headings(text: str) -> tuple[list[str], str]:
    """The date at either end of a game's line and the round before the game, and then the rest of the line."""
    found = []
    if (dated := _DATE_AT_AN_END.search(text)) and _DATE.search(fold(dated[0])):
        found.append(dated[1] or dated[2])
        text = text.replace(dated[0], "")
    if leading_round := _ROUND.match(text):
        found.append(leading_round[0])
        text = text[leading_round.end() :].lstrip(" ,.-–")
    return found, text


def without_round(text: str) -> str:
    return _ROUND.sub("", text).strip(" ,.-–")


def without_round_and_date(text: str) -> str:
    return _ROUND.sub("", _DATE.sub("", fold(text))).strip(" ,.:-–")


def _named_month(day: str) -> int | None:
    return next((MONTHS[word] for word in re.findall("[a-z]+", day) if word in MONTHS), None)
