"""Withdrawing consent and giving it again."""

from sqlalchemy import func, select

from rookready.base.database import db, utc_now
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.members.models import Member
from rookready.core.members.public.choices import withdraw_rating_consent
from rookready.features.joining import log_actions
from rookready.features.joining.models import Consent


def consents_of(member: Member) -> list[Consent]:
    """The one last given or withdrawn comes first, and decides. A merge can leave an older one unwithdrawn."""
    last_act = func.coalesce(Consent.withdrawn_at, Consent.given_at)
    query = select(Consent).where(Consent.member_id == member.id)
    return list(db.session.scalars(query.order_by(last_act.desc(), Consent.id.desc())))


def unnoted_withdrawals(club: Club) -> list[Consent]:
    """One for each member."""
    query = select(Consent).where(
        Consent.club_id == club.id, Consent.withdrawn_at.is_not(None), ~Consent.is_noted
    )
    return list({each.member_id: each for each in db.session.scalars(query.order_by(Consent.id))}.values())


@user_action
def withdraw_consent(actor: Actor, member: Member) -> None:
    """All of it goes, since a member who applied twice or was merged may have several.

    So does consent to a public rating.
    """
    withdraw_rating_consent(actor, member)
    standing = [consent for consent in consents_of(member) if not consent.withdrawn_at]
    for consent in standing:
        consent.withdrawn_at = utc_now()
    if standing:
        audit.record(actor, log_actions.CONSENT_WITHDRAWN(member=member.name), member_ids=[member.id])


@user_action
def give_consent_again(actor: Actor, earlier: Consent) -> None:
    member = earlier.member
    consents = consents_of(member)
    if not consents or not consents[0].withdrawn_at:
        return
    for consent in consents:
        if consent.withdrawn_at:
            consent.is_noted = True  # there is nothing left for an admin to act on
    db.session.add(
        Consent(
            club_id=member.club_id,
            member=member,
            wording=earlier.wording,
            given_at=utc_now(),
            by_guardian=member.account_id != actor.account_id,
            given_by_id=actor.account_id,
        )
    )
    audit.record(actor, log_actions.CONSENT_GIVEN(member=member.name), member_ids=[member.id])


@user_action
def note_withdrawal(actor: Actor, member: Member) -> None:
    unnoted = [consent for consent in consents_of(member) if consent.withdrawn_at and not consent.is_noted]
    for consent in unnoted:
        consent.is_noted = True
    if unnoted:
        audit.record(actor, log_actions.WITHDRAWAL_NOTED(member=member.name), member_ids=[member.id])
