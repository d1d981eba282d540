"""A ladder: an order and no points. Beat someone above you, and take their rung."""

from wtforms import Form

from rookready.sdk import ClubKind, Description, Partial, Settings, hookimpl, lazy_gettext, lazy_pgettext
from rookready_ladder.climb import Movement
from rookready_ladder.rules import Ladder
from rookready_ladder.settings import LadderSettings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        lazy_pgettext("kind of competition", "Ladder"),
        lazy_gettext("Beat someone above you and take their rung. It has no points and shows no rating."),
        suits=(ClubKind.JUNIORS, ClubKind.MIXED),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return LadderSettings


@hookimpl
def rookready_competition(settings: Settings) -> Ladder:
    return Ladder(Movement(**settings))


@hookimpl
def rookready_explanation() -> Partial:
    return Partial("_explanation.html")
