"""Sending notices by mail, one address a message. The queue holds only ids.

A message is marked as being sent, and that is committed, before the server is called. So a task that is queued twice
sends it once, and one that is cut short is never repeated.
"""

from dataclasses import dataclass
from datetime import timedelta

from flask import current_app
from sqlalchemy import select, update

from rookready.base.database import db, transaction, utc_now
from rookready.base.mail import MailFailure
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.extras import NOTICES
from rookready.core.clubs.models import Club
from rookready.core.jobs.declaring import background_task, periodic_task
from rookready.core.jobs.queue import job_queue
from rookready.features.notices.addresses import addresses_by_member
from rookready.features.notices.audience import Audiences
from rookready.features.notices.models import Delivery, Mailbox, Notice, State
from rookready.sdk import gettext

#: With waits that double from the first, the last try is about an hour after the first.
MOST_TRIES = 7
_FIRST_WAIT = timedelta(minutes=1)
#: Other work gets its turn after this many messages.
_QUEUED_AT_ONCE = 20
_LOST_AFTER = timedelta(minutes=30)
#: Mail that has waited this long may be out of date, or come from a restored backup, so a person decides.
_STALE_AFTER = timedelta(days=1)


@dataclass(frozen=True)
class _Message:
    address: str
    club: str
    title: str
    text: str
    poster: str
    stop_link: str


@background_task("queue_notice_mail", retries=3)
def queue_messages(notice_id: int, after_mailbox_id: int = 0) -> None:
    waiting = select(Delivery.mailbox_id).where(
        Delivery.notice_id == notice_id,
        Delivery.state == State.WAITING,
        Delivery.tries == 0,
        Delivery.mailbox_id > after_mailbox_id,
    )
    batch = db.session.scalars(waiting.distinct().order_by(Delivery.mailbox_id).limit(_QUEUED_AT_ONCE))
    mailbox_ids = [mailbox_id for mailbox_id in batch if mailbox_id]
    for mailbox_id in mailbox_ids:
        job_queue().add(send_message, notice_id, mailbox_id)
    if len(mailbox_ids) == _QUEUED_AT_ONCE:
        job_queue().add(queue_messages, notice_id, mailbox_ids[-1])


@background_task("send_notice_mail", retries=MOST_TRIES - 1, first_wait=_FIRST_WAIT)
def send_message(notice_id: int, mailbox_id: int) -> None:
    club = db.session.scalar(select(Club).join(Notice).where(Notice.id == notice_id))
    if club is None:
        return
    with club_transaction(club):
        message = _claim(notice_id, mailbox_id)
        language = club.language
    if message is None:
        return
    try:
        send_mail(
            message.address, "notice", club_language=language, message=message, stop_link=message.stop_link
        )
    except MailFailure as failure:
        with club_transaction(club):
            waits_again = _note_failure(_deliveries(notice_id, mailbox_id, State.SENDING), failure)
        if waits_again:
            raise
    else:
        with club_transaction(club):
            _set_state(_deliveries(notice_id, mailbox_id, State.SENDING), State.SENT)


def _deliveries(notice_id: int, mailbox_id: int, state: State) -> list[Delivery]:
    query = select(Delivery).filter_by(notice_id=notice_id, mailbox_id=mailbox_id, state=state)
    return list(db.session.scalars(query))


def _set_state(deliveries: list[Delivery], state: State, problem: str = "") -> None:
    for delivery in deliveries:
        delivery.state = state
        delivery.problem = problem


def _claim(notice_id: int, mailbox_id: int) -> _Message | None:
    """Mark the message as being sent, if it is waiting and is still wanted."""
    deliveries = _deliveries(notice_id, mailbox_id, State.WAITING)
    if not deliveries:
        return None
    notice = db.session.get_one(Notice, notice_id)
    mailbox = db.session.get_one(Mailbox, mailbox_id)
    if mailbox.is_stopped:
        _set_state(deliveries, State.STOPPED)
    elif not _is_still_for(notice, mailbox, deliveries):
        _set_state(deliveries, State.DROPPED)
    elif not mail_is_on():
        _set_state(deliveries, State.FAILED, gettext("This server isn't set up to send mail."))
    else:
        _set_state(deliveries, State.SENDING)
        for delivery in deliveries:
            delivery.tries += 1
            delivery.due_at = utc_now()
        poster = notice.poster.name if notice.poster else ""
        return _Message(
            mailbox.address, notice.club.name, notice.title, notice.text, poster, _stop_link(mailbox)
        )
    return None


def _is_still_for(notice: Notice, mailbox: Mailbox, deliveries: list[Delivery]) -> bool:
    """While it waited, a member may have left the group or the club, or lost this guardian or address."""
    group = Audiences(notice.club).find(notice.group_key)
    if group is None or notice.has_expired or not NOTICES.is_on(notice.club):
        return False
    present = addresses_by_member(notice.club, group, among=[delivery.member_id for delivery in deliveries])
    return any(mailbox.address in addresses for addresses in present.values())


def _stop_link(mailbox: Mailbox) -> str:
    """A task has no request, which `url_for` needs."""
    path = current_app.url_map.bind("").build("notice_mail.choose", {"mail_token": mailbox.token})
    return f"{current_app.config['BASE_URL']}{path}"


def _note_failure(deliveries: list[Delivery], failure: MailFailure) -> bool:
    """Says whether the message is to be tried again."""
    tries = max((delivery.tries for delivery in deliveries), default=MOST_TRIES)
    if failure.may_have_arrived:
        state = State.UNCONFIRMED
    elif failure.address_is_refused or tries >= MOST_TRIES:
        state = State.FAILED
    else:
        state = State.WAITING
        for delivery in deliveries:
            delivery.due_at = utc_now() + _FIRST_WAIT * 2 ** (tries - 1)
    _set_state(deliveries, state, str(failure))
    return state is State.WAITING


@periodic_task("find_lost_notice_mail", every=timedelta(minutes=10))
def find_lost_messages() -> None:
    """Settle the mail that a killed process left behind."""
    now = utc_now()
    is_overdue = Delivery.due_at < now - _LOST_AFTER
    is_waiting = Delivery.state == State.WAITING
    is_sending = Delivery.state == State.SENDING
    if not db.session.scalar(select(Delivery.id).where(is_overdue, is_waiting | is_sending).limit(1)):
        return
    too_late = gettext("It waited for more than a day.")
    with transaction():
        db.session.execute(update(Delivery).where(is_overdue, is_sending).values(state=State.UNCONFIRMED))
        stale = update(Delivery).where(is_waiting, Delivery.due_at < now - _STALE_AFTER)
        db.session.execute(stale.values(state=State.FAILED, problem=too_late))
        lost = update(Delivery).where(is_overdue, is_waiting).values(due_at=now)
        messages = set(db.session.execute(lost.returning(Delivery.notice_id, Delivery.mailbox_id)))
    for notice_id, mailbox_id in messages:
        if mailbox_id:
            job_queue().add(send_message, notice_id, mailbox_id)
