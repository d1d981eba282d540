"""The pages for correcting a rating by hand, and for taking starting ratings again."""

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import (
    Form,
    TextField,
    refusal_flashed,
    refusal_shown_on,
    render_form,
)
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.events.models import Event
from rookready.core.events.titles import event_title
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING, Member
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.corrections import correct_rating, withdraw_correction
from rookready.core.ratings.models import MAX_REASON, Correction
from rookready.core.ratings.open_events import open_events_before, open_events_of
from rookready.core.ratings.preview_page import preview_page, previewable, wants_preview
from rookready.core.ratings.starts import take_starting_ratings_again
from rookready.core.ratings.systems import find_system
from rookready.sdk import DayField, WholeNumberField, gettext, lazy_gettext
from rookready.sdk.text import day_text

pages = Blueprint("corrections", __name__, url_prefix=CLUB_PREFIX)


class CorrectionForm(Form):
    rating = WholeNumberField(lazy_gettext("New rating"), LOWEST_RATING, HIGHEST_RATING)
    reason = TextField(
        lazy_gettext("Reason"),
        MAX_REASON,
        lazy_gettext("Say why."),
        description=lazy_gettext("The member, their guardians, coaches and admins can read it."),
    )
    day = DayField(
        lazy_gettext("Date"),
        required=True,
        description=lazy_gettext("The rating takes the new value on this day."),
    )


@pages.route("/members/<id:member_id>/history/<system>/correct", methods=["GET", "POST"])
@requires(Permission.CORRECT_RATINGS)
@previewable
def correct(member_id: int, system: str) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    club = current_club()
    hooks = find_system(club, system) or abort(404)
    replay = replay_of(hooks)
    list_key = request.args.get("list", "")
    if not replay.takes_corrections or list_key not in replay.list_titles:
        abort(404)
    form = CorrectionForm(day=club.today())

    def save() -> Correction:
        return correct_rating(current_actor(), hooks, member, list_key=list_key, **form.data)

    if wants_preview():
        return preview_page(save, form)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            _announce(hooks, save())
            return see_other("history.panel", member_id=member_id, system=system, list=list_key or None)
    with hooks.guard("calculator"):
        standing = replay.standing(list_key, member_id, club.today(), latest=True)
    return render_form(
        "features/ratings/correct.html",
        form,
        member=member,
        plugin=hooks.plugin,
        standing=standing,
        open_events=open_events_of(member, club.today()),
        waits_for_completion=replay.timeline.waits_for_completion,
    )


def _announce(system: ClubHooks, correction: Correction) -> None:
    flash(
        gettext(
            "The rating is corrected as of %(day)s. Games that are rated on a later day go on from it.",
            day=day_text(correction.day),
        )
    )
    for event in open_events_before(system, correction):
        flash(_open_event_warning(system, event), "warning")


def _open_event_warning(system: ClubHooks, event: Event) -> str:
    if replay_of(system).timeline.waits_for_completion:
        return gettext(
            "%(event)s is still open, and comes before this correction. If its last day stays %(day)s, its games "
            "won't move the new rating. If it goes on to the correction's day or later, they all will, "
            "the earlier ones too. To have them count in any case, withdraw the correction and date it earlier.",
            event=event_title(event),
            day=day_text(event.ends_on),
        )
    return gettext(
        "%(event)s is still open, and comes before this correction. Games that were played before the correction "
        "won't move the new rating. If they should, withdraw it and give it a date before that event.",
        event=event_title(event),
    )


@pages.post("/corrections/<id:correction_id>/withdraw")
@requires(Permission.CORRECT_RATINGS)
def withdraw(correction_id: int) -> ResponseReturnValue:
    correction = in_club_or_404(Correction, correction_id)
    hooks = find_system(current_club(), correction.system) or abort(404)
    member_id = correction.member_id
    withdraw_correction(current_actor(), hooks, correction)
    flash(gettext("The correction is withdrawn, and the rating recalculated without it."))
    return see_other("history.panel", member_id=member_id, system=hooks.plugin.name)


@pages.post("/starting-ratings")
@requires(Permission.CORRECT_RATINGS)
def retake_starts() -> ResponseReturnValue:
    with refusal_flashed():
        take_starting_ratings_again(current_actor())
        flash(
            gettext(
                "Starting ratings are taken again from what is on file now, and every history is recalculated."
            )
        )
    return see_other("settings.rating")
