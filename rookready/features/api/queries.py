"""What the API's queries have in common."""

from datetime import date
from typing import Annotated

from flask import abort
from msgspec import Meta, Struct

from rookready.base.database import MAX_ID
from rookready.base.web.navigation import MAX_SEARCH_LENGTH
from rookready.core.clubs.current import current_club
from rookready.sdk.fields import EARLIEST_DAY

Id = Annotated[int, Meta(ge=1, le=MAX_ID)]
Search = Annotated[str, Meta(max_length=MAX_SEARCH_LENGTH, description="Words that the name must contain.")]
AsOf = Annotated[date | None, Meta(description="The table at the end of this day. A later day means today.")]


class Query(Struct, forbid_unknown_fields=True):
    """An unknown key is refused, so that a mistyped filter doesn't quietly give everything."""


def past_day(as_of: date | None) -> date | None:
    """The day of a table, or None for today."""
    if as_of is None or as_of >= current_club().today():
        return None
    if as_of < EARLIEST_DAY:
        abort(422, f"The query is wrong: `as_of` can't be before {EARLIEST_DAY}.")
    return as_of
