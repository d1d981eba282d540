"""Planning the calendar: the venue, repeating nights, holidays and cancellations."""

from collections.abc import Sequence

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.events.calendar_models import Holiday, NightRule
from rookready.core.events.coming import coming_holidays, hours_text, is_cancelled
from rookready.core.events.models import Event
from rookready.core.events.plans import cancel_event
from rookready.core.events.repeats import describe_repeat
from rookready.core.events.service import NIGHT_NAME
from rookready.features.calendar import planning, service
from rookready.features.calendar.forms import CancelForm, HolidayForm, RuleForm, VenueForm
from rookready.sdk import day_text, gettext, ngettext
from rookready.sdk.text import listed

pages = Blueprint("calendar", __name__, url_prefix=f"{CLUB_PREFIX}/calendar")
pages.before_request(CALENDAR.require)


@pages.get("")
@requires(Permission.RUN_EVENTS)
def index() -> ResponseReturnValue:
    club = current_club()
    return render_template(
        "features/calendar/index.html",
        rules=[(rule, _next_night(rule)) for rule in planning.rules_of_club(club)],
        holidays=coming_holidays(club),
        weeks_ahead=planning.WEEKS_AHEAD,
        describe_repeat=describe_repeat,
        hours_text=hours_text,
    )


def _next_night(rule: NightRule) -> Event | None:
    events = [night.event for night in planning.coming_nights(current_club(), rule) if night.event]
    return next((event for event in events if not is_cancelled(event) and not event.is_completed), None)


@pages.route("/venue", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def venue() -> ResponseReturnValue:
    form = VenueForm() if request.method == "POST" else _venue_as_stored()
    edit = FormEdit(form, _venue_as_stored)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                service.set_venue(current_actor(), **form.data)
            flash(gettext("The changes are saved."))
            return see_other(".index")
    return render_form("features/calendar/venue.html", form)


def _venue_as_stored() -> VenueForm:
    club = current_club()
    return VenueForm(formdata=None, place=club.venue, starts_at=club.meets_from, ends_at=club.meets_until)


@pages.route("/nights/new", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def add_rule() -> ResponseReturnValue:
    club = current_club()
    form = RuleForm(name=club.worded(NIGHT_NAME), weekday=club.today().weekday(), first_day=club.today())
    form.add_hints(club, is_night=True)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            rule = service.add_rule(current_actor(), form.details)
            flash(gettext("%(name)s now repeats.", name=rule.name))
            return see_other(".index")
    return render_form("features/calendar/rule.html", form, rule=None)


@pages.route("/nights/<id:rule_id>", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def change_rule(rule_id: int) -> ResponseReturnValue:
    def as_stored() -> RuleForm:
        return RuleForm(formdata=None, obj=in_club_or_404(NightRule, rule_id))

    rule = in_club_or_404(NightRule, rule_id)
    form = RuleForm() if request.method == "POST" else as_stored()
    form.add_hints(current_club(), is_night=True)
    edit = FormEdit(form, as_stored)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                kept = service.change_rule(current_actor(), rule, form.details)
            flash(gettext("The changes are saved."))
            _tell_of(kept)
            return see_other(".index")
    return render_form("features/calendar/rule.html", form, rule=rule)


@pages.post("/nights/<id:rule_id>/stop")
@requires(Permission.RUN_EVENTS)
def stop_rule(rule_id: int) -> ResponseReturnValue:
    with club_transaction(current_club()):
        kept = service.stop_rule(current_actor(), in_club_or_404(NightRule, rule_id))
    flash(gettext("It no longer repeats."))
    _tell_of(kept)
    return see_other(".index")


@pages.route("/holidays/new", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def add_holiday() -> ResponseReturnValue:
    form = HolidayForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            kept = service.add_holiday(current_actor(), **form.data)
            flash(gettext("The holiday is saved."))
            _tell_of(kept)
            return see_other(".index")
    return render_form("features/calendar/holiday.html", form)


@pages.post("/holidays/<id:holiday_id>/remove")
@requires(Permission.RUN_EVENTS)
def remove_holiday(holiday_id: int) -> ResponseReturnValue:
    with club_transaction(current_club()):
        cancelled = service.remove_holiday(current_actor(), in_club_or_404(Holiday, holiday_id))
    flash(gettext("The holiday is removed."))
    if cancelled:
        message = ngettext(
            "The night on %(days)s is still cancelled. To hold it, put it on again on its page.",
            "The nights on %(days)s are still cancelled. To hold one, put it on again on its page.",
            len(cancelled),
            days=_days_of(cancelled),
        )
        flash(message, "warning")
    return see_other(".index")


def _days_of(events: Sequence[Event]) -> str:
    return listed(day_text(event.starts_on) for event in events)


def _tell_of(not_removed: Sequence[Event]) -> None:
    if cancelled := [event for event in not_removed if is_cancelled(event)]:
        message = ngettext(
            "The night on %(days)s is marked as cancelled, to keep what was noted for it, such as answers.",
            "The nights on %(days)s are marked as cancelled, to keep what was noted for them, such as answers.",
            len(cancelled),
            days=_days_of(cancelled),
        )
        flash(message, "warning")
    if kept := [event for event in not_removed if not is_cancelled(event)]:
        message = ngettext(
            "The night on %(days)s stays, since it has players or was edited. If it is off, cancel it on its page.",
            "The nights on %(days)s stay, since they have players or were edited. "
            "If one is off, cancel it on its page.",
            len(kept),
            days=_days_of(kept),
        )
        flash(message, "warning")


@pages.route("/events/<id:event_id>/cancel", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def cancel(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    form = CancelForm()
    if form.validate_on_submit():
        with refusal_flashed():
            cancel_event(current_actor(), event, form.reason.data or "")
        return see_other("events.show", event_id=event_id)
    return render_form("features/calendar/cancel.html", form, event=event)
