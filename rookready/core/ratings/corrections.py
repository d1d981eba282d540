"""An admin setting a rating by hand, and taking that back."""

from datetime import date

from rookready.base.database import db
from rookready.base.terms import Phrase, Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Topic
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.models import Correction
from rookready.sdk import Refusal, gettext, lazy_gettext

CORRECTED = audit.Action(
    "correction.made",
    Topic.RATING,
    lazy_gettext("Corrected the %(system)s rating of %(member)s as of %(day)s"),
)
WITHDRAWN = audit.Action(
    "correction.withdrawn",
    Topic.RATING,
    lazy_gettext("Withdrew the correction of %(day)s to the %(system)s rating of %(member)s"),
)
RATING = Term("correction.rating", lazy_gettext("Rating"))
REASON = Term("correction.reason", lazy_gettext("Reason"))
UNRATED = Term("correction.unrated", lazy_gettext("unrated"))


def correct_rating(
    actor: Actor, system: ClubHooks, member: Member, rating: int, reason: str, day: date, list_key: str = ""
) -> Correction:
    # The replay is read before the club is locked, so that a long one holds up no one's results.
    replay = replay_of(system)
    member.check_not_erased()
    if not replay.takes_corrections or list_key not in replay.list_titles:
        raise Refusal(gettext("%(system)s ratings can't be corrected by hand.", system=system.plugin.title))
    if not reason:
        raise Refusal(gettext("Say why. The member will read it in their history."), "reason")
    if day > actor.club.today():
        raise Refusal(gettext("A correction can't be dated in the future."), "day")
    standing = replay.standing(list_key, member.id, day, latest=False)
    correction = Correction(
        club_id=actor.club.id,
        member_id=member.id,
        system=system.plugin.name,
        list_key=list_key,
        day=day,
        rating=rating,
        reason=reason,
        made_by=actor.name,
    )
    what = CORRECTED(system=system.plugin.logged_title, member=member.name, day=day)
    _save(actor, correction, what, str(standing.rating) if standing else UNRATED)
    return correction


@user_action
def _save(actor: Actor, correction: Correction, what: Phrase, rating_before: str | Term) -> None:
    correction.made_order = actor.club.next_in_order()
    db.session.add(correction)
    audit.record(actor, what, {RATING: rating_before}, _facts(correction), [correction.member_id])


@user_action
def withdraw_correction(actor: Actor, system: ClubHooks, correction: Correction) -> None:
    what = WITHDRAWN(day=correction.day, system=system.plugin.logged_title, member=correction.member.name)
    audit.record(actor, what, before=_facts(correction), member_ids=[correction.member_id])
    db.session.delete(correction)


def _facts(correction: Correction) -> audit.Facts:
    return {RATING: correction.rating, REASON: correction.reason}
