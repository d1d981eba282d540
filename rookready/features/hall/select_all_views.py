"""The check-in page's "Select all" and "Select none"."""

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, in_club_or_404
from rookready.core.events.models import Section
from rookready.core.members.roster import members_with_roles, people
from rookready.features.hall.picker import kept_filters
from rookready.features.hall.select_all import check_in_all, take_out_all
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import listed

pages = Blueprint("select_all", __name__, url_prefix=CLUB_PREFIX)
pages.add_app_template_global(kept_filters)

_MOST_NAMED = 5


@pages.post("/sections/<id:section_id>/players/all")
@requires(Permission.RUN_EVENTS)
def tap(section_id: int) -> ResponseReturnValue:
    """The button sends the keys of the chips that were shown, as `all` or as `none`."""
    section = in_club_or_404(Section, section_id)
    keys = set(request.form.get("all", request.form.get("none", "")).split())
    member_ids = [member_id for member_id in people(current_club()) if f"m{member_id}" in keys]
    # They are entered in the same order, whatever the director's language.
    members = sorted(members_with_roles(member_ids).values(), key=lambda each: (each.sort_name, each.id))
    with refusal_flashed():
        if "all" not in request.form:
            take_out_all(current_actor(), section, members)
        elif left_out := check_in_all(current_actor(), section, members):
            names = [member.name for member in left_out[:_MOST_NAMED]]
            if len(left_out) > _MOST_NAMED:
                names.append(gettext("%(count)s more", count=len(left_out) - _MOST_NAMED))
            warning = ngettext(
                "%(num)s member is in another section or archived, and was left out: %(names)s.",
                "%(num)s members are in another section or archived, and were left out: %(names)s.",
                len(left_out),
                names=listed(names),
            )
            flash(warning, "warning")
    return see_other("players.check_in", section_id=section_id, **kept_filters())
