"""The choice of how to split. The preview takes it from its URL, and sends it on when the split is saved."""

from typing import Any

from wtforms import BooleanField, RadioField

from rookready.base.access.viewer import Viewer
from rookready.base.web.forms import Form, OptionalChoiceField, TextField
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.values import club_fields
from rookready.core.events.models import Section
from rookready.features.hall.groups.ways import ByAge, ByField, InFours, Way, read_age_limits
from rookready.features.hall.strength import read_strengths
from rookready.sdk import DayField, Refusal, gettext, lazy_gettext, lazy_pgettext

_MAX_LIMITS_TEXT = 100


class SplitForm(Form):
    """It offers ages and fields only to someone who may see them, since a preview would tell them everyone's."""

    by = RadioField(lazy_pgettext("how to make sections", "Split"), default="rating", validate_choice=False)
    limits = TextField(
        lazy_gettext("At these ages"),
        _MAX_LIMITS_TEXT,
        description=lazy_gettext("8, 12 makes under 8, under 12, and 12 and over."),
    )
    day = DayField(lazy_gettext("Ages on"), description=lazy_gettext("If blank, the event's first day."))
    names_ages = BooleanField(
        lazy_gettext("Name the sections after the ages"),
        description=lazy_gettext("A public link then shows “Under 8” above those children's names."),
    )
    field = OptionalChoiceField(lazy_gettext("Member field"))

    def __init__(self, club: Club, viewer: Viewer, **options: Any) -> None:
        super().__init__(**options)
        self._club = club
        self._member_fields = {
            str(field.id): field for field in club_fields(club) if field.readers(viewer).everyone
        }
        self.field.offer({key: field.label for key, field in self._member_fields.items()})
        self.ways = {"rating": gettext("Into quads: fours by rating")}
        if viewer.private_details.everyone:
            self.ways["age"] = gettext("By age")
        if self._member_fields:
            self.ways["field"] = gettext("By a member field")
        self.by.choices = dict(self.ways)

    def way(self, section: Section) -> Way:
        """Call this before the club is locked, since ratings may take a replay."""
        if self.by.data not in self.ways:
            raise Refusal(gettext("Choose one of these ways."), "by")
        if self.by.data == "age":
            limits = read_age_limits(self.limits.data or "")
            return ByAge(limits, self.day.data or section.event.starts_on, self.names_ages.data)
        if self.by.data == "field":
            if self.field.data not in self._member_fields:
                raise Refusal(gettext("Choose one from the list."), "field")
            return ByField(self._member_fields[self.field.data])
        return InFours(read_strengths(self._club, section))
