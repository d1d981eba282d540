"""Limits on requests. Each process counts in its own memory, so that reading needs no write."""

import threading
import time
from collections import Counter

from flask import Response, after_this_request, current_app
from werkzeug.exceptions import TooManyRequests

REQUESTS_A_MINUTE = 300
WRONG_TOKENS_A_MINUTE = 60


class _Counts:
    """How often each caller has asked in this minute of the clock."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def add(self, caller: str, minute: int) -> int:
        with self._lock:
            if minute != self._minute:
                self._minute = minute
                self._counts.clear()
            self._counts[caller] += 1
            return self._counts[caller]


def count_request(token_hash: str) -> None:
    _count(f"token {token_hash}", REQUESTS_A_MINUTE, "requests with this token")


def count_wrong_token(source: str) -> None:
    _count(f"source {source}", WRONG_TOKENS_A_MINUTE, "wrong tokens from this address")


def _count(caller: str, limit: int, what: str) -> None:
    counts: _Counts = current_app.extensions.setdefault("rookready.api_counts", _Counts())
    minute, second = divmod(int(time.time()), 60)
    used = counts.add(caller, minute)
    wait = 60 - second

    @after_this_request
    def state_the_limit(response: Response) -> Response:
        response.headers["X-RateLimit-Limit"] = str(limit)
        response.headers["X-RateLimit-Remaining"] = str(max(0, limit - used))
        response.headers["X-RateLimit-Reset"] = str(wait)
        return response

    if used > limit:
        raise TooManyRequests(f"The limit is {limit} {what} a minute.", retry_after=wait)
