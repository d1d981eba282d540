"""Recording, correcting and deleting one game."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, go_to, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.events import games
from rookready.core.events.models import Game, Round
from rookready.core.events.notices import last_day_watched
from rookready.core.events.queries import entry_labels
from rookready.core.events.titles import describe_game
from rookready.core.members.roster import people
from rookready.core.ratings.preview_page import preview_page, previewable, wants_preview
from rookready.features.events.addresses import round_url
from rookready.features.events.forms import GameForm, game_form_data
from rookready.sdk import gettext

pages = Blueprint("games", __name__, url_prefix=CLUB_PREFIX)


@pages.route("/rounds/<id:round_id>/games/new", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def record(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    everyone = people(current_club())
    form = GameForm(data={"day": request.args.get("day")})
    form.offer_days(current_club(), round_)
    form.offer_players(entry_labels(round_.section, everyone))
    if form.validate_on_submit():
        with refusal_shown_on(form), last_day_watched(round_.section.event):
            game = games.record_game(current_actor(), round_, form.details(round_.section))
            flash(gettext("Recorded %(game)s.", game=describe_game(game)))
            if "another" in request.form:
                return see_other(".record", round_id=round_id, day=form.day.data)
            return go_to(round_url(round_))
    return render_form("features/events/game.html", form, round=round_, game=None, people=everyone)


@pages.route("/games/<id:game_id>/edit", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
@previewable
def correct(game_id: int) -> ResponseReturnValue:
    game, everyone = in_club_or_404(Game, game_id), people(current_club())
    section = game.round.section
    form = GameForm() if request.method == "POST" else GameForm(data=game_form_data(game))
    form.offer_players(entry_labels(section, everyone))
    form.offer_days(current_club(), game.round, game)

    def as_stored() -> GameForm:
        stored = GameForm(formdata=None, data=game_form_data(game))
        stored.offer_players(entry_labels(section, everyone))
        del stored.day  # it is an answer, and nothing that is stored
        return stored

    edit = FormEdit(form, as_stored, together=("white", "black", "result"))

    def save() -> None:
        with edit.caught_up(caller_asks=True):
            # A game's fields hang together, so any change is a question, and it comes before all others.
            games.check_seen(game, form.seen_version)
            games.correct_game(current_actor(), game, form.details(section))

    if wants_preview():
        return preview_page(save, form)
    if form.validate_on_submit():
        with refusal_shown_on(form), last_day_watched(section.event):
            save()
            flash(gettext("Saved %(game)s.", game=describe_game(game)))
            return go_to(round_url(game.round, scrolled=True))
        form.version.data = str(game.version)  # they have now been told about any other change
    return render_form("features/events/game.html", form, round=game.round, game=game, people=everyone)


@pages.post("/games/<id:game_id>/delete")
@requires(Permission.RUN_EVENTS)
def delete(game_id: int) -> ResponseReturnValue:
    game = in_club_or_404(Game, game_id)
    back = round_url(game.round)
    with refusal_flashed():
        games.delete_game(current_actor(), game)
        flash(gettext("The game is deleted. The log keeps what it was."))
    return go_to(back)
