"""The list of results, and an event's standings, games and crosstable."""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.base.database import db
from rookready.base.web.paging import page_of_query, requested_page
from rookready.core.clubs.current import current_club
from rookready.core.events.models import Event
from rookready.features.public.cache import Tables, shared_tables
from rookready.features.public.models import Part
from rookready.features.public.pages import SITE_PREFIX, current_site, public_page
from rookready.features.public.tables.events import EVENT_TABLES, is_under_way, public_events, public_sections
from rookready.features.public.tables.showing import EVENT_POLL_SECONDS, embedded_table, table_page

pages = Blueprint("public_results", __name__, url_prefix=SITE_PREFIX)

_EVENTS_PER_PAGE = 30


@pages.app_template_global()
def is_publicly_under_way(event: Event) -> bool:
    return is_under_way(current_club(), event)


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
    show = request.args.get("show", "")
    if show not in EVENT_TABLES:
        show = "standings"
    # People watch every table of a running event, and reading the event costs more than drawing them all.
    wanted = [show] if event.is_completed else list(EVENT_TABLES)
    section_number, round_number = request.args.get("section", type=int), request.args.get("round", type=int)
    drawn = shared_tables(
        current_club(),
        ("event", event.id, wanted, section_number, round_number),
        lambda: _draw(event, wanted, section_number, round_number),
    )
    return {
        "event": event,
        "tables": EVENT_TABLES,
        "show": show,
        "table": drawn[show],
        "poll_seconds": None if event.is_completed else EVENT_POLL_SECONDS,
    }


def _draw(event: Event, wanted: list[str], section_number: int | None, round_number: int | None) -> Tables:
    parts = public_sections(current_site(), event)
    if section_number:
        parts = [part for part in parts if part.number == section_number]
    context = {"event": event, "parts": parts, "section_number": section_number, "round_number": round_number}
    template = "features/public/tables/_event_sections.html"
    return {
        show: Markup(render_template(template, show=show, tables=EVENT_TABLES, **context)) for show in wanted
    }
