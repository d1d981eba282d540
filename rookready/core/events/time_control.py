"""Time controls: reading them as people write them, storing them, and showing how they were understood."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rookready.core.events.clock_words import in_english_words
from rookready.sdk import Clock, Period, Refusal, Speed, gettext, lazy_pgettext

SPEED_NAMES = {
    Speed.BULLET: lazy_pgettext("speed of play", "bullet"),
    Speed.BLITZ: lazy_pgettext("speed of play", "blitz"),
    Speed.RAPID: lazy_pgettext("speed of play", "rapid"),
    Speed.CLASSICAL: lazy_pgettext("speed of play", "classical"),
}
MAX_TEXT = 100
_MAX_PERIODS = 4
_MAX_PERIOD_SECONDS = 4 * 3600
_MAX_BONUS_SECONDS = 180

_SECONDS = r"""(?:seconds?|secs?|s|"|'')\.?"""
_UNITS = rf"""(?P<seconds>{_SECONDS}) | (?P<hours>hours?|hrs?|h)\.? | (?:minutes?|mins?|m|')\.?"""
_PERIOD = re.compile(
    rf"""
    (?: (?P<moves>[1-9]\d{{1,2}}) \s* (?:/|moves\ in) | (?:game|g|sd) \s* (?:/|in)? )? \s*
    (?P<base>\d+(?:\.\d{{1,2}})?) \s* (?:{_UNITS})? \s*
    (?:
        [;,]? \s* (?P<sign>[+|]\s*(?:inc|d)?|plus|inc(?:rement)?\.?|d(?:elay)?) \s* /? \s* (?P<bonus>\d+) \s*
        (?:{_SECONDS})? \s* (?P<word>delay|inc(?:rement)?\.?)? \s* (?:(?:per|a|/)\s*move)?
    )? \s*
    (?: (?:[,;]\s*(?:then)?|then) \s* (?=.) | $ )
    """,
    re.VERBOSE | re.ASCII,
)
_STORED_PERIOD = re.compile(r"(?:(\d+)/)?(\d+)([+d])(\d+)")


@dataclass(frozen=True)
class TimeControl:
    periods: tuple[Period, ...]

    def __str__(self) -> str:
        """The time control as a club writes it. `read_time_control` reads this back."""
        return ", ".join(map(str, self.periods))

    @property
    def clock(self) -> Clock:
        return Clock(
            sum(period.seconds for period in self.periods), max(period.bonus for period in self.periods)
        )

    @property
    def understood(self) -> str:
        return f"{self}, {SPEED_NAMES[self.clock.speed]}"

    @property
    def stored(self) -> str:
        """The time control in seconds, as in PGN, so that a change to the reader can't alter what was saved."""
        return ":".join(period.stored for period in self.periods)


@lru_cache(maxsize=256)
def stored_time_control(stored: str) -> TimeControl:
    return TimeControl(
        tuple(
            Period(int(moves) if moves else None, int(seconds), int(bonus), sign == "d")
            for moves, seconds, sign, bonus in _STORED_PERIOD.findall(stored)
        )
    )


@lru_cache(maxsize=256)
def read_time_control(typed: str) -> TimeControl:
    """The base time is in minutes and the increment in seconds, unless a unit says otherwise."""
    text = " ".join(typed.lower().split()).translate(str.maketrans("’′”″", "''\"\""))
    if len(text) <= MAX_TEXT:
        text = in_english_words(text)
    periods: list[Period] = []
    position = 0
    while position < len(text) <= MAX_TEXT and len(periods) < _MAX_PERIODS:
        match = _PERIOD.match(text, position)
        # Only the last period can be for the rest of the game: "10, 5" is not two periods.
        if match is None or (periods and periods[-1].moves is None):
            break
        periods.append(_period(match, typed))
        position = match.end()
    if not periods or position < len(text) or _could_be_an_increment(periods):
        raise Refusal(
            gettext(
                "“%(typed)s” isn't a time control that can be read. "
                "Write it like 90+30, 10|5, G/25;d5, 15 min + 10 sec or 40/90+30, SD/30.",
                typed=typed[:MAX_TEXT],
            )
        )
    return TimeControl(tuple(periods))


def _could_be_an_increment(periods: list[Period]) -> bool:
    """To many, 15/10 is 15+10 and not 15 moves in 10 minutes. Nobody means that by 40/120."""
    moves, seconds, bonus, _ = periods[0]
    return len(periods) == 1 and moves is not None and bonus == 0 and seconds <= 60 * moves


def _seconds_in_unit(match: re.Match[str]) -> int:
    if match["seconds"]:
        return 1
    if match["hours"]:
        return 3600
    return 60


def _period(match: re.Match[str], typed: str) -> Period:
    seconds = round(float(match["base"]) * _seconds_in_unit(match))
    bonus = int(match["bonus"] or 0)
    if seconds > _MAX_PERIOD_SECONDS or bonus > _MAX_BONUS_SECONDS or seconds + bonus == 0:
        raise Refusal(
            gettext(
                "“%(typed)s” is out of range. Give up to %(minutes)s minutes, then up to %(seconds)s seconds a move, "
                "like 90+30, 10|5, G/25;d5, 15 min + 10 sec or 40/90+30, SD/30.",
                typed=typed,
                minutes=_MAX_PERIOD_SECONDS // 60,
                seconds=_MAX_BONUS_SECONDS,
            )
        )
    is_delay = bonus > 0 and ("d" in match["sign"] or match["word"] == "delay")
    return Period(int(match["moves"]) if match["moves"] else None, seconds, bonus, is_delay)
