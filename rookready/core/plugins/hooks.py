"""The one way to call a plugin for a club, and to contain its failures."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import current_app
from jinja2 import TemplateNotFound
from markupsafe import Markup
from sqlalchemy import update
from sqlalchemy.exc import DBAPIError

from rookready.base.database import db, in_transaction, transaction, utc_now
from rookready.base.storage_trouble import storage_trouble
from rookready.core.clubs.change_stamp import UNSHOWN
from rookready.core.clubs.models import Club, ClubPlugin
from rookready.core.plugins.registry import PLUGIN_ERRORS, Plugin, describe_error, installed_plugins
from rookready.core.plugins.settings import checked_form
from rookready.sdk import Partial, Refusal, Settings, gettext
from rookready.sdk.text import listed

log = logging.getLogger(__name__)

_BEFORE_PART = "in its "


def failure_text(name: str, detail: str) -> str:
    """`detail` is as `guard` stores it. The part's name and the error are for the plugin's author, and stay English."""
    part, _, error = detail.removeprefix(_BEFORE_PART).partition(". ")
    return gettext(
        "The plugin %(name)s failed in its %(english_part)s. %(error)s",
        name=name,
        english_part=part,
        error=error,
    )


def load_failure_text(plugin: Plugin) -> str:
    return gettext("The plugin %(name)s failed to load. %(error)s", name=plugin.name, error=plugin.load_error)


class PluginFailure(Refusal):
    def __init__(self, plugin: Plugin, detail: str) -> None:
        super().__init__(detail)
        self.plugin = plugin
        self._detail = detail

    def __str__(self) -> str:
        """Worded only when it is shown, since readers of several languages may share one failure."""
        return failure_text(self.plugin.name, self._detail)


@dataclass(frozen=True)
class ClubHooks:
    """One plugin, as one club has set it up. Every club-scoped hook is called through this."""

    club: Club
    plugin: Plugin
    stored: Mapping[str, Any]
    #: The settings or the games are only being tried, so a failure isn't kept as the club's.
    is_trial: bool = False

    @cached_property
    def settings(self) -> Settings:
        with self.guard("settings"):
            return checked_form(self.plugin, self.stored).data

    def call(self, hook: str, **arguments: Any) -> Any:
        """Call a hook. Do so inside `guard`, together with whatever uses the result."""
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
        if "rookready_explanation" not in self.plugin.hooks:
            return None
        return self.render("rookready_explanation", "explanation")

    @contextmanager
    def guard(self, part: str, *, refusals_pass: bool = False) -> Iterator[None]:
        """Turn whatever the plugin raises into a `PluginFailure`, logged and kept for the club's admins."""
        try:
            yield
        except PluginFailure:
            raise
        except PLUGIN_ERRORS as error:
            if storage_trouble(error):  # which is no fault of the plugin's
                raise
            if refusals_pass and isinstance(error, Refusal):
                raise
            if isinstance(error, DBAPIError) and not in_transaction():
                db.session.rollback()  # PostgreSQL answers nothing more until then
            detail = f"{_BEFORE_PART}{part}. {describe_error(error)}"
            self._remember(detail, error)
            raise PluginFailure(self.plugin, detail) from error

    def _remember(self, detail: str, error: BaseException) -> None:
        log.error("The plugin %s failed for %s %s", self.plugin.name, self.club.slug, detail)
        row = plugin_row(self.club, self.plugin.name)
        if row and row.failure != detail and not self.is_trial:
            log.info("Where the plugin %s failed:", self.plugin.name, exc_info=error)
            this_row = (ClubPlugin.club_id == row.club_id) & (ClubPlugin.name == row.name)
            note = update(ClubPlugin).where(this_row).values(failure=detail, failed_at=utc_now())
            with transaction():
                db.session.execute(note, execution_options=UNSHOWN)


def plugin_row(club: Club, name: str) -> ClubPlugin | None:
    return next((row for row in club.plugins if row.name == name), None)


def stored_settings(club: Club, name: str) -> Mapping[str, Any]:
    row = plugin_row(club, name)
    return row.settings if row else {}


def enabled_plugins(club: Club, hook: str = "rookready_describe") -> list[ClubHooks]:
    """The club's plugins that are on and have this hook. A plugin that failed to load has no hooks."""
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
    command = f"rookready plugin enable {name} --club {club.slug}"
    raise Refusal(
        gettext(
            "%(plugin)s is off for %(club)s. Turn it on with: %(command)s",
            plugin=plugin.title,
            club=club.name,
            command=command,
        )
    )


def usable_plugin(name: str) -> Plugin:
    plugin = installed_plugins().get(name)
    if plugin is None:
        raise Refusal(
            gettext(
                "No plugin called “%(name)s” is installed. There are: %(names)s.",
                name=name,
                names=listed(installed_plugins()),
            )
        )
    if plugin.load_error:
        raise Refusal(load_failure_text(plugin))
    return plugin
