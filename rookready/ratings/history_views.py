"""The history on a profile: a tab for each rating system, and one for the games alone.

HTMX gets the partial. Opened as a page, the same URL gives the whole profile with that tab in it.
"""

from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.access.permissions import Permission, requires
from rookready.clubs.current import current_club, current_viewer, in_club_or_404
from rookready.clubs.plugins import ClubHooks, PluginFailure
from rookready.members.models import Member
from rookready.members.profile import render_profile
from rookready.members.roster import people
from rookready.ratings.cache import replay_of
from rookready.ratings.game_list import game_list
from rookready.ratings.history import member_history
from rookready.ratings.systems import find_system, rating_systems
from rookready.sdk import History
from rookready.web.navigation import CLUB_PREFIX, htmx
from rookready.web.paging import requested_page

pages = Blueprint("history", __name__, url_prefix=f"{CLUB_PREFIX}/members/<id:member_id>")


@pages.get("/history")
@requires(Permission.VIEW_CLUB)
def first_tab(member_id: int) -> ResponseReturnValue:
    systems = rating_systems(current_club())
    if systems and member_id in current_viewer().ratings:
        return panel(member_id, systems[0].plugin.name)
    return games(member_id)


@pages.get("/history/<system>")
@requires(Permission.VIEW_CLUB)
def panel(member_id: int, system: str) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    hooks = find_system(current_club(), system) or abort(404)
    try:
        list_key = request.args.get("list") or None
        history = member_history(
            hooks, current_viewer(), people(current_club()), member_id, list_key, requested_page()
        )
        return _tab(
            member,
            hooks,
            panel=_render_panel(hooks, history),
            correct_url=_correct_url(hooks, member, history),
        )
    except PluginFailure as failure:
        return _tab(member, hooks, failure=failure)


@pages.get("/games")
@requires(Permission.VIEW_CLUB)
def games(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    return _tab(
        member, None, page=game_list(current_club(), member_id, people(current_club()), requested_page())
    )


def _render_panel(hooks: ClubHooks, history: History) -> Markup:
    if "rookready_history_panel" in hooks.plugin.hooks:
        return hooks.render("rookready_history_panel", "panel", history=history)
    with hooks.guard("panel"):
        return Markup(render_template("ratings/_plain_panel.html", history=history))


def _correct_url(hooks: ClubHooks, member: Member, history: History) -> str | None:
    if not (current_viewer().can(Permission.CORRECT_RATINGS) and replay_of(hooks).takes_corrections):
        return None
    list_key = history.current.key or None
    return url_for("corrections.correct", member_id=member.id, system=hooks.plugin.name, list=list_key)


def _tab(member: Member, hooks: ClubHooks | None, **context: Any) -> str:
    html = render_template(
        "ratings/_history.html",
        member=member,
        plugins=[system.plugin for system in rating_systems(current_club())],
        plugin=hooks.plugin if hooks else None,
        **context,
    )
    return html if htmx else render_profile(member, Markup(html))
