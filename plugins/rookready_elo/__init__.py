"""Club Elo: one rating per member, which moves when an event is completed."""

from wtforms import Form

from rookready.sdk import ClubKind, Description, History, Partial, Settings, hookimpl, lazy_gettext
from rookready_elo.calculator import Elo, unpacked
from rookready_elo.example import worked_example
from rookready_elo.settings import EloSettings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        lazy_gettext("Club Elo"),
        lazy_gettext("The classic chess rating. It moves when a tournament or club night is completed."),
        suits=tuple(ClubKind),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return EloSettings


@hookimpl
def rookready_calculator(settings: Settings) -> Elo:
    return Elo(**settings)


@hookimpl
def rookready_history_panel(history: History, settings: Settings) -> Partial:
    games_left = max(0, settings["new_games"] - history.current.games)
    k = Elo(**settings).k(unpacked(history.state))
    return Partial("_panel.html", {"k": k, "later_k": settings["k_settled"], "fast_games_left": games_left})


@hookimpl
def rookready_explanation(settings: Settings) -> Partial:
    return Partial("_explanation.html", {"example": worked_example(Elo(**settings))})
