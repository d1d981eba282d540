"""An admin's page for a member's account and guardians, and the page that an invitation opens."""

import secrets
from collections.abc import Mapping

from flask import Blueprint, abort, flash, render_template, session
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import UNCHOSEN, Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.core.accounts.forms import NewAccountForm
from rookready.core.accounts.logins import sign_in, signed_in_account
from rookready.core.accounts.models import Account
from rookready.core.accounts.passwords import check_password
from rookready.core.accounts.throttle import count_attempt
from rookready.core.accounts.tokens import derived_token, new_token
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.models import Club
from rookready.core.languages import hosted_by
from rookready.core.members import links
from rookready.core.members.age_groups import is_child
from rookready.core.members.models import Invitation, Member
from rookready.core.members.roster import accounts_in
from rookready.features.roster.forms import AddGuardianForm, GuardianSignUpForm, InviteForm
from rookready.sdk import Refusal, fold, gettext

pages = Blueprint("links", __name__)

_MEMBER = f"{CLUB_PREFIX}/members/<id:member_id>"
#: The admin's cookie has the seed of their latest link, so that reloading its page shows the same one.
#: Only the server can turn that into the link.
_LAST_INVITATION = "last_invitation_seed"


@pages.route(f"{_MEMBER}/access", methods=["GET", "POST"])
@requires(Permission.MANAGE_MEMBERS)
def access(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    taken = [member.account, *member.guardians]
    candidates = {str(account.id): account for account in accounts_in(current_club()) if account not in taken}
    form = AddGuardianForm()
    form.account.offer(
        UNCHOSEN | {key: f"{account.name} ({account.email})" for key, account in candidates.items()}
    )
    if form.validate_on_submit():
        with refusal_shown_on(form):
            links.add_guardian(current_actor(), member, candidates[form.data["account"]])
            flash(gettext("The guardian is added."))
            return see_other(".access", member_id=member_id)
    invitations = links.open_invitations(member)
    return render_form(
        "features/roster/access.html",
        form,
        member=member,
        invitations=invitations,
        parent_to_invite=_parent_to_invite(member),
        opening=secrets.token_hex(8),
        newest_seen=max((each.id for each in invitations), default=0),
    )


def _parent_to_invite(member: Member) -> str:
    """The first of the parents' addresses that is no guardian's yet."""
    taken = {guardian.email.lower() for guardian in member.guardians}
    return next((address for address in member.parent_emails if address.lower() not in taken), "")


@pages.post(f"{_MEMBER}/invitations")
@requires(Permission.MANAGE_MEMBERS)
def invite(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    form = InviteForm()
    with refusal_flashed():
        if not form.validate():
            raise Refusal(next(iter(form.email.errors), gettext("Choose whom to invite.")))
        as_guardian = form.data["kind"] == "guardian"
        request_key = f"{member_id} {form.data['kind']} {form.data['opening']}"
        earlier_key, seed = session.get(_LAST_INVITATION, ("", ""))
        is_reload = bool(form.data["opening"]) and request_key == earlier_key
        if not is_reload:
            seed = new_token()
        token = derived_token("invitation", seed)
        if not is_reload:
            newest_seen = form.data["newest_seen"]
            links.invite(
                current_actor(), member, as_guardian=as_guardian, newest_seen=newest_seen, token=token
            )
            session[_LAST_INVITATION] = request_key, seed
        elif links.find_invitation(token) is None:
            raise Refusal(gettext("That invitation has been used, has expired or was withdrawn."))
        facts = {
            "as_guardian": as_guardian,
            "link": shareable_url(".accept", token=token),
            "days": links.INVITATION_DAYS,
        }
        if mail_is_on() and form.data["email"] and not is_reload:
            _send_invitation(form.data["email"], member, facts)
        return render_template("features/roster/invited.html", member=member, **facts)
    return see_other(".access", member_id=member_id)


def _send_invitation(address: str, member: Member, facts: Mapping[str, object]) -> None:
    """A mail that fails is only reported, since the page still shows the link."""
    with refusal_flashed():
        send_mail(
            address,
            "invitation",
            club_language=member.club.language,
            club=member.club.name,
            member=member.name,
            inviter=current_actor().name,
            **facts,
        )
        flash(gettext("The invitation was sent to %(address)s.", address=address))


@pages.post(f"{_MEMBER}/invitations/<id:invitation_id>/withdraw")
@requires(Permission.MANAGE_MEMBERS)
def withdraw(member_id: int, invitation_id: int) -> ResponseReturnValue:
    invitations = links.open_invitations(in_club_or_404(Member, member_id))
    invitation = next((found for found in invitations if found.id == invitation_id), None) or abort(404)
    links.withdraw_invitation(current_actor(), invitation)
    flash(gettext("The invitation is withdrawn. Its link no longer works."))
    return see_other(".access", member_id=member_id)


@pages.post(f"{_MEMBER}/unlink")
@requires(Permission.MANAGE_MEMBERS)
def unlink(member_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    with refusal_flashed():
        links.unlink_account(current_actor(), member)
        flash(gettext("The account is unlinked from %(name)s.", name=member.name))
        if member_id == current_viewer().member_id:
            return see_other("home.start")
    return see_other(".access", member_id=member_id)


@pages.post(f"{_MEMBER}/guardians/<id:account_id>/remove")
@requires(Permission.MANAGE_MEMBERS)
def remove_guardian(member_id: int, account_id: int) -> ResponseReturnValue:
    member = in_club_or_404(Member, member_id)
    guardian = next((account for account in member.guardians if account.id == account_id), None) or abort(404)
    was_child = is_child(member, current_club().today())
    cleared_parent = links.remove_guardian(current_actor(), member, guardian)
    flash(
        gettext("%(guardian)s is no longer a guardian of %(name)s.", guardian=guardian.name, name=member.name)
    )
    if cleared_parent and member.parent_email:
        flash(
            gettext(
                "The parent's name and phone on the profile are cleared, and their address. %(email)s stays.",
                email=member.parent_email,
            )
        )
    elif cleared_parent:
        flash(gettext("The parent's name, email and phone on the profile were theirs, so they are cleared."))
    elif fold(member.parent_name) == fold(guardian.name):
        still_named = gettext(
            "The profile still names them as the parent, with the address %(email)s. Check that too.",
            email=member.parent_email,
        )
        flash(still_named, "warning")
    if was_child and not is_child(member, current_club().today()):
        warning = gettext(
            "%(member)s now counts as an adult. If they are a child, add a birth date or a parent's details.",
            member=member.name,
        )
        flash(warning, "warning")
    return see_other(".access", member_id=member_id)


def _club_that_invites(token: str) -> Club | None:
    invitation = links.find_invitation(token)
    return invitation.member.club if invitation else None


@pages.route("/invitations/<token>", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
@hosted_by(_club_that_invites)
def accept(token: str) -> ResponseReturnValue:
    invitation = links.find_invitation(token)
    if invitation is None:
        advice = gettext(
            "It has been used, has expired or was withdrawn. Sign in, or ask a club admin for a new one."
        )
        return error_page(404, gettext("This invitation no longer works"), advice)
    member = invitation.member
    account = signed_in_account()
    form = Form() if account else _sign_up_form(invitation)
    if form.validate_on_submit():
        with refusal_shown_on(form):
            if account:
                links.accept_invitation(invitation, account)
            else:
                sign_in(_sign_up(invitation, form))
            flash(gettext("Welcome to %(club)s.", club=member.club.name))
            return see_other("home.club", slug=member.club.slug)
    return render_form("features/roster/accept.html", form, member=member, as_guardian=invitation.as_guardian)


def _sign_up_form(invitation: Invitation) -> Form:
    """A member's account takes the name on the roster, and a guardian gives their own."""
    return GuardianSignUpForm() if invitation.as_guardian else NewAccountForm()


def _sign_up(invitation: Invitation, form: Form) -> Account:
    check_password(form.data["password"])  # first, so that a weak one costs no attempt
    # A taken address has to be refused, so one invitation may try only a few.
    count_attempt(f"invitation {invitation.id}", f"invitation {invitation.id}")
    name = form.data.get("name") or invitation.member.name
    return links.sign_up_by_invitation(invitation, form.data["email"], name, form.data["password"])
