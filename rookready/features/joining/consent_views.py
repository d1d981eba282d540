"""A member's consent. These pages stay when the extra is off, since consent can always be withdrawn."""

from flask import Blueprint, abort, flash, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.home_cards import home_card
from rookready.core.members.current import private_member_or_403
from rookready.core.members.models import Member
from rookready.features.joining import consents
from rookready.features.joining.models import Consent
from rookready.sdk import gettext

pages = Blueprint("consents", __name__, url_prefix=f"{CLUB_PREFIX}/members/<id:member_id>/consent")


@home_card(position=13)
def _withdrawals_card() -> Markup | None:
    if not current_viewer().can(Permission.MANAGE_MEMBERS):
        return None
    withdrawals = consents.unnoted_withdrawals(current_club())
    if not withdrawals:
        return None
    return Markup(render_template("features/joining/_withdrawals.html", withdrawals=withdrawals))


@pages.app_template_global()
def shown_consent(member: Member) -> Consent | None:
    """The consent that a profile reports: the one last given or withdrawn."""
    if member.id not in current_viewer().private_details:
        return None
    return next(iter(consents.consents_of(member)), None)


@pages.get("")
@requires(Permission.VIEW_CLUB)
def show(member_id: int) -> ResponseReturnValue:
    member = private_member_or_403(member_id)
    return render_template(
        "features/joining/consent.html", member=member, consents=consents.consents_of(member)
    )


@pages.post("/withdraw")
@requires(Permission.VIEW_CLUB)
def withdraw(member_id: int) -> ResponseReturnValue:
    consents.withdraw_consent(current_actor(), private_member_or_403(member_id))
    flash(gettext("Consent is withdrawn. The club's admins see this on their home page."))
    return see_other(".show", member_id=member_id)


@pages.post("/<id:consent_id>/again")
@requires(Permission.VIEW_CLUB)
def give_again(member_id: int, consent_id: int) -> ResponseReturnValue:
    earlier = in_club_or_404(Consent, consent_id)
    if earlier.member_id != member_id:
        abort(404)
    if member_id not in current_viewer().family:
        abort(403)
    consents.give_consent_again(current_actor(), earlier)
    flash(gettext("Consent is given."))
    return see_other(".show", member_id=member_id)


@pages.post("/noted")
@requires(Permission.MANAGE_MEMBERS)
def note(member_id: int) -> ResponseReturnValue:
    consents.note_withdrawal(current_actor(), in_club_or_404(Member, member_id))
    return see_other("home.club")
