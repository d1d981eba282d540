"""Mailing a batch of invitations through the queue. One address gets one message, with all of its links."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from flask import current_app
from sqlalchemy import select, update

from rookready.base.database import db, transaction, utc_now
from rookready.base.mail import MailFailure
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.core.accounts.tokens import hash_token
from rookready.core.jobs.declaring import background_task
from rookready.core.jobs.queue import job_queue
from rookready.core.members.bulk_models import BatchedInvitation, Delivery
from rookready.core.members.links import still_works

RETRIES = 5
#: Well after the last retry, a mail that is still waiting was lost with its process.
_LOST_AFTER = timedelta(hours=3)


def queue_mail(rows: Iterable[BatchedInvitation]) -> None:
    for group in _by_recipient(row for row in rows if row.delivery is Delivery.WAITING):
        job_queue().add(mail_invitations, [row.invitation_id for row in group])


def queue_lost_mail() -> None:
    is_waiting = BatchedInvitation.delivery == Delivery.WAITING
    is_old = BatchedInvitation.queued_at < utc_now() - _LOST_AFTER
    lost = db.session.scalars(select(BatchedInvitation).where(is_waiting, is_old)).all()
    if lost:
        _note(lost, queued_at=utc_now())
        queue_mail(lost)


@background_task("mail_invitations", retries=RETRIES)
def mail_invitations(invitation_ids: list[int]) -> None:
    query = select(BatchedInvitation).where(
        BatchedInvitation.invitation_id.in_(invitation_ids), BatchedInvitation.delivery == Delivery.WAITING
    )
    rows = db.session.scalars(query.order_by(BatchedInvitation.invitation_id)).all()
    sendable = [row for row in rows if _can_be_mailed(row)]
    _note([row for row in rows if row not in sendable], delivery=Delivery.SLIP)
    # They are grouped afresh, since an address may have been corrected in the meantime.
    for group in _by_recipient(sendable):
        _send(group)


def _can_be_mailed(row: BatchedInvitation) -> bool:
    has_its_link = row.invitation.token_hash == hash_token(row.token)
    return mail_is_on() and bool(row.address) and has_its_link and still_works(row.invitation)


def _send(rows: list[BatchedInvitation]) -> None:
    first = rows[0]
    club = first.invitation.member.club
    tries = first.tries + 1
    try:
        send_mail(
            first.address,
            "invitations",
            club_language=club.language,
            club=club.name,
            links=[(row.invitation, _link(row)) for row in rows],
            until=club.local_time(first.invitation.expires_at).date(),
        )
    except MailFailure as failure:
        if failure.address_is_refused or tries > RETRIES:
            _note(rows, delivery=Delivery.FAILED, tries=tries, failure=str(failure))
            return
        _note(rows, tries=tries, failure=str(failure))
        raise  # so that the queue tries again; a second copy would have the same links
    _note(rows, delivery=Delivery.SENT, tries=tries, failure="")


def _link(row: BatchedInvitation) -> str:
    """A worker has no request, which `url_for` would need."""
    path = current_app.url_map.bind("").build("links.accept", {"token": row.token})
    return f"{current_app.config['BASE_URL']}{path}"


def _by_recipient(rows: Iterable[BatchedInvitation]) -> list[list[BatchedInvitation]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.invitation.member.club_id, row.batch, row.address.lower()].append(row)
    return list(groups.values())


def _note(rows: Iterable[BatchedInvitation], **values: Any) -> None:
    """A plain statement, since a row may be gone by now: its invitation may have been used already."""
    if ids := [row.invitation_id for row in rows]:
        with transaction():
            these = BatchedInvitation.invitation_id.in_(ids)
            db.session.execute(update(BatchedInvitation).where(these).values(values))
