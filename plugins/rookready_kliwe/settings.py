from wtforms import BooleanField, Form

from rookready.sdk import ChoiceField, NumberField, WholeNumberField, lazy_gettext
from rookready_kliwe.calculator import LISTS, Kliwe


class KliweSettings(Form):
    rust_per_week = NumberField(
        lazy_gettext("Rust per week"),
        0,
        20,
        default=Kliwe.rust_per_week,
        description=lazy_gettext(
            "How fast the band widens while someone isn't playing. The rating itself never rusts."
        ),
    )
    rust_after_days = WholeNumberField(
        lazy_gettext("Days before rust sets in"),
        0,
        365,
        default=Kliwe.rust_after_days,
        description=lazy_gettext("Make it longer than the usual gap between your club nights."),
    )
    unclocked_list = ChoiceField(
        lazy_gettext("List for games without a clock"), LISTS, default=Kliwe.unclocked_list
    )
    start_from_roster = BooleanField(
        lazy_gettext("Start from the club-recorded rating"),
        description=lazy_gettext("Otherwise everyone starts at 1200. The band starts at ±350 either way."),
    )
