from wtforms import BooleanField, Form

from rookready.sdk import NumberField, WholeNumberField, lazy_gettext
from rookready_glicko2.calculator import MAX_VOLATILITY, Glicko2


class Glicko2Settings(Form):
    default_rating = WholeNumberField(
        lazy_gettext("Default starting rating"), 100, 3000, default=Glicko2.default_rating
    )
    start_from_roster = BooleanField(
        lazy_gettext("Start from the club-recorded rating"),
        description=lazy_gettext("For the members who have one on the roster."),
    )
    start_deviation = WholeNumberField(
        lazy_gettext("Starting deviation"),
        120,
        500,
        default=Glicko2.start_deviation,
        description=lazy_gettext(
            "How unsure a newcomer's rating is. A wide one makes their first moves large."
        ),
    )
    period_days = NumberField(
        lazy_gettext("Days in a rating period"),
        1,
        365,
        default=Glicko2.period_days,
        description=lazy_gettext(
            "The deviation grows by one step each period. Short periods keep ratings lively."
        ),
    )
    start_volatility = NumberField(
        lazy_gettext("Starting volatility"),
        0.01,
        MAX_VOLATILITY,
        default=Glicko2.start_volatility,
        description=lazy_gettext("The size of that step. Few clubs need to change it."),
    )
    tau = NumberField(
        lazy_gettext("Tau"),
        0.2,
        1.2,
        default=Glicko2.tau,
        description=lazy_gettext("How quickly surprising results change a member's volatility."),
    )
