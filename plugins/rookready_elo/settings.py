from wtforms import Form

from rookready.sdk import DayField, WholeNumberField, lazy_gettext
from rookready_elo.calculator import Elo


class EloSettings(Form):
    k_new = WholeNumberField(
        lazy_gettext("K for a member's first games"),
        1,
        200,
        default=Elo.k_new,
        description=lazy_gettext(
            "The most that one game can move a newcomer. A high K finds their level quickly."
        ),
    )
    k_settled = WholeNumberField(
        lazy_gettext("K after that"),
        1,
        200,
        default=Elo.k_settled,
        description=lazy_gettext(
            "The most that one game can move everyone else. A low K keeps ratings steady."
        ),
    )
    new_games = WholeNumberField(
        lazy_gettext("Games until the normal rate"),
        0,
        200,
        default=Elo.new_games,
        description=lazy_gettext("How many rated games use the first K. With 0, nobody does."),
    )
    default_rating = WholeNumberField(
        lazy_gettext("Default starting rating"),
        100,
        3000,
        default=Elo.default_rating,
        description=lazy_gettext("For members who have neither a club-recorded nor an official rating."),
    )
    rate_from = DayField(
        lazy_gettext("Rate past tournaments from"),
        description=lazy_gettext(
            "Tournaments and club nights that ended before this day are left out. Blank rates them all."
        ),
    )
