"""The roster."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from flask import Blueprint
from msgspec import UNSET, Struct, UnsetType

from rookready.base.access.permissions import Role
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.custom_fields.values import visible_values
from rookready.core.members import models
from rookready.core.members.roster import roster_query
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.plugins.member_fields import plugin_fields, plugin_values, roster_columns
from rookready.features.api.declaring import API_CLUB_PREFIX, endpoint
from rookready.features.api.paging import Page, RecordsQuery, records_page
from rookready.features.api.queries import Query, Search
from rookready.sdk.text import tidy

pages = Blueprint("api_members", __name__, url_prefix=f"{API_CLUB_PREFIX}/members")


class Guardian(Struct):
    """`email` is null except for coaches and admins."""

    name: str
    email: str | None


class PrivateDetails(Struct):
    """`recorded_rating` is the figure on the roster, from which a club rating may start.

    `plugin_fields`, such as a FIDE ID, go by their headings in the roster's file. A failing plugin's are missing.
    """

    email: str | None
    phone: str | None
    birth_date: date | None
    birth_year: int | None
    recorded_rating: int | None
    parent_name: str | None
    parent_emails: list[str]
    parent_phone: str | None
    guardians: list[Guardian]
    plugin_fields: dict[str, str]


class Member(Struct):
    """`fields` has the club's own fields by label, and `plugin_columns` the roster's columns from plugins.

    Those hold only what the account may see. `private` is there only for the member, their guardians, coaches and
    admins.
    """

    id: int
    name: str
    first_name: str
    last_name: str
    staff_roles: list[Role]
    archived_on: date | None
    erased: bool
    fields: dict[str, str]
    plugin_columns: dict[str, str]
    private: PrivateDetails | UnsetType = UNSET


class MembersQuery(RecordsQuery):
    q: Search = ""
    show: Literal["current", "former", "staff"] = "current"


@endpoint(pages, "")
def members(query: MembersQuery) -> Page[Member]:
    """The members, in order of id."""
    found = roster_query(current_club(), current_viewer(), tidy(query.q), query.show, "name")
    rows, following = records_page(found, models.Member.id, query)
    return Page(_described(rows), following)


@endpoint(pages, "/<id:member_id>")
def member(member_id: int, query: Query) -> Member:
    """One member, current or former."""
    return _described([in_club_or_404(models.Member, member_id)])[0]


def _described(rows: Sequence[models.Member]) -> list[Member]:
    viewer = current_viewer()
    ids = [row.id for row in rows]
    custom = visible_values(current_club(), viewer, ids)
    columns = roster_columns(current_actor(), viewer, ids)
    private_ids = [row.id for row in rows if row.id in viewer.private_details and not row.erased_on]
    from_plugins = _plugin_fields_of(private_ids)
    described = []
    for row in rows:
        cells = {str(title): column[row.id] for title, column in columns.items() if row.id in column}
        described.append(
            Member(
                id=row.id,
                name=row.name,
                first_name=row.first_name,
                last_name=row.last_name,
                staff_roles=row.staff_roles,
                archived_on=row.archived_on,
                erased=row.erased_on is not None,
                fields={field.label: texts[row.id] for field, texts in custom.items() if row.id in texts},
                plugin_columns={title: str(cell.text) for title, cell in cells.items() if cell.text},
                private=_private_details(row, from_plugins.get(row.id, {}))
                if row.id in private_ids
                else UNSET,
            )
        )
    return described


def _plugin_fields_of(member_ids: list[int]) -> dict[int, dict[str, str]]:
    """The filled fields by member id. A plugin that fails costs these, and not the roster."""
    fields = plugin_fields(current_actor())
    try:
        values = plugin_values(fields, member_ids)
    except PluginFailure:
        return {}
    return {
        member_id: {field.heading: text for field, text in zip(fields, texts, strict=True) if text}
        for member_id, texts in values.items()
    }


def _private_details(row: models.Member, from_plugins: dict[str, str]) -> PrivateDetails:
    sees_addresses = current_viewer().private_details.everyone
    return PrivateDetails(
        email=row.email or None,
        phone=row.phone or None,
        birth_date=row.birth_date,
        birth_year=row.birth_date.year if row.birth_date else row.birth_year,
        recorded_rating=row.club_rating,
        parent_name=row.parent_name or None,
        parent_emails=row.parent_emails,
        parent_phone=row.parent_phone or None,
        guardians=[Guardian(each.name, each.email if sees_addresses else None) for each in row.guardians],
        plugin_fields=from_plugins,
    )
