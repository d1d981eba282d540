"""A TRF event's days. Programs write them in any order, so each reading is checked against the others."""

import re
from dataclasses import dataclass
from datetime import date

from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading.cells.dates import YEARS_AHEAD, read_date, read_span
from rookready.features.transfer.reading.trf.lines import FIRST_ROUND_COLUMN, ROUND_WIDTH, TrfFile
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import listed, span_text

_Span = tuple[date, date]


@dataclass(frozen=True)
class EventDays:
    starts_on: date
    ends_on: date
    #: By round number. Empty if the file has none that fit.
    rounds: dict[int, date]

    def of_round(self, number: int) -> date:
        """The round's day. A round without one is on the day of those before it."""
        if number in self.rounds:
            return self.rounds[number]
        earlier = [day for round_, day in self.rounds.items() if round_ < number]
        return max(earlier, default=self.starts_on)


def read_event_days(trf: TrfFile, choices: Choices, today: date) -> EventDays:
    latest_year = today.year + YEARS_AHEAD
    round_texts = _round_date_texts(trf)
    first, last = trf.text("042"), trf.text("052")
    if round_texts:
        first = first or round_texts[min(round_texts)]
        last = last or round_texts[max(round_texts)]
    last = last or first
    spans = _possible_spans(first, last, today)
    rounds = {span: _round_days(round_texts, span, latest_year) for span in spans.values()}
    # Round dates are year-first by the standard, so where they fit one reading alone, that is the one.
    standard_days = _read_all(round_texts, DateOrder.YEAR_FIRST, latest_year)
    fitting = [span for span in rounds if _within(standard_days, span)] or list(rounds)
    if choices.date_order in spans:
        fitting = [spans[choices.date_order]]
    if len(fitting) == 1:
        return EventDays(*fitting[0], rounds[fitting[0]])
    if choices.day:
        span = next((span for span in fitting if span[0] == choices.day), (choices.day, choices.day))
        return EventDays(*span, rounds.get(span, {}))
    if fitting:
        readings = listed((span_text(*span) for span in fitting), "or")
        raise Refusal(
            gettext(
                "Its date “%(date)s” could be %(readings)s. Say which order it is in.",
                date=first,
                readings=readings,
            ),
            "date_order",
        )
    if not first:
        raise Refusal(gettext("It has no date. Give the day on which it was played."), "day")
    text = gettext(
        "Its dates “%(first)s” and “%(last)s” make no event that has begun. Give the day on which it was played.",
        first=first,
        last=last,
    )
    raise Refusal(text, "day")


def _round_date_texts(trf: TrfFile) -> dict[int, str]:
    """The dates of record 132, by the number of the round whose column each stands in."""
    line = trf.lines.get("132", [""])[0]
    texts = {}
    for found in re.finditer(r"(?<!\S)[0-9]{2,4}\W[0-9]{2}\W[0-9]{2,4}", line):
        number = 1 + round((found.start() - FIRST_ROUND_COLUMN) / ROUND_WIDTH)
        texts[number] = found[0]
    return texts


def _possible_spans(first: str, last: str, today: date) -> dict[DateOrder, _Span]:
    """The event's first and last day, in each order of dates that makes an event that has begun."""
    latest_year = today.year + YEARS_AHEAD
    if not any(read_date(last, order, latest_year) for order in DateOrder):
        last = first
    return {order: span for order in DateOrder if (span := read_span(first, last, order, today))}


def _read_all(texts: dict[int, str], order: DateOrder, latest_year: int) -> dict[int, date | None]:
    return {number: read_date(text, order, latest_year) for number, text in texts.items()}


def _within(days: dict[int, date | None], span: _Span) -> bool:
    return bool(days) and all(day and span[0] <= day <= span[1] for day in days.values())


def _round_days(texts: dict[int, str], span: _Span, latest_year: int) -> dict[int, date]:
    """The rounds' days, by the first reading that puts them all within the event."""
    swapped = {number: re.sub(r"(\d+)\W(\d+)\W(\d+)", r"\1/\3/\2", text) for number, text in texts.items()}
    readings = [
        _read_all(texts, DateOrder.YEAR_FIRST, latest_year),
        _read_all(swapped, DateOrder.YEAR_FIRST, latest_year),  # year, day, month
        _read_all(texts, DateOrder.DAY_FIRST, latest_year),
    ]
    for days in readings:
        if _within(days, span):
            return {number: day for number, day in days.items() if day}
    return {}
