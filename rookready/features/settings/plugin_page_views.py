"""One route serves every plugin's pages, so each is behind the gate, and a 404 where its plugin is off."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, go_to
from rookready.base.web.size_limits import takes_uploads
from rookready.core.clubs.current import current_actor, current_club
from rookready.core.jobs.uploads import MAX_UPLOAD_BYTES
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import PluginFailure, enabled_plugin
from rookready.sdk import Redirect, Request

pages = Blueprint("plugin_pages", __name__, url_prefix=CLUB_PREFIX)


@pages.route("/plugins/<name>/<page>", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
@takes_uploads(MAX_UPLOAD_BYTES)
def page(name: str, page: str) -> ResponseReturnValue:
    hooks = enabled_plugin(current_club(), name) or abort(404)
    own_pages = hooks.plugin.actions.pages
    found = next((each for each in own_pages if each.name == page), None) or abort(404)
    is_submitted = request.method == "POST"
    asked = Request(request.args, request.form if is_submitted else None, request.files)
    club = context_for(current_actor(), hooks)
    try:
        with hooks.guard("page", refusals_pass=True):
            answer = found.view(club, asked)
        if isinstance(answer, Redirect):
            if answer.message:
                flash(str(answer.message))
            return go_to(answer.url)
        content = hooks.render_partial(answer, "page", club=club)
    except PluginFailure as failure:
        return render_template("features/settings/plugin_failed.html", failure=failure)
    main_page = own_pages[0]
    back = None if found is main_page else (main_page.title, club.url(main_page.name))
    page_html = render_template(
        "features/settings/plugin_page.html",
        title=found.title,
        content=content,
        back=back,
        plugin=hooks.plugin,
    )
    # A submitted form that comes back as a page was not accepted.
    return page_html, 422 if is_submitted else 200
