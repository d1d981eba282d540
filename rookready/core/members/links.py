"""Tying accounts to members: invitations, guardians and unlinking."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import joinedload

from rookready.base.access.permissions import Permission
from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import create_account
from rookready.core.accounts.tokens import hash_token, new_token
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.members import log_actions
from rookready.core.members.addresses import without_addresses
from rookready.core.members.bulk_models import BatchedInvitation
from rookready.core.members.models import Invitation, Member
from rookready.core.members.public.choices import end_say_of
from rookready.core.members.roster import own_entry, viewer_for
from rookready.core.members.service import edit_member, keeping_an_admin
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import fold

INVITATION_DAYS = 14


@user_action
def invite(
    actor: Actor,
    member: Member,
    *,
    as_guardian: bool,
    newest_seen: int | None = None,
    token: str | None = None,
) -> str:
    """Return the link's token, which is not kept. A member's new link replaces their last one.

    `newest_seen` is the id of the newest open invitation that the admin knew of, or 0 if they knew of none.
    """
    if newest_seen is not None and any(
        each.id > newest_seen and each.as_guardian == as_guardian for each in open_invitations(member)
    ):
        raise Refusal(
            gettext(
                "An invitation has just been made, and its link still works. If you need a new one, invite again."
            )
        )
    if member.archived_on:
        raise Refusal(gettext("%(name)s is archived. Bring them back to the roster first.", name=member.name))
    if not as_guardian:
        if member.account_id:
            raise Refusal(gettext("%(name)s already has an account. Unlink it first.", name=member.name))
        _withdraw_own_invitations(member)
    token = token or new_token()
    add_invitation(actor, member, token, as_guardian=as_guardian)
    return token


def add_invitation(actor: Actor, member: Member, token: str, *, as_guardian: bool) -> Invitation:
    """Add one beside any that the member has. Call it inside a `user_action`."""
    invitation = Invitation(
        member=member,
        as_guardian=as_guardian,
        token_hash=hash_token(token),
        expires_at=utc_now() + timedelta(days=INVITATION_DAYS),
        invited_by=actor.account_id,
    )
    db.session.add(invitation)
    _record(actor, member, log_actions.GUARDIAN_INVITED if as_guardian else log_actions.INVITED)
    return invitation


def open_invitations(member: Member) -> list[Invitation]:
    query = select(Invitation).where(Invitation.member_id == member.id).order_by(Invitation.id)
    return [invitation for invitation in db.session.scalars(query) if still_works(invitation)]


def find_invitation(token: str) -> Invitation | None:
    invitation = db.session.scalar(select(Invitation).where(Invitation.token_hash == hash_token(token)))
    return invitation if invitation and still_works(invitation) else None


def still_works(invitation: Invitation) -> bool:
    return _is_current(invitation) and _may_invite(invitation.member.club, invitation.invited_by)


def open_invitations_in(club: Club) -> list[Invitation]:
    """All of the club's that still work. Each inviter is looked up once."""
    query = select(Invitation).where(Invitation.member.has(Member.club_id == club.id))
    current = list(filter(_is_current, db.session.scalars(query.options(joinedload(Invitation.member)))))
    inviters = {invitation.invited_by for invitation in current}
    allowed = {inviter for inviter in inviters if _may_invite(club, inviter)}
    return [invitation for invitation in current if invitation.invited_by in allowed]


def _is_current(invitation: Invitation) -> bool:
    return invitation.expires_at > utc_now() and not invitation.member.archived_on


def _may_invite(club: Club, account_id: int | None) -> bool:
    if account_id is None:
        return True
    inviter = viewer_for(club, account_id)
    return inviter is not None and inviter.can(Permission.MANAGE_MEMBERS)


@user_action
def withdraw_invitation(actor: Actor, invitation: Invitation) -> None:
    _record(actor, invitation.member, log_actions.INVITATION_WITHDRAWN)
    db.session.delete(invitation)


def accept_invitation(invitation: Invitation, account: Account) -> None:
    _accept(Actor(invitation.member.club, account.name, account.id), invitation.id, account)


@transaction()
def sign_up_by_invitation(invitation: Invitation, email: str, name: str, password: str) -> Account:
    account = create_account(email, name, password)
    accept_invitation(invitation, account)
    return account


@user_action
def _accept(actor: Actor, invitation_id: int, account: Account) -> None:
    invitation = db.session.scalar(select(Invitation).where(Invitation.id == invitation_id))
    if invitation is None:
        raise Refusal(gettext("This invitation has just been used or withdrawn."))
    if invitation.as_guardian:
        _withdraw_spare_slips(actor, invitation)
    db.session.delete(invitation)
    if invitation.as_guardian:
        add_guardian(actor, invitation.member, account)
    else:
        link_account(actor, invitation.member, account)


def _withdraw_spare_slips(actor: Actor, used: Invitation) -> None:
    """A slip that was lost and made again must not let its finder in. A link that was made singly stays."""
    query = select(Invitation).join(BatchedInvitation).where(Invitation.member_id == used.member_id)
    batched = db.session.scalars(query).all()
    if used in batched:
        for invitation in batched:
            if invitation is not used:
                withdraw_invitation(actor, invitation)


@user_action
def link_account(actor: Actor, member: Member, account: Account) -> None:
    member.check_not_erased()
    if member.account_id not in (None, account.id):
        raise Refusal(gettext("%(name)s already has another account.", name=member.name))
    existing = own_entry(actor.club, account.id)
    if existing and existing is not member:
        raise Refusal(
            gettext(
                "This account is already %(other)s in this club. "
                "To look after %(name)s with it, ask an admin for a guardian's invitation.",
                other=existing.name,
                name=member.name,
            )
        )
    member.account = account
    _withdraw_own_invitations(member)
    _record(actor, member, log_actions.ACCOUNT_LINKED, email=account.email)


@user_action
def unlink_account(actor: Actor, member: Member) -> None:
    if member.account:
        _record(actor, member, log_actions.ACCOUNT_UNLINKED, email=member.account.email)
        end_say_of(actor, member, member.account)
        with keeping_an_admin(actor.club):
            member.account = None


@user_action
def add_guardian(actor: Actor, member: Member, account: Account) -> None:
    member.check_not_erased()
    if member.account_id == account.id:
        raise Refusal(gettext("%(name)s can't be their own guardian.", name=member.name), "account")
    if account not in member.guardians:
        member.guardians.append(account)
        _record(actor, member, log_actions.GUARDIAN_ADDED, guardian=account.name, email=account.email)


@user_action
def remove_guardian(actor: Actor, member: Member, account: Account) -> bool:
    """Returns whether it cleared the parent's details too, since notices and invitations go to those."""
    if account not in member.guardians:
        return False
    end_say_of(actor, member, account)
    member.guardians.remove(account)
    _record(actor, member, log_actions.GUARDIAN_REMOVED, guardian=account.name, email=account.email)
    if not _is_named_as_parent(member, account):
        return False
    other_parent = without_addresses(member.parent_email, [account.email])
    edit_member(actor, member, parent_name="", parent_email=other_parent, parent_phone="")
    return True


def _is_named_as_parent(member: Member, account: Account) -> bool:
    """An address other than the account's may be the other parent's, even beside this guardian's name."""
    if member.parent_email:
        return account.email.lower() in map(str.lower, member.parent_emails)
    return fold(member.parent_name) == fold(account.name)


def _withdraw_own_invitations(member: Member) -> None:
    db.session.execute(delete(Invitation).where(Invitation.member_id == member.id, ~Invitation.as_guardian))


def _record(actor: Actor, member: Member, action: audit.Action, **values: str) -> None:
    audit.record(actor, action(member=member.name, **values), member_ids=[member.id])
