"""Splitting a section, and the page of who is in each section."""

from collections.abc import Iterable, Mapping

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Event, Section
from rookready.core.events.queries import entry_labels
from rookready.core.events.split_parts import split_parts
from rookready.core.members.roster import people
from rookready.features.hall.groups import splitting
from rookready.features.hall.groups.overview import build_overview
from rookready.features.hall.groups.plan import plan_split
from rookready.features.hall.groups.split_form import SplitForm
from rookready.features.hall.groups.together import next_rounds
from rookready.features.hall.picker import picker_for
from rookready.sdk import Refusal, gettext, ngettext

pages = Blueprint("splits", __name__, url_prefix=CLUB_PREFIX)


@pages.app_template_filter()
def in_order_of(entries: Iterable[Entry], labels: Mapping[int, str]) -> list[Entry]:
    """The entries that have a label, in the labels' order."""
    by_id = {entry.id: entry for entry in entries}
    return [by_id[entry_id] for entry_id in labels if entry_id in by_id]


@pages.get("/sections/<id:section_id>/split")
@requires(Permission.RUN_EVENTS)
def preview(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = SplitForm(current_club(), current_viewer(), formdata=request.args)
    way = plan = None
    if form.validate():
        with refusal_shown_on(form):
            way = form.way(section)
            plan = plan_split(current_club(), section, way)
    return render_template(
        "features/hall/groups/_plan.html" if htmx else "features/hall/groups/split.html",
        section=section,
        form=form,
        way=way,
        plan=plan,
        is_partial=bool(htmx),
        labels=entry_labels(section, people(current_club())),
        picker=picker_for(current_club(), current_viewer(), section.event.starts_on),
    )


@pages.post("/sections/<id:section_id>/split/save")
@requires(Permission.RUN_EVENTS)
def save(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = SplitForm(current_club(), current_viewer())
    try:
        if not form.validate():
            raise Refusal(gettext("Nothing was saved. Check the marked fields."))
        parts = splitting.split_section(
            current_actor(), section, form.way(section), request.form.get("state", "")
        )
        flash(
            ngettext(
                "The players are in %(num)s section.", "The players are in %(num)s sections.", len(parts)
            )
        )
    except Refusal as refusal:
        was_split_meanwhile = section.name != request.form.get("name") and section in split_parts(
            section.event
        )
        if not was_split_meanwhile:
            flash(str(refusal), "error")
            choice = {field.name: request.form.get(field.name) for field in form}
            return see_other(".preview", section_id=section_id, **choice)
        flash(gettext("These players had been split already. Here are their sections."), "warning")
    return see_other(".sections", event_id=section.event_id)


@pages.get("/events/<id:event_id>/players")
@requires(Permission.RUN_EVENTS)
def sections(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    return render_template(
        "features/hall/groups/sections.html",
        event=event,
        overview=build_overview(current_club(), event),
        next_rounds=next_rounds(current_club(), event),
        picker=picker_for(current_club(), current_viewer(), event.starts_on),
    )


@pages.post("/events/<id:event_id>/players/move")
@requires(Permission.RUN_EVENTS)
def move(event_id: int) -> ResponseReturnValue:
    """Move a player to a section, or swap them with a player there."""
    event = in_club_or_404(Event, event_id)
    with refusal_flashed():
        entry, seen_in = _sent_place(event, "player")
        other, target = _sent_place(event, "target")
        if entry is None or target is seen_in:
            raise Refusal(gettext("Choose a player, and a section that they aren't in."))
        moves = {entry: target, other: seen_in} if other else {entry: target}
        refitted = splitting.move_players(current_actor(), moves)
        for moved, section in moves.items():
            flash(gettext("%(name)s is now in %(section)s.", name=moved.name, section=section.name))
        for section in refitted:
            flash(
                gettext(
                    "With its new size, %(section)s is paired as: %(format)s.",
                    section=section.name,
                    format=rules_of(section).title,
                ),
                "warning",
            )
    return see_other(".sections", event_id=event_id)


def _sent_place(event: Event, name: str) -> tuple[Entry | None, Section]:
    """A choice is a section's id, and for a player also "-" and their entry's id."""
    section_id, _, entry_id = request.form.get(name, "").partition("-")
    sections = {str(section.id): section for section in event.sections}
    entries = {str(entry.id): entry for section in event.sections for entry in section.entries}
    if section_id not in sections or (entry_id and entry_id not in entries):
        raise Refusal(gettext("Choose from the lists, which may have changed. Nobody was moved."))
    return entries.get(entry_id), sections[section_id]


@pages.post("/events/<id:event_id>/split/undo")
@requires(Permission.RUN_EVENTS)
def undo(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    section = next((each for each in event.sections if str(each.id) == request.form.get("section")), None)
    with refusal_flashed():
        if section:
            whole = splitting.undo_split(current_actor(), section)
            flash(gettext("The players are back in %(section)s.", section=whole.name))
            return see_other("players.check_in", section_id=whole.id)
    return see_other(".sections", event_id=event_id)
