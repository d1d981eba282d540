"""Polite, bounded requests: a pause between them, time-outs, and a few retries that honour Retry-After."""

import io
import json
import math
import time
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from email.utils import parsedate_to_datetime
from typing import IO, Any

import httpx

from rookready.sdk import gettext, ngettext
from rookready_federation.network.refusals import NotFound, TurnedAway, Unavailable

#: US Chess allows about 100 requests a minute.
PAUSE_SECONDS = 0.7
TRIES = 4
TIMEOUT_SECONDS = 20.0
LONGEST_WAIT_SECONDS = 120
#: US Chess counts requests by the minute, and doesn't always say how long to wait.
RATE_LIMIT_SECONDS = 60
LONGEST_REQUEST_SECONDS = 20 * 60
MAX_REPLY_BYTES = 5_000_000
MAX_DOWNLOAD_BYTES = 200_000_000
_WORTH_ANOTHER_TRY = (408, 429, 500, 502, 503, 504)


def sleep(seconds: float) -> None:
    time.sleep(seconds)


class Client:
    def __init__(
        self,
        service: str,
        pause: float,
        on_wait: Callable[[str], None],
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """`on_wait` is called every second of waiting, and may raise to end it.

        It is given a sentence that explains the wait, or "" for the usual pause between requests.
        """
        self._service = service
        self._pause = pause
        self._on_wait = on_wait
        self._has_asked = False
        # Redirects aren't followed with a key, which would go along to the other address.
        self._http = httpx.Client(
            headers={"User-Agent": "RookReady", **(headers or {})},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=not headers,
        )

    def close(self) -> None:
        self._http.close()

    def json(self, url: str) -> Any:
        reply = io.BytesIO()
        self.download(url, reply, MAX_REPLY_BYTES)
        try:
            return json.loads(reply.getvalue())
        except (ValueError, RecursionError):
            raise Unavailable(
                gettext(
                    "%(service)s sent a web page or other text where data was expected.",
                    service=self._service,
                )
            ) from None

    def download(
        self, url: str, target: IO[bytes], limit: int, on_progress: Callable[[float], None] = lambda _: None
    ) -> date | None:
        """Write the reply to `target`, and give the day that it was last changed, if the service says."""
        wait = self._pause if self._has_asked else 0.0
        values = {"service": self._service, "tries": TRIES}
        failure = ""
        status = None
        self._has_asked = True
        for attempt in range(TRIES):
            self._wait(wait, is_retry=attempt > 0)
            status = None
            wait = max(self._pause, 2.0**attempt)
            try:
                with self._http.stream("GET", url) as response:
                    status = response.status_code
                    if status not in _WORTH_ANOTHER_TRY:
                        self._check(response)
                        self._receive(response, target, limit, on_progress)
                        return _last_modified(response)
                    failure = gettext(
                        "%(service)s couldn't be reached in %(tries)s tries: it answered %(status)s.",
                        status=status,
                        **values,
                    )
                    asked = self._retry_after(response)
                    if asked <= 0 and status == httpx.codes.TOO_MANY_REQUESTS:
                        asked = RATE_LIMIT_SECONDS
                    wait = max(wait, asked)
            except httpx.TimeoutException:
                failure = gettext(
                    "%(service)s couldn't be reached in %(tries)s tries: it didn't answer in time.", **values
                )
            except (httpx.InvalidURL, httpx.UnsupportedProtocol):
                raise TurnedAway(
                    gettext(
                        "The server's configured address for %(service)s isn't a web address.",
                        service=self._service,
                    )
                ) from None
            except httpx.HTTPError:
                failure = gettext(
                    "%(service)s couldn't be reached in %(tries)s tries: the connection failed or broke off.",
                    **values,
                )
        if status == httpx.codes.TOO_MANY_REQUESTS:
            raise TurnedAway(
                gettext(
                    "%(service)s keeps saying that it gets too many requests. Try again later.",
                    service=self._service,
                )
            )
        raise Unavailable(failure)

    def _wait(self, seconds: float, *, is_retry: bool) -> None:
        while seconds > 0:
            self._on_wait(self._countdown(seconds) if is_retry else "")
            sleep(min(1, seconds))
            seconds -= 1
        if is_retry:
            self._on_wait("")

    def _countdown(self, seconds: float) -> str:
        return ngettext(
            "%(service)s is busy. Trying again in %(num)s second.",
            "%(service)s is busy. Trying again in %(num)s seconds.",
            math.ceil(seconds),
            service=self._service,
        )

    def _check(self, response: httpx.Response) -> None:
        status = response.status_code
        if status in (401, 403):
            raise TurnedAway(
                gettext(
                    "%(service)s refused the request (%(status)s). It may need a key from the server's operator.",
                    service=self._service,
                    status=status,
                )
            )
        if status == httpx.codes.BAD_REQUEST:
            raise Unavailable(
                gettext(
                    "%(service)s didn't understand the request (400). Its service may have changed.",
                    service=self._service,
                )
            )
        if status == httpx.codes.NOT_FOUND:
            raise NotFound(
                gettext(
                    "%(service)s has nothing at the configured address (%(status)s).",
                    service=self._service,
                    status=status,
                )
            )
        if status != httpx.codes.OK:
            raise Unavailable(
                gettext("%(service)s answered %(status)s.", service=self._service, status=status)
            )

    def _retry_after(self, response: httpx.Response) -> float:
        asked = response.headers.get("Retry-After", "0").strip()
        try:
            if asked.isdecimal():
                seconds: float = int(asked)
            else:
                seconds = (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            return 0
        if seconds > LONGEST_WAIT_SECONDS:
            raise TurnedAway(
                gettext(
                    "%(service)s asks for a wait of over %(minutes)s minutes. Try again later.",
                    service=self._service,
                    minutes=LONGEST_WAIT_SECONDS // 60,
                )
            )
        return seconds

    def _receive(
        self, response: httpx.Response, target: IO[bytes], limit: int, on_progress: Callable[[float], None]
    ) -> None:
        target.seek(0)
        target.truncate()
        deadline = time.monotonic() + LONGEST_REQUEST_SECONDS
        length = response.headers.get("Content-Length", "")
        expected = int(length) if length.isdecimal() else 0
        for chunk in response.iter_bytes():
            target.write(chunk)
            if max(expected, target.tell()) > limit:
                raise Unavailable(
                    gettext(
                        "%(service)s sent more than the limit of %(limit)s MB.",
                        service=self._service,
                        limit=limit // 10**6,
                    )
                )
            if time.monotonic() > deadline:
                raise Unavailable(
                    gettext(
                        "%(service)s took over %(minutes)s minutes to send its reply.",
                        service=self._service,
                        minutes=LONGEST_REQUEST_SECONDS // 60,
                    )
                )
            on_progress(target.tell() / expected if expected else 0)
        target.flush()


def _last_modified(response: httpx.Response) -> date | None:
    try:
        return parsedate_to_datetime(response.headers.get("Last-Modified", "")).date()
    except ValueError:
        return None
