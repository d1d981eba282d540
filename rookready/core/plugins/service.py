"""Turning a club's plugins on and off, and saving their settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from wtforms import Form

from rookready.base.terms import PluginText, Term
from rookready.base.translation import in_english
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.audit import Action
from rookready.core.clubs.models import Club, ClubPlugin, Topic
from rookready.core.plugins.changes import announce, settings_changed
from rookready.core.plugins.hooks import failure_text, load_failure_text, plugin_row, usable_plugin
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.plugins.settings import checked_form
from rookready.sdk import gettext, lazy_gettext
from rookready.sdk._forms import filled_form, stored_values

_SETTINGS_CHANGED = Action(
    "plugin.settings_changed", Topic.SETTING, lazy_gettext("Changed the settings of %(plugin)s")
)
_TURNED_ON = Action("plugin.turned_on", Topic.SETTING, lazy_gettext("Turned on %(plugin)s"))
_TURNED_OFF = Action("plugin.turned_off", Topic.SETTING, lazy_gettext("Turned off %(plugin)s"))
_ON = Term("plugin.on", lazy_gettext("On"))


@dataclass(frozen=True)
class PluginStatus:
    plugin: Plugin
    enabled: bool
    installed: bool
    #: A whole sentence that names the plugin.
    problem: str | None
    failed_at: datetime | None

    @property
    def usable(self) -> bool:
        return self.installed and not self.plugin.load_error


def plugin_statuses(club: Club) -> list[PluginStatus]:
    """Every installed plugin, and those that the club has on although they are no longer installed."""
    names = {*installed_plugins(), *(row.name for row in club.plugins if row.enabled)}
    return [_status(club, name) for name in sorted(names)]


def _status(club: Club, name: str) -> PluginStatus:
    is_installed = name in installed_plugins()
    plugin = _plugin_called(name)
    row = plugin_row(club, name)
    problem = None
    failed_at = None
    if not is_installed:
        problem = gettext("The plugin %(name)s is no longer installed. Its settings are kept.", name=name)
    elif plugin.load_error:
        problem = load_failure_text(plugin)
    elif row and row.failure:
        problem = failure_text(name, row.failure)
        failed_at = row.failed_at
    return PluginStatus(plugin, bool(row and row.enabled), is_installed, problem, failed_at)


def _plugin_called(name: str) -> Plugin:
    """The installed plugin, or one that has only its name."""
    return installed_plugins().get(name) or Plugin(name, name)


@user_action
def save_plugin_settings(actor: Actor, plugin: Plugin, changes: Mapping[str, Any]) -> ClubPlugin:
    """Every value is stored, so that a new default in a later version moves no club's ratings."""
    row = plugin_row(actor.club, plugin.name)
    if row is None:
        row = ClubPlugin(name=plugin.name, enabled=False, settings={})
        actor.club.plugins.append(row)
    new_form = checked_form(plugin, {**row.settings, **changes})
    old_form = filled_form(plugin.form, row.settings)
    audit.record(actor, _SETTINGS_CHANGED(plugin=plugin.logged_title), _facts(old_form), _facts(new_form))
    row.settings = row.settings | stored_values(new_form)  # keeps what another version of the plugin stored
    row.failure = row.failed_at = None
    announce(settings_changed, actor)
    return row


@in_english()
def _facts(form: Form) -> audit.Facts:
    return {PluginText(str(field.label.text)): field.data for field in form}


@user_action
def enable_plugin(actor: Actor, plugin: Plugin, changes: Mapping[str, Any] | None = None) -> None:
    row = save_plugin_settings(actor, plugin, changes or {})
    audit.record(actor, _TURNED_ON(plugin=plugin.logged_title), {_ON: row.enabled}, {_ON: True})
    row.enabled = True


@user_action
def disable_plugin(actor: Actor, name: str) -> None:
    """This works for a broken or uninstalled plugin too."""
    row = plugin_row(actor.club, name)
    if row is None:
        usable_plugin(name)  # it was never on, but a mistyped name is still refused
        return
    audit.record(
        actor, _TURNED_OFF(plugin=_plugin_called(name).logged_title), {_ON: row.enabled}, {_ON: False}
    )
    row.enabled = False
    row.failure = row.failed_at = None
    announce(settings_changed, actor)


@user_action
def dismiss_failure(actor: Actor, name: str) -> None:
    if row := plugin_row(actor.club, name):
        row.failure = row.failed_at = None
