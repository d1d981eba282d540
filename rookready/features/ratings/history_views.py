"""The history on a profile: a tab for each rating system, and one for the games alone.

HTMX gets the partial. Opened as a page, the same URL gives the whole profile with that tab in it.
"""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX
from rookready.base.web.paging import requested_page
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.members.models import Member
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.chart_ranges import in_range
from rookready.core.ratings.game_list import game_list
from rookready.core.ratings.headline import leading_system
from rookready.core.ratings.history import member_history
from rookready.core.ratings.profile_page import plugins_with_panels, render_tab
from rookready.sdk import History

pages = Blueprint("history", __name__, url_prefix=f"{CLUB_PREFIX}/members/<id:member_id>")


@pages.get("/history")
@requires(Permission.VIEW_CLUB)
def first_tab(member_id: int) -> ResponseReturnValue:
    systems = plugins_with_panels()
    if systems and member_id in current_viewer().ratings:
        first = leading_system(current_club()) or systems[0]
        return panel(member_id, first.plugin.name)
    return games(member_id)


@pages.get("/history/<system>")
@requires(Permission.VIEW_CLUB)
def panel(member_id: int, system: str) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    by_name = {each.plugin.name: each for each in plugins_with_panels()}
    hooks = by_name.get(system) or abort(404)
    try:
        if not hooks.plugin.is_rating_system:
            return render_tab(member, hooks, panel=_member_panel(hooks, member), correct_url=None)
        list_key = request.args.get("list") or None
        history = member_history(hooks, current_viewer(), member_id, list_key, requested_page())
        history = in_range(history, request.args.get("range", ""))
        return render_tab(
            member,
            hooks,
            panel=_render_panel(hooks, history),
            correct_url=_correct_url(hooks, member, history),
        )
    except PluginFailure as failure:
        return render_tab(member, hooks, failure=failure)


@pages.get("/games")
@requires(Permission.VIEW_CLUB)
def games(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    page = game_list(current_club(), member_id, requested_page())
    return render_tab(member, None, page=page)


def _member_panel(hooks: ClubHooks, member: Member) -> Markup:
    """The panel of a plugin that is no rating system, such as one that shows federation ratings."""
    viewer = current_viewer()
    if member.id not in viewer.ratings:
        abort(403)
    club = context_for(current_actor(), hooks)
    shown = club.members()[member.id]
    sees_private = member.id in viewer.private_details
    if not sees_private:
        shown = replace(shown, birth_date=None, birth_year=None)
    return hooks.render("rookready_member_panel", "panel", club=club, member=shown, private=sees_private)


def _render_panel(hooks: ClubHooks, history: History) -> Markup:
    if "rookready_history_panel" in hooks.plugin.hooks:
        return hooks.render("rookready_history_panel", "panel", history=history)
    with hooks.guard("panel"):
        return Markup(render_template("features/ratings/_plain_panel.html", history=history))


def _correct_url(hooks: ClubHooks, member: Member, history: History) -> str | None:
    if not (current_viewer().can(Permission.CORRECT_RATINGS) and replay_of(hooks).takes_corrections):
        return None
    list_key = history.current.key or None
    return url_for("corrections.correct", member_id=member.id, system=hooks.plugin.name, list=list_key)
