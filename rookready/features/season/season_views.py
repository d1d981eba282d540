"""A season's page, its annual report, and the roll of honour."""

from flask import Blueprint, abort, render_template, request

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX
from rookready.base.web.paging import requested_page
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.competitions.kinds import kinds_on
from rookready.core.competitions.seasons import Season
from rookready.core.events.queries import event_sizes
from rookready.core.languages import in_clubs_language
from rookready.core.ratings.overview import IMPROVED_GAMES
from rookready.features.season.honours import podiums_of
from rookready.features.season.honours_roll import has_honours, roll_of_honour
from rookready.features.season.honours_tournaments import with_winners
from rookready.features.season.report import annual_report
from rookready.features.season.season_contents import events_of, neighbours_of, with_quads_as_tournaments
from rookready.sdk.fields import EARLIEST_DAY, LATEST_DAY

pages = Blueprint("season", __name__, url_prefix=CLUB_PREFIX)
# The tabs of the Events area ask it, on the Events page too.
pages.add_app_template_global(has_honours)


@pages.get("/season")
@pages.get("/season/<id:year>")
@requires(Permission.VIEW_CLUB)
def index(year: int | None = None) -> str:
    club = current_club()
    season = _season_or_404(year) if year else Season.around(club, club.today())
    events = with_quads_as_tournaments(club, events_of(club, season))
    return render_template(
        "features/season/season.html",
        season=season,
        podiums=podiums_of(club, season),
        tournaments=with_winners(club, events.tournaments[::-1]),
        nights=events.nights[::-1],
        sizes=event_sizes(events.nights),
        kinds=kinds_on(club),
        neighbours=neighbours_of(club, season),
    )


@pages.get("/season/new-competition")
@requires(Permission.RUN_EVENTS)
def choose_kind() -> str:
    return render_template("features/season/kinds.html", kinds=kinds_on(current_club()))


@pages.get("/season/<id:year>/report")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def report(year: int) -> str:
    season = _season_or_404(year)
    with_ratings = request.args.get("ratings") != "no"
    return render_template(
        "features/season/report.html",
        season=season,
        report=annual_report(current_club(), current_viewer(), season, with_ratings=with_ratings),
        improved_games=IMPROVED_GAMES,
    )


@pages.get("/roll-of-honour")
@requires(Permission.VIEW_CLUB)
def honours() -> str:
    page = roll_of_honour(current_club(), requested_page())
    return render_template("features/season/honours.html", page=page)


def _season_or_404(year: int) -> Season:
    """The earliest day that an event can have may lie in a season that began the year before."""
    if not EARLIEST_DAY.year - 1 <= year <= LATEST_DAY.year:
        abort(404)
    return Season.beginning_in(current_club(), year)
