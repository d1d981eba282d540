from wtforms import BooleanField, Form

from rookready.sdk import ChoiceField, NumberField, WholeNumberField
from rookready_kliwe.calculator import LISTS, Kliwe


class KliweSettings(Form):
    rust_per_week = NumberField(
        "Rust per week",
        0,
        20,
        default=Kliwe.rust_per_week,
        description="How fast the band widens while someone isn't playing. The rating itself never rusts.",
    )
    rust_after_days = WholeNumberField(
        "Days before rust sets in",
        0,
        365,
        default=Kliwe.rust_after_days,
        description="Make it longer than the usual gap between your club nights.",
    )
    unclocked_list = ChoiceField("List for games without a clock", LISTS, default=Kliwe.unclocked_list)
    start_from_roster = BooleanField(
        "Start from the club-recorded rating",
        description="Otherwise everyone starts at 1200. The band starts at ±350 either way.",
    )
