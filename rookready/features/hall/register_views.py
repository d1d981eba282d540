"""The page on which a coach takes a day's register."""

from collections.abc import Collection
from datetime import date
from typing import Any

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer
from rookready.core.clubs.extras import REGISTER
from rookready.core.events.checks import check_has_come
from rookready.core.members.alphabet import alphabetically
from rookready.core.members.models import Member
from rookready.core.members.roster import members_with_roles, people
from rookready.features.hall.picker import kept_filters, picker_for
from rookready.features.hall.register_taking import day_sheet, take_register
from rookready.sdk import Refusal, gettext
from rookready.sdk.fields import EARLIEST_DAY

pages = Blueprint("register_day", __name__, url_prefix=CLUB_PREFIX)
pages.before_request(REGISTER.require)


@pages.get("/register/take")
@requires(Permission.TAKE_REGISTER)
def take() -> ResponseReturnValue:
    try:
        added, removed = (_ids(request.args.get(key, "").split()) for key in ("tick", "untick"))
        return _page(_requested_day(), added, removed)
    except Refusal as refusal:
        return _page(current_club().playing_day(), problem=str(refusal))


@pages.post("/register/take")
@requires(Permission.TAKE_REGISTER)
def save() -> ResponseReturnValue:
    """Only the ticks that differ from those the page opened with are saved, so two coaches can share a day."""
    day = _requested_day()
    ticked, was_ticked = _ids(request.form.getlist("here")), _ids(request.form.get("was", "").split())
    added, removed = ticked - was_ticked, was_ticked - ticked
    # Someone who chose another day, but never had it shown, may think that these ticks are for that one.
    names_another_day = request.form.get("day", day.isoformat()) != day.isoformat()
    if "show" in request.form or names_another_day:
        return _show_other_list(day, added, removed)
    night_id = request.form.get("night", type=int)
    completes = "complete" in request.form
    try:
        came = {member: member.id in ticked for member in _members(added | removed)}
        night = take_register(current_actor(), day, came, night_id, completes=completes)
    except Refusal as refusal:
        return _page(day, added, removed, problem=str(refusal)), 422
    if night and completes:
        flash(gettext("The register is saved, and %(night)s is completed.", night=night.name))
    elif night_id and came and not night:
        flash(gettext("The register is saved. The night is no longer open, so its check-in is unchanged."))
    elif came:
        flash(gettext("The register is saved."))
    else:
        flash(gettext("No tick was changed."))
    return see_other(".take", day=day, **kept_filters())


def _show_other_list(day: date, added: set[int], removed: set[int]) -> ResponseReturnValue:
    """Unsaved ticks go along to another group or search. They belong to their day, so leaving it is asked about."""
    wanted: dict[str, Any] = {key: request.form.get(key) or None for key in ("day", "q", "age", "group")}
    if not added and not removed:
        return see_other(".take", **wanted)
    if wanted["day"] != day.isoformat():
        return _page(day, added, removed, other_day_url=url_for(".take", **wanted)), 422
    night = request.form.get("night")
    return see_other(".take", **wanted, tick=_as_text(added), untick=_as_text(removed), night=night)


def _page(
    day: date,
    added: Collection[int] = (),
    removed: Collection[int] = (),
    *,
    problem: str = "",
    other_day_url: str = "",
) -> str:
    picker = picker_for(current_club(), current_viewer(), day)
    sheet = day_sheet(current_club(), day, picker, unsaved={*added, *removed})
    return render_template(
        "features/hall/register.html",
        sheet=sheet,
        picker=picker,
        ticked=sheet.here.union(added).difference(removed),
        problem=problem,
        other_day_url=other_day_url,
    )


def _requested_day() -> date:
    club = current_club()
    if not request.args.get("day"):
        return club.playing_day()
    day = request.args.get("day", type=date.fromisoformat)
    if day is None or day < EARLIEST_DAY:
        raise Refusal(gettext("Enter the day as a real date, such as 2026-03-05."))
    check_has_come(club, day)
    return day


def _ids(texts: list[str]) -> set[int]:
    try:
        return {int(text) for text in texts}
    except ValueError:
        raise Refusal(gettext("The ticks couldn't be read. Open the register again.")) from None


def _as_text(member_ids: set[int]) -> str | None:
    return " ".join(map(str, sorted(member_ids))) or None


def _members(member_ids: set[int]) -> list[Member]:
    if not member_ids <= people(current_club()).keys():
        raise Refusal(
            gettext("Someone on this page is no longer on the roster. Check the ticks, and save again.")
        )
    return alphabetically(members_with_roles(member_ids).values())
