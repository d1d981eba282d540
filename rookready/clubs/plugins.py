"""Which plugins a club has on, and the one way to call them for a club."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from flask import current_app
from jinja2 import TemplateNotFound
from markupsafe import Markup
from sqlalchemy import update
from sqlalchemy.exc import DBAPIError

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Club, ClubPlugin, Topic
from rookready.clubs.plugin_registry import PLUGIN_ERRORS, Plugin, describe_error, installed_plugins
from rookready.clubs.plugin_settings import checked_form
from rookready.database import before_commit, db, in_transaction, transaction, utc_now
from rookready.sdk import Partial, Refusal, Settings
from rookready.sdk._forms import filled_form, stored_values
from rookready.text import listed

log = logging.getLogger(__name__)


class PluginFailure(Refusal):
    def __init__(self, plugin: Plugin, detail: str) -> None:
        super().__init__(f"The plugin {plugin.name} failed {detail}")
        self.plugin = plugin


@dataclass(frozen=True)
class ClubHooks:
    """One plugin, as one club has set it up. Every club-scoped hook is called through this."""

    club: Club
    plugin: Plugin
    stored: Mapping[str, Any]

    @cached_property
    def settings(self) -> Settings:
        with self.guard("settings"):
            return checked_form(self.plugin, self.stored).data

    def call(self, hook: str, **arguments: Any) -> Any:
        """Call it inside `guard`, together with whatever uses the result."""
        return self.plugin.hooks[hook](settings=self.settings, **arguments)

    def render(self, hook: str, part: str, **arguments: Any) -> Markup:
        with self.guard(part):
            return self.render_partial(self.call(hook, **arguments), part, **arguments)

    def render_partial(self, partial: object, part: str, **arguments: Any) -> Markup:
        with self.guard(part):
            if not isinstance(partial, Partial):
                raise TypeError(f"a {part} must be a Partial")
            try:
                template = current_app.jinja_env.get_template(f"{self.plugin.name}:{partial.template}")
            except TemplateNotFound:
                raise TemplateNotFound(f"{partial.template} is not in {self.plugin.templates}") from None
            return Markup(template.render({"settings": self.settings, **arguments, **partial.context}))

    def explanation(self) -> Markup | None:
        has_one = "rookready_explanation" in self.plugin.hooks
        return self.render("rookready_explanation", "explanation") if has_one else None

    @contextmanager
    def guard(self, part: str, *, refusals_pass: bool = False) -> Iterator[None]:
        """Turn whatever the plugin raises into a `PluginFailure`, logged and kept for the club's admins."""
        try:
            yield
        except PluginFailure:
            raise
        except PLUGIN_ERRORS as error:
            if refusals_pass and isinstance(error, Refusal):
                raise
            if isinstance(error, DBAPIError) and not in_transaction():
                db.session.rollback()  # PostgreSQL answers nothing more until then
            detail = f"in its {part}. {describe_error(error)}"
            self._remember(detail, error)
            raise PluginFailure(self.plugin, detail) from error

    def _remember(self, detail: str, error: BaseException) -> None:
        log.error("The plugin %s failed for %s %s", self.plugin.name, self.club.slug, detail)
        row = _row(self.club, self.plugin.name)
        if row and row.failure != detail:
            log.info("Where the plugin %s failed:", self.plugin.name, exc_info=error)
            this_row = (ClubPlugin.club_id == row.club_id) & (ClubPlugin.name == row.name)
            with transaction():
                db.session.execute(
                    update(ClubPlugin).where(this_row).values(failure=detail, failed_at=utc_now())
                )


@dataclass(frozen=True)
class PluginStatus:
    plugin: Plugin
    enabled: bool
    installed: bool
    problem: str | None
    failed_at: datetime | None

    @property
    def usable(self) -> bool:
        return self.installed and not self.plugin.load_error


def _row(club: Club, name: str) -> ClubPlugin | None:
    return next((row for row in club.plugins if row.name == name), None)


def stored_settings(club: Club, name: str) -> Mapping[str, Any]:
    row = _row(club, name)
    return row.settings if row else {}


def enabled_plugins(club: Club, hook: str = "rookready_describe") -> list[ClubHooks]:
    """Those that are on and have this hook. One that failed to load has none."""
    installed = installed_plugins()
    return [
        ClubHooks(club, installed[row.name], row.settings)
        for row in club.plugins
        if row.enabled and row.name in installed and hook in installed[row.name].hooks
    ]


def enabled_plugin(club: Club, name: str) -> ClubHooks | None:
    return next((hooks for hooks in enabled_plugins(club) if hooks.plugin.name == name), None)


def required_plugin(club: Club, name: str) -> ClubHooks:
    plugin = usable_plugin(name)
    if hooks := enabled_plugin(club, name):
        return hooks
    advice = f"Turn it on with: rookready plugin enable {name} --club {club.slug}"
    raise Refusal(f"{plugin.title} is off for {club.name}. {advice}")


class PluginWatchers(NamedTuple):
    """What the app does around a change to a club's plugins, in the same transaction."""

    before_settings_change: Callable[[Actor], None]
    after_any_change: Callable[[Actor], None]


def _watchers() -> PluginWatchers:
    watchers: PluginWatchers = current_app.extensions["rookready.plugin_watchers"]
    return watchers


def plugin_data_changed(actor: Actor) -> None:
    before_commit(("plugin data", actor.club.id), lambda: _watchers().after_any_change(actor))


def plugin_statuses(club: Club) -> list[PluginStatus]:
    """Every installed plugin, and those that the club has on although they are no longer installed."""
    installed = installed_plugins()
    statuses = []
    for name in sorted({*installed, *(row.name for row in club.plugins if row.enabled)}):
        plugin, row = installed.get(name, Plugin(name, name)), _row(club, name)
        problem, failed_at = None, None
        if name not in installed:
            problem = "is no longer installed. Its settings are kept."
        elif plugin.load_error:
            problem = f"failed to load. {plugin.load_error}"
        elif row and row.failure:
            problem, failed_at = f"failed {row.failure}", row.failed_at
        statuses.append(
            PluginStatus(plugin, bool(row and row.enabled), name in installed, problem, failed_at)
        )
    return statuses


def usable_plugin(name: str) -> Plugin:
    plugin = installed_plugins().get(name)
    if plugin is None:
        raise Refusal(f"No plugin called “{name}” is installed. There are: {listed(installed_plugins())}.")
    if plugin.load_error:
        raise Refusal(f"The plugin {name} failed to load. {plugin.load_error}")
    return plugin


@user_action
def save_plugin_settings(actor: Actor, plugin: Plugin, changes: Mapping[str, Any]) -> ClubPlugin:
    """Every value is stored, so that a new default in a later version moves no club's ratings."""
    _watchers().before_settings_change(actor)
    row = _row(actor.club, plugin.name)
    if row is None:
        row = ClubPlugin(name=plugin.name, enabled=False, settings={})
        actor.club.plugins.append(row)
    new_form = checked_form(plugin, {**row.settings, **changes})
    old_form = filled_form(plugin.form, row.settings)
    before, after = ({str(field.label.text): field.data for field in form} for form in (old_form, new_form))
    audit.record(actor, Topic.SETTING, f"Changed the settings of {plugin.title}", before, after)
    row.settings = row.settings | stored_values(new_form)  # keeps what another version of the plugin stored
    row.failure = row.failed_at = None
    plugin_data_changed(actor)
    return row


@user_action
def enable_plugin(actor: Actor, plugin: Plugin, changes: Mapping[str, Any] | None = None) -> None:
    row = save_plugin_settings(actor, plugin, changes or {})
    audit.record(actor, Topic.SETTING, f"Turned on {plugin.title}", {"On": row.enabled}, {"On": True})
    row.enabled = True


@user_action
def disable_plugin(actor: Actor, name: str) -> None:
    """This works for a broken or uninstalled plugin too."""
    row = _row(actor.club, name)
    if row is None:
        usable_plugin(name)
        return
    _watchers().before_settings_change(actor)
    title = installed_plugins().get(name, Plugin(name, name)).title
    audit.record(actor, Topic.SETTING, f"Turned off {title}", {"On": row.enabled}, {"On": False})
    row.enabled = False
    plugin_data_changed(actor)
    row.failure = row.failed_at = None


@user_action
def dismiss_failure(actor: Actor, name: str) -> None:
    if row := _row(actor.club, name):
        row.failure = row.failed_at = None
