"""The owners of a member's details, their ties to accounts, and the names that files have for them."""

from collections.abc import Collection, Iterable
from datetime import date

from sqlalchemy import delete, select

from rookready.base.access.viewer import Viewer
from rookready.base.database import Memo, db
from rookready.base.sheets import Sheet, Value
from rookready.core.accounts.models import (
    Account,
    AddressChange,
    FormerAddress,
    Login,
    PasswordReset,
    RecoveryCode,
    SecondFactor,
)
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members import memos
from rookready.core.members.births import born_apart
from rookready.core.members.headings import private_cells
from rookready.core.members.known_names import forget_name, remember_name
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import (
    Guardianship,
    Invitation,
    KnownName,
    Member,
    MemberRole,
    new_reference,
)
from rookready.core.members.names import name_key
from rookready.core.members.ownership import (
    AccountDataOwner,
    MemberDataOwner,
    details_sheet,
    members_named_in,
    registered,
)
from rookready.core.members.service import MemberDetails, edit_member


@registered
class Details(MemberDataOwner):
    """The roster entry itself, with its roles. It comes first, so an erasure blanks the name last."""

    key = "details"
    columns = (MemberRole.member_id,)
    position = 0

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        details: dict[str, Value] = {
            "club": actor.club.name,
            "member no.": member.id,
            "first name": member.first_name,
            "last name": member.last_name,
            **private_cells(member),
            "role": ", ".join(member.staff_roles) or "member",
            "archived on": member.archived_on,
            "rookready ref": member.reference,
        }
        return [details_sheet(details.items())]

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """The kept member's name and details stay, and the duplicate's fill their blanks."""
        before = memos.details_memo(kept)
        theirs = memos.details_memo(duplicate)
        blanks = [key for key in before if not before[key] and key not in ("first_name", "last_name")]
        filled = {key: theirs[key] for key in blanks}
        if born_apart(kept.born, duplicate.born):
            filled.pop("birth_date", None)  # a date replaces a year alone only if it is in that year
        filled["staff_roles"] = before["staff_roles"] + theirs["staff_roles"]
        edit_member(actor, kept, **memos.details_from(filled))
        duplicate.role_rows = []

        kept_was_archived_on = None
        if kept.archived_on and not duplicate.archived_on:
            kept_was_archived_on = kept.archived_on.isoformat()
            kept.archived_on = None
        return {
            "duplicate": theirs,
            "reference": duplicate.reference,
            "archived_on": duplicate.archived_on.isoformat() if duplicate.archived_on else None,
            "changes": memos.differences(before, memos.details_memo(kept)),
            "kept_was_archived_on": kept_was_archived_on,
        }

    @staticmethod
    def rebuild(duplicate_id: int, kept: Member, memo: Memo) -> Member:
        """The duplicate's roster entry as it was, without any role that the kept member has lost since."""
        details = memos.details_from(memo["duplicate"])
        details["staff_roles"] &= frozenset(kept.staff_roles)
        member = Member(id=duplicate_id, club_id=kept.club_id, reference=memo["reference"])
        if memo["archived_on"]:
            member.archived_on = date.fromisoformat(memo["archived_on"])
        return MemberDetails(**details).write_to(member)

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        if memo["kept_was_archived_on"]:
            kept.archived_on = date.fromisoformat(memo["kept_was_archived_on"])
        memos.take_back_details(actor, kept, memo["changes"])

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """The recorded rating stays, since opponents' ratings were worked out from it."""
        first_word, _, rest = member.name_once_erased.partition(" ")
        MemberDetails(first_word, rest, club_rating=member.club_rating).write_to(member)
        member.reference = new_reference()
        member.archived_on = member.erased_on = actor.club.today()

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []


def _former_addresses(account: Account | None) -> list[tuple[str, str]]:
    if account is None:
        return []
    return [("account's former address", email) for email in sorted(account.every_address - {account.email})]


@registered
class Links(MemberDataOwner):
    """A member's own account, their guardians and their open invitations."""

    key = "links"
    columns = (Guardianship.member_id, Invitation.member_id)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        account = ("account", member.account.email if member.account else None)
        guardians = [("guardian", guardian.name) for guardian in member.guardians]
        return [details_sheet([account, *_former_addresses(member.account), *guardians])]

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """The duplicate's invitations are withdrawn: each was a way into that entry alone."""
        account = duplicate.account
        gained = [guardian for guardian in duplicate.guardians if guardian not in kept.guardians]
        memo = {
            "account_id": duplicate.account_id,
            "guardian_ids": [guardian.id for guardian in duplicate.guardians],
            "gained_guardian_ids": [guardian.id for guardian in gained],
        }
        self.erase(actor, duplicate, [duplicate.id])
        db.session.flush()  # an account has one entry in a club
        kept.account = kept.account or account
        kept.guardians += gained
        return memo

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        """Only links that the kept member still has go back: undoing must not let in someone removed since."""
        if memo["account_id"] and kept.account_id == memo["account_id"]:
            account = kept.account
            kept.account = None
            db.session.flush()  # an account has one entry in a club
            duplicate.account = account
        duplicate.guardians = [each for each in kept.guardians if each.id in memo["guardian_ids"]]
        kept.guardians = [each for each in kept.guardians if each.id not in memo["gained_guardian_ids"]]

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        member.account = None
        member.guardians = []
        db.session.execute(delete(Invitation).where(Invitation.member_id.in_(ids)))

    def members_in_use(self, club: Club) -> Iterable[int]:
        with_accounts = select(Member.id).where(Member.club_id == club.id, Member.account_id.is_not(None))
        return {
            *db.session.scalars(with_accounts),
            *members_named_in(Guardianship.member_id, club),
            *members_named_in(Invitation.member_id, club),
        }


@registered
class KnownNames(MemberRows):
    """The answers that admins gave about names in imported files."""

    key = "known_names"
    columns = (KnownName.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        return []  # they are only search keys for the member's own name

    def merge(self, actor: Actor, kept: Member, duplicate: Member) -> Memo:
        """Files that have the duplicate's name go on finding the person."""
        memo = super().merge(actor, kept, duplicate)
        names_differ = name_key(duplicate.name) != name_key(kept.name)
        memo["name_remembered"] = names_differ and remember_name(actor.club, duplicate.name, "", kept.id)
        return memo

    def unmerge(self, actor: Actor, kept: Member, duplicate: Member, memo: Memo) -> None:
        if memo["name_remembered"]:
            forget_name(actor.club, duplicate.name, "", kept.id)
        super().unmerge(actor, kept, duplicate, memo)

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []

    def other_names(self, member: Member, ids: Collection[int]) -> Iterable[str]:
        return db.session.scalars(select(KnownName.name).where(KnownName.member_id.in_(ids))).all()


@registered
class AccountLinks(AccountDataOwner):
    columns = (Member.account_id, Guardianship.account_id, Invitation.invited_by)

    def release(self, club: Club, account: Account) -> None:
        in_club = select(Member).where(Member.club_id == club.id)
        for child in db.session.scalars(in_club.where(Member.guardians.contains(account))).all():
            child.guardians.remove(account)
        made_here = Invitation.member_id.in_(in_club.with_only_columns(Member.id))
        db.session.execute(delete(Invitation).where(Invitation.invited_by == account.id, made_here))


@registered
class SignIns(AccountDataOwner):
    """These belong to no club, and the database deletes them with their account."""

    columns = (
        AddressChange.account_id,
        FormerAddress.account_id,
        Login.account_id,
        PasswordReset.account_id,
        RecoveryCode.account_id,
        SecondFactor.account_id,
    )

    def release(self, club: Club, account: Account) -> None:
        pass

    def keeps(self, account: Account) -> bool:
        return False
