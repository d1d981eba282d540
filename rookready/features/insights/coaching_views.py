"""The coach's page, its download, and its chart of several members."""

import sys
from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import in_english
from rookready.base.web.navigation import CLUB_PREFIX, htmx, local_path
from rookready.base.web.paging import PAGE_SIZE, requested_page
from rookready.core.clubs.current import current_club, current_viewer
from rookready.core.clubs.downloads import download
from rookready.core.members.roster import Person, people
from rookready.core.members.shortlist import shortlist
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.ratings.headline import headline_first, leading_system
from rookready.core.ratings.systems import find_system
from rookready.features.insights import attendance, coaching
from rookready.features.insights.coaching_filters import filter_choices, requested_filters
from rookready.features.insights.coaching_sheet import coaching_sheet, file_subject
from rookready.features.insights.members_chart import members_chart
from rookready.features.insights.period_choice import period_for_file, requested_period
from rookready.features.insights.trends import MAX_LINES

pages = Blueprint("coaching", __name__, url_prefix=CLUB_PREFIX)


def _system_choices() -> dict[str, str]:
    return {system.plugin.name: system.plugin.title for system in headline_first(current_club())}


@pages.get("/coaching")
@requires(Permission.SEE_ALL_RATINGS)
def index() -> ResponseReturnValue:
    choice = requested_period(current_club().today())
    filters = requested_filters(choice.period)
    found = coaching.coaching_list(current_club(), current_viewer(), filters, requested_page(), PAGE_SIZE)
    query = choice.query
    if found.lead:
        query["system"] = found.lead.plugin.name
    if found.list_key:
        query["list"] = found.list_key
    return render_template(
        "features/insights/_coaching.html" if htmx else "features/insights/coaching.html",
        found=found,
        chosen=filters,
        period_choice=choice,
        query=query,
        ticked=request.args.getlist("ticked", int),
        sparklines=coaching.sparklines(found),
        system_choices=_system_choices(),
        rules=coaching,
        attendance=attendance,
        max_lines=MAX_LINES,
        **filter_choices(found.field_choices),
    )


@pages.get("/coaching.<any(csv, xlsx):extension>")
@requires(Permission.SEE_ALL_RATINGS)
def file(extension: str) -> ResponseReturnValue:
    period = period_for_file(current_club().today())
    filters = requested_filters(period)
    with in_english():
        found = coaching.coaching_list(current_club(), current_viewer(), filters, number=1, size=sys.maxsize)
        return download(file_subject(found, period), extension, [coaching_sheet(found, period)], dated=False)


@pages.get("/coaching/chart")
@requires(Permission.SEE_ALL_RATINGS)
def chart() -> ResponseReturnValue:
    club = current_club()
    choice = requested_period(club.today())
    everyone = people(club)
    ticked = _ticked_members(everyone)
    member_ids = [person.id for person in ticked]
    system = find_system(club, request.args.get("system", "")) or leading_system(club)
    system_name = system.plugin.name if system else ""
    list_key = request.args.get("list", "")
    drawn = failure = None
    try:
        if system:
            drawn = members_chart(system, ticked[:MAX_LINES], choice.period, list_key)
    except PluginFailure as error:
        failure = error
    back = _list_to_go_back_to()
    same_chart: dict[str, Any] = {"member": member_ids, "system": system_name, "back": back, **choice.query}
    return render_template(
        "features/insights/chart.html",
        drawn=drawn,
        failure=failure,
        ticked=ticked,
        others=shortlist(
            person for person in everyone.values() if not person.archived and person.id not in member_ids
        ),
        systems=_system_choices(),
        system=system_name,
        chosen_list=list_key if drawn and list_key in drawn.lists else None,
        list_url=partial(url_for, ".chart", **same_chart),
        period_choice=choice,
        back=back,
        back_url=_with_ticks(back, member_ids),
        max_lines=MAX_LINES,
    )


def _ticked_members(everyone: Mapping[int, Person]) -> list[Person]:
    """The members that the URL names, in its order and without repeats."""
    member_ids = dict.fromkeys(request.args.getlist("member", int))
    return [everyone[member_id] for member_id in member_ids if member_id in everyone]


def _list_to_go_back_to() -> str:
    """The coach's list with the filters that the chart was reached from."""
    plain = url_for(".index")
    back = local_path(request.args.get("back"))
    return back if back and back.startswith(f"{plain}?") else plain


def _with_ticks(url: str, member_ids: list[int]) -> str:
    if not member_ids:
        return url
    separator = "&" if "?" in url else "?"
    return url + separator + urlencode({"ticked": member_ids}, doseq=True)
