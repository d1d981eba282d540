"""Reading and posting notices."""

from datetime import timedelta

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import select

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.forms import refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.mailing import mail_is_on
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.base.web.paging import page_of, requested_page
from rookready.core.accounts.logins import signed_in_account
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.extras import NOTICES
from rookready.core.clubs.form_edits import FormEdit
from rookready.core.clubs.home_cards import home_card
from rookready.core.clubs.models import Club
from rookready.core.clubs.public_sources import PUBLIC_NOTICES, PublicNotice
from rookready.features.notices import service
from rookready.features.notices.addresses import addresses_to_copy
from rookready.features.notices.audience import EVERYONE, Audiences, Reader, showing_notices
from rookready.features.notices.forms import NewNoticeForm, NoticeForm
from rookready.features.notices.mailing import mail_notice
from rookready.features.notices.models import Notice
from rookready.features.notices.report import mail_report
from rookready.sdk import gettext

pages = Blueprint("notices", __name__, url_prefix=f"{CLUB_PREFIX}/notices")
pages.before_request(NOTICES.require)

_USUALLY_SHOWS_FOR = timedelta(days=14)
_EXPIRED_ON_A_PAGE = 20


@home_card(15)
def notices_card() -> Markup | None:
    """Staff have the card also when it is empty, since it is their way to post."""
    if not NOTICES.is_on(current_club()):
        return None
    reader = _reader()
    notices = [
        notice
        for notice in showing_notices(current_club())
        if (reader.has_posted(notice) and reader.may_change(notice)) or reader.is_addressed_by(notice)
    ]
    if not notices and not current_viewer().can(Permission.POST_NOTICES):
        return None
    return Markup(render_template("features/notices/_card.html", notices=notices, reader=reader))


@PUBLIC_NOTICES.provide
def public_notices(club: Club) -> list[PublicNotice]:
    return [
        PublicNotice(notice.id, notice.title, notice.text, notice.posted_on)
        for notice in showing_notices(club)
        if notice.is_public and notice.group_key == EVERYONE
    ]


@pages.get("")
@requires(Permission.VIEW_CLUB)
def index() -> ResponseReturnValue:
    club, reader = current_club(), _reader()
    expired = []
    if current_viewer().can(Permission.POST_NOTICES):
        query = select(Notice).where(Notice.club_id == club.id, Notice.last_day < club.today())
        expired = reader.readable(db.session.scalars(query.order_by(Notice.id.desc())).all())
    mailbox = service.find_mailbox(club, _own_address())
    return render_template(
        "features/notices/index.html",
        notices=reader.readable(showing_notices(club)),
        expired=page_of(expired, requested_page(), _EXPIRED_ON_A_PAGE),
        reader=reader,
        mail_is_on=mail_is_on(),
        mail_is_stopped=bool(mailbox and mailbox.is_stopped),
    )


@pages.route("/new", methods=["GET", "POST"])
@requires(Permission.POST_NOTICES)
def post() -> ResponseReturnValue:
    club, viewer = current_club(), current_viewer()
    form = NewNoticeForm(group=EVERYONE, last_day=club.today() + _USUALLY_SHOWS_FOR)
    form.group.choices = Audiences(club, viewer).choices()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            notice = service.post_notice(current_actor(), viewer, form.details(), form.group.data or "")
            flash(gettext("The notice is posted."))
            if form.by_mail.data:
                with refusal_flashed():
                    mail_notice(current_actor(), viewer, notice)
            return see_other(".show", notice_id=notice.id)
    return render_form("features/notices/edit.html", form, notice=None, mail_is_on=mail_is_on())


@pages.get("/<id:notice_id>")
@requires(Permission.VIEW_CLUB)
def show(notice_id: int) -> ResponseReturnValue:
    notice = _readable_notice(notice_id)
    reader, viewer = _reader(), current_viewer()
    group = reader.group_of(notice)
    report = None
    if notice.mailed_at and group and reader.may_change(notice):
        report = mail_report(notice, viewer)
    if htmx and report:
        return render_template("features/notices/_report.html", notice=notice, report=report)
    addresses = None
    if group and viewer.private_details.everyone and not notice.mailed_at:
        addresses = addresses_to_copy(current_club(), viewer, group)
    return render_template(
        "features/notices/show.html",
        notice=notice,
        reader=reader,
        group=group,
        report=report,
        addresses=addresses,
        mail_is_on=mail_is_on(),
    )


@pages.route("/<id:notice_id>/edit", methods=["GET", "POST"])
@requires(Permission.POST_NOTICES)
def edit(notice_id: int) -> ResponseReturnValue:
    notice = _own_notice(notice_id)
    form = NoticeForm(obj=notice)
    form_edit = FormEdit(form, lambda: NoticeForm(obj=notice, formdata=None))
    if form.validate_on_submit():
        with refusal_shown_on(form):
            with form_edit.caught_up():
                service.edit_notice(current_actor(), notice, form.details())
            flash(gettext("The changes are saved."))
            return see_other(".show", notice_id=notice_id)
    return render_form("features/notices/edit.html", form, notice=notice)


@pages.post("/<id:notice_id>/mail")
@requires(Permission.POST_NOTICES)
def mail(notice_id: int) -> ResponseReturnValue:
    notice = _own_notice(notice_id)
    with refusal_flashed():
        mail_notice(current_actor(), current_viewer(), notice)
    return see_other(".show", notice_id=notice_id)


@pages.post("/<id:notice_id>/delete")
@requires(Permission.POST_NOTICES)
def delete(notice_id: int) -> ResponseReturnValue:
    service.delete_notice(current_actor(), _own_notice(notice_id))
    flash(gettext("The notice is deleted."))
    return see_other(".index")


@pages.post("/own-mail")
@requires(Permission.VIEW_CLUB)
def choose_own_mail() -> ResponseReturnValue:
    choice = request.form.get("mail")
    if choice in ("start", "stop"):
        service.choose_mail(current_club(), _own_address(), wanted=choice == "start")
        flash(gettext("Your choice is saved."))
    return see_other(".index")


def _reader() -> Reader:
    return Reader(current_actor(), current_viewer())


def _own_address() -> str:
    account = signed_in_account() or abort(403)
    return account.email


def _readable_notice(notice_id: int) -> Notice:
    notice = in_club_or_404(Notice, notice_id)
    if not _reader().may_read(notice):
        abort(404)
    return notice


def _own_notice(notice_id: int) -> Notice:
    notice = _readable_notice(notice_id)
    if not _reader().may_change(notice):
        abort(403)
    return notice
