"""The groups that a club's members fall into by role, age or a member field, as far as a viewer may see them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from itertools import chain

from dateutil.relativedelta import relativedelta
from sqlalchemy import ColumnElement, func, select

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.models import CustomField, CustomValue, FieldKind
from rookready.core.custom_fields.values import club_fields
from rookready.core.members.age_groups import AGE_GROUPS, AgeGroup
from rookready.core.members.models import Member, MemberRole
from rookready.sdk import fold, gettext

#: The key of the members who have a guardian.
WITH_GUARDIANS = "guardian"
#: A list to choose from has this many of a field's values, the commonest. A URL may name any.
MOST_VALUES_OFFERED = 100
_LONGEST_VALUE_SHOWN = 40


@dataclass(frozen=True, eq=False)
class MemberGroup:
    #: It names the group in URLs, and notices store it.
    key: str
    title: str
    #: Narrows a query of `Member` to the group.
    condition: ColumnElement[bool]


@dataclass(frozen=True)
class FieldGroups:
    field: CustomField
    #: How many members have each stored text.
    counts: Mapping[str, int]
    today: date

    def offered(self) -> list[MemberGroup]:
        commonest = sorted(self.counts, key=lambda text: (-self.counts[text], text))[:MOST_VALUES_OFFERED]
        spellings = self._spellings()
        by_value = [self._holders_of(key, spellings[key]) for key in value_options(self.field, commonest)]
        if self.field.kind is FieldKind.DATE:
            return [*self._broad_groups(), *by_value]
        return [*by_value, *self._broad_groups()]

    def find(self, key: str) -> MemberGroup | None:
        if texts := self._spellings().get(key):
            return self._holders_of(key, texts)
        return next((group for group in self._broad_groups() if group.key == key), None)

    def _spellings(self) -> dict[str, list[str]]:
        spellings = defaultdict(list)
        for text in sorted(self.counts):
            spellings[value_key(self.field, text)].append(text)
        return spellings

    def _holders_of(self, key: str, texts: list[str]) -> MemberGroup:
        return MemberGroup(key, value_title(self.field, texts[0]), self._has(CustomValue.text.in_(texts)))

    def _broad_groups(self) -> list[MemberGroup]:
        label = self.field.label
        groups = [
            ("given", gettext("%(field)s: filled in", field=label), self._has()),
            ("blank", gettext("%(field)s: not given", field=label), ~self._has()),
        ]
        if self.field.kind is FieldKind.DATE:
            today = self.today.isoformat()
            groups.append(
                ("past", gettext("%(field)s: before today", field=label), self._has(CustomValue.text < today))
            )
            groups.append(
                (
                    "ahead",
                    gettext("%(field)s: today or later", field=label),
                    self._has(CustomValue.text >= today),
                )
            )
        return [MemberGroup(f"{self.field.id}-{key}", title, condition) for key, title, condition in groups]

    def _has(self, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
        holders = select(CustomValue.member_id).where(CustomValue.field_id == self.field.id, *conditions)
        return Member.id.in_(holders)


@dataclass(frozen=True)
class MemberGroups:
    roles: list[MemberGroup]
    ages: list[MemberGroup]
    fields: list[FieldGroups]

    def find(self, key: str) -> MemberGroup | None:
        """A group that is hidden from the viewer is not found, just like one that doesn't exist."""
        key = fold(key)
        fixed = (group for group in (*self.roles, *self.ages) if group.key == key)
        by_field = (each.find(key) for each in self.fields)
        return next(filter(None, chain(fixed, by_field)), None)


def member_groups(club: Club, viewer: Viewer) -> MemberGroups:
    """Only what the viewer may see of every member makes a group: being in one tells as much as the value."""
    today = club.today()
    ages = []
    if viewer.private_details.everyone:
        is_aged = _age_conditions(today)
        ages = [MemberGroup(each.key, str(each.title), is_aged[each.key]) for each in AGE_GROUPS]
    fields = [field for field in club_fields(club) if field.readers(viewer).everyone]
    counts = _value_counts(fields)
    return MemberGroups(
        _role_groups(viewer), ages, [FieldGroups(each, counts[each.id], today) for each in fields]
    )


def value_key(field: CustomField, text: str) -> str:
    """Names the members who have this value. Case and accents make no difference."""
    return f"{field.id}:{fold(text)}"


def value_title(field: CustomField, text: str) -> str:
    return f"{field.label}: {field.shown(text)[:_LONGEST_VALUE_SHOWN]}"


def value_options(field: CustomField, texts: Iterable[str]) -> dict[str, str]:
    """One of these stored texts for each key that they have, in the field's order."""
    in_order = sorted(set(texts), key=lambda text: (field.sort_key(text), text))
    return {value_key(field, text): text for text in in_order}


def _role_groups(viewer: Viewer) -> list[MemberGroup]:
    titles = {
        Role.ADMIN: gettext("Admins"),
        Role.COACH: gettext("Coaches"),
        Role.DIRECTOR: gettext("Directors"),
    }
    groups = [
        MemberGroup(role.value, title, Member.role_rows.any(MemberRole.role == role))
        for role, title in titles.items()
    ]
    groups.append(MemberGroup("staff", gettext("All staff"), Member.role_rows.any()))
    groups.append(MemberGroup("member", gettext("Members who aren't staff"), ~Member.role_rows.any()))
    if viewer.private_details.everyone:
        groups.append(MemberGroup(WITH_GUARDIANS, gettext("With a guardian"), Member.guardians.any()))
        has_no_way_in = Member.account_id.is_(None) & ~Member.guardians.any()
        groups.append(MemberGroup("no-account", gettext("No account or guardian"), has_no_way_in))
    return groups


@lru_cache(maxsize=3)  # they are slow to build, and the world's clubs are on three dates at most
def _age_conditions(today: date) -> Mapping[str, ColumnElement[bool]]:
    return {group.key: _is_aged(group, today) for group in AGE_GROUPS}


def _is_aged(group: AgeGroup, today: date) -> ColumnElement[bool]:
    latest_birth = today - relativedelta(years=group.ages.start)
    too_early = today - relativedelta(years=group.ages.stop)
    by_date = (Member.birth_date <= latest_birth) & (Member.birth_date > too_early)
    years = [year for year in range(too_early.year, latest_birth.year + 1) if group.holds(year, today)]
    return by_date | Member.birth_year.in_(years)


def _value_counts(fields: list[CustomField]) -> dict[int, dict[str, int]]:
    """By field id. A choice that nobody has yet is there too."""
    counts = {field.id: dict.fromkeys(field.choices, 0) for field in fields}
    for field in fields:
        if field.kind is FieldKind.YES_NO:
            counts[field.id] = {"yes": 0, "no": 0}
    query = (
        select(CustomValue.field_id, CustomValue.text, func.count())
        .where(CustomValue.field_id.in_(counts))
        .group_by(CustomValue.field_id, CustomValue.text)
    )
    for field_id, text, count in db.session.execute(query):
        counts[field_id][text] = count
    return counts
