"""Downloads."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.navigation import CLUB_PREFIX
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.downloads import download
from rookready.core.custom_fields.roster_filters import requested_filters, requested_roster
from rookready.core.events.games_sheet import games_sheet
from rookready.core.identity.own_data import own_data
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings.sheets import history_sheet, ratings_sheet
from rookready.core.ratings.systems import find_system
from rookready.core.ratings.table_query import requested_day, requested_table, searched_page
from rookready.features.transfer.members_sheet import members_sheet
from rookready.sdk import gettext, in_english

pages = Blueprint("exports", __name__, url_prefix=CLUB_PREFIX)


@pages.get("/members.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
@in_english()
def members(extension: str) -> ResponseReturnValue:
    viewer = current_viewer()
    chosen = requested_roster(current_club(), viewer).query if requested_filters() else None
    return download("members", extension, [members_sheet(current_actor(), viewer, chosen)])


@pages.get("/games.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
@in_english()
def games(extension: str) -> ResponseReturnValue:
    return download("games", extension, [games_sheet(current_club())])


@pages.get("/ratings/<system>.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def ratings(system: str, extension: str) -> ResponseReturnValue:
    hooks = find_system(current_club(), system) or abort(404)
    day = requested_day()
    with in_english():
        rows = searched_page(requested_table(hooks, day)).items
    return download(f"ratings-{system}", extension, [ratings_sheet(hooks, rows)])


@pages.get("/members/<id:member_id>/history/<system>.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
@in_english()
def history(member_id: int, system: str, extension: str) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    hooks = find_system(current_club(), system) or abort(404)
    sheet = history_sheet(hooks, current_viewer(), member.id)
    return download(f"member-{member.id}-{system}", extension, [sheet])


@pages.get("/members/<id:member_id>/data.<any(json, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
@in_english()
def data(member_id: int, extension: str) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    viewer = current_viewer()
    if member_id not in viewer.family and not viewer.can(Permission.MANAGE_MEMBERS):
        abort(403)
    return download(f"member-{member.id}", extension, own_data(current_actor(), viewer, member))


@pages.errorhandler(PluginFailure)
def _plugin_failed(failure: PluginFailure) -> ResponseReturnValue:
    """What a plugin raised is for admins, who have it on their home page."""
    return error_page(
        409,
        gettext("That file can't be made just now"),
        gettext("%(plugin)s has failed. The club's admins have been told.", plugin=failure.plugin.title),
    )
