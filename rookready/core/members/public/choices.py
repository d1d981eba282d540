"""Choosing a public name, marking adults, and giving and withdrawing consent to a public rating."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import select

from rookready.base.database import db, utc_now
from rookready.core.accounts.models import Account
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.members import log_actions
from rookready.core.members.age_groups import is_child
from rookready.core.members.models import Member
from rookready.core.members.public.models import NameChoice, NameForm, RatingConsent, Voice
from rookready.core.members.public_names import (
    PublicName,
    may_decide,
    public_name_of,
    public_names_by_member,
)
from rookready.sdk import Refusal, gettext


def family_voice(member: Member, account_id: int | None, today: date) -> Voice | None:
    """How the account speaks for the member, apart from being an admin."""
    if account_id and account_id == member.account_id:
        return Voice.MEMBER
    return Voice.GUARDIAN if may_decide(member, account_id, today) else None


def may_choose_full_name(member: Member, voice: Voice, today: date) -> bool:
    return voice is Voice.GUARDIAN or not is_child(member, today)


def replaces_guardians_choice(name: PublicName, voice: Voice | None, today: date) -> bool:
    """What a guardian chose for a child lasts until the member has grown up and chooses for themselves."""
    return voice is Voice.MEMBER and Voice.GUARDIAN in name.choices and not is_child(name.member, today)


@user_action
def choose_name(actor: Actor, member: Member, voice: Voice, form: NameForm | None) -> None:
    """`None` takes back the choice in this voice. For an admin's voice, the caller has checked the permission."""
    member.check_not_erased()
    today = actor.club.today()
    if voice is not Voice.ADMIN and voice is not family_voice(member, actor.account_id, today):
        raise Refusal(gettext("You can't choose for %(name)s.", name=member.name))
    if form is NameForm.FULL and not may_choose_full_name(member, voice, today):
        raise Refusal(gettext("Only a guardian can make a child's full name public."), "form")
    name = public_name_of(member)
    if replaces_guardians_choice(name, voice, today):
        _set_choice(actor, member, Voice.GUARDIAN, None, name.choices[Voice.GUARDIAN])
    _set_choice(actor, member, voice, form, name.choices.get(voice))


def can_be_marked(name: PublicName, today: date) -> bool:
    """Whether the club knows nothing of the member's age, and nobody has chosen their name."""
    member = name.member
    return not (name.choices or member.born or member.erased_on or is_child(member, today))


@user_action
def mark_adults(actor: Actor, member_ids: Collection[int]) -> int:
    """Show the full names of those who can be marked, and return how many they are. No other rule reads the mark."""
    today = actor.club.today()
    names = public_names_by_member(actor.club, member_ids).values()
    members = [name.member for name in names if can_be_marked(name, today)]
    for member in members:
        _set_choice(actor, member, Voice.ADMIN, NameForm.FULL, None)
    return len(members)


def _set_choice(
    actor: Actor, member: Member, voice: Voice, form: NameForm | None, earlier: NameChoice | None
) -> None:
    label = log_actions.NAME_CHOICES[voice]
    before = {label: log_actions.NAME_FORMS[earlier.form] if earlier else None}
    after = {label: log_actions.NAME_FORMS[form] if form else None}
    if form:
        if earlier and (earlier.form, earlier.chosen_by_id) == (form, actor.account_id):
            return
        choice = earlier or NameChoice(member_id=member.id, voice=voice)
        choice.form, choice.chosen_at, choice.chosen_by_id = form, utc_now(), actor.account_id
        db.session.add(choice)
    elif earlier:
        db.session.delete(earlier)
    else:
        return
    # The same choice by another guardian is logged too, since it may count where the first no longer did.
    changed = log_actions.PUBLIC_NAME_CHOSEN(member=member.name)
    audit.record(actor, changed, before if before != after else None, after, member_ids=[member.id])


def rating_consents_of(member: Member) -> list[RatingConsent]:
    """The newest first."""
    query = select(RatingConsent).where(RatingConsent.member_id == member.id)
    return list(db.session.scalars(query.order_by(RatingConsent.given_at.desc(), RatingConsent.id.desc())))


def standing_consent(member: Member) -> RatingConsent | None:
    today = member.club.today()
    for consent in rating_consents_of(member):
        if not consent.withdrawn_at and may_decide(member, consent.given_by_id, today):
            return consent
    return None


@user_action
def agree_to_public_rating(actor: Actor, member: Member) -> None:
    if not may_decide(member, actor.account_id, actor.club.today()):
        raise Refusal(gettext("Only an adult member, or a child's guardian, can agree to a public rating."))
    if standing_consent(member):
        return
    by_guardian = member.account_id != actor.account_id
    db.session.add(
        RatingConsent(
            member_id=member.id, given_at=utc_now(), by_guardian=by_guardian, given_by_id=actor.account_id
        )
    )
    audit.record(actor, log_actions.RATING_CONSENT_GIVEN(member=member.name), member_ids=[member.id])


@user_action
def withdraw_rating_consent(actor: Actor, member: Member) -> None:
    _withdraw(actor, member, rating_consents_of(member))


def end_say_of(actor: Actor, member: Member, account: Account) -> None:
    """Take back what an account made public, as its link to the member ends. What it made private stays so."""
    _withdraw(actor, member, [each for each in rating_consents_of(member) if each.given_by_id == account.id])
    for voice, choice in public_name_of(member).choices.items():
        if voice is not Voice.ADMIN and choice.chosen_by_id == account.id and choice.form is NameForm.FULL:
            _set_choice(actor, member, voice, None, choice)


def _withdraw(actor: Actor, member: Member, consents: list[RatingConsent]) -> None:
    standing = [consent for consent in consents if not consent.withdrawn_at]
    for consent in standing:
        consent.withdrawn_at, consent.withdrawn_by_id = utc_now(), actor.account_id
    if standing:
        audit.record(actor, log_actions.RATING_CONSENT_WITHDRAWN(member=member.name), member_ids=[member.id])
