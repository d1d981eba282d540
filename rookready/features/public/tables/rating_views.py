"""The public ratings table."""

from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.web.paging import page_of, requested_page
from rookready.core.clubs.current import current_club
from rookready.core.ratings.headline import headline_first, leading_system
from rookready.core.ratings.systems import find_system
from rookready.core.ratings.table_query import requested_list
from rookready.features.public.models import Part
from rookready.features.public.pages import SITE_PREFIX, public_page
from rookready.features.public.tables.ratings import public_ratings
from rookready.features.public.tables.showing import (
    LINES_PER_PAGE,
    TABLE_POLL_SECONDS,
    embedded_table,
    table_page,
)
from rookready.sdk import gettext

pages = Blueprint("public_ratings", __name__, url_prefix=SITE_PREFIX)


@pages.get("/ratings")
@public_page(Part.RATINGS)
def index() -> ResponseReturnValue:
    return table_page("ratings", **_context())


@pages.get("/embed/ratings")
@public_page(Part.RATINGS)
def embed() -> ResponseReturnValue:
    full_page = url_for(".index", system=request.args.get("system"), list=requested_list())
    return embedded_table("ratings", gettext("Ratings"), full_page, **_context())


def _context() -> dict[str, Any]:
    club = current_club()
    name = request.args.get("system")
    system = (find_system(club, name) or abort(404)) if name else leading_system(club)
    shown = public_ratings(system, requested_list()) if system else None
    return {
        "plugins": [each.plugin for each in headline_first(club)],
        "plugin": system.plugin if system else None,
        "shown": shown,
        "page": page_of(shown.rows if shown else [], requested_page(), LINES_PER_PAGE),
        "poll_seconds": TABLE_POLL_SECONDS,
    }
