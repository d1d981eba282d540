"""The progress report that a family or a coach prints."""

from urllib.parse import urlencode

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import in_language
from rookready.base.web.navigation import CLUB_PREFIX
from rookready.base.web.paging import PAGE_SIZE, requested_page
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.members.roster import people_among
from rookready.features.insights.coaching import coaching_list
from rookready.features.insights.coaching_filters import requested_filters
from rookready.features.insights.period_choice import requested_period
from rookready.features.insights.progress_report import progress_reports

pages = Blueprint("progress", __name__, url_prefix=CLUB_PREFIX)


@pages.get("/members/<id:member_id>/progress")
@requires(Permission.VIEW_CLUB)
def report(member_id: int) -> ResponseReturnValue:
    club, viewer = current_club(), current_viewer()
    person = people_among(club, [member_id]).get(member_id)
    if person is None or person.erased:
        abort(404)
    if person.id not in viewer.private_details:
        abort(403)
    choice = requested_period(club.today())
    with in_language(club.language):  # the sheet is in the club's language, and the menu in the reader's
        [(_person, progress)] = progress_reports(club, viewer, [person], choice.period)
    return render_template(
        "features/insights/progress.html", person=person, period_choice=choice, report=progress
    )


@pages.get("/coaching/progress")
@requires(Permission.SEE_PRIVATE_DETAILS)
def reports() -> ResponseReturnValue:
    """A report for each member on one page of the coach's list."""
    club, viewer = current_club(), current_viewer()
    choice = requested_period(club.today())
    page = coaching_list(club, viewer, requested_filters(choice.period), requested_page(), PAGE_SIZE).page
    with in_language(club.language):
        found = progress_reports(club, viewer, [row.person for row in page.items], choice.period)
    return render_template(
        "features/insights/progress_reports.html",
        reports=found,
        page=page,
        period_choice=choice,
        back_url=f"{url_for('coaching.index')}?{urlencode(request.args.to_dict())}",
    )
