"""The director's desk: pairing, results, and changing boards."""

from collections.abc import Sequence
from datetime import date

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.events.days import read_day_choice
from rookready.core.events.formats import PAIR_BY_HAND
from rookready.core.events.models import Game, Round, Section
from rookready.core.events.notices import last_day_notice, last_day_watched
from rookready.core.events.queries import entry_labels
from rookready.core.events.titles import describe_game
from rookready.core.events.wishes import kept_apart
from rookready.core.members.roster import people
from rookready.features.hall import boards, rounds
from rookready.features.hall.board_buttons import Press, button_value, press_button, restoring_value
from rookready.features.hall.desk import board_state, build_desk
from rookready.features.hall.form_ids import sent_entry, sent_number
from rookready.features.hall.forms import PairForm, PlayoffForm, refuse_if_invalid
from rookready.features.hall.grid_desk import shows_grid
from rookready.features.hall.grid_views import grid_desk_page
from rookready.features.hall.sheet_days import day_answers, needs_day, other_days, sheet_days
from rookready.sdk import Refusal, gettext

pages = Blueprint("desk", __name__, url_prefix=CLUB_PREFIX)
for helper in (board_state, button_value, day_answers, needs_day, other_days, restoring_value, sheet_days):
    pages.add_app_template_global(helper)


@pages.get("/sections/<id:section_id>/desk")
@requires(Permission.RUN_EVENTS)
def show(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    number = request.args.get("round", type=int)
    if shows_grid(section, number):
        return grid_desk_page(section)
    desk = build_desk(current_club(), section, number)
    sheet_day = read_day_choice(request.args.get("day"))
    if htmx and "layout" in request.args:  # the page asking what other phones have changed
        seen = set(request.args.getlist("seen"))
        changed = [game for game in [*desk.boards, *desk.overdue] if board_state(game) not in seen]
        return render_template(
            "features/hall/_desk_news.html", desk=desk, changed=changed, sheet_day=sheet_day
        )
    return render_template("features/hall/desk.html", desk=desk, section=section, sheet_day=sheet_day)


@pages.post("/sections/<id:section_id>/pair")
@requires(Permission.RUN_EVENTS)
def pair(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = PairForm()
    try:
        refuse_if_invalid(form)
        with last_day_watched(section.event):
            paired = rounds.pair_round(current_actor(), section, **form.data)
            _flash_warnings(paired.warnings)
    except Refusal as refusal:
        flash(str(refusal), "error")
        if refusal.field == PAIR_BY_HAND:
            return see_other(".by_hand", section_id=section_id, number=section.next_round_number)
    return see_other(".show", section_id=section_id)


@pages.post("/sections/<id:section_id>/playoff")
@requires(Permission.RUN_EVENTS)
def playoff(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    form = PlayoffForm()
    with refusal_flashed(), last_day_watched(section.event):
        refuse_if_invalid(form)
        paired = rounds.start_playoff(current_actor(), section, form.data["size"])
        _flash_warnings(paired.warnings)
    return see_other(".show", section_id=section_id)


@pages.post("/rounds/<id:round_id>/unpair")
@requires(Permission.RUN_EVENTS)
def unpair(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    with refusal_flashed(), last_day_watched(round_.section.event):
        rounds.unpair_round(current_actor(), round_)
        flash(gettext("Round %(number)s is un-paired.", number=round_.number))
    return see_other(".show", section_id=round_.section_id)


@pages.post("/rounds/<id:round_id>/latecomers")
@requires(Permission.RUN_EVENTS)
def latecomers(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    with refusal_flashed():
        seatings, warnings = boards.seat_latecomers(current_actor(), round_)
        _flash_warnings(warnings)
        whites = {seating.white for seating in seatings}
        new_games = [game for game in round_.games if game.white in whites]
        sentences = [
            gettext("Board %(number)s: %(game)s.", number=game.board, game=describe_game(game))
            for game in new_games
        ]
        flash(" ".join(sentences))
    return see_other(".show", section_id=round_.section_id)


@pages.post("/games/<id:game_id>/result")
@requires(Permission.RUN_EVENTS)
def result(game_id: int) -> ResponseReturnValue:
    if htmx and db.session.get(Game, game_id) is None:
        return render_template("features/hall/_board_gone.html")
    game = in_club_or_404(Game, game_id)
    press = _sent_press()
    section = game.round.section
    last_day = section.event.ends_on
    outcome = press_button(current_actor(), game, press)
    moved = last_day_notice(section.event, last_day)
    # The answer to the question of the day holds for the rest of the sheet.
    has_answered = "answer" in request.form
    sheet_day = press.own_day if has_answered else press.sheet_day
    board = {
        "game": game,
        "labels": entry_labels(section, people(current_club())),
        "apart": kept_apart(section),
        "outcome": outcome,
        "sheet_day": sheet_day,
        "drawn_on": press.drawn_on,
    }
    if htmx and (outcome.problem or not has_answered):
        return render_template("features/hall/_board.html", notice=moved, **board)
    if outcome.unconfirmed or outcome.undated:
        return render_template("features/hall/board_question.html", section=section, **board)
    if moved:
        flash(moved, "warning")
    if outcome.problem:
        flash(outcome.problem, "error")
    anchor = None if outcome.problem else f"board-{game_id}"
    if request.args.get("sections") == "all":
        return see_other("together.boards", event_id=section.event_id, day=sheet_day, _anchor=anchor)
    return see_other(".show", section_id=section.id, round=game.round.number, day=sheet_day, _anchor=anchor)


def _sent_press() -> Press:
    """A script sends only `result` and `version`.

    A button that says what it replaces is named `replace`, and one that says when it was played `answer`.
    """
    form = request.form
    return Press(
        button=form.get("answer") or form.get("replace") or form.get("result", ""),
        seen_version=sent_number("version"),
        can_be_asked="entered_here" in form,
        follows_own_result=form.get("entered_here") == "yes",
        saw_it_running=form.get("running") == "yes",
        is_confirmed="replace" in form or "answer" in form,
        sheet_day=read_day_choice(form.get("day")),
        drawn_on=form.get("drawn", type=date.fromisoformat),
    )


@pages.get("/sections/<id:section_id>/rounds/<id:number>/boards")
@requires(Permission.RUN_EVENTS)
def by_hand(section_id: int, number: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    if number > section.next_round_number:
        return see_other(".by_hand", section_id=section_id, number=section.next_round_number)
    round_ = section.round_numbered(number)
    games = round_.games if round_ else []
    seated = {entry.id for game in games for entry in game.players}
    free = {entry.id for entry in section.entries if not entry.withdrawn} - seated
    everyone = people(current_club())
    labels = entry_labels(section, everyone)
    return render_template(
        "features/hall/by_hand.html",
        section=section,
        number=number,
        round=round_,
        labels=labels,
        unseated={entry_id: label for entry_id, label in labels.items() if entry_id in free},
        people=everyone,
    )


@pages.post("/sections/<id:section_id>/rounds/<id:number>/boards/new")
@requires(Permission.RUN_EVENTS)
def add_board(section_id: int, number: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    with refusal_flashed(), last_day_watched(section.event):
        black = None if request.form.get("black") == "bye" else sent_entry(section, "black")
        game = boards.add_board(current_actor(), section, number, sent_entry(section, "white"), black)
        flash(gettext("Added %(game)s.", game=describe_game(game)))
    return see_other(".by_hand", section_id=section_id, number=number)


@pages.post("/rounds/<id:round_id>/swap")
@requires(Permission.RUN_EVENTS)
def swap(round_id: int) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    with refusal_flashed():
        one = sent_entry(round_.section, "one")
        other = sent_entry(round_.section, "other")
        boards.swap_players(current_actor(), round_, one, other)
        flash(gettext("%(one)s and %(other)s have changed places.", one=one.name, other=other.name))
    return see_other(".by_hand", section_id=round_.section_id, number=round_.number)


def _flash_warnings(warnings: Sequence[str]) -> None:
    for warning in warnings:
        flash(warning, "warning")
