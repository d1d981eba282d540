"""The form fields that say when and where something is, and what it is about."""

from datetime import time
from typing import Any

from wtforms import TextAreaField, TimeField
from wtforms.validators import Length, Optional

from rookready.base.web.forms import Form, TextField
from rookready.core.clubs.extras import PUBLIC_SITE
from rookready.core.clubs.models import MAX_PLACE, Club
from rookready.core.events.coming import hours_text
from rookready.core.events.models import MAX_DESCRIPTION
from rookready.core.events.plans import PlanDetails
from rookready.sdk import gettext, lazy_gettext, lazy_pgettext
from rookready.sdk.text import tidy


class TimeOfDayField(TimeField):
    """Hours and minutes. Left blank, its data is None."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, [Optional()], **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data: time | None = None
        try:
            super().process_formdata([str(value).strip().replace(".", ":") for value in valuelist[:1]])
        except ValueError:
            raise ValueError(gettext("Enter a time of day, such as 19:30.")) from None


class DescriptionField(TextAreaField):
    """Tidy lines; blank is ""."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        lines = str(valuelist[0]).splitlines() if valuelist else []
        self.data = "\n".join(tidy(line) for line in lines).strip()


class PlanForm(Form):
    starts_at = TimeOfDayField(lazy_gettext("Starts at"))
    ends_at = TimeOfDayField(lazy_gettext("Ends at"))
    place = TextField(lazy_pgettext("where an event is held", "Place"), MAX_PLACE)
    description = DescriptionField(
        lazy_gettext("Description"),
        [Length(max=MAX_DESCRIPTION, message=lazy_gettext("Keep this to %(max)d characters or fewer."))],
        render_kw={"rows": 4},
        description=lazy_gettext(
            "Every member sees it, and it goes into their calendars. "
            "You can write **bold**, lists with “-”, and [links](https://example.org)."
        ),
    )

    def add_hints(self, club: Club, *, is_night: bool) -> None:
        if PUBLIC_SITE.is_on(club):
            warning = gettext("Anyone can read it while the public site shows the calendar.")
            self.description.description = f"{self.description.description} {warning}"
        if club.venue:
            self.place.description = gettext("Left blank, it is %(usual)s.", usual=club.venue)
        if is_night and club.meets_from:
            hours = hours_text(club.meets_from, club.meets_until)
            self.starts_at.description = gettext("Blank is %(usual)s.", usual=hours)

    @property
    def plan(self) -> PlanDetails:
        return PlanDetails(
            self.starts_at.data, self.ends_at.data, self.place.data or "", self.description.data or ""
        )
