"""A plugin's page about one event, and its notices on the event's own pages."""

import io

from flask import Blueprint, abort, flash, render_template, request, send_file
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, go_to
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.events.models import Event
from rookready.core.plugins.context import context_for
from rookready.core.plugins.event_notices import PluginNotices, event_notices
from rookready.core.plugins.hooks import PluginFailure, enabled_plugin, enabled_plugins
from rookready.sdk import Download, Redirect, Request

pages = Blueprint("event_plugins", __name__, url_prefix=CLUB_PREFIX)


@pages.app_template_global()
def plugins_event_pages() -> dict[str, str]:
    """The title of each page that the viewer may open, by its plugin's name."""
    if not current_viewer().can(Permission.SEE_PRIVATE_DETAILS):
        return {}
    plugins = [hooks.plugin for hooks in enabled_plugins(current_club())]
    return {each.name: str(each.actions.event_page.title) for each in plugins if each.actions.event_page}


@pages.app_template_global()
def plugins_notices(event: Event, tab: str) -> list[PluginNotices]:
    """They are for staff. Once there are results, the boards need the room."""
    viewer = current_viewer()
    is_staff = viewer.can(Permission.RUN_EVENTS) or viewer.can(Permission.SEE_PRIVATE_DETAILS)
    if not is_staff or tab not in ("results", "players", "boards"):
        return []
    if tab == "boards" and any(game.result and game.black_id for game in event.games):
        return []
    return event_notices(current_actor(), viewer, event.id)


@pages.get("/events/<id:event_id>/plugin-notices")
@requires(Permission.RUN_EVENTS)
def notices(event_id: int) -> ResponseReturnValue:
    """What the check-in page fetches after each tap."""
    event = in_club_or_404(Event, event_id)
    found = plugins_notices(event, "players")
    return render_template("core/events/_plugin_notices.html", event=event, plugin_notices=found)


@pages.get("/events/<id:event_id>/plugins/<name>")
@requires(Permission.SEE_PRIVATE_DETAILS)
def show(event_id: int, name: str) -> ResponseReturnValue:
    return _answer(in_club_or_404(Event, event_id), name, Request(request.args, None, {}))


@pages.post("/events/<id:event_id>/plugins/<name>")
@requires(Permission.MANAGE_CLUB)
def submit(event_id: int, name: str) -> ResponseReturnValue:
    return _answer(in_club_or_404(Event, event_id), name, Request(request.args, request.form, {}))


def _answer(event: Event, name: str, asked: Request) -> ResponseReturnValue:
    hooks = enabled_plugin(current_club(), name) or abort(404)
    page = hooks.plugin.actions.event_page or abort(404)
    club = context_for(current_actor(), hooks)
    plain_event = club.event(event.id)
    try:
        with hooks.guard("event page", refusals_pass=True):
            answer = page.view(club, plain_event, asked)
            if isinstance(answer, Download):
                content = io.BytesIO(answer.content)
                return send_file(
                    content, answer.media_type, as_attachment=True, download_name=str(answer.name)
                )
        if isinstance(answer, Redirect):
            if answer.message:
                flash(str(answer.message))
            return go_to(answer.url)
        may_change = current_viewer().can(Permission.MANAGE_CLUB)
        html = hooks.render_partial(answer, "event page", club=club, event=plain_event, may_change=may_change)
    except PluginFailure as failure:
        return render_template("features/events/plugin.html", event=event, title=page.title, failure=failure)
    whole = render_template(
        "features/events/plugin.html", event=event, title=page.title, content=html, failure=None
    )
    # A submitted form that comes back as a page was not accepted.
    return whole, 200 if asked.form is None else 422
