"""What the lines above a crosstable say: the event's name and its days."""

import re
from collections.abc import Sequence
from datetime import date

from rookready.core.events.models import MAX_EVENT_NAME
from rookready.features.transfer.choices import Choices, DateOrder
from rookready.features.transfer.reading.cells.dates import read_span
from rookready.features.transfer.reading.opening.web_page import parse_page
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import tidy

#: What programs print above every table.
_NO_TITLE = re.compile(
    r"chess-results|https?:|^sep=|^```|^# [^:]+:"
    r"|last update|letzte aktualisierung|ltima actualizaci|re mise . jour|laatste update"
    r"|^\W*(?:printed|generated|created|updated|exported)\b|^(?:final |starting )?(?:cross ?table|rank|standings)"
    r"|^(?:stats|processed|section date|event date|chief td|section chief|sponsoring affiliate)\b"
    r"|^(?:endtabelle|kreuztabelle|fortschrittstabelle|cuadro cruzado|grille am)",
    re.IGNORECASE,
)
_PROGRAM = re.compile(r"^SwissSys [^.:]*[.:] *", re.IGNORECASE)
_DATE = re.compile(
    r"(?<![0-9])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}"
    r"|[0-9]{1,2}(?:st|nd|rd|th|\.)? [^\W\d]{3,10} [0-9]{4}|[^\W\d]{3,10} [0-9]{1,2},? [0-9]{4})(?![0-9])"
)
_VEGA = re.compile(r"cross ?table.* at round [0-9]", re.IGNORECASE)
_PAGE_TITLES = 10


def page_titles(html: str) -> list[str]:
    """A page's first headings, and then the title of its window."""
    page = parse_page(html)
    headings = page.xpath("//*[self::h1 or self::h2 or self::h3 or self::h4 or self::h5][not(ancestor::nav)]")
    return [tidy(each.xpath("string()")) for each in [*headings[:_PAGE_TITLES], *page.xpath("//head/title")]]


def is_from_vega(titles: Sequence[str]) -> bool:
    return any(_VEGA.search(title) for title in titles)


def names_in(titles: Sequence[str]) -> list[str]:
    """The lines that could name an event or a section."""
    names = [_PROGRAM.sub("", title) for title in titles if not _NO_TITLE.search(title)]
    return [name[:MAX_EVENT_NAME].strip() for name in names if re.search(r"[^\W\d]", _DATE.sub("", name))]


def event_days(titles: Sequence[str], choices: Choices, today: date) -> tuple[date, date] | None:
    """The first and last day, from the first line that has a date. None if they are to be the day that was given."""
    if choices.day and not is_from_vega(titles):
        return None  # another program's date may only be that of the printout
    texts = next(filter(None, (_DATE.findall(title) for title in titles if not _NO_TITLE.search(title))), [])
    order = choices.date_order or (DateOrder.DAY_FIRST if is_from_vega(titles) else None)
    orders = [order] if order else [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    spans = {span for each in orders if texts and (span := read_span(texts[0], texts[-1], each, today))}
    if len(spans) == 1:
        return spans.pop()
    if choices.day:
        return None
    if spans:
        text = gettext(
            "Its date “%(date)s” could be day-first or month-first. Say which it is.", date=texts[0]
        )
        raise Refusal(text, "date_order")
    raise Refusal(gettext("The crosstable has no date. Give the day on which it was played."), "day")
