"""Glicko-2: Mark Glickman's rating with a deviation, updated after every game."""

from wtforms import Form

from rookready.sdk import Description, History, Partial, Settings, hookimpl, lazy_gettext
from rookready_glicko2.calculator import Glicko2, unpacked
from rookready_glicko2.example import worked_example
from rookready_glicko2.settings import Glicko2Settings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        "Glicko-2",
        lazy_gettext(
            "The kind of rating that online chess uses. It finds a newcomer's level in a few games."
        ),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return Glicko2Settings


@hookimpl
def rookready_calculator(settings: Settings) -> Glicko2:
    return Glicko2(**settings)


@hookimpl
def rookready_history_panel(history: History) -> Partial:
    return Partial("_panel.html", {"volatility": unpacked(history.state).volatility})


@hookimpl
def rookready_explanation(settings: Settings) -> Partial:
    return Partial("_explanation.html", {"example": worked_example(Glicko2(**settings))})
