"""Downloads."""

import io
from collections.abc import Sequence

from flask import Blueprint, Response, abort, send_file
from flask.typing import ResponseReturnValue

from rookready.access.permissions import Permission, requires
from rookready.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.clubs.plugin_hooks import PluginFailure
from rookready.insights.coaching import coaching_list
from rookready.insights.coaching_views import requested_filters
from rookready.members.models import Member
from rookready.members.roster import people
from rookready.ratings.systems import find_system
from rookready.ratings.views import requested_day, requested_rows
from rookready.transfer.exporting.coaching import coaching_sheet
from rookready.transfer.exporting.games import games_sheet
from rookready.transfer.exporting.members import members_sheet
from rookready.transfer.exporting.own_data import own_data
from rookready.transfer.exporting.ratings import history_sheet, ratings_sheet
from rookready.transfer.exporting.sheets import Sheet, as_csv, as_json, as_xlsx
from rookready.web.error_pages import error_page
from rookready.web.navigation import CLUB_PREFIX

pages = Blueprint("exports", __name__, url_prefix=CLUB_PREFIX)

_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@pages.get("/members.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def members(extension: str) -> ResponseReturnValue:
    return download("members", extension, [members_sheet(current_actor(), current_viewer())])


@pages.get("/games.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def games(extension: str) -> ResponseReturnValue:
    return download("games", extension, [games_sheet(current_club())])


@pages.get("/ratings/<system>.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def ratings(system: str, extension: str) -> ResponseReturnValue:
    hooks = find_system(current_club(), system) or abort(404)
    rows = requested_rows(hooks, people(current_club()), requested_day())
    return download(f"ratings-{system}", extension, [ratings_sheet(hooks, rows)])


@pages.get("/coaching.<any(csv, xlsx):extension>")
@requires(Permission.SEE_ALL_RATINGS)
def coaching(extension: str) -> ResponseReturnValue:
    found = coaching_list(current_club(), current_viewer(), requested_filters())
    return download("coaching", extension, [coaching_sheet(found)])


@pages.get("/members/<id:member_id>/history/<system>.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def history(member_id: int, system: str, extension: str) -> ResponseReturnValue:
    member, hooks = in_club_or_404(Member, member_id), find_system(current_club(), system) or abort(404)
    return download(
        f"member-{member.id}-{system}", extension, [history_sheet(hooks, current_viewer(), member.id)]
    )


@pages.get("/members/<id:member_id>/data.<any(json, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def data(member_id: int, extension: str) -> ResponseReturnValue:
    member, viewer = in_club_or_404(Member, member_id), current_viewer()
    if member_id not in viewer.family and not viewer.can(Permission.MANAGE_MEMBERS):
        abort(403)
    return download(f"member-{member.id}", extension, own_data(current_actor(), viewer, member))


@pages.errorhandler(PluginFailure)
def _plugin_failed(failure: PluginFailure) -> ResponseReturnValue:
    """What a plugin raised is for admins, who have it on their home page."""
    return error_page(
        409,
        "That file can't be made just now",
        f"{failure.plugin.title} has failed. The club's admins have been told.",
    )


def download(what: str, extension: str, sheets: Sequence[Sheet]) -> Response:
    """No text that a user typed goes into the file's name."""
    if extension == "xlsx":
        content = as_xlsx(sheets)
    else:  # without the BOM, Excel reads a CSV file's accents wrongly
        content = as_csv(sheets[0]).encode("utf-8-sig") if extension == "csv" else as_json(sheets).encode()
    club = current_club()
    return send_file(
        io.BytesIO(content), _TYPES[extension], True, f"{club.slug}-{what}-{club.today()}.{extension}"
    )
