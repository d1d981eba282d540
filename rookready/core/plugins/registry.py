"""The plugins installed beside this app. One that fails to load is remembered, and harms no other."""

import logging
import re
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import pluggy
from flask import current_app
from jinja2 import BaseLoader, FileSystemLoader, PrefixLoader
from sqlalchemy import Engine
from wtforms import FieldList, Form, FormField

from rookready.base.schema import BeforeUpgrade, Branch, migrate, plugin_branch
from rookready.base.terms import PluginText
from rookready.base.translation import in_english
from rookready.sdk import Actions, ClubKind, Description
from rookready.sdk.hooks import PROJECT, Hooks

log = logging.getLogger(__name__)

#: A plugin that calls `sys.exit` must not stop the server either.
PLUGIN_ERRORS = (Exception, SystemExit)
_OWN_SOURCE = Path(__file__).parents[2]


def describe_error(error: BaseException) -> str:
    """The error and where it was raised, which for a plugin's own slip is its author's best clue."""
    frames = traceback.extract_tb(error.__traceback__)
    description = f"{type(error).__name__}: {error}"[:300]
    if not frames or Path(frames[-1].filename).is_relative_to(_OWN_SOURCE):
        return description
    return f"{description} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"


@dataclass(frozen=True)
class Plugin:
    name: str
    #: A plugin may give these lazily translated, so read them through `title` and `summary`.
    given_title: str
    given_summary: str = ""
    form: type[Form] = Form
    hooks: dict[str, pluggy.HookCaller] = field(default_factory=dict)
    templates: Path | None = None
    actions: Actions = field(default_factory=Actions)
    migrations: Path | None = None
    suits: frozenset[ClubKind] = frozenset()
    load_error: str | None = None

    @property
    def title(self) -> str:
        return str(self.given_title)

    @property
    def logged_title(self) -> PluginText:
        with in_english():
            return PluginText(self.title)

    @property
    def summary(self) -> str:
        return str(self.given_summary)

    @property
    def is_rating_system(self) -> bool:
        return "rookready_calculator" in self.hooks

    @property
    def is_competition(self) -> bool:
        return "rookready_competition" in self.hooks


class PluginRegistry:
    def __init__(self, points: Iterable[EntryPoint] | None = None) -> None:
        self.plugins: dict[str, Plugin] = {}
        self._manager = pluggy.PluginManager(PROJECT)
        self._manager.add_hookspecs(Hooks)
        errors: dict[str, BaseException] = {}
        if points is None:
            points = entry_points(group=PROJECT)
        found = sorted(points, key=lambda point: point.name)
        for point in found:
            try:
                _check_name(point, found)
                self._register(point)
            except PLUGIN_ERRORS as error:
                errors[point.name] = error
        # Only now is it known which other plugins each one's hook callers must leave out.
        for name, module in self._manager.list_name_plugin():
            try:
                self.plugins[name] = self._inspect(name, module)
            except PLUGIN_ERRORS as error:
                errors[name] = error
        for name, cause in errors.items():
            self._fail(name, cause)
        self.plugins = dict(sorted(self.plugins.items()))

    def _register(self, point: EntryPoint) -> None:
        module = point.load()
        try:
            self._manager.register(module, point.name)
            self._manager.check_pending()
        except pluggy.PluginValidationError:
            if self._manager.is_registered(module):
                self._manager.unregister(module)
            raise

    def _inspect(self, name: str, module: Any) -> Plugin:
        others = self._manager.get_plugins() - {module}
        hooks = {
            caller.name: self._manager.subset_hook_caller(caller.name, others)
            for caller in self._manager.get_hookcallers(module) or ()
        }
        for attribute in vars(module):
            is_a_hooks_name = attribute.startswith(PROJECT) and attribute in vars(Hooks)
            if is_a_hooks_name and attribute not in hooks:
                raise TypeError(f"{attribute} must be marked with @hookimpl")
        description = hooks["rookready_describe"]() if "rookready_describe" in hooks else None
        if not isinstance(description, Description):
            raise TypeError("rookready_describe must return a Description")
        form = hooks["rookready_settings_form"]() if "rookready_settings_form" in hooks else Form
        _check_form(form)
        actions = hooks["rookready_actions"]() if "rookready_actions" in hooks else Actions()
        if not isinstance(actions, Actions):
            raise TypeError("rookready_actions must return Actions")
        migrations = Path(hooks["rookready_migrations"]()) if "rookready_migrations" in hooks else None
        templates = Path(module.__file__).parent / "templates"
        suits = frozenset(ClubKind(kind) for kind in description.suits)
        return Plugin(
            name, description.title, description.summary, form, hooks, templates, actions, migrations, suits
        )

    def branches(self) -> dict[str, Branch]:
        return {
            name: plugin_branch(name, each.migrations)
            for name, each in self.plugins.items()
            if each.migrations
        }

    def migrate(self, engine: Engine, before_upgrade: BeforeUpgrade | None = None) -> None:
        """A plugin whose tables can't be brought up to date counts as one that failed to load."""
        for name, branch in self.branches().items():
            try:
                migrate(engine, branch, before_upgrade)
            except PLUGIN_ERRORS as error:
                self._fail(name, error)

    def _fail(self, name: str, cause: BaseException) -> None:
        log.error("The plugin %s failed to load: %s", name, describe_error(cause))
        log.info("Where the plugin %s failed:", name, exc_info=cause)
        self.plugins[name] = Plugin(name, name, load_error=describe_error(cause))

    def catalogue_folders(self) -> list[Path]:
        """A plugin's `translations` folder lies beside its templates."""
        return [each.templates.with_name("translations") for each in self.plugins.values() if each.templates]

    def template_loader(self) -> BaseLoader:
        """Finds a plugin's templates as `<name>:<file>`, so that none can replace another's or the core's."""
        folders = {name: plugin.templates for name, plugin in self.plugins.items() if plugin.templates}
        return PrefixLoader({name: FileSystemLoader(folder) for name, folder in folders.items()}, ":")


def _check_name(point: EntryPoint, found: list[EntryPoint]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", point.name):
        raise ValueError("a plugin's name has up to 40 lower-case letters, digits and underscores")
    # Neither is used: letting the path decide could rate a club with a stranger's code.
    if len(modules := sorted({other.value for other in found if other.name == point.name})) > 1:
        raise ValueError(f"{' and '.join(modules)} both claim this name; uninstall one")


def _check_form(form: object) -> None:
    """A form that can't work fails here, and not on a club's page."""
    if not (isinstance(form, type) and issubclass(form, Form)) or hasattr(form, "validate_on_submit"):
        raise TypeError(
            "rookready_settings_form must return a subclass of wtforms.Form, and not of FlaskForm"
        )
    for each in form():
        if isinstance(each, FieldList | FormField):
            raise TypeError(
                f"the setting {each.name} holds other fields; for a list, use SelectMultipleField"
            )
        if hasattr(Form, each.name) or hasattr(dict, each.name):
            raise TypeError(f"a setting can't be called {each.name}, which forms or templates use themselves")


def plugin_registry() -> PluginRegistry:
    registry: PluginRegistry = current_app.extensions["rookready.plugins"]
    return registry


def installed_plugins() -> dict[str, Plugin]:
    return plugin_registry().plugins
