"""Lists, a page at a time. Following `next` never repeats an item, nor skips one that was there throughout."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, request
from msgspec import Meta, Struct
from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute

from rookready.base.database import MAX_ID, db
from rookready.features.api.queries import Query

PAGE_SIZE = 100

Item = TypeVar("Item")
Row = TypeVar("Row")


class Page(Struct, Generic[Item]):
    """`next` is the address of the following page, or null on the last."""

    items: list[Item]
    next: str | None


class RecordsQuery(Query):
    after: Annotated[int, Meta(ge=0, le=MAX_ID, description="Only items with a higher id.")] = 0


class TableQuery(Query):
    offset: Annotated[int, Meta(ge=0, le=MAX_ID, description="How many rows to pass over.")] = 0
    seen: Annotated[str, Meta(description="Set by `next`, to notice a change in the rows passed over.")] = ""


def records_page(
    select: Select[Row], id_column: InstrumentedAttribute[int], query: RecordsQuery
) -> tuple[Sequence[Row], str | None]:
    """Stored rows in order of id, and the next page's address."""
    in_order = select.where(id_column > query.after).order_by(None).order_by(id_column)
    rows = db.session.scalars(in_order.limit(PAGE_SIZE + 1)).all()
    if len(rows) <= PAGE_SIZE:
        return rows, None
    return rows[:PAGE_SIZE], _address_with(after=getattr(rows[PAGE_SIZE - 1], id_column.key))


def table_page(
    rows: Sequence[Row], query: TableQuery, key: Callable[[Row], object]
) -> tuple[Sequence[Row], str | None]:
    """Part of a table that is worked out, and the next page's address. `key` says whose a row is.

    A new result can carry a row across a page's edge. That is a 409, since going on would repeat or skip it.
    """

    def digest_up_to(end: int) -> str:
        keys = sorted(str(key(row)) for row in rows[:end])
        return hashlib.blake2b("\n".join(keys).encode(), digest_size=8).hexdigest()

    if query.seen and query.seen != digest_up_to(query.offset):
        abort(409)
    end = query.offset + PAGE_SIZE
    following = _address_with(offset=end, seen=digest_up_to(end)) if end < len(rows) else None
    return rows[query.offset : end], following


def _address_with(**changes: Any) -> str:
    """A script sends its token to this address, so it stays at the host that the script chose.

    Behind a proxy only the server's own setting knows that host's scheme.
    """
    base_url = current_app.config["BASE_URL"] or ""
    root = base_url if base_url.partition("://")[2] == request.host else request.host_url.rstrip("/")
    return f"{root}{request.script_root}{request.path}?{urlencode({**request.args, **changes})}"
