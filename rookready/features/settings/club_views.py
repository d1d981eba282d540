"""The club's details, and its choice of ratings."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs import service
from rookready.core.clubs.current import current_actor, current_club
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.clubs.forms import ClubSettingsForm
from rookready.core.clubs.models import Club
from rookready.core.languages import settle_language
from rookready.core.plugins import service as plugins
from rookready.core.plugins.hooks import enabled_plugins
from rookready.core.ratings.headline import choose_headline, headline_first
from rookready.features.settings.rating_form import ClubRatingForm
from rookready.sdk import gettext

pages = Blueprint("settings", __name__, url_prefix=f"{CLUB_PREFIX}/settings")


@pages.route("", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
def general() -> ResponseReturnValue:
    form = ClubSettingsForm(obj=current_club())
    edit = FormEdit(form, lambda: ClubSettingsForm(formdata=None, obj=current_club()))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up():
                service.edit_club(current_actor(), form.data["name"], form.data["time_zone"])
                service.set_season_start(current_actor(), int(form.data["season_starts"]))
                service.set_language(current_actor(), form.data["language"])
            settle_language()
            flash(gettext("The club's details are saved."))
            return see_other(".general")
    return render_form("features/settings/general.html", form)


@pages.route("/rating", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
def rating() -> ResponseReturnValue:
    club = current_club()
    form = ClubRatingForm(club)
    edit = FormEdit(form, lambda: ClubRatingForm(club, formdata=None))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with edit.caught_up() as changed:
                _save_rating_settings(form, changed)
            flash(_what_was_saved(club))
            return see_other(".rating")
    systems_on = headline_first(club)
    systems = [status for status in plugins.plugin_statuses(club) if status.plugin.is_rating_system]
    return render_form(
        "features/settings/rating.html",
        form,
        statuses=systems,
        headline=systems_on[0].plugin.name if len(systems_on) > 1 else None,
        offers_starts=bool(enabled_plugins(club, "rookready_outside_ratings")),
    )


def _save_rating_settings(form: ClubRatingForm, changed: set[str]) -> None:
    actor = current_actor()
    if "headline_system" in changed:
        choose_headline(actor, form.data["headline_system"])
    service.set_active_months(actor, form.data["active_months"])
    service.set_ratings_open(actor, form.data["ratings_are_open"])


def _what_was_saved(club: Club) -> str:
    if club.ratings_are_open:
        return gettext("The settings are saved. Members can see each other's ratings.")
    return gettext("The settings are saved. Members cannot see each other's ratings.")
