"""The ratings table, an event's changes, and how each system works."""

import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text
from rookready.base.web.paging import PAGE_SIZE, requested_page
from rookready.core.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.core.events.models import Event
from rookready.core.events.time_control import read_time_control
from rookready.core.languages import in_clubs_language
from rookready.core.members.roster import people
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.plugins.registry import Plugin
from rookready.core.ratings.cache import calculator_of, replay_of
from rookready.core.ratings.chart import Scale, rating_scale
from rookready.core.ratings.event_changes import EventChange, event_changes, rates_anyone
from rookready.core.ratings.headline import headline_first, leading_system
from rookready.core.ratings.open_events import corrected_meanwhile
from rookready.core.ratings.systems import find_system
from rookready.core.ratings.table import MONTH, RatingsTable
from rookready.core.ratings.table_query import (
    requested_day,
    requested_list,
    requested_table,
    searched_page,
    wants_active_only,
)
from rookready.sdk import Clock, Refusal
from rookready.sdk.text import tidy

pages = Blueprint("ratings", __name__, url_prefix=CLUB_PREFIX)

_TABLE_SCALE_STEPS = 5


@dataclass(frozen=True)
class ChangesTable:
    """What an event changed in one system, or why that can't be shown."""

    plugin: Plugin
    changes: Sequence[EventChange] = ()
    failure: PluginFailure | None = None
    #: Whether the event moved ratings, of which the viewer may see none.
    is_all_hidden: bool = False
    #: The members whose rating was corrected, as of a later day, before the event was completed.
    corrected: Collection[int] = ()

    @property
    def has_several_lists(self) -> bool:
        return len({change.list_key for change in self.changes}) > 1


@pages.get("/ratings")
@requires(Permission.VIEW_CLUB)
def table() -> ResponseReturnValue:
    return _render_table("features/ratings/_table.html" if htmx else "features/ratings/table.html", PAGE_SIZE)


@pages.get("/ratings/print")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def print_table() -> ResponseReturnValue:
    return _render_table("features/ratings/print.html", sys.maxsize)


def _render_table(template: str, page_size: int) -> str:
    systems = headline_first(current_club())
    system = _requested_system()
    context: dict[str, Any] = {
        "plugins": [each.plugin for each in systems],
        "plugin": system.plugin if system else None,
        "as_of": requested_day(),
    }
    if system:
        try:
            table_context = _table_context(system, page_size)
        except PluginFailure as failure:
            context["failure"] = failure
        else:
            return render_template(template, **context, **table_context)
    # There is nothing to print, so the ordinary page says why.
    return render_template(template if htmx else "features/ratings/table.html", **context)


def _requested_system() -> ClubHooks | None:
    """The system that the URL names, or else the one that the club leads with."""
    if name := request.args.get("system"):
        return find_system(current_club(), name) or abort(404)
    return leading_system(current_club())


def _table_context(system: ClubHooks, page_size: int) -> dict[str, Any]:
    replay = replay_of(system)
    as_of = requested_day()
    day = as_of or system.club.today()
    found = requested_table(system, as_of)
    page = searched_page(found, requested_page(), page_size)
    return {
        "page": page,
        "search": search_text(),
        "day": day,
        "movements": found.month_movements(page.items, requested_table(system, day - MONTH)),
        "lists": replay.lists,
        "list_key": requested_list(),
        "choice": {
            "system": system.plugin.name,
            "list": requested_list(),
            "as_of": as_of,
            "show": "active" if wants_active_only() else None,
        },
        "is_hindsight": replay.revises and as_of is not None,
        "by_band_bottom": replay.ranks_by_band_bottom,
        "scale": _band_scale(found),
    }


def _band_scale(found: RatingsTable) -> Scale | None:
    """One scale for the bands of the whole table, so that bars compare from page to page."""
    ratings = [standing.rating for standing in found.standings]
    if not any(rating.band for rating in ratings):
        return None
    return rating_scale(ratings, _TABLE_SCALE_STEPS)


@pages.get("/ratings/<system>/about")
@requires(Permission.VIEW_CLUB)
def about(system: str) -> ResponseReturnValue:
    hooks = find_system(current_club(), system) or abort(404)
    try:
        return render_template(
            "features/ratings/about.html", plugin=hooks.plugin, explanation=hooks.explanation()
        )
    except PluginFailure as failure:
        return render_template("features/ratings/about.html", plugin=hooks.plugin, failure=failure)


@pages.get("/events/<id:event_id>/ratings")
@requires(Permission.VIEW_CLUB)
def event(event_id: int) -> ResponseReturnValue:
    found = in_club_or_404(Event, event_id)
    tables = []
    for system in headline_first(current_club()):
        try:
            tables.append(_changes_table(system, found))
        except PluginFailure as failure:
            tables.append(ChangesTable(system.plugin, failure=failure))
    return render_template(
        "features/ratings/event.html", event=found, tables=tables, people=people(current_club())
    )


def _changes_table(system: ClubHooks, event: Event) -> ChangesTable:
    changes = event_changes(system, current_viewer(), event)
    return ChangesTable(
        system.plugin,
        changes,
        is_all_hidden=not changes and rates_anyone(system, event),
        corrected=corrected_meanwhile(system, event),
    )


@pages.get("/time-control")
@requires(Permission.RUN_EVENTS)
def clock_hint() -> ResponseReturnValue:
    """How a typed time control is understood, and which list of each system it counts toward."""
    text = tidy(request.args.get("time_control", ""))
    try:
        control = read_time_control(text) if text else None
    except Refusal as refusal:
        return render_template("features/ratings/_clock_hint.html", refusal=refusal)
    lists = _lists_for(control.clock if control else None)
    return render_template("features/ratings/_clock_hint.html", control=control, lists=lists)


def _lists_for(clock: Clock | None) -> list[tuple[str, str]]:
    """For each system that has lists: its title, and the title of the list that the clock counts toward."""
    titles = []
    for system in headline_first(current_club()):
        with suppress(PluginFailure), system.guard("calculator"):
            calculator = calculator_of(system)
            if calculator.lists:
                list_key = calculator.list_for(clock)
                titles.append((system.plugin.title, calculator.lists[list_key]))
    return titles
