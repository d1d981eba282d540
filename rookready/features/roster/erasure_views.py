"""Erasing a member or a guardian."""

from flask import Blueprint, abort, flash, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.home_cards import home_card
from rookready.core.events.models import Entry
from rookready.core.identity import erasing
from rookready.core.identity.guests import visits_by_guest
from rookready.core.identity.mentions import Identity, certain_children, mentions_of
from rookready.core.identity.rewrites import rewrite_is_owed
from rookready.core.members.models import Member
from rookready.core.members.names import loose_key
from rookready.features.roster.identity_forms import EraseForm, MentionsForm
from rookready.sdk import Refusal, gettext, lazy_gettext

pages = Blueprint("erasures", __name__, url_prefix=f"{CLUB_PREFIX}/members/<id:member_id>")

_UNFINISHED = lazy_gettext(
    "An erased name may still be readable in the database's file on the server. The server keeps trying to rewrite it. "
    "If this notice stays on the home page, ask whoever runs the server to check for a full disk."
)


@pages.route("/erase", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def member(member_id: int) -> ResponseReturnValue:
    club = current_club()
    member = in_club_or_404(Member, member_id)
    member.check_not_erased()
    visits = visits_by_guest(club).get(loose_key(member.name), [])
    form = EraseForm(as_guest=[str(visit.entry_id) for visit in visits] if request.method == "GET" else None)
    form.as_guest.offer({str(visit.entry_id): str(visit) for visit in visits})
    form.offer_mentions(mentions_of(club, Identity.of_member(member)))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            if loose_key(form.data["name"]) != loose_key(member.name):
                raise Refusal(gettext("Type %(name)s to confirm.", name=member.name), "name")
            entries = [in_club_or_404(Entry, int(key)) for key in form.data["as_guest"] or ()]
            erasing.erase_member(current_actor(), member, entries, form.chosen_mentions())
            flash(gettext("They are erased. Nobody else's rating has changed."))
            tell_if_unfinished()
            return see_other("members.profile", member_id=member_id)
    children = certain_children(club, Identity.of_member(member))
    return render_form("features/roster/erase.html", form, member=member, visits=visits, children=children)


@pages.route("/guardians/<id:account_id>/erase", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def guardian(member_id: int, account_id: int) -> ResponseReturnValue:
    guardians = {account.id: account for account in in_club_or_404(Member, member_id).guardians}
    guardian = guardians.get(account_id) or abort(404)
    form = MentionsForm()
    form.offer_mentions(mentions_of(current_club(), Identity.of_guardian(guardian)))
    if form.validate_on_submit():
        with refusal_flashed():
            erasing.erase_guardian(current_actor(), guardian, form.chosen_mentions())
            flash(gettext("The guardian is erased."))
            tell_if_unfinished()
        return see_other("links.access", member_id=member_id)
    return render_form(
        "features/roster/erase_guardian.html",
        form,
        member_id=member_id,
        guardian=guardian,
        children=certain_children(current_club(), Identity.of_guardian(guardian)),
    )


def tell_if_unfinished() -> None:
    if rewrite_is_owed():
        flash(str(_UNFINISHED), "warning")


@home_card(position=5)
def _unfinished_erasure_card() -> Markup | None:
    if current_viewer().can(Permission.MANAGE_MEMBERS) and rewrite_is_owed():
        return Markup('<p class="notice warning">{}</p>').format(str(_UNFINISHED))
    return None
