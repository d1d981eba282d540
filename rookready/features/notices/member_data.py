"""The owners of what notices keep about members and accounts."""

from collections.abc import Collection, Iterable

from sqlalchemy import select, update

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.sheets import Sheet
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.identity.copies import contact_pattern
from rookready.core.members.member_rows import MemberRows
from rookready.core.members.models import Member
from rookready.core.members.ownership import AccountDataOwner, details_sheet, registered
from rookready.core.members.traces import Traces
from rookready.features.notices.addresses import addresses_on_record
from rookready.features.notices.audience import NOBODY, Audiences
from rookready.features.notices.models import Delivery, Mailbox, Notice, State
from rookready.features.notices.service import choose_mail, find_mailbox


@registered
class NoticeMail(MemberRows):
    key = "notice_mail"
    columns = (Delivery.member_id,)

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        sheets = [_mail_sheet(member), _posted_sheet(member), _stopped_sheet(member)]
        return [sheet for sheet in sheets if sheet.rows]

    def erase(self, actor: Actor, member: Member, ids: Collection[int]) -> None:
        """A notice may say how to reach them, so their addresses and numbers go from its words too."""
        super().erase(actor, member, ids)
        any_contact = contact_pattern(member, ids)
        if any_contact is None:
            return
        for notice in db.session.scalars(select(Notice).where(Notice.club_id == actor.club.id)):
            notice.title = any_contact.sub("…", notice.title)
            notice.text = any_contact.sub("…", notice.text)

    def members_in_use(self, club: Club) -> Iterable[int]:
        return []

    def redact(self, club: Club, traces: Traces) -> None:
        audiences = Audiences(club)
        for notice in db.session.scalars(select(Notice).where(Notice.club_id == club.id)).all():
            notice.title = traces.redact_other(notice.title)
            notice.text = traces.redact_other(notice.text)
            if audiences.find(notice.group_key) is None:  # the key may be a value that only they had
                notice.group_key = NOBODY
        _forget_unused_addresses(club)


@registered
class Posters(AccountDataOwner):
    columns = (Notice.poster_id,)

    def release(self, club: Club, account: Account) -> None:
        theirs = (Notice.club_id == club.id) & (Notice.poster_id == account.id)
        db.session.execute(update(Notice).where(theirs).values(poster_id=None))

    def follow_address(self, actor: Actor, account: Account, old_address: str) -> None:
        """Someone who has stopped the club's notices doesn't get them again at their new address."""
        mailbox = find_mailbox(actor.club, old_address)
        if mailbox and mailbox.is_stopped:
            choose_mail(actor.club, account.email, wanted=False)


def _forget_unused_addresses(club: Club) -> None:
    """That takes in every address that the erased person has had, and leaves one that a sibling still has."""
    mailboxes = db.session.scalars(select(Mailbox).where(Mailbox.club_id == club.id)).all()
    in_use = addresses_on_record(club) if mailboxes else set()
    for mailbox in mailboxes:
        if mailbox.address not in in_use:
            waiting = (Delivery.mailbox_id == mailbox.id) & (Delivery.state == State.WAITING)
            db.session.execute(update(Delivery).where(waiting).values(state=State.DROPPED))
            db.session.delete(mailbox)


def _mail_sheet(member: Member) -> Sheet:
    """It has no addresses, since one guardian may not see another's."""
    query = select(Notice, Delivery.state).join(Delivery).where(Delivery.member_id == member.id)
    rows = db.session.execute(query.order_by(Delivery.id))
    cells = [(notice.posted_on, notice.title, state.value.replace("_", " ")) for notice, state in rows]
    return Sheet("Notices by mail", ["posted on", "title", "outcome"], cells)


def _posted_sheet(member: Member) -> Sheet:
    query = select(Notice).join(Member, Member.account_id == Notice.poster_id)
    query = query.where(Member.id == member.id, Notice.club_id == member.club_id).order_by(Notice.id)
    cells = [(notice.posted_on, notice.title, notice.text) for notice in db.session.scalars(query)]
    return Sheet("Notices posted", ["posted on", "title", "text"], cells)


def _stopped_sheet(member: Member) -> Sheet:
    own = [member.email, *member.parent_emails, member.account.email if member.account else ""]
    query = select(Mailbox.address).where(
        Mailbox.club_id == member.club_id,
        Mailbox.is_stopped,
        Mailbox.address.in_([each.lower() for each in own]),
    )
    stopped = db.session.scalars(query.order_by(Mailbox.address))
    return details_sheet(("notices stopped for", address) for address in stopped)
