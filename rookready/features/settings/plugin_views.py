"""Turning plugins on and off, and editing their settings."""

from dataclasses import replace

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug import Response
from wtforms import Form

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.plugins import service as plugins
from rookready.core.plugins.hooks import ClubHooks, PluginFailure, stored_settings
from rookready.core.plugins.registry import installed_plugins
from rookready.core.ratings.preview_page import preview_page, previewable, refused_preview, wants_preview
from rookready.sdk import gettext
from rookready.sdk._forms import filled_form, stored_values

pages = Blueprint("plugin_settings", __name__, url_prefix=f"{CLUB_PREFIX}/settings")


@pages.get("/plugins")
@requires(Permission.MANAGE_CLUB)
def index() -> ResponseReturnValue:
    return render_template("features/settings/plugins.html", statuses=plugins.plugin_statuses(current_club()))


@pages.route("/plugins/<name>", methods=["GET", "POST"])
@requires(Permission.MANAGE_CLUB)
@previewable
def edit(name: str) -> ResponseReturnValue:
    try:
        return _edit_settings(_plugin_or_404(name))
    except PluginFailure as failure:
        if wants_preview():
            return refused_preview(str(failure))
        return render_template("features/settings/plugin_failed.html", failure=failure)


def _edit_settings(hooks: ClubHooks) -> ResponseReturnValue:
    plugin = hooks.plugin
    status = next(status for status in plugins.plugin_statuses(hooks.club) if status.plugin is plugin)
    form = _settings_form(hooks)
    turn_on = "turn_on" in request.form

    def as_stored() -> Form:
        with hooks.guard("settings form"):
            return filled_form(plugin.form, stored_settings(hooks.club, plugin.name))

    edit = FormEdit(form, as_stored)

    def save() -> None:
        with edit.caught_up():
            if turn_on:
                plugins.enable_plugin(current_actor(), plugin, stored_values(form))
            else:
                plugins.save_plugin_settings(current_actor(), plugin, stored_values(form))

    if wants_preview():
        return preview_page(save, form)
    if request.method == "POST" and not form.errors:
        with refusal_shown_on(form):
            save()
            if status.enabled or turn_on:
                flash(gettext("The settings are saved. %(plugin)s is on.", plugin=plugin.title))
            else:
                flash(gettext("The settings are saved. %(plugin)s is still off.", plugin=plugin.title))
            return see_other(".edit", name=plugin.name)
    with hooks.guard("settings form"):
        return render_form(
            "features/settings/plugin_settings.html",
            form,
            status=status,
            is_suggested=_is_suggested(form),
            explanation=_explanation(hooks, form),
        )


@pages.post("/plugins/<name>/explanation")
@requires(Permission.MANAGE_CLUB)
def explanation(name: str) -> ResponseReturnValue:
    """The worked example for the values as they are being typed. It saves nothing."""
    hooks = _plugin_or_404(name)
    form = _settings_form(hooks)
    return render_template(
        "features/settings/_explanation.html", form=form, explanation=_explanation(hooks, form)
    )


@pages.post("/plugins/<name>/enable")
@requires(Permission.MANAGE_CLUB)
def enable(name: str) -> ResponseReturnValue:
    plugin = _plugin_or_404(name).plugin
    with refusal_flashed():
        plugins.enable_plugin(current_actor(), plugin)
        flash(gettext("%(plugin)s is on.", plugin=plugin.title))
    return _back_to_list()


@pages.post("/plugins/<name>/disable")
@requires(Permission.MANAGE_CLUB)
def disable(name: str) -> ResponseReturnValue:
    with refusal_flashed():
        plugins.disable_plugin(current_actor(), name)
        flash(gettext("It is off. Its settings and data are kept for when you turn it on again."))
    return _back_to_list()


@pages.post("/plugins/<name>/dismiss")
@requires(Permission.MANAGE_CLUB)
def dismiss_failure(name: str) -> ResponseReturnValue:
    plugins.dismiss_failure(current_actor(), name)
    return _back_to_list()


def _back_to_list() -> Response:
    return see_other("settings.rating" if request.args.get("back") == "rating" else ".index")


def _plugin_or_404(name: str) -> ClubHooks:
    plugin = installed_plugins().get(name)
    if plugin is None or plugin.load_error:
        abort(404)
    return ClubHooks(current_club(), plugin, stored_settings(current_club(), name))


def _settings_form(hooks: ClubHooks) -> Form:
    """The plugin's form, validated. It holds what was submitted, or else what is stored or a link suggests."""
    plugin = hooks.plugin
    with hooks.guard("settings form"):
        if request.method == "POST":
            form = plugin.form(request.form)
        else:
            form = filled_form(plugin.form, {**hooks.stored, **request.args})
        form.validate()
    return form


def _is_suggested(form: Form) -> bool:
    """Whether the link to the page filled in any of the form's values."""
    return request.method == "GET" and any(field.short_name in request.args for field in form)


def _explanation(hooks: ClubHooks, form: Form) -> Markup | None:
    if form.errors:
        return None
    try:
        return replace(hooks, stored=stored_values(form), is_trial=True).explanation()
    except PluginFailure as failure:
        return Markup('<p class="notice error">{}</p>').format(failure)
