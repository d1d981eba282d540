"""The hooks that a plugin can implement. Each is optional, except `rookready_describe`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

import pluggy
from wtforms import Form

from rookready.sdk.calculator import Calculator
from rookready.sdk.history import History

PROJECT = "rookready"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

#: One club's settings for a plugin: the validated data of its settings form, by field name.
Settings: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Description:
    title: str
    summary: str


@dataclass(frozen=True)
class Partial:
    """A Jinja template from the plugin's `templates` folder, and the values that it is given."""

    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


class Hooks(Protocol):
    @hookspec(firstresult=True)
    def rookready_describe(self) -> Description:
        """Give the plugin's title and a one-sentence summary."""

    @hookspec(firstresult=True)
    def rookready_settings_form(self) -> type[Form]:
        """Give the WTForms form whose fields are the plugin's settings in each club."""

    @hookspec(firstresult=True)
    def rookready_calculator(self, settings: Settings) -> Calculator[Any]:
        """Give the calculator for a club with these settings."""

    @hookspec(firstresult=True)
    def rookready_history_panel(self, history: History, settings: Settings) -> Partial:
        """Give the panel that shows this history on a member's profile."""

    @hookspec(firstresult=True)
    def rookready_explanation(self, settings: Settings) -> Partial:
        """Explain these settings in plain words, for members and beside the settings form."""
