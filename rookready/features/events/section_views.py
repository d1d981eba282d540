"""Sections and their rounds."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, go_to, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.events import sections
from rookready.core.events.models import Event, Round, Section
from rookready.core.events.notices import last_day_watched
from rookready.features.events.addresses import round_url
from rookready.features.events.forms import RoundForm, SectionForm
from rookready.sdk import gettext

pages = Blueprint("sections", __name__, url_prefix=CLUB_PREFIX)


@pages.route("/events/<id:event_id>/sections/new", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def add(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    form = SectionForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            section = sections.add_section(current_actor(), event, **form.data)
            return see_other("set_up.settings", section_id=section.id)
    return render_form("features/events/section.html", form, event=event, section=None)


@pages.route("/sections/<id:section_id>/edit", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def edit(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = SectionForm(obj=section)
    edit = FormEdit(form, lambda: SectionForm(formdata=None, obj=section))
    if form.validate_on_submit():
        with refusal_shown_on(form), edit.caught_up():
            sections.edit_section(current_actor(), section, **form.data)
            return see_other("events.show", event_id=section.event_id)
    return render_form("features/events/section.html", form, event=section.event, section=section)


@pages.post("/sections/<id:section_id>/delete")
@requires(Permission.RUN_EVENTS)
def delete(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    event_id = section.event_id
    with refusal_flashed():
        sections.delete_section(current_actor(), section)
        flash(gettext("The section is deleted."))
    return see_other("events.show", event_id=event_id)


@pages.route("/sections/<id:section_id>/rounds/new", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def add_round(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    last = section.rounds[-1] if section.rounds else None
    earliest = last.day if last else section.event.starts_on
    day = max(earliest, min(current_club().playing_day(), section.event.ends_on))
    form = RoundForm(played_on=day, is_knockout=bool(last and last.is_knockout))
    if form.validate_on_submit():
        with refusal_shown_on(form), last_day_watched(section.event):
            round_ = sections.add_round(current_actor(), section, **form.data)
            return go_to(round_url(round_, scrolled=True))
    return render_form("features/events/round.html", form, section=section, round=None)


@pages.route("/rounds/<id:round_id>/edit", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def edit_round(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    form = RoundForm(played_on=round_.day, is_knockout=round_.is_knockout)
    edit = FormEdit(
        form, lambda: RoundForm(formdata=None, played_on=round_.day, is_knockout=round_.is_knockout)
    )
    if form.validate_on_submit():
        with refusal_shown_on(form), last_day_watched(round_.section.event), edit.caught_up():
            sections.edit_round(current_actor(), round_, **form.data)
            return go_to(round_url(round_, scrolled=True))
    return render_form("features/events/round.html", form, section=round_.section, round=round_)


@pages.post("/rounds/<id:round_id>/delete")
@requires(Permission.RUN_EVENTS)
def delete_round(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    event_id = round_.section.event_id
    with refusal_flashed():
        sections.delete_round(current_actor(), round_)
        flash(gettext("The round is deleted."))
    return see_other("events.show", event_id=event_id)
