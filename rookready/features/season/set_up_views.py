"""Making, changing and deleting a competition, with its table following the form, and placing a newcomer."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.forms import Form, TextField, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.clubs.models import Club
from rookready.core.competitions import log_actions, service
from rookready.core.competitions.current import competition_or_404
from rookready.core.competitions.kinds import kinds_on, rules_from, takes_casual_games_at_first
from rookready.core.competitions.models import Competition
from rookready.core.competitions.queries import competitions_between
from rookready.core.competitions.seasons import Season
from rookready.core.competitions.set_up import SetUp, set_up_of
from rookready.core.competitions.start_orders import NameFinder
from rookready.core.competitions.tables import CompetitionTable
from rookready.core.members.models import Member
from rookready.core.members.names import MAX_NAME
from rookready.core.members.roster import people_among
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.features.season.competition_form import CompetitionForm
from rookready.features.season.failures import show_failure
from rookready.sdk import Refusal, WholeNumberField, gettext, lazy_gettext

pages = Blueprint("competition_set_up", __name__, url_prefix=f"{CLUB_PREFIX}/competitions")
pages.register_error_handler(PluginFailure, show_failure)


class NewcomerForm(Form):
    member = TextField(lazy_gettext("Member"), 2 * MAX_NAME, lazy_gettext("Enter their name."))
    place = WholeNumberField(
        log_actions.PLACE.text,
        1,
        service.MAX_PLACE,
        required=False,
        description=lazy_gettext("Leave it blank to have them join at the bottom."),
    )


@pages.route("/new/<plugin>", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def create(plugin: str) -> ResponseReturnValue:
    club = current_club()
    kind = kinds_on(club).get(plugin) or abort(404)
    of_this_kind = {str(each.id): each for each in competitions_between(club) if each.kind == plugin}
    earlier = of_this_kind.get(request.args.get("like", ""))
    usual = _repeat_of(club, earlier) if earlier else _usual_set_up(kind)
    form = CompetitionForm(kind, current_viewer(), usual, None)
    if form.validate_on_submit() and not _is_trying():
        with refusal_shown_on(form):
            competition = service.create_competition(current_actor(), form.set_up())
            flash(gettext("%(name)s is set up.", name=competition.name))
            return see_other("competitions.show", competition_id=competition.id)
    return _form_page(form, usual, None)


def _usual_set_up(kind: ClubHooks) -> SetUp:
    season = Season.around(kind.club, kind.club.today())
    return SetUp(
        f"{kind.plugin.title} {season.title}",
        kind.plugin.name,
        *season,
        settings=kind.stored,
        takes_casual_games=takes_casual_games_at_first(kind),
    )


def _repeat_of(club: Club, earlier: Competition) -> SetUp:
    """The same rules for the next season, or for today's if that is later. It has no players or events yet."""
    its_season = Season.around(club, earlier.first_day)
    season = max(Season.beginning_in(club, its_season.year + 1), Season.around(club, club.today()))
    name_without_season = earlier.name.removesuffix(f" {its_season.title}")
    return replace(
        set_up_of(earlier),
        name=f"{name_without_season} {season.title}",
        first_day=season.first_day,
        last_day=season.last_day,
        chosen_events=frozenset(),
        start_order=(),
        joining_places={},
    )


@pages.route("/<id:competition_id>/edit", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def edit(competition_id: int) -> ResponseReturnValue:
    def make_form(**options: Any) -> CompetitionForm:
        return CompetitionForm(kind, current_viewer(), set_up_of(competition), competition, **options)

    competition = competition_or_404(competition_id)
    kind = kinds_on(current_club())[competition.kind]
    form = make_form()
    edit = FormEdit(form, lambda: make_form(formdata=None), together=("start", "names"))
    if form.validate_on_submit() and not _is_trying():
        with refusal_shown_on(form):
            form.set_up()  # a start order may take a replay, which is then kept before the club is locked
            with edit.caught_up():
                service.edit_competition(current_actor(), competition, form.set_up())
            flash(gettext("%(name)s is saved, and its table is worked out again.", name=competition.name))
            return see_other("competitions.show", competition_id=competition_id)
    return _form_page(form, set_up_of(competition), competition)


def _is_trying() -> bool:
    """Whether the form was sent only to see the table that it would give."""
    return "try" in request.form


def _form_page(form: CompetitionForm, stored: SetUp, competition: Competition | None) -> ResponseReturnValue:
    if htmx and request.form.get("try") == "events":
        return render_template("features/season/_event_choices.html", form=form)
    context: dict[str, Any] = {"competition": competition, "trial": None, "nothing_fits": None}
    if not form.errors:
        with refusal_shown_on(form):
            context |= _trial(form.set_up() if request.method == "POST" else stored)
    if htmx and _is_trying():
        return render_template("features/season/_trial.html", form=form, **context)
    return render_form("features/season/competition_form.html", form, **context)


def _trial(set_up: SetUp) -> dict[str, Any]:
    club = current_club()
    trial = CompetitionTable(club, service.checked(club, set_up), is_trial=True)
    return {
        "trial": trial,
        "lines": trial.lines,
        "explanation": trial.hooks.explanation(),
        "nothing_fits": service.no_event_fits(club, trial.set_up),
    }


@pages.post("/<id:competition_id>/delete")
@requires(Permission.RUN_EVENTS)
def delete(competition_id: int) -> ResponseReturnValue:
    competition = competition_or_404(competition_id)
    name = competition.name
    service.delete_competition(current_actor(), competition)
    flash(gettext("%(name)s is deleted. Its events and their results are still there.", name=name))
    return see_other("season.index")


@pages.route("/<id:competition_id>/newcomers", methods=["GET", "POST"])
@requires(Permission.RUN_EVENTS)
def newcomers(competition_id: int) -> ResponseReturnValue:
    club = current_club()
    competition = competition_or_404(competition_id)
    if not rules_from(kinds_on(club)[competition.kind]).uses_start_order:
        abort(404)
    form = NewcomerForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            member = _member_called(form.data["member"])
            service.place_newcomer(current_actor(), competition, member, form.data["place"])
            flash(gettext("It is saved where %(name)s joins.", name=member.name))
            return see_other(".newcomers", competition_id=competition_id)
    places = set_up_of(competition).joining_places
    placed = [(person, places[person.id]) for person in people_among(club, places).values()]
    return render_form("features/season/newcomers.html", form, competition=competition, placed=placed)


def _member_called(name: str) -> Member:
    try:
        return db.session.get_one(Member, NameFinder(current_club()).find(name).id)
    except Refusal as refusal:
        raise Refusal(str(refusal), "member") from None
