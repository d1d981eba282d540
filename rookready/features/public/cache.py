"""Public pages kept in memory, each under all that it was rendered from. Dropping any changes no answer."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TTLCache, cached
from flask import Response, current_app, make_response, request
from flask.typing import ResponseReturnValue
from flask_babel import get_locale
from markupsafe import Markup

from rookready.base.web.headers import let_browsers_keep
from rookready.base.web.navigation import htmx
from rookready.core.clubs.models import Club

MOST_KEPT_BYTES = 32_000_000
_MOST_KEPT_TABLE_CHARACTERS = 4_000_000
_BYTES_BESIDE_THE_BODY = 2000
#: Nothing is out of date by then. This only frees the memory of pages that no key leads to any more.
_KEPT_SECONDS = 600
#: How long a page waits for its turn to be rendered. After that, a slow one can't hold up the others.
_TURN_SECONDS = 0.25
_turn = threading.Lock()

Render = Callable[[], ResponseReturnValue]
Tables = Mapping[str, Markup]


@dataclass(frozen=True)
class _Page:
    body: bytes
    status: int
    headers: list[tuple[str, str]]


@contextmanager
def _in_turn() -> Iterator[None]:
    """Threads that render side by side hand Python's lock over at each row that they read, and all finish late."""
    has_turn = _turn.acquire(timeout=_TURN_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()


def _rendered(_key: bytes, render: Render) -> _Page:
    with _in_turn():
        response = make_response(render())
    response.add_etag()  # of the body, so every process gives the same one
    return _Page(response.get_data(), response.status_code, list(response.headers))


def _rendered_tables(_key: bytes, render: Callable[[], Tables]) -> Tables:
    return render()


def _size_of_tables(tables: Tables) -> int:
    return sum(len(table) for table in tables.values()) + _BYTES_BESIDE_THE_BODY


class PageCache:
    def __init__(self, most_bytes: int = MOST_KEPT_BYTES) -> None:
        self.kept: TTLCache[bytes, _Page] = TTLCache(
            most_bytes, _KEPT_SECONDS, getsizeof=lambda page: len(page.body) + _BYTES_BESIDE_THE_BODY
        )
        # With a condition, those who ask for a page that is being rendered wait for it.
        keep = cached(self.kept, key=lambda key, _render: key, condition=threading.Condition())
        self.page = keep(_rendered)
        kept_tables: TTLCache[bytes, Tables] = TTLCache(
            _MOST_KEPT_TABLE_CHARACTERS, _KEPT_SECONDS, getsizeof=_size_of_tables
        )
        keep_tables = cached(kept_tables, key=lambda key, _render: key, condition=threading.Condition())
        self.tables: Callable[[bytes, Callable[[], Tables]], Tables] = keep_tables(_rendered_tables)


def _cache() -> PageCache:
    cache: PageCache = current_app.extensions["rookready.public_pages"]
    return cache


def cached_response(club: Club, render: Render) -> Response:
    """This request's page, or a 304 if the visitor has it already."""
    address = (request.path, list(request.args.items()), bool(htmx))
    page = _cache().page(_key(club, address), render)
    response = Response(page.body, page.status, page.headers)
    if page.status == 200:
        let_browsers_keep()
        response.make_conditional(request)
    return response


def shared_tables(club: Club, subject: object, render: Callable[[], Tables]) -> Tables:
    """Tables that several pages show, rendered once after each change. `subject` is all that `render` is given."""
    return _cache().tables(_key(club, subject), render)


def _key(club: Club, subject: object) -> bytes:
    """The club's marks are in the database, so a change made by any process is seen by all."""
    state = (club.id, club.change_stamp, club.revision, club.today(), club.playing_day())
    server = (current_app.config["BASE_URL"], request.script_root)
    return hashlib.sha256(repr((state, server, str(get_locale()), subject)).encode()).digest()
