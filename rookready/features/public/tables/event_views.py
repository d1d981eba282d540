"""The list of results, and an event's standings, games and crosstable."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.database import db
from rookready.base.web.paging import page_of_query, requested_page
from rookready.core.clubs.current import current_club
from rookready.core.events.models import Event
from rookready.features.public.models import Part
from rookready.features.public.pages import SITE_PREFIX, current_site, public_page
from rookready.features.public.tables.events import EVENT_TABLES, public_events, public_sections
from rookready.features.public.tables.showing import EVENT_POLL_SECONDS, embedded_table, table_page

pages = Blueprint("public_results", __name__, url_prefix=SITE_PREFIX)

_EVENTS_PER_PAGE = 30


@pages.get("/results")
@public_page(Part.RESULTS)
def index() -> ResponseReturnValue:
    page = page_of_query(public_events(current_club()), requested_page(), _EVENTS_PER_PAGE)
    return render_template("features/public/tables/results.html", page=page)


@pages.get("/results/<id:event_id>")
@public_page(Part.RESULTS)
def show(event_id: int) -> ResponseReturnValue:
    return table_page("event", **_context(event_id))


@pages.get("/embed/results/<id:event_id>")
@public_page(Part.RESULTS)
def embed(event_id: int) -> ResponseReturnValue:
    context = _context(event_id)
    full_page = url_for(".show", event_id=event_id, show=context["show"])
    return embedded_table("event", context["event"].name, full_page, **context)


def _context(event_id: int) -> dict[str, Any]:
    event = db.session.scalar(public_events(current_club()).where(Event.id == event_id)) or abort(404)
    parts = public_sections(current_site(), event)
    if number := request.args.get("section", type=int):
        parts = [part for part in parts if part.number == number]
    show = request.args.get("show")
    return {
        "event": event,
        "parts": parts,
        "tables": EVENT_TABLES,
        "show": show if show in EVENT_TABLES else "standings",
        "round_number": request.args.get("round", type=int),
        "poll_seconds": None if event.is_completed else EVENT_POLL_SECONDS,
    }
