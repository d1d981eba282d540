"""The ratings table, the coach's page, and how each system works."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.access.permissions import Permission, requires
from rookready.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.clubs.plugin_hooks import ClubHooks, PluginFailure
from rookready.clubs.plugin_registry import Plugin
from rookready.events.models import Event
from rookready.events.time_control import read_time_control
from rookready.members.roster import people
from rookready.ratings.cache import calculator_of, replay_of
from rookready.ratings.chart import rating_scale
from rookready.ratings.event_changes import event_changes
from rookready.ratings.overview import last_played, sort_people, system_columns
from rookready.ratings.systems import find_system, rating_systems
from rookready.ratings.table import RECENT_DAYS, ratings_table, recent_trends
from rookready.sdk import Refusal
from rookready.text import fold, tidy
from rookready.web.navigation import CLUB_PREFIX, htmx, search_text
from rookready.web.paging import page_of, requested_page

pages = Blueprint("ratings", __name__, url_prefix=CLUB_PREFIX)

PERIODS = {30: "30 days", RECENT_DAYS: f"{RECENT_DAYS} days", 365: "12 months"}
_TABLE_SCALE_STEPS = 5


@pages.get("/ratings")
@requires(Permission.VIEW_CLUB)
def table() -> ResponseReturnValue:
    systems = rating_systems(current_club())
    name = request.args.get("system")
    system = (find_system(current_club(), name) or abort(404)) if name else next(iter(systems), None)
    context: dict[str, Any] = {
        "plugins": [each.plugin for each in systems],
        "plugin": system and system.plugin,
    }
    try:
        context |= _table_context(system) if system else {}
    except PluginFailure as failure:
        context["failure"] = failure
    return render_template("ratings/_table.html" if htmx else "ratings/table.html", **context)


def _table_context(system: ClubHooks) -> dict[str, Any]:
    replay, list_key = replay_of(system), request.args.get("list") or None
    if list_key and list_key not in replay.lists:
        abort(404)
    rows = ratings_table(system, current_viewer(), people(system.club), list_key)
    banded = [row.standing.rating for row in rows] if any(row.standing.rating.band for row in rows) else []
    words = fold(search_text()).split()
    page = page_of([row for row in rows if row.person.matches(words)], requested_page())
    return {
        "page": page,
        "trends": recent_trends(system, list(page.items)),
        "lists": replay.lists,
        "list_key": list_key,
        "by_band_bottom": replay.ranks_by_band_bottom,
        # One scale for the whole table, so that bars compare from page to page.
        "scale": rating_scale(banded, _TABLE_SCALE_STEPS) if banded else None,
        "days": RECENT_DAYS,
    }


@pages.get("/ratings/<system>/about")
@requires(Permission.VIEW_CLUB)
def about(system: str) -> ResponseReturnValue:
    hooks = find_system(current_club(), system) or abort(404)
    try:
        return render_template("ratings/about.html", plugin=hooks.plugin, explanation=hooks.explanation())
    except PluginFailure as failure:
        return render_template("ratings/about.html", plugin=hooks.plugin, failure=failure)


@pages.get("/events/<id:event_id>/ratings")
@requires(Permission.VIEW_CLUB)
def event(event_id: int) -> ResponseReturnValue:
    found, tables = in_club_or_404(Event, event_id), list[tuple[Plugin, object]]()
    for system in rating_systems(current_club()):
        try:
            tables.append((system.plugin, event_changes(system, current_viewer(), found)))
        except PluginFailure as failure:
            tables.append((system.plugin, failure))
    return render_template("ratings/event.html", event=found, tables=tables, people=people(current_club()))


@pages.get("/coaching")
@requires(Permission.SEE_ALL_RATINGS)
def coaching() -> ResponseReturnValue:
    club, everyone = current_club(), people(current_club())
    days = request.args.get("days", RECENT_DAYS, type=int)
    days = days if days in PERIODS else RECENT_DAYS
    columns, played = system_columns(club, current_viewer(), everyone, days), last_played(club)
    words, sort = fold(search_text()).split(), request.args.get("sort", "name")
    found = [person for person in everyone.values() if not person.archived and person.matches(words)]
    return render_template(
        "ratings/_coaching.html" if htmx else "ratings/coaching.html",
        page=page_of(sort_people(found, sort, columns, played), requested_page()),
        columns=columns,
        played=played,
        sort=sort,
        days=days,
        periods=PERIODS,
    )


@pages.get("/time-control")
@requires(Permission.RUN_EVENTS)
def clock_hint() -> ResponseReturnValue:
    """How a typed time control is understood, and which list of each system it counts toward."""
    text = tidy(request.args.get("time_control", ""))
    try:
        control = read_time_control(text) if text else None
    except Refusal as refusal:
        return render_template("ratings/_clock_hint.html", refusal=refusal)
    lists = {}
    for system in rating_systems(current_club()):
        with suppress(PluginFailure), system.guard("calculator"):
            calculator = calculator_of(system)
            if calculator.lists:
                lists[system.plugin.title] = calculator.lists[
                    calculator.list_for(control.clock if control else None)
                ]
    return render_template("ratings/_clock_hint.html", control=control, lists=lists)
