"""The owners of the choices of a public name, and of consent to a public rating."""

from collections.abc import Collection, Iterable
from datetime import date, datetime

from sqlalchemy import select, update

from rookready.base.access.viewer import Viewer
from rookready.base.database import Memo, db, utc_now
from rookready.base.sheets import Sheet
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import Member
from rookready.core.members.ownership import AccountDataOwner, MemberDataOwner, members_named_in, registered
from rookready.core.members.public.choices import rating_consents_of
from rookready.core.members.public.models import NameChoice, NameForm, RatingConsent, Voice
from rookready.core.members.public_names import public_name_of


@registered
class NameChoices(MemberDataOwner):
    key = "name_choices"
    columns = (NameChoice.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        rows = [
            (choice.form.value, voice.value, _day(actor.club, choice.chosen_at))
            for voice, choice in sorted(public_name_of(member).choices.items())
        ]
        return [Sheet("Public name", ["choice", "chosen by", "chosen on"], rows)] if rows else []

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """In each voice, the more private choice wins."""
        own, theirs = _saved_choices(kept), _saved_choices(duplicate)
        merged = {voice: _stricter(own.get(voice), theirs.get(voice)) for voice in own | theirs}
        _write_choices(duplicate, {})
        _write_choices(kept, merged)
        return {"kept": own, "duplicate": theirs, "merged": merged}

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        """A choice made since the merge may have been meant for either, so it can only make each more private."""
        now = _saved_choices(kept)
        since = {voice: choice for voice, choice in now.items() if choice != memo["merged"].get(voice)}
        for member, before in ((kept, memo["kept"]), (duplicate, memo["duplicate"])):
            choices = dict(before)
            for voice, choice in since.items():
                if choice["form"] != NameForm.FULL:
                    choices[voice] = _stricter(before.get(voice), choice)
            for voice in memo["merged"].keys() - now.keys():
                if voice in choices and choices[voice]["form"] == NameForm.FULL:
                    del choices[voice]
            _write_choices(member, choices)

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        self.delete_rows(ids)

    def members_in_use(self, club: Club) -> Iterable[int]:
        """A member who was imported again would come back without their wish for privacy."""
        query = select(NameChoice.member_id).where(NameChoice.form != NameForm.FULL)
        return members_named_in(NameChoice.member_id, club) & set(db.session.scalars(query))


def _saved_choices(member: Member) -> dict[str, Memo]:
    query = select(NameChoice).where(NameChoice.member_id == member.id)
    return {
        choice.voice.value: {
            "form": choice.form.value,
            "chosen_at": choice.chosen_at.isoformat(),
            "chosen_by_id": choice.chosen_by_id,
        }
        for choice in db.session.scalars(query)
    }


def _stricter(*choices: Memo | None) -> Memo:
    return max(filter(None, choices), key=lambda choice: NameForm(choice["form"]).privacy)


def _write_choices(member: Member, choices: dict[str, Memo]) -> None:
    for earlier in db.session.scalars(select(NameChoice).where(NameChoice.member_id == member.id)).all():
        db.session.delete(earlier)
    db.session.flush()
    for voice, saved in choices.items():
        chooser = db.session.get(Account, saved["chosen_by_id"]) if saved["chosen_by_id"] else None
        choice = NameChoice(member_id=member.id, voice=Voice(voice), form=NameForm(saved["form"]))
        choice.chosen_at, choice.chosen_by = datetime.fromisoformat(saved["chosen_at"]), chooser
        db.session.add(choice)
    db.session.flush()


@registered
class RatingConsents(MemberRows):
    key = "rating_consents"
    columns = (RatingConsent.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        rows = [
            (
                _day(actor.club, consent.given_at),
                "guardian" if consent.by_guardian else "member",
                consent.given_by.name if consent.given_by else None,
                _day(actor.club, consent.withdrawn_at) if consent.withdrawn_at else None,
                consent.withdrawn_by.name if consent.withdrawn_by else None,
            )
            for consent in rating_consents_of(member)
        ]
        headings = ["given on", "given by", "name", "withdrawn on", "withdrawn by"]
        return [Sheet("Public rating", headings, rows)] if rows else []

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """If consent was withdrawn for either, it ends for both."""
        histories = [rating_consents_of(kept), rating_consents_of(duplicate)]
        ended = []
        if any(history and history[0].withdrawn_at for history in histories):
            ended = [consent for history in histories for consent in history if not consent.withdrawn_at]
        for consent in ended:
            consent.withdrawn_at, consent.withdrawn_by_id = utc_now(), actor.account_id
        return super().merge(actor, kept, duplicate) | {
            "ended": [consent.id for consent in ended],
            "known": [consent.id for history in histories for consent in history],
        }

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        """Consent that the merge ended comes back, unless some was given and withdrawn again since."""
        consents = rating_consents_of(kept)
        if not any(each.withdrawn_at for each in consents if each.id not in memo["known"]):
            for consent in consents:
                if consent.id in memo["ended"]:
                    consent.withdrawn_at = consent.withdrawn_by_id = None
        super().unmerge(actor, kept, duplicate, memo)


@registered
class Choosers(AccountDataOwner):
    """What an erased person made public stops counting, since nobody stands behind it."""

    columns = (NameChoice.chosen_by_id, RatingConsent.given_by_id, RatingConsent.withdrawn_by_id)

    def release(self, club: Club, account: Account) -> None:
        in_club = select(Member.id).where(Member.club_id == club.id)
        standing = update(RatingConsent).where(
            RatingConsent.member_id.in_(in_club),
            RatingConsent.given_by_id == account.id,
            RatingConsent.withdrawn_at.is_(None),
        )
        db.session.execute(standing.values(withdrawn_at=utc_now()))
        for column in self.columns:
            rows = update(column.class_).where(column.class_.member_id.in_(in_club), column == account.id)
            db.session.execute(rows.values({column: None}))


def _day(club: Club, moment: datetime) -> date:
    return club.local_time(moment).date()
