"""What check-in says of each member beside their name, and narrowing it or the register by age or a field."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from flask import request

from rookready.base.access.viewer import Viewer
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.groups import value_key, value_options
from rookready.core.custom_fields.models import CustomField, FieldKind
from rookready.core.custom_fields.values import visible_values
from rookready.core.members.age_groups import AGE_GROUPS, AgeGroup, birth_dates, find_age_group, possible_ages
from rookready.sdk import gettext

#: A chip has room for this many fields.
_MOST_FIELDS_SHOWN = 2
#: A field with more different values than this makes no groups.
_MOST_VALUES = 60
_GROUPING_KINDS = (FieldKind.CHOICE, FieldKind.TEXT, FieldKind.NUMBER, FieldKind.YES_NO)


@dataclass(frozen=True)
class Picker:
    """It holds only what the viewer may see of everyone, so a blank never stands for something hidden."""

    #: Ages on the day that the picker is for, by member id.
    ages: Mapping[int, list[int]]
    #: Each field's stored texts, by member id.
    values: Mapping[CustomField, Mapping[int, str]]
    #: The URL's filters. `group` is a field's id, a colon and a folded value.
    age_group: AgeGroup | None
    group: str

    @property
    def is_filtered(self) -> bool:
        return bool(self.age_group or self.group)

    def fits(self, member_id: int) -> bool:
        if self.age_group and self._youngest_age(member_id) not in self.age_group.ages:
            return False
        if not self.group:
            return True
        return any(
            value_key(field, texts[member_id]) == self.group
            for field, texts in self.values.items()
            if member_id in texts
        )

    def age_of(self, member_id: int) -> str:
        ages = self.ages.get(member_id, [])
        if len(ages) > 1:
            return gettext("age %(younger)s or %(older)s", younger=ages[0], older=ages[1])
        return gettext("age %(years)s", years=ages[0]) if ages else ""

    def _youngest_age(self, member_id: int) -> int | None:
        return min(self.ages.get(member_id, []), default=None)

    def facts_of(self, member_id: int | None) -> str:
        """Their age, and their values in the fields that the roster shows or that are a choice."""
        if member_id is None:
            return ""
        shown = [field for field in self.values if field.on_roster or field.kind is FieldKind.CHOICE]
        facts = [self.age_of(member_id)]
        for field in shown[:_MOST_FIELDS_SHOWN]:
            value = field.shown(self.values[field].get(member_id, ""))
            speaks_for_itself = field.kind in (FieldKind.CHOICE, FieldKind.TEXT)
            facts.append(f"{field.label}: {value}" if value and not speaks_for_itself else value)
        return " · ".join(fact for fact in facts if fact)

    @property
    def age_options(self) -> dict[str, str]:
        return {group.key: group.title for group in AGE_GROUPS} if self.ages else {}

    @property
    def group_options(self) -> dict[CustomField, dict[str, str]]:
        """The values that each field has, by the key that the URL uses."""
        options = {}
        for field, texts in self.values.items():
            found = {key: field.shown(text) for key, text in value_options(field, texts.values()).items()}
            if 0 < len(found) <= _MOST_VALUES:
                options[field] = found
        return options


def picker_for(club: Club, viewer: Viewer, day: date) -> Picker:
    born = birth_dates(club, viewer) if viewer.private_details.everyone else {}
    values = {
        field: texts
        for field, texts in visible_values(club, viewer).items()
        if field.readers(viewer).everyone and field.kind in _GROUPING_KINDS
    }
    return Picker(
        ages={member_id: possible_ages(each, day) for member_id, each in born.items()},
        values=values,
        age_group=find_age_group(request.args.get("age", "")) if born else None,
        group=request.args.get("group", "") if values else "",
    )


def kept_filters() -> dict[str, str]:
    """The URL's filters, for a link or redirect that leads back to the same list."""
    return {key: request.args[key] for key in ("q", "age", "group") if request.args.get(key)}
