"""The ways that people write results, yes and no, and whole numbers."""

import re
from functools import lru_cache

from rookready.core.events import file_words
from rookready.core.events.results import BYES, Result
from rookready.sdk import Refusal, gettext

#: A pattern for the word “round”, in lower case.
ROUND_WORD = r"(?:round|rnd|rd|r|runde|ronde|ronda|rda|turno|runda)"

BYE_WORTH = {1.0: Result.FULL_BYE, 0.5: Result.HALF_BYE, 0.0: Result.ZERO_BYE}
_TIME_LIKE = re.compile(r"\d\d:\d\d(:\d\d)?( [AP]M)?|\d:\d\d:\d\d( [AP]M)?")
_DATE_LIKE = re.compile(r"(?<![a-z])(?:jan|feb)(?![a-z])|\d+[-/.]\d+[-/.]\d{2,4}$|\d{5}$")


@lru_cache(maxsize=1000)
def plain_result(text: str) -> str:
    """The result in lower case, without spaces or brackets, and with one way to write a dash, a half and a point."""
    plain = re.sub(r"[\s()]|^'", "", text.lower())
    plain = re.sub(r"[‐-―−:]", "-", plain)
    plain = re.sub(r"1[/⁄]2|(?<!\d)0?[.,]50*(?!\d)", "½", plain)
    return re.sub(r"(?<=[01])[.,]0+(?!\d)", "", plain)


# A bye's points are read as a game's lone score, and `as_bye` makes a bye of that.
_RESULTS = {
    plain_result(word): result for result, word in file_words.RESULT_WORDS.items() if result not in BYES
}
_RESULTS |= {word: result for result, words in file_words.OTHER_RESULT_WORDS.items() for word in words}
_YES_NO = {word: answer for answer, word in file_words.YES_NO_WORDS.items()}
_YES_NO |= {word: answer for answer, words in file_words.OTHER_YES_NO_WORDS.items() for word in words}


def is_result(text: str) -> bool:
    return plain_result(text) in _RESULTS


def read_result(text: str) -> Result | None:
    """The result, or None for a game that has none yet. A lone score is White's."""
    if not is_result(text):
        raise Refusal(
            spreadsheet_damage(text)
            or gettext(
                "“%(text)s” isn't a result. Write 1-0, 0-1, 1/2-1/2, or +/-, -/+ or -/- for a forfeit.",
                text=text,
            )
        )
    return _RESULTS[plain_result(text)]


def spreadsheet_damage(text: str) -> str:
    """What to say of a result that a spreadsheet seems to have turned into a time or a date, or else ""."""
    if _TIME_LIKE.fullmatch(text):
        return gettext(
            "the result “%(text)s” looks like a time that a spreadsheet made of it. Format the column"
            " as text.",
            text=text,
        )
    if _DATE_LIKE.search(text.lower()):
        return gettext(
            "the result “%(text)s” looks like a date that a spreadsheet made of it. Format the column"
            " as text.",
            text=text,
        )
    return ""


def as_bye(result: Result, *, stands_as_white: bool) -> Result:
    """The bye that gives the lone player their points of this result."""
    white_points, black_points = result.points
    return BYE_WORTH[white_points if stands_as_white else black_points]


def read_yes_no(text: str, column: str) -> bool:
    if text.lower() not in _YES_NO:
        raise Refusal(
            gettext("the %(column)s column says “%(text)s”. Write yes or no.", column=column, text=text)
        )
    return _YES_NO[text.lower()]


def read_whole_number(text: str, column: str, low: int, high: int) -> int:
    """Read 1450, and what spreadsheets make of it: 1,450 or 1.450 or 1 450 or 1450.0."""
    match = re.fullmatch(r"\+?([0-9]{1,6}|[0-9][.,'’ ][0-9]{3})(?:[.,]0{1,2})?", text.lstrip("'"))
    number = int(re.sub(r"\D", "", match[1])) if match else None
    if number is None or not low <= number <= high:
        raise Refusal(
            gettext(
                "the %(column)s “%(text)s” must be a whole number from %(low)s to %(high)s.",
                column=column,
                text=text,
                low=low,
                high=high,
            )
        )
    return number
