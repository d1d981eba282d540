"""Kliwe: a rating with a band, on four lists, which moves as soon as a result is saved."""

from fractions import Fraction

from wtforms import Form

from rookready.sdk import Description, History, Partial, Settings, fraction_text, hookimpl, lazy_gettext
from rookready_kliwe.calculator import Kliwe, unpacked
from rookready_kliwe.example import games_to_settle, worked_example
from rookready_kliwe.settings import KliweSettings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        "Kliwe", lazy_gettext("A rating with a ± band that shows how sure it is, for each speed of play.")
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return KliweSettings


@hookimpl
def rookready_calculator(settings: Settings) -> Kliwe:
    return Kliwe(**settings)


@hookimpl
def rookready_history_panel(history: History, settings: Settings) -> Partial:
    kliwe = Kliwe(**settings)
    state = history.state
    rust = kliwe.band_on(state, history.today) - unpacked(state).band
    return Partial(
        "_panel.html", {"rust": rust, "games_to_settle": games_to_settle(kliwe, state, history.today)}
    )


@hookimpl
def rookready_explanation(settings: Settings) -> Partial:
    rust_per_week = fraction_text(Fraction(f"{settings['rust_per_week']:g}"))
    context = {"example": worked_example(Kliwe(**settings)), "rust_per_week": rust_per_week}
    return Partial("_explanation.html", context)
