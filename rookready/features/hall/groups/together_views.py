"""The boards of all sections on one page, pairing them at once, and printing them at once."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.events.days import read_day_choice
from rookready.core.events.models import Event, Game
from rookready.core.events.notices import last_day_watched
from rookready.core.events.standings import standings_title
from rookready.core.languages import in_clubs_language
from rookready.features.hall.desk import board_state
from rookready.features.hall.forms import PairForm, refuse_if_invalid
from rookready.features.hall.groups.sheets import everyones_seats, sections_on_paper
from rookready.features.hall.groups.together import PairedTogether, build_joint_desk, pair_together
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import listed

pages = Blueprint("together", __name__, url_prefix=CLUB_PREFIX)

#: Messages travel in the session's cookie, which has room for only so many.
_MOST_MESSAGES = 4


@pages.get("/events/<id:event_id>/boards")
@requires(Permission.RUN_EVENTS)
def boards(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    desk = build_joint_desk(current_club(), event, request.args.get("round", type=int))
    sheet_day = read_day_choice(request.args.get("day"))
    if htmx and "layout" in request.args:  # the page asking what other phones have changed
        seen = set(request.args.getlist("seen"))
        changed = [game for game in _games_on_page(event, seen) if board_state(game) not in seen]
        return render_template(
            "features/hall/groups/_news.html", desk=desk, changed=changed, sheet_day=sheet_day
        )
    return render_template("features/hall/groups/boards.html", event=event, desk=desk, sheet_day=sheet_day)


def _games_on_page(event: Event, seen: set[str]) -> list[Game]:
    """A board's state starts with its game's id. An overdue game stays on the page once it has its result."""
    game_ids = {state.partition(".")[0] for state in seen}
    return [game for game in event.games if str(game.id) in game_ids]


@pages.post("/events/<id:event_id>/pair")
@requires(Permission.RUN_EVENTS)
def pair(event_id: int) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    form = PairForm()
    with refusal_flashed(), last_day_watched(event):
        refuse_if_invalid(form)
        _flash_outcome(form.data["number"], pair_together(current_actor(), event, **form.data))
    return see_other(".boards", event_id=event_id)


def _flash_outcome(number: int, outcome: PairedTogether) -> None:
    if outcome.paired:
        flash(
            ngettext(
                "Round %(number)s is paired in %(num)s section.",
                "Round %(number)s is paired in %(num)s sections.",
                len(outcome.paired),
                number=number,
            )
        )
    elif not outcome.refused:
        flash(
            gettext("No section was waiting for round %(number)s, so nothing changed.", number=number),
            "warning",
        )
    refused = list(outcome.refused.items())
    for section, reason in refused[:_MOST_MESSAGES]:
        flash(gettext("%(section)s wasn't paired. %(reason)s", section=section.name, reason=reason), "error")
    if more := refused[_MOST_MESSAGES:]:
        flash(
            gettext("Not paired either: %(sections)s.", sections=listed(each.name for each, _ in more)),
            "error",
        )
    for warning, sections in outcome.warnings.items():
        flash(f"{listed(section.name for section in sections)}: {warning}", "warning")


@pages.get("/events/<id:event_id>/print/<any(pairings, results, standings):paper>")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def print_all(event_id: int, paper: str) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    parts = sections_on_paper(current_club(), event, request.args.get("round", type=int))
    return render_template(
        f"features/hall/groups/print_{paper}.html",
        event=event,
        parts=parts,
        rounds=[part.round for part in parts if part.round],
        seats=everyones_seats(parts),
        standings_title=standings_title,
    )
