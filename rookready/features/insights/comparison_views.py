"""The page that compares rating systems."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, abort, flash, render_template
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club
from rookready.core.jobs.service import latest_core_job, start_core_job
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.ratings.cache import ledger_of
from rookready.core.ratings.headline import choose_headline, turn_on_beside_headline
from rookready.features.insights.calibration_chart import draw_calibration
from rookready.features.insights.comparison import compare_systems, comparison_job, is_out_of_date
from rookready.features.insights.comparison_advice import advice_on
from rookready.features.insights.comparison_wording import MIN_GAMES, reworded
from rookready.features.insights.plain_figures import UPSET_GAP
from rookready.features.insights.predictions import COIN_FLIP
from rookready.sdk import gettext

pages = Blueprint("comparison", __name__, url_prefix=f"{CLUB_PREFIX}/settings/rating/compare")

#: With up to this many games, the comparison takes well under a second and needs no job.
MAX_GAMES_AT_ONCE = 500


@pages.get("")
@requires(Permission.MANAGE_CLUB)
def show() -> ResponseReturnValue:
    club = current_club()
    job = None
    is_stale = False
    result: dict[str, Any] | None
    if ledger_of(club).game_count <= MAX_GAMES_AT_ONCE:
        result = asdict(compare_systems(club))
    else:
        job = latest_core_job(club, comparison_job)
        result = reworded(job.result) if job and job.status == "done" and job.result else None
        is_stale = bool(result and is_out_of_date(club, result))
    return render_template(
        "features/insights/comparison.html",
        job=job,
        result=result,
        is_stale=is_stale,
        advice=advice_on(club, result["scores"]) if result else None,
        upset_gap=UPSET_GAP,
        coin_flip=COIN_FLIP,
        min_games=MIN_GAMES,
        draw_calibration=draw_calibration,
    )


@pages.post("/run")
@requires(Permission.MANAGE_CLUB)
def run() -> ResponseReturnValue:
    with refusal_flashed():
        start_core_job(current_actor(), comparison_job, gettext("Comparing the rating systems"))
    return see_other(".show")


@pages.post("/<system>/turn-on")
@requires(Permission.MANAGE_CLUB)
def turn_on(system: str) -> ResponseReturnValue:
    plugin = _system_or_404(system)
    with refusal_flashed():
        turn_on_beside_headline(current_actor(), plugin)
        flash(gettext("%(system)s is on, and has rated the club's past games.", system=plugin.title))
    return see_other(".show")


@pages.post("/<system>/headline")
@requires(Permission.MANAGE_CLUB)
def make_headline(system: str) -> ResponseReturnValue:
    plugin = _system_or_404(system)
    with refusal_flashed():
        choose_headline(current_actor(), plugin.name)
        flash(gettext("%(system)s is now the club's headline rating.", system=plugin.title))
    return see_other(".show")


def _system_or_404(name: str) -> Plugin:
    plugin = installed_plugins().get(name)
    if plugin is None or not plugin.is_rating_system:
        abort(404)
    return plugin
