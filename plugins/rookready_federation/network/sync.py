"""Fetching every federation that the club uses. One that fails doesn't stop the others.

The addresses come from the server's environment only: a club's admin must not be able to aim the server anywhere.
"""

import os
from collections.abc import Callable
from contextlib import closing
from datetime import date
from typing import Any

from rookready.sdk import ClubContext, Refusal, gettext, ngettext
from rookready_federation.federations import CFC, FIDE, USCF, Federation, in_use
from rookready_federation.findings import Findings
from rookready_federation.listings import Listing
from rookready_federation.network.fide import Progress, fetch_list
from rookready_federation.network.refusals import NotFound, TurnedAway, Unavailable
from rookready_federation.network.replies import cfc_listing, uscf_listing
from rookready_federation.sources import FAILED_DOWNLOAD, online_source
from rookready_federation.store import Store

_DEFAULTS = {
    "ROOKREADY_FIDE_URL": "https://ratings.fide.com/download/players_list.zip",
    "ROOKREADY_CFC_URL": "https://server.chess.ca/api",
    "ROOKREADY_USCF_URL": "https://ratings-api.uschess.org",
    "ROOKREADY_USCF_VERSION": "v1",
}
FAILURES_IN_A_ROW = 3


def _configured(name: str) -> str:
    return (os.environ.get(name, "").strip() or _DEFAULTS[name]).rstrip("/")


def fetch_all(club: ClubContext) -> list[Findings]:
    if club.is_demo:
        raise Refusal(
            gettext("The demo's members are made up, so it doesn't ask the federations. Try a file instead.")
        )
    federations = in_use(club.settings)
    found = []
    for index, federation in enumerate(federations):

        def show(fraction: float, message: str, index: int = index) -> None:
            club.progress((index + fraction) / len(federations), message)

        found.append(_FETCHERS[federation.key](club, show))
    return found


def _fetch_fide(club: ClubContext, show: Progress) -> Findings:
    try:
        return fetch_list(club, _configured("ROOKREADY_FIDE_URL"), show)
    except Refusal as refusal:
        return Findings(FIDE.key, FAILED_DOWNLOAD, problems=[str(refusal)])


def _fetch_cfc(club: ClubContext, show: Progress) -> Findings:
    return _ask_each(club, CFC, f"{_configured('ROOKREADY_CFC_URL')}/player/v1/", {}, cfc_listing, show)


def _fetch_uscf(club: ClubContext, show: Progress) -> Findings:
    version = _configured("ROOKREADY_USCF_VERSION").removeprefix("v")
    key = os.environ.get("ROOKREADY_USCF_KEY", "").strip()
    url = f"{_configured('ROOKREADY_USCF_URL')}/api/v{version}/members/"
    return _ask_each(club, USCF, url, {"X-Api-Key": key} if key else {}, uscf_listing, show)


def _ask_each(
    club: ClubContext,
    federation: Federation,
    url: str,
    headers: dict[str, str],
    read: Callable[[str, Any, date], Listing | None],
    show: Progress,
) -> Findings:
    numbers = Store(club, federation).numbers()
    today = club.today
    members = [member for member in club.members().values() if member.id in numbers and not member.archived]
    from rookready_federation.network.client import PAUSE_SECONDS, Client  # httpx is slow to import

    findings = Findings(federation.key, online_source(federation, today))
    failures = 0
    done = 0

    def show_asking(reason_to_wait: str = "") -> None:
        show(
            done / len(members),
            reason_to_wait
            or gettext(
                "Asking %(federation)s: %(number)s of %(total)s",
                federation=federation.title,
                number=done + 1,
                total=len(members),
            ),
        )

    with closing(Client(federation.title, PAUSE_SECONDS, show_asking, headers)) as client:
        for done, member in enumerate(members):
            show_asking()
            number = numbers[member.id]
            try:
                listing = _ask(client.json, url, number, read, today, unknown_is_404=federation is USCF)
                if listing:
                    findings.listings.append(listing)
                findings.asked.append(number)
                failures = 0
            except Refusal as refusal:
                findings.problems.append(f"{member.name} ({number}): {refusal}")
                if isinstance(refusal, Unavailable):
                    failures += 1
                left = len(members) - done - 1
                if left and (isinstance(refusal, TurnedAway) or failures == FAILURES_IN_A_ROW):
                    findings.problems.append(
                        ngettext(
                            "%(federation)s seems to be down or closed, so %(num)s more wasn't asked for.",
                            "%(federation)s seems to be down or closed, so %(num)s more weren't asked for.",
                            left,
                            federation=federation.title,
                        )
                    )
                    break
    if len(findings.asked) > 1 and not findings.listings:
        findings.problems.append(
            gettext(
                "%(federation)s knew none of the club's IDs. Its address may have changed.",
                federation=federation.title,
            )
        )
    return findings


def _ask(
    get_json: Callable[[str], Any],
    url: str,
    number: str,
    read: Callable[[str, Any, date], Listing | None],
    today: date,
    *,
    unknown_is_404: bool,
) -> Listing | None:
    try:
        return read(number, get_json(url + number), today)
    except NotFound as missing:
        if unknown_is_404:
            return None
        raise Unavailable(str(missing)) from None
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise Refusal(gettext("The answer wasn't in the expected form.")) from None


_FETCHERS = {FIDE.key: _fetch_fide, CFC.key: _fetch_cfc, USCF.key: _fetch_uscf}
