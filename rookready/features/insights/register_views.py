"""The register for coaches, its download, and one member's attendance for their family."""

from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import in_english
from rookready.base.web.navigation import CLUB_PREFIX, htmx
from rookready.base.web.paging import page_of, requested_page
from rookready.core.attendance.register import days_attended
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.clubs.downloads import download
from rookready.core.clubs.extras import REGISTER
from rookready.core.members.current import private_member_or_403
from rookready.features.insights.coaching_filters import filter_choices, requested_filters
from rookready.features.insights.period_choice import period_for_file, requested_period
from rookready.features.insights.register_table import register_sheet, register_table
from rookready.sdk import date_parts_text

pages = Blueprint("register", __name__, url_prefix=CLUB_PREFIX)
pages.before_request(REGISTER.require)

_ROWS_SHOWN = 100
#: As many columns as fit across an upright sheet of paper.
_DAYS_SHOWN = 20


@pages.get("/register")
@requires(Permission.TAKE_REGISTER)
def index() -> ResponseReturnValue:
    choice = requested_period(current_club().today())
    filters = requested_filters(choice.period)
    table = register_table(current_club(), current_viewer(), filters)
    return render_template(
        "features/insights/_register.html" if htmx else "features/insights/register.html",
        table=table,
        rows=page_of(table.rows, requested_page(), _ROWS_SHOWN),
        days=page_of(table.days, request.args.get("columns", 1, type=int), _DAYS_SHOWN),
        chosen=filters,
        period_choice=choice,
        **filter_choices(table.field_choices),
    )


@pages.get("/register.<any(csv, xlsx):extension>")
@requires(Permission.TAKE_REGISTER)
def file(extension: str) -> ResponseReturnValue:
    period = period_for_file(current_club().today())
    with in_english():
        sheet = register_sheet(register_table(current_club(), current_viewer(), requested_filters(period)))
    return download(f"register-{period.first}-to-{period.last}", extension, [sheet], dated=False)


@pages.get("/members/<id:member_id>/attendance")
@requires(Permission.VIEW_CLUB)
def member(member_id: int) -> ResponseReturnValue:
    club = current_club()
    found = private_member_or_403(member_id)
    choice = requested_period(club.today())
    days = days_attended(club, choice.period.first, choice.period.last, found.id).get(found.id, [])
    months = [
        (date_parts_text(month, "yMMMM"), list(own))
        for month, own in groupby(days, lambda day: day.replace(day=1))
    ]
    return render_template(
        "features/insights/attendance.html",
        member=found,
        days=days,
        months=months[::-1],
        period_choice=choice,
    )
