"""The owners of consent, and of applications, which may name someone who is erased."""

from collections.abc import Collection, Iterable

from sqlalchemy import delete, select, update

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.sheets import Sheet
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import Member
from rookready.core.members.names import loose_key
from rookready.core.members.ownership import AccountDataOwner, UnmovedByMerges, registered
from rookready.core.members.traces import Traces
from rookready.features.joining.applying import waiting_of
from rookready.features.joining.consents import consents_of
from rookready.features.joining.models import Application, Consent, JoiningForm


@registered
class Consents(MemberRows):
    key = "consents"
    columns = (Consent.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        club = actor.club
        rows = [
            (
                club.local_time(consent.given_at).date(),
                "guardian" if consent.by_guardian else "member",
                club.local_time(consent.withdrawn_at).date() if consent.withdrawn_at else None,
                consent.wording,
            )
            for consent in consents_of(member)
        ]
        return [Sheet("Consent", ["given on", "given by", "withdrawn on", "wording"], rows)] if rows else []

    def redact(self, club: Club, traces: Traces) -> None:
        for consent in db.session.scalars(select(Consent).where(Consent.club_id == club.id)):
            consent.wording = traces.redact_other(consent.wording)


@registered
class Applications(UnmovedByMerges):
    """An application refers to no member, so an erasure finds it by the names and the address in it."""

    key = "applications"
    columns = ()

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        """Those that the member sent. They name other people, so a guardian of the member doesn't get them."""
        if member.account is None or member.id in viewer.child_ids:
            return []
        rows = [
            (actor.club.local_time(each.sent_at).date(), applicant.name, applicant.birth_date, each.phone)
            for each in waiting_of(member.account)
            if each.club_id == member.club_id
            for applicant in each.applicants
        ]
        return [Sheet("Applications", ["sent on", "for", "birth date", "phone"], rows)] if rows else []

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        pass

    def redact(self, club: Club, traces: Traces) -> None:
        if form := db.session.get(JoiningForm, club.id):
            form.welcome = traces.redact_other(form.welcome)
            form.consent = traces.redact_other(form.consent)
        unanswered = select(Application).where(
            Application.club_id == club.id, Application.approved_at.is_(None)
        )
        for application in db.session.scalars(unanswered).all():
            others = [each for each in application.applicants if loose_key(each.name) not in traces.name_keys]
            has_their_name = loose_key(application.name) in traces.name_keys
            has_their_address = traces.redact_other(application.email) != application.email
            if has_their_name or has_their_address or not others:
                db.session.delete(application)
                continue
            application.applicants = others
            application.consent = traces.redact_other(application.consent)
            for applicant in others:
                applicant.answers = {
                    key: traces.redact_other(text) for key, text in applicant.answers.items()
                }


@registered
class Senders(AccountDataOwner):
    columns = (Application.account_id, Consent.given_by_id)

    def release(self, club: Club, account: Account) -> None:
        db.session.execute(
            delete(Application).where(Application.club_id == club.id, Application.account_id == account.id)
        )
        given_here = update(Consent).where(Consent.club_id == club.id, Consent.given_by_id == account.id)
        db.session.execute(given_here.values(given_by_id=None))
