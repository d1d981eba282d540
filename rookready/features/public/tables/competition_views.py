"""The list of competitions, and each one's table."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.web.paging import page_of, requested_page
from rookready.core.clubs.current import current_club
from rookready.features.public.models import Part
from rookready.features.public.pages import SITE_PREFIX, public_page
from rookready.features.public.tables.competitions import public_competition, public_competitions
from rookready.features.public.tables.showing import (
    LINES_PER_PAGE,
    TABLE_POLL_SECONDS,
    embedded_table,
    table_page,
)

pages = Blueprint("public_competitions", __name__, url_prefix=SITE_PREFIX)

_MOST_COLUMNS = 12


@pages.get("/competitions")
@public_page(Part.COMPETITIONS)
def index() -> ResponseReturnValue:
    page = page_of(public_competitions(current_club()), requested_page())
    return render_template("features/public/tables/competitions.html", page=page)


@pages.get("/competitions/<id:competition_id>")
@public_page(Part.COMPETITIONS)
def show(competition_id: int) -> ResponseReturnValue:
    return table_page("competition", **_context(competition_id))


@pages.get("/embed/competitions/<id:competition_id>")
@public_page(Part.COMPETITIONS)
def embed(competition_id: int) -> ResponseReturnValue:
    context = _context(competition_id)
    full_page = url_for(".show", competition_id=competition_id)
    return embedded_table("competition", context["competition"].name, full_page, **context)


def _context(competition_id: int) -> dict[str, Any]:
    club = current_club()
    competition = {each.id: each for each in public_competitions(club)}.get(competition_id) or abort(404)
    shown = public_competition(club, competition)
    return {
        "competition": competition,
        "shown": shown,
        "page": page_of(shown.lines if shown else [], requested_page(), LINES_PER_PAGE),
        "most_columns": None if request.args.get("columns") == "all" else _MOST_COLUMNS,
        "poll_seconds": TABLE_POLL_SECONDS if competition.last_day >= club.playing_day() else None,
    }
