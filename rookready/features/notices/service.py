"""Posting, changing and taking down notices, and stopping their mail."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.terms import Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, club_transaction, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.features.notices.audience import EVERYONE, Audiences, members_in, showing_notices
from rookready.features.notices.models import Mailbox, Notice
from rookready.sdk import Refusal, gettext, lazy_gettext, lazy_pgettext

MOST_SHOWING = 30
_LONGEST_SHOWING = timedelta(days=366)

_POSTED = audit.Action("notice.posted", Topic.MEMBER, lazy_gettext("Posted the notice “%(title)s”"))
_CHANGED = audit.Action("notice.changed", Topic.MEMBER, lazy_gettext("Changed the notice “%(title)s”"))
_TAKEN_DOWN = audit.Action("notice.deleted", Topic.MEMBER, lazy_gettext("Deleted the notice “%(title)s”"))
_POSTED_IN_PUBLIC = audit.Action(
    "notice.posted_in_public", Topic.MEMBER, lazy_gettext("Posted the public notice “%(title)s”")
)
_PUBLIC = Term("notice.public", lazy_gettext("Public"))
_TITLE = Term("notice.title", lazy_pgettext("of a notice", "Title"))
_LAST_DAY = Term("notice.last_day", lazy_gettext("Show until"))


@dataclass(frozen=True)
class NoticeDetails:
    title: str
    text: str
    last_day: date
    is_public: bool = False

    @classmethod
    def of(cls, notice: Notice) -> "NoticeDetails":
        return cls(notice.title, notice.text, notice.last_day, notice.is_public)

    def facts(self) -> audit.Facts:
        """The log has no copy of the text, which is long and may hold contact details."""
        return {_TITLE: self.title, _LAST_DAY: self.last_day, _PUBLIC: self.is_public}


@user_action
def post_notice(actor: Actor, viewer: Viewer, details: NoticeDetails, group_key: str) -> Notice:
    """Posting the same notice again, as a double click does, gives the one that is there."""
    club = actor.club
    group = Audiences(club, viewer).find(group_key)
    if group is None:
        raise Refusal(gettext("That group no longer exists. Choose one from the list."), "group")
    if not db.session.scalar(select(members_in(club, group).exists())):
        raise Refusal(gettext("Nobody is in that group."), "group")
    for notice in showing_notices(club):
        if (NoticeDetails.of(notice), notice.group_key, notice.poster_id) == (
            details,
            group.key,
            actor.account_id,
        ):
            return notice
    _check_public(details, group.key)
    _check_last_day(club, details.last_day)
    _check_room(club)
    notice = Notice(
        club_id=club.id,
        title=details.title,
        text=details.text,
        last_day=details.last_day,
        is_public=details.is_public,
        group_key=group.key,
        poster_id=actor.account_id,
    )
    db.session.add(notice)
    action = _POSTED_IN_PUBLIC if notice.is_public else _POSTED
    audit.record(actor, action(title=notice.title))
    return notice


@user_action
def edit_notice(actor: Actor, notice: Notice, details: NoticeDetails) -> None:
    before = NoticeDetails.of(notice)
    _check_public(details, notice.group_key)
    if details.last_day != before.last_day:
        _check_last_day(actor.club, details.last_day)
        if notice.has_expired:
            _check_room(actor.club)
    notice.title, notice.text, notice.last_day = details.title, details.text, details.last_day
    notice.is_public = details.is_public
    if before.facts() != details.facts():
        audit.record(actor, _CHANGED(title=notice.title), before.facts(), details.facts())
    elif before.text != details.text:
        audit.record(actor, _CHANGED(title=notice.title))


@user_action
def delete_notice(actor: Actor, notice: Notice) -> None:
    """Its mail that is still waiting goes with it."""
    audit.record(actor, _TAKEN_DOWN(title=notice.title))
    db.session.delete(notice)


def _check_public(details: NoticeDetails, group_key: str) -> None:
    if details.is_public and group_key != EVERYONE:
        raise Refusal(gettext("Only a notice for everyone can be public."), "is_public")


def _check_last_day(club: Club, last_day: date) -> None:
    today = club.today()
    if last_day < today:
        raise Refusal(gettext("That day has passed. Choose today or a later day."), "last_day")
    if last_day > today + _LONGEST_SHOWING:
        raise Refusal(gettext("A notice can show for a year at most."), "last_day")


def _check_room(club: Club) -> None:
    if len(showing_notices(club)) >= MOST_SHOWING:
        raise Refusal(
            gettext("A club can show %(most)s notices at once. Delete one first.", most=MOST_SHOWING)
        )


def find_mailbox(club: Club, address: str) -> Mailbox | None:
    return db.session.scalar(
        select(Mailbox).where(Mailbox.club_id == club.id, Mailbox.address == address.lower())
    )


def choose_mail(club: Club, address: str, *, wanted: bool) -> None:
    """Stop the club's notices to this address, or start them again. Only the address's owner may."""
    with club_transaction(club):
        mailbox = find_mailbox(club, address) or Mailbox(club_id=club.id, address=address.lower())
        mailbox.is_stopped = not wanted
        db.session.add(mailbox)
