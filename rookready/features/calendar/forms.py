"""The forms for the venue, a repeating night, a holiday and a cancellation."""

from typing import Any

from rookready.base.web.forms import Form, TextField
from rookready.core.clubs.models import MAX_PLACE
from rookready.core.events.calendar_models import MAX_HOLIDAY_NAME, Repeat
from rookready.core.events.models import MAX_CANCEL_REASON, MAX_EVENT_NAME
from rookready.core.events.plan_fields import PlanForm, TimeOfDayField
from rookready.core.events.repeats import REPEAT_TITLES, weekday_name
from rookready.features.calendar.service import RuleDetails
from rookready.sdk import ChoiceField, DayField, lazy_gettext, lazy_pgettext


class VenueForm(Form):
    place = TextField(
        lazy_gettext("Venue"),
        MAX_PLACE,
        description=lazy_gettext("With its address, a phone can show the way."),
    )
    starts_at = TimeOfDayField(lazy_gettext("Club nights start at"))
    ends_at = TimeOfDayField(lazy_gettext("They end at"))


class RuleForm(PlanForm):
    name = TextField(lazy_pgettext("of a thing", "Name"), MAX_EVENT_NAME, lazy_gettext("Give it a name."))
    weekday = ChoiceField(lazy_gettext("Day of the week"))
    repeat = ChoiceField(lazy_gettext("How often"))
    first_day = DayField(
        lazy_pgettext("first day of a period", "From"),
        required=True,
        description=lazy_gettext("Fortnights count from the first night."),
    )
    last_day = DayField(
        lazy_pgettext("last day of a period", "Until"),
        description=lazy_gettext("Leave it blank to go on for good."),
    )

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.weekday.offer({str(weekday): weekday_name(weekday) for weekday in range(7)})
        self.repeat.offer({repeat.value: str(title) for repeat, title in REPEAT_TITLES.items()})

    @property
    def details(self) -> RuleDetails:
        data = self.data
        return RuleDetails(
            name=data["name"],
            repeat=Repeat(data["repeat"]),
            weekday=int(data["weekday"]),
            first_day=data["first_day"],
            last_day=data["last_day"],
            plan=self.plan,
        )


class HolidayForm(Form):
    name = TextField(
        lazy_pgettext("of a thing", "Name"),
        MAX_HOLIDAY_NAME,
        lazy_gettext("Give it a name."),
        description=lazy_gettext("Such as “Summer break”. Members see it under Events."),
    )
    first_day = DayField(lazy_gettext("First day"), required=True)
    last_day = DayField(lazy_gettext("Last day"), description=lazy_gettext("Only if it lasts several days."))


class CancelForm(Form):
    reason = TextField(
        lazy_gettext("Reason"),
        MAX_CANCEL_REASON,
        description=lazy_gettext("Optional. Every member sees it, and it goes into their calendars."),
    )
