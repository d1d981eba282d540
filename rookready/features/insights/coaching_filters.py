"""What a coach can narrow the list by, apart from ratings: a name, an age group and the club's own fields."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from rookready.base.access.viewer import Viewer
from rookready.base.web.navigation import search_text
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.groups import value_key, value_options, value_title
from rookready.core.custom_fields.values import visible_values
from rookready.core.members.age_groups import AGE_GROUPS, AgeGroup, birth_dates, find_age_group
from rookready.core.members.roster import former_member_ids, member_ids_by_name
from rookready.core.ratings.period import Period
from rookready.sdk import gettext
from rookready.sdk.text import fold

#: A custom field with more different values than this is no use as a filter.
_MAX_FILTER_VALUES = 30


@dataclass(frozen=True)
class Filters:
    period: Period
    search: str = ""
    age_group: AgeGroup | None = None
    #: A custom field's id and a value, with a colon between.
    field: str = ""
    view: str = ""
    system: str = ""
    list_key: str = ""
    sort: str = ""


class Narrowed(NamedTuple):
    #: The members' ids, in order of name.
    member_ids: list[int]
    #: How many the age filter had to leave out because their birth date is missing.
    without_birth_date: int
    #: The title of each choice of the filter by custom field, by its key.
    field_choices: Mapping[str, str]


class _FieldValue(NamedTuple):
    """One value of a custom field, as a choice of the filter."""

    title: str
    member_ids: set[int]


def requested_filters(period: Period) -> Filters:
    return Filters(
        period=period,
        search=search_text(),
        age_group=find_age_group(request.args.get("age", "")),
        field=request.args.get("field", ""),
        view=request.args.get("view", ""),
        system=request.args.get("system", ""),
        list_key=request.args.get("list", ""),
        sort=request.args.get("sort", ""),
    )


def filter_choices(field_choices: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """What a page's filters by age and by member field offer, under the names that its template uses."""
    return {
        "age_choices": {"": gettext("All ages")} | {group.key: group.title for group in AGE_GROUPS},
        "field_choices": {"": gettext("Any group"), **field_choices},
    }


def narrowed(club: Club, viewer: Viewer, filters: Filters, former_ids: Collection[int] = ()) -> Narrowed:
    """The current members who pass the filters, among those whose ratings the viewer may see.

    A former member is considered too if their id is in `former_ids`.
    """
    found = member_ids_by_name(club, fold(filters.search).split(), current_only=not former_ids)
    if former_ids:
        left_out = former_member_ids(club).difference(former_ids)
        found = [member_id for member_id in found if member_id not in left_out]
    visible = viewer.ratings
    if not visible.everyone:
        found = [member_id for member_id in found if member_id in visible]
    field_values = _field_values(club, viewer)
    if filters.field:
        chosen = field_values.get(fold(filters.field))
        found = [member_id for member_id in found if chosen and member_id in chosen.member_ids]
    without_birth_date = 0
    if group := filters.age_group:
        today = club.today()
        born = birth_dates(club, viewer)
        with_birth_date = [member_id for member_id in found if member_id in born]
        without_birth_date = len(found) - len(with_birth_date)
        found = [member_id for member_id in with_birth_date if group.holds(born[member_id], today)]
    return Narrowed(found, without_birth_date, {key: value.title for key, value in field_values.items()})


def _field_values(club: Club, viewer: Viewer) -> dict[str, _FieldValue]:
    """The values of custom fields that the list can be filtered by, under the keys that `Filters.field` takes."""
    found = {}
    for field, text_by_member in visible_values(club, viewer).items():
        holders = defaultdict(set)
        for member_id, text in text_by_member.items():
            holders[value_key(field, text)].add(member_id)
        if len(holders) > _MAX_FILTER_VALUES:
            continue
        for key, text in value_options(field, text_by_member.values()).items():
            found[key] = _FieldValue(value_title(field, text), holders[key])
    return found
