from typing import Any

from rookready.base.translation import language_names
from rookready.base.web.forms import Form, TextField
from rookready.core.clubs.models import MAX_CLUB_NAME
from rookready.core.clubs.months import MONTHS
from rookready.core.clubs.service import LANGUAGE, SEASON_STARTS, time_zones
from rookready.sdk import ChoiceField, lazy_gettext


class TimeZoneField(ChoiceField):
    def __init__(self, **options: Any) -> None:
        zones = {zone: zone.replace("_", " ") for zone in time_zones()}
        super().__init__(
            lazy_gettext("Time zone"),
            zones,
            default="UTC",
            description=lazy_gettext("It decides what “today” is."),
            **options,
        )


class ClubForm(Form):
    name = TextField(lazy_gettext("Club name"), MAX_CLUB_NAME, lazy_gettext("Enter the club's name."))
    time_zone = TimeZoneField()


class ClubSettingsForm(ClubForm):
    """Made with the club as its `obj`, it keeps the season's month and the language when a script sends none."""

    season_starts = ChoiceField(
        SEASON_STARTS.text,
        {str(number): month.text for number, month in MONTHS.items()},
        description=lazy_gettext(
            "It divides the club's history into seasons, past ones too. Competitions keep their own days."
        ),
    )
    language = ChoiceField(
        LANGUAGE.text,
        description=lazy_gettext(
            "It is for paper, the projector and calendars. Each person's pages follow their account or browser."
        ),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.language.offer(language_names())
