"""A competition's table on the page, the projector and paper and in a file, and each player's account of it."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import in_english
from rookready.base.web.navigation import CLUB_PREFIX, htmx, search_text
from rookready.base.web.paging import page_of, requested_page
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.clubs.downloads import download
from rookready.core.clubs.home_cards import home_card
from rookready.core.competitions.current import competition_or_404
from rookready.core.competitions.service import unfed_warning
from rookready.core.competitions.sheets import table_sheet
from rookready.core.competitions.tables import table_of
from rookready.core.languages import in_clubs_language
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.prizes.categories import categories_of
from rookready.core.ratings.table_query import requested_day
from rookready.features.season.account import account_of
from rookready.features.season.failures import show_failure
from rookready.features.season.own_places import own_places_card
from rookready.features.season.table_query import requested_table
from rookready.sdk import gettext

pages = Blueprint("competitions", __name__, url_prefix=f"{CLUB_PREFIX}/competitions")
pages.register_error_handler(PluginFailure, show_failure)
home_card(position=20)(own_places_card)

#: About as many as a desk screen holds.
_MOST_COLUMNS = 16


@pages.get("/<id:competition_id>")
@requires(Permission.VIEW_CLUB)
def show(competition_id: int) -> ResponseReturnValue:
    competition = competition_or_404(competition_id)
    shown = requested_table(competition)
    context = {
        "competition": competition,
        "shown": shown,
        "page": page_of(shown.lines, requested_page()),
        "search": search_text(),
        "most_columns": None if request.args.get("columns") == "all" else _MOST_COLUMNS,
        "nothing_fits": None
        if shown.found.reading.events
        else unfed_warning(current_club(), shown.found.set_up),
    }
    if htmx:
        return render_template("features/season/_competition.html", **context)
    return render_template(
        "features/season/competition.html",
        categories=_category_choices(),
        explanation=shown.found.hooks.explanation(),
        **context,
    )


def _category_choices() -> dict[str, str]:
    categories = {str(each.id): each.name for each in categories_of(current_club(), current_viewer())}
    return {"": gettext("Everyone"), **categories} if categories else {}


@pages.get("/<id:competition_id>/print")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def paper(competition_id: int) -> ResponseReturnValue:
    competition = competition_or_404(competition_id)
    shown = requested_table(competition)
    return render_template("features/season/competition_paper.html", competition=competition, shown=shown)


@pages.get("/<id:competition_id>/projector")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def projector(competition_id: int) -> ResponseReturnValue:
    competition = competition_or_404(competition_id)
    template = "features/season/_competition_wall.html" if htmx else "features/season/competition_wall.html"
    return render_template(template, competition=competition, shown=requested_table(competition))


@pages.get("/<id:competition_id>/table.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
@in_english()
def file(competition_id: int, extension: str) -> ResponseReturnValue:
    shown = requested_table(competition_or_404(competition_id))
    day = shown.found.as_of or current_club().today()
    sheet = table_sheet(shown.found, shown.lines)
    return download(f"competition-{competition_id}-{day}", extension, [sheet], dated=False)


@pages.get("/<id:competition_id>/members/<id:member_id>")
@requires(Permission.VIEW_CLUB)
def member(competition_id: int, member_id: int) -> ResponseReturnValue:
    return _account_page(competition_id, member_id)


@pages.get("/<id:competition_id>/guests/<id:entry_id>")
@requires(Permission.VIEW_CLUB)
def guest(competition_id: int, entry_id: int) -> ResponseReturnValue:
    return _account_page(competition_id, -entry_id)


def _account_page(competition_id: int, player: int) -> str:
    """With `figure` in the URL, it has only the steps behind that column's figure, if the plugin marks any."""
    competition = competition_or_404(competition_id)
    found = table_of(current_club(), competition, requested_day())
    line = found.line_of(player) or abort(404)
    account = account_of(found, player, current_viewer())
    column = next((each for each in found.table.columns if each.key == request.args.get("figure")), None)
    of_column = [each for each in account if column and each.step.column == column.key]
    return render_template(
        "features/season/account.html",
        competition=competition,
        found=found,
        line=line,
        steps=of_column or account,
        column=column if of_column else None,
        challengeable=found.challengeable(player),
    )
