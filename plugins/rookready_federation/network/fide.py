"""Downloading FIDE's list, and telling which month it is for.

The combined list doesn't name its month. FIDE rebuilds it during the month, and swaps in the next month's
ratings in the last days. So a list that was built in those days could be either month's.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

from rookready.sdk import ClubContext, Refusal, gettext
from rookready_federation.federations import FIDE, Kind
from rookready_federation.files.lists import describe, read_list
from rookready_federation.findings import Findings

#: It lies beside the combined list, and its heading names its month.
_STANDARD_LIST = "standard_rating_list.zip"
#: The swap happens within this many days of a month's end.
_CHANGEOVER = timedelta(days=3)

#: Shows how far the work has got, from 0 to 1.
Progress = Callable[[float, str], None]


class _Download(NamedTuple):
    path: Path
    name: str
    kind: Kind
    #: The month that the list or its name gives.
    named_month: date | None
    built: date | None


def fetch_list(club: ClubContext, url: str, show: Progress) -> Findings:
    with _downloaded(url, _part(show, 0, 0.5)) as download:
        month = download.named_month or _month_if_certain(download.built, club.today)
        if month:
            return _read(club, download, month, _part(show, 0.5, 1))
        month, standard = _standard_list(club, urljoin(url, _STANDARD_LIST), _part(show, 0.5, 0.8))
        findings = _read(club, download, month, _part(show, 0.8, 1))
    if not _have_the_same_ratings(findings, standard):  # only one of the two has been swapped so far
        raise _month_unknown()
    return findings


def _month_if_certain(built: date | None, today: date) -> date | None:
    built = min(built or today, today)
    month = (built + _CHANGEOVER).replace(day=1)
    is_from_a_changeover = month > built
    # A list with the old ratings would have been replaced once the new month was under way.
    if is_from_a_changeover and today < month + _CHANGEOVER:
        return None
    return month


def _standard_list(club: ClubContext, url: str, show: Progress) -> tuple[date, Findings]:
    try:
        with _downloaded(url, _part(show, 0, 0.7)) as download:
            if download.named_month is None:
                raise _month_unknown()
            return download.named_month, _read(club, download, download.named_month, _part(show, 0.7, 1))
    except Refusal:
        raise _month_unknown() from None


def _have_the_same_ratings(combined: Findings, standard: Findings) -> bool:
    """Whether the two agree on every standard rating. The standard list leaves out unrated players."""
    expected = _standard_ratings(standard)
    found = _standard_ratings(combined)
    in_both = expected.keys() & found.keys()
    return all(expected.get(number) == found.get(number) for number in {*combined.asked, *in_both})


def _standard_ratings(findings: Findings) -> dict[str, int | None]:
    return {
        listing.number: mark.rating
        for listing in findings.listings
        for mark in listing.marks
        if mark.kind is Kind.STANDARD
    }


def _month_unknown() -> Refusal:
    return Refusal(
        gettext(
            "FIDE is changing over to a new month's ratings, and it isn't clear which month its list is for. "
            "Nothing was taken from it. Update again in a day or two."
        )
    )


@contextmanager
def _downloaded(url: str, show: Progress) -> Iterator[_Download]:
    # httpx is slow to import.
    from rookready_federation.network.client import MAX_DOWNLOAD_BYTES, PAUSE_SECONDS, Client

    step = gettext("Downloading FIDE's list")
    name = url.rpartition("/")[2]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Client("FIDE", PAUSE_SECONDS, lambda reason: show(0, reason or step))) as client,
    ):
        path = Path(folder, "list")
        with path.open("wb") as target:
            built = client.download(url, target, MAX_DOWNLOAD_BYTES, lambda fraction: show(fraction, step))
        described = describe(path, name)
        if described.layout.federation is not FIDE or described.kind is None:
            raise Refusal(gettext("The configured address doesn't give a FIDE list whose kind is known."))
        yield _Download(path, name, described.kind, described.day, built)


def _read(club: ClubContext, download: _Download, month: date, show: Progress) -> Findings:
    return read_list(club, download.path, download.name, month, download.kind, show)


def _part(show: Progress, start: float, end: float) -> Progress:
    """Shows one step's progress as a stretch of the whole."""
    return lambda fraction, message: show(start + fraction * (end - start), message)
