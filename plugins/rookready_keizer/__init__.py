"""Keizer: a season's table for a club whose members come when they can."""

from wtforms import Form

from rookready.sdk import ClubKind, Description, Partial, Settings, fraction_text, hookimpl, lazy_gettext
from rookready_keizer.rules import Keizer
from rookready_keizer.scoring import Scoring
from rookready_keizer.settings import KeizerSettings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        "Keizer",
        lazy_gettext("Members come when they can, and a win is worth more the higher the opponent stands."),
        suits=(ClubKind.ADULTS, ClubKind.MIXED),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return KeizerSettings


@hookimpl
def rookready_competition(settings: Settings) -> Keizer:
    of_scoring = dict(settings)
    rematch_after = of_scoring.pop("rematch_after")
    return Keizer(Scoring(**of_scoring), rematch_after)


@hookimpl
def rookready_explanation() -> Partial:
    return Partial("_explanation.html", {"fraction_text": fraction_text})
