"""What a member or guardian does: answer, enter, ask for byes and withdraw."""

from collections.abc import Callable

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.attendance import sign_ups
from rookready.core.attendance.answer_models import SignUp
from rookready.core.attendance.answers import answer_night, set_usually_comes
from rookready.core.attendance.sign_up_list import terms_of
from rookready.core.clubs.current import current_actor, current_viewer, in_club_or_404
from rookready.core.clubs.extras import CALENDAR
from rookready.core.events.coming import is_cancelled
from rookready.core.events.models import Event, Kind
from rookready.core.members.models import Member
from rookready.features.answers.forms import wishes_form
from rookready.features.answers.panels import (
    Panel,
    answers_panel,
    cancellations,
    deadline_words,
    events_ahead,
)
from rookready.sdk import Refusal, gettext

pages = Blueprint("answers", __name__, url_prefix=CLUB_PREFIX)
pages.before_request(CALENDAR.require)
pages.add_app_template_global(answers_panel)

_MOST_NIGHTS_LISTED = 12


@pages.get("/answers")
@requires(Permission.VIEW_CLUB)
def index() -> str:
    nights = events_ahead(Kind.NIGHT)
    panels = []
    weekdays_seen = set()
    for night in nights[:_MOST_NIGHTS_LISTED]:
        if is_cancelled(night):
            panels.append(cancellations([night]))
            continue
        weekday = night.starts_on.weekday()
        panels.append(Panel(night, "list" if weekday in weekdays_seen else "list_first").render())
        weekdays_seen.add(weekday)
    return render_template("features/answers/index.html", panels=panels, has_more=len(nights) > len(panels))


@pages.post("/events/<id:event_id>/answer")
@requires(Permission.VIEW_CLUB)
def answer(event_id: int) -> ResponseReturnValue:
    def save(night: Event, members: list[Member]) -> None:
        answer_night(current_actor(), night, members, is_coming=_sent_yes("coming"))

    return _tap(event_id, save)


@pages.post("/events/<id:event_id>/usually")
@requires(Permission.VIEW_CLUB)
def usually(event_id: int) -> ResponseReturnValue:
    def save(night: Event, members: list[Member]) -> None:
        set_usually_comes(current_actor(), members, night.starts_on.weekday(), usually=_sent_yes("usually"))

    return _tap(event_id, save)


@pages.post("/events/<id:event_id>/enter")
@requires(Permission.VIEW_CLUB)
def enter(event_id: int) -> ResponseReturnValue:
    def save(event: Event, members: list[Member]) -> None:
        sign_ups.enter(current_actor(), event, members, request.form.get("section", type=int))

    return _tap(event_id, save)


@pages.post("/events/<id:event_id>/withdraw")
@requires(Permission.VIEW_CLUB)
def withdraw(event_id: int) -> ResponseReturnValue:
    return _tap(event_id, lambda event, members: sign_ups.withdraw(current_actor(), event, members))


@pages.route("/sign-ups/<id:sign_up_id>", methods=["GET", "POST"])
@requires(Permission.VIEW_CLUB)
def wishes(sign_up_id: int) -> ResponseReturnValue:
    sign_up = in_club_or_404(SignUp, sign_up_id)
    if sign_up.member_id not in current_viewer().family:
        abort(403)
    event, member = sign_up.event, sign_up.member
    terms = terms_of(event) or abort(404)
    form = wishes_form(sign_up, terms)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            sign_ups.set_wishes(current_actor(), event, member, form.section_id, form.bye_rounds)
            flash(gettext("The entry of %(name)s is saved.", name=member.name))
            return see_other("events.show", event_id=event.id)
    deadline = deadline_words(event, terms)
    return render_form("features/answers/wishes.html", form, event=event, member=member, deadline=deadline)


def _tap(event_id: int, save: Callable[[Event, list[Member]], None]) -> ResponseReturnValue:
    """Save what a panel's button sent, and show the panel again."""
    event = in_club_or_404(Event, event_id)
    problem = ""
    try:
        save(event, _sent_family())
    except Refusal as refusal:
        problem = str(refusal)
    place = request.form.get("place", "")
    if place not in ("home", "list", "list_first"):
        place = "event"
    if htmx:
        return Panel(event, place, problem).render()
    if problem:
        flash(problem, "error")
    anchor = None if problem else f"answers-{event_id}"
    if place == "event":
        return see_other("events.show", event_id=event_id, _anchor=anchor)
    return see_other("home.club" if place == "home" else ".index", _anchor=anchor)


def _sent_family() -> list[Member]:
    family = {str(member_id): member_id for member_id in current_viewer().family}
    sent = dict.fromkeys(request.form.get("members", "").split())
    if not sent or not sent.keys() <= family.keys():
        raise Refusal(gettext("You can do this only for yourself and for the children whom you manage."))
    return [in_club_or_404(Member, family[key]) for key in sent]


def _sent_yes(name: str) -> bool:
    """The button names what to store, so that a second tap, or a second phone, doesn't undo the first."""
    sent = request.form.get(name)
    if sent not in ("yes", "no"):
        raise Refusal(gettext("Choose yes or no."))
    return sent == "yes"
