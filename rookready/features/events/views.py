"""The list of events, one event's page, and its life cycle."""

from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.club_text import club_text
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text, see_other
from rookready.base.web.paging import requested_page
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.competitions.nights import take_up_pairing
from rookready.core.competitions.queries import competitions_fed_by
from rookready.core.events import coming, queries, service
from rookready.core.events.losses import lost_with
from rookready.core.events.models import Event, Kind
from rookready.core.events.outings import section_crosstable
from rookready.core.events.plans import PlanDetails, reinstate_event, save_plan
from rookready.core.members.roster import people
from rookready.core.ratings.open_events import is_overtaken_by_a_correction
from rookready.core.ratings.preview_page import preview_page, previewable, wants_preview
from rookready.features.events.addresses import requested_section, round_url
from rookready.features.events.event_list import event_list
from rookready.features.events.forms import EventForm, PlannedEventForm
from rookready.features.events.results_page import results_page
from rookready.sdk import gettext

pages = Blueprint("events", __name__, url_prefix=f"{CLUB_PREFIX}/events")
for helper in (competitions_fed_by, lost_with, queries.entry_labels, requested_section, round_url):
    pages.add_app_template_global(helper)
for describer in (coming.begins_today, coming.is_cancelled, coming.is_coming, coming.occasion_of):
    pages.add_app_template_global(describer)
pages.add_app_template_filter(club_text)


@pages.get("")
@requires(Permission.VIEW_CLUB)
def index() -> ResponseReturnValue:
    club = current_club()
    listing = event_list(club, request.args.get("kind", ""), search_text(), requested_page())
    if htmx:
        return render_template("features/events/_list.html", listing=listing)
    tonight = queries.night_to_go_on_with(club)
    return render_template("features/events/index.html", listing=listing, tonight=tonight)


@pages.route("/new/<any(night, tournament):kind>", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def create(kind: str) -> ResponseReturnValue:
    club = current_club()
    event_kind = Kind(kind)
    form = _event_form(
        event_kind,
        name=current_club().worded(service.NIGHT_NAME) if event_kind is Kind.NIGHT else "",
        starts_on=club.today(),
        time_control=queries.last_time_control(club, event_kind),
    )
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with club_transaction(club):
                event = _new_event(event_kind, form)
            next_page = "players.check_in" if event_kind is Kind.NIGHT else "set_up.settings"
            return see_other(next_page, section_id=event.sections[0].id)
    return render_form("features/events/edit.html", form, kind=event_kind, event=None)


def _event_form(kind: Kind, **options: Any) -> EventForm:
    club = current_club()
    if not CALENDAR.is_on(club):
        return EventForm(**options)
    form = PlannedEventForm(**options)
    form.add_hints(club, is_night=kind is Kind.NIGHT)
    return form


def _new_event(kind: Kind, form: EventForm) -> Event:
    """A night that a rule has already planned, under that name and on that day, is taken up instead.

    The form didn't show what that night has, so a blank field leaves it as it is.
    """
    actor = current_actor()
    details = form.details
    event = coming.planned_night_called(actor.club, details.name, details.starts_on)
    if event and kind is Kind.NIGHT:
        clock = details.time_control or event.time_control
        service.edit_event(actor, event, replace(details, time_control=clock))
    else:
        event = service.create_event(actor, kind, details)
        take_up_pairing(actor.club, event.sections[0])
    if isinstance(form, PlannedEventForm):
        save_plan(actor, event, form.plan.over(PlanDetails.of(event.plan)))
    return event


@pages.get("/<id:event_id>")
@requires(Permission.VIEW_CLUB)
def show(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id, even_hidden=True)
    club = current_club()
    if event.is_hidden:
        queries.load_whole(event)
        return render_template("features/casual/day.html", event=event, people=people(club))
    round_number = request.args.get("round", type=int)
    page = results_page(club, current_viewer(), event, requested_section(event), round_number)
    return render_template("features/events/show.html", event=event, page=page, people=people(club))


@pages.get("/<id:event_id>/crosstable")
@requires(Permission.VIEW_CLUB)
def crosstable(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    queries.load_whole(event)
    parts = [section_crosstable(section) for section in event.sections if section.main_rounds]
    return render_template(
        "features/events/crosstable.html", event=event, parts=parts, people=people(current_club())
    )


@pages.post("/<id:event_id>/reinstate")
@requires(Permission.RUN_EVENTS)
def reinstate(event_id: int) -> ResponseReturnValue:
    """It needs no calendar, since an event stays cancelled when that is turned off."""
    reinstate_event(current_actor(), in_club_or_404(Event, event_id))
    flash(gettext("It is on again."))
    return see_other(".show", event_id=event_id)


@pages.route("/<id:event_id>/edit", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
@previewable
def edit(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    form = _event_form(event.kind) if request.method == "POST" else _form_as_stored(event)
    edit = FormEdit(form, lambda: _form_as_stored(event))

    def save() -> None:
        with edit.caught_up():
            service.edit_event(current_actor(), event, form.details)
            if isinstance(form, PlannedEventForm):
                save_plan(current_actor(), event, form.plan)

    if wants_preview():
        return preview_page(save, form)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            save()
            flash(gettext("The changes are saved."))
            return see_other(".show", event_id=event_id)
    return render_form("features/events/edit.html", form, kind=event.kind, event=event)


def _form_as_stored(event: Event) -> EventForm:
    form = _event_form(event.kind, formdata=None, obj=event, **asdict(PlanDetails.of(event.plan)))
    if event.ends_on == event.starts_on:
        form.ends_on.data = None
    return form


@pages.post("/<id:event_id>/complete")
@requires(Permission.RUN_EVENTS)
def complete(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    with refusal_flashed():
        service.complete_event(current_actor(), event)
        if not event.games:
            flash(gettext("The night is completed, without games."))
            return see_other(".show", event_id=event_id)
        flash(str(event.kind.wording.just_completed))
        return see_other(_page_after_completing(event), event_id=event_id)
    return see_other(".show", event_id=event_id)


def _page_after_completing(event: Event) -> str:
    """A contest opens on its winners, unless the rating changes come with a warning. A plain night opens on those."""
    is_contest = event.kind is Kind.TOURNAMENT or len(event.sections) > 1
    if is_contest and not is_overtaken_by_a_correction(current_club(), event):
        return ".show"
    return "ratings.event"


@pages.post("/<id:event_id>/reopen")
@requires(Permission.RUN_EVENTS)
def reopen(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    service.reopen_event(current_actor(), event)
    if event.rates_each_game:
        flash(gettext("It is open again. Its games stay rated."))
    else:
        flash(
            gettext("It is open again. Ratings that wait for completion leave it out until you complete it.")
        )
    return see_other(".show", event_id=event_id)


@pages.post("/<id:event_id>/delete")
@requires(Permission.RUN_EVENTS)
def delete(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    with refusal_flashed():
        service.delete_event(current_actor(), event)
        flash(gettext("The event is deleted."))
        return see_other(".index")
    return see_other(".show", event_id=event_id)
