"""Reading a column of dates. Whether 03/04 is March or April is settled for the column as a whole."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from rookready.features.transfer.choices import DateOrder
from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.problems import Problems
from rookready.features.transfer.reading.table import Table
from rookready.sdk import Refusal, gettext, lazy_gettext
from rookready.sdk.fields import EARLIEST_DAY, LATEST_DAY
from rookready.sdk.text import day_text, fold

#: In English, German, Spanish, French and Dutch, without accents.
_MONTH_NAMES = (
    "january januar janner enero janvier januari",
    "february februar febrero fevrier februari",
    "march marz maerz mrz marzo mars maart mrt",
    "april abril avril",
    "may mai mayo mei",
    "june juni junio juin",
    "july juli julio juillet",
    "august agosto aout augustus",
    "september septiembre septembre",
    "october oktober octubre octobre",
    "november noviembre novembre",
    "december dezember diciembre decembre",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"  # juin or juillet
}
_TIME = re.compile(r"(?:,? |t)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
_WEEKDAY = re.compile(
    r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+(?:tag|dag|di)|mittwoch|dimanche"
    r"|lunes|martes|miercoles|jueves|viernes|sabado|domingo|mo|di|mi|do|fr|sa|so|ma|wo|vr|za|zo)[.,]* "
)
_SIX_FIGURES = re.compile(r"[0-9]{6}")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
#: For days that may lie ahead. A two-digit year just ahead is a slip to refuse, not a game from a century ago.
YEARS_AHEAD = 20
_LONGEST_EVENT = timedelta(days=400)

_NOT_IN_ORDER = {
    DateOrder.DAY_FIRST: lazy_gettext("Line %(line)s: “%(text)s” isn't a day-first date."),
    DateOrder.MONTH_FIRST: lazy_gettext("Line %(line)s: “%(text)s” isn't a month-first date."),
    DateOrder.YEAR_FIRST: lazy_gettext("Line %(line)s: “%(text)s” isn't a year-first date."),
}
_NOT_AS_SHOWN = {
    DateOrder.DAY_FIRST: lazy_gettext(
        "Line %(line)s: “%(text)s” isn't a day-first date, as “%(other)s” on line %(other_line)s is."
    ),
    DateOrder.MONTH_FIRST: lazy_gettext(
        "Line %(line)s: “%(text)s” isn't a month-first date, as “%(other)s” on line %(other_line)s is."
    ),
}
_READ_IN_ORDER = {
    DateOrder.DAY_FIRST: lazy_gettext("Dates are read day-first: “%(text)s” is %(day)s."),
    DateOrder.MONTH_FIRST: lazy_gettext("Dates are read month-first: “%(text)s” is %(day)s."),
    DateOrder.YEAR_FIRST: lazy_gettext("Dates are read year-first: “%(text)s” is %(day)s."),
}
_READ_AS_SHOWN = {
    DateOrder.DAY_FIRST: lazy_gettext(
        "Dates are read day-first, as “%(other)s” on line %(other_line)s is: “%(text)s” is %(day)s."
    ),
    DateOrder.MONTH_FIRST: lazy_gettext(
        "Dates are read month-first, as “%(other)s” on line %(other_line)s is: “%(text)s” is %(day)s."
    ),
}


@dataclass(frozen=True)
class _DateCell:
    text: str
    first_line: int
    #: The day that it would be in each order that it can be read in.
    days: dict[DateOrder, date]


def read_dates(
    table: Table,
    columns: Sequence[str],
    latest_year: int,
    order: DateOrder | None,
    problems: Problems | None = None,
) -> dict[str, date]:
    """The date that each text in the columns stands for. A two-digit year is at most `latest_year`.

    A caller that gives `problems` gets the dates that can be read, and refuses the others at its end.
    """
    gathered = problems or Problems()
    first_lines: dict[str, int] = {}
    for row in table.rows:
        for column in columns:
            if text := row.text(column):
                first_lines.setdefault(text, row.line)
    cells = _date_cells(first_lines, latest_year, order, gathered)
    days = _in_one_order(cells, order, table.notes, gathered)
    if problems is None:
        gathered.refuse_if_any()
    return days


def _in_one_order(
    cells: Sequence[_DateCell], order: DateOrder | None, notes: list[Note], problems: Problems
) -> dict[str, date]:
    doubtful = next((cell for cell in cells if len(set(cell.days.values())) > 1), None)
    shown_by = None
    if order is None:
        with problems.gathering():
            order, shown_by = _order_shown_by(cells, doubtful)
    if order is None:
        return {}
    for cell in cells:
        if order not in cell.days:
            with problems.gathering():
                raise Refusal(_not_in_order(cell, order, shown_by))
    if doubtful and order in doubtful.days:
        notes.append(Note(NoteKind.DATE_ORDER, _order_note(doubtful, order, shown_by)))
    return {cell.text: cell.days[order] for cell in cells if order in cell.days}


def _not_in_order(cell: _DateCell, order: DateOrder, shown_by: _DateCell | None) -> str:
    values = {"line": cell.first_line, "text": cell.text}
    if shown_by is None:
        return str(_NOT_IN_ORDER[order]) % values
    return str(_NOT_AS_SHOWN[order]) % {**values, "other": shown_by.text, "other_line": shown_by.first_line}


def _order_note(example: _DateCell, order: DateOrder, shown_by: _DateCell | None) -> str:
    values = {"text": example.text, "day": day_text(example.days[order])}
    if shown_by is None:
        return str(_READ_IN_ORDER[order]) % values
    return str(_READ_AS_SHOWN[order]) % {**values, "other": shown_by.text, "other_line": shown_by.first_line}


def _order_shown_by(
    cells: Sequence[_DateCell], doubtful: _DateCell | None
) -> tuple[DateOrder, _DateCell | None]:
    """The order, and the cell that shows it."""
    if cells and all(DateOrder.YEAR_FIRST in cell.days for cell in cells):
        if _is_surely_year_first(cells):
            return DateOrder.YEAR_FIRST, None
        if doubtful:
            problem = gettext(
                "Line %(line)s: “%(text)s” could have its year first or last. Say in which order the dates are.",
                line=doubtful.first_line,
                text=doubtful.text,
            )
            raise Refusal(problem, "date_order")
    for cell in cells:
        orders = cell.days.keys() - {DateOrder.YEAR_FIRST}
        if len(orders) == 1:
            return orders.pop(), cell
    if doubtful:
        raise Refusal(
            gettext(
                "Line %(line)s: “%(text)s” could be day-first or month-first, and no other date settles "
                "it. Say which it is.",
                line=doubtful.first_line,
                text=doubtful.text,
            ),
            "date_order",
        )
    return DateOrder.DAY_FIRST, None


def _is_surely_year_first(cells: Sequence[_DateCell]) -> bool:
    """Dates such as 250304 have their year first if any other reading is both older and more spread out."""
    days = [cell.days[DateOrder.YEAR_FIRST] for cell in cells]
    for order in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST):
        if all(order in cell.days for cell in cells):
            others = [cell.days[order] for cell in cells]
            if min(others) > min(days) or max(others) - min(others) < max(days) - min(days):
                return False
    return True


def _date_cells(
    first_lines: Mapping[str, int], latest_year: int, chosen_order: DateOrder | None, problems: Problems
) -> list[_DateCell]:
    has_six_figures = any(_SIX_FIGURES.fullmatch(text) for text in first_lines)
    orders = [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    # Nothing in a column can show that 26/03/05 has its year first, so that reading has to be asked for.
    if chosen_order is DateOrder.YEAR_FIRST or has_six_figures:
        orders.append(DateOrder.YEAR_FIRST)
    cells = []
    for text, line in first_lines.items():
        spaced = text
        if has_six_figures and re.fullmatch(r"[0-9]{5,6}", text):  # a spreadsheet drops a leading zero
            spaced = " ".join(re.findall("..", text.zfill(6)))
        days = {order: day for order in orders if (day := read_date(spaced, order, latest_year))}
        with problems.gathering():
            if not days:
                raise Refusal(
                    gettext(
                        "Line %(line)s: “%(text)s” isn't a date that can be read. Write it like 2026-03-05.",
                        line=line,
                        text=text,
                    )
                )
            cells.append(_DateCell(text, line, days))
    return cells


def read_span(first: str, last: str, order: DateOrder, today: date) -> tuple[date, date] | None:
    """An event's first and last day, if the two texts in this order make an event that has begun."""
    start, end = (read_date(text, order, today.year + YEARS_AHEAD) for text in (first, last))
    if start and end and start <= min(end, today + timedelta(days=1)) and end - start <= _LONGEST_EVENT:
        return start, end
    return None


def read_date(text: str, order: DateOrder, latest_year: int) -> date | None:
    """The order matters only where the text doesn't show it by a four-digit year or a month's name."""
    plain = _WEEKDAY.sub("", _TIME.sub("", fold(text).lstrip("'")))
    if re.fullmatch(r"[1-9][0-9]{4}([.,][0-9]+)?", plain):  # a spreadsheet's count of days
        return _SPREADSHEET_DAY_ZERO + timedelta(days=int(plain[:5]))
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    plain = re.sub(r"(?<=\d)(st|nd|rd|th|er)\b| (?:of|de|del)\b", "", plain)
    parts = re.findall(r"[^\s./,'’‐-―-]+", plain)
    return _date(parts, order, latest_year) if len(parts) == 3 else None


def _date(parts: list[str], order: DateOrder, latest_year: int) -> date | None:
    starts_with_full_year = len(parts[0]) == 4 and parts[0].isdecimal()
    is_all_figures = all(part.isdecimal() for part in parts)
    if starts_with_full_year or (order is DateOrder.YEAR_FIRST and is_all_figures):
        year, month, day = parts
    elif parts[0] in MONTHS or (order is DateOrder.MONTH_FIRST and parts[1] not in MONTHS):
        month, day, year = parts
    else:
        day, month, year = parts
    month = str(MONTHS.get(month, month))
    if not re.fullmatch(r"([0-9]{2}|[0-9]{4}) [0-9]{1,2} [0-9]{1,2}", f"{year} {month} {day}"):
        return None
    full_year = int(year)
    if len(year) == 2:
        full_year = latest_year - (latest_year - full_year) % 100
    if not EARLIEST_DAY.year <= full_year <= LATEST_DAY.year:
        return None
    try:
        return date(full_year, int(month), int(day))
    except ValueError:
        return None
