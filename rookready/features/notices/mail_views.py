"""The page that a mailed notice links to, which stops such mail or starts it again. It needs no account."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.error_pages import error_page
from rookready.base.web.navigation import see_other
from rookready.core.clubs.models import Club
from rookready.core.languages import hosted_by
from rookready.features.notices.models import Mailbox
from rookready.features.notices.service import choose_mail
from rookready.sdk import gettext

pages = Blueprint("notice_mail", __name__)


def _mailbox_behind(mail_token: str) -> Mailbox | None:
    if not re.fullmatch(r"[\w-]+", mail_token):
        return None
    return db.session.scalar(select(Mailbox).where(Mailbox.token == mail_token))


def _club_that_mails(mail_token: str) -> Club | None:
    mailbox = _mailbox_behind(mail_token)
    return mailbox.club if mailbox else None


@pages.route("/notice-mail/<mail_token>", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
@hosted_by(_club_that_mails)
def choose(mail_token: str) -> ResponseReturnValue:
    """Opening it changes nothing, since mail scanners follow links. It works while notices are off too."""
    mailbox = _mailbox_behind(mail_token)
    if mailbox is None:
        return error_page(
            404,
            gettext("This link doesn't work"),
            gettext("Check that you have the whole link. If you do, the club no longer has your address."),
        )
    if request.method != "POST":
        return render_template("features/notices/mail_choice.html", mailbox=mailbox)
    choice = request.form.get("mail")
    if choice in ("start", "stop"):
        choose_mail(mailbox.club, mailbox.address, wanted=choice == "start")
    return see_other(".choose", mail_token=mail_token)
