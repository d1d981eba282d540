"""A series, or Grand Prix: points from each event, of which a player's best count."""

from wtforms import Form

from rookready.sdk import (
    ClubKind,
    Description,
    Partial,
    Settings,
    fraction_text,
    hookimpl,
    lazy_gettext,
    lazy_pgettext,
)
from rookready_series.rules import Series
from rookready_series.settings import SeriesSettings


@hookimpl
def rookready_describe() -> Description:
    return Description(
        lazy_pgettext("kind of competition", "Series"),
        lazy_gettext("A Grand Prix: points from each event add up, and the worst events can be dropped."),
        suits=(ClubKind.ADULTS,),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return SeriesSettings


@hookimpl
def rookready_competition(settings: Settings) -> Series:
    return Series(**settings)


@hookimpl
def rookready_explanation(settings: Settings) -> Partial:
    texts = [fraction_text(points) for points in settings["place_points"]]
    has_decimal_comma = any("," in text for text in texts)
    place_points = ("; " if has_decimal_comma else ", ").join(texts)
    return Partial("_explanation.html", {"fraction_text": fraction_text, "place_points": place_points})
