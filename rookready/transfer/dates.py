"""Reading a column of dates. Whether 03/04 is March or April is settled for the column as a whole."""

import calendar
import re
from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum

from rookready.sdk import Refusal
from rookready.sdk.fields import EARLIEST_DAY, LATEST_DAY
from rookready.transfer.table import Row, at_line

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    name[:length]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, 9)
}
_TIME = re.compile(r"(?:,? |t)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def read_dates(
    rows: Sequence[Row], column: str, latest_year: int, order: DateOrder | None
) -> dict[str, date]:
    """The date that each text in the column stands for. A two-digit year is at most `latest_year`."""
    readings: dict[str, dict[DateOrder, date]] = {}
    first_line: dict[str, int] = {}
    for row in rows:
        if (text := row.text(column)) and text not in readings:
            first_line[text] = row.line
            with at_line(row.line):
                readings[text] = _readings(text, latest_year)
    decider = next((text for text, options in readings.items() if len(options) == 1), None)
    chosen = order or (next(iter(readings[decider])) if decider else None)
    for text, options in readings.items():
        with at_line(first_line[text]):
            if chosen is None and len(set(options.values())) > 1:
                raise Refusal(
                    f"“{text}” could be day-first or month-first, and no other date settles it. Write dates like "
                    "2026-03-05, or add --date-order day-first or --date-order month-first."
                )
            if chosen and chosen not in options:
                why = f", as “{decider}” on line {first_line[decider]} is" if decider and not order else ""
                raise Refusal(f"“{text}” isn't a {chosen} date{why}.")
    return {text: options[chosen or DateOrder.DAY_FIRST] for text, options in readings.items()}


def _readings(text: str, latest_year: int) -> dict[DateOrder, date]:
    plain = _WEEKDAY.sub("", _TIME.sub("", text.lower().lstrip("'")))
    if re.fullmatch(r"[1-9][0-9]{4}([.,][0-9]+)?", plain):
        return dict.fromkeys(DateOrder, _SPREADSHEET_DAY_ZERO + timedelta(days=int(plain[:5])))
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    parts = re.findall(r"[^\s./,'’‐-―-]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b| of\b", "", plain))
    found = {order: _date(parts, order, latest_year) for order in DateOrder} if len(parts) == 3 else {}
    if readings := {order: day for order, day in found.items() if day}:
        return readings
    raise Refusal(f"“{text}” isn't a date that can be read. Write it like 2026-03-05.")


def _date(parts: list[str], order: DateOrder, latest_year: int) -> date | None:
    if len(parts[0]) == 4 and parts[0].isdecimal():
        year, month, day = parts
    elif parts[0] in _MONTHS or (order is DateOrder.MONTH_FIRST and parts[1] not in _MONTHS):
        month, day, year = parts
    else:
        day, month, year = parts
    month = str(_MONTHS.get(month, month))
    if not (
        re.fullmatch(r"[0-9]{2}|[0-9]{4}", year) and re.fullmatch(r"[0-9]{1,2} [0-9]{1,2}", f"{month} {day}")
    ):
        return None
    full_year = int(year)
    if len(year) == 2:
        full_year = latest_year - (latest_year - full_year) % 100
    if not (EARLIEST_DAY.year <= full_year <= LATEST_DAY.year and 1 <= int(month) <= 12):
        return None
    return (
        date(full_year, int(month), int(day))
        if 1 <= int(day) <= calendar.monthrange(full_year, int(month))[1]
        else None
    )
