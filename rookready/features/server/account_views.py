from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.addresses import is_this_computer
from rookready.base.web.forms import Form, refusal_flashed, refusal_shown_on, render_form
from rookready.base.web.mailing import mail_is_on, send_mail
from rookready.base.web.navigation import htmx, search_text, see_other, shareable_url
from rookready.base.web.paging import page_of, requested_page
from rookready.core.accounts import resets, security_log
from rookready.core.accounts.forms import CurrentPasswordField
from rookready.core.accounts.logins import current_account
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import confirm_password
from rookready.core.members.account_help import make_reset_link
from rookready.core.members.roster import clubs_of
from rookready.features.server import accounts
from rookready.features.server.laptop import laptop
from rookready.sdk import Refusal, gettext, lazy_gettext

pages = Blueprint("server_accounts", __name__, url_prefix="/server")


class OwnPasswordForm(Form):
    current_password = CurrentPasswordField(lazy_gettext("Your own password"))


@pages.get("/accounts")
@requires(Permission.RUN_SERVER)
def index() -> str:
    page = page_of(accounts.find_accounts(search_text()), requested_page())
    name = "_accounts" if htmx else "accounts"
    return render_template(f"features/server/{name}.html", page=page)


@pages.route("/accounts/<id:account_id>/reset-link", methods=["GET", "POST"])
@requires(Permission.RUN_SERVER)
def reset_link(account_id: int) -> ResponseReturnValue:
    person = db.session.get(Account, account_id) or abort(404)
    owner = current_account()
    form = OwnPasswordForm()
    link = None
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(owner, form.data["current_password"])
            link = shareable_url("resets.choose", reset=make_reset_link(person))
            security_log.record(f"The owner made a reset link for account {person.id}", owner)
            _tell_by_mail(person, owner)
    return render_form(
        "features/server/reset_link.html",
        form,
        person=person,
        clubs=clubs_of(person),
        link=link,
        hours=resets.PASSED_ON_HOURS,
    )


def _tell_by_mail(person: Account, owner: Account) -> None:
    """The mail doesn't hold the link, since they may have lost that mailbox."""
    if not mail_is_on():
        return
    try:
        send_mail(person.email, "reset_by_owner", owner=owner.name)
    except Refusal as refusal:
        flash(gettext("The link works, but they couldn't be told of it. %(cause)s", cause=refusal), "warning")


@pages.app_template_global()
def owner_in_the_hall() -> Account | None:
    """Whom to ask about a password. A server with a public address doesn't name its owner to strangers."""
    return accounts.the_owner() if laptop() else None


@pages.app_template_global()
def is_at_the_laptop() -> bool:
    return laptop() is not None and is_this_computer(request.remote_addr or "")


@pages.post("/own-reset-link")
@requires(Permission.PUBLIC)
def print_own_link() -> ResponseReturnValue:
    """The link goes only to the terminal. Whoever can read that could run `account password` as well."""
    here = laptop()
    owner = accounts.the_owner()
    if here is None or owner is None or not is_at_the_laptop():
        abort(404)
    with refusal_flashed():
        opened = resets.open_reset(owner.email)
        if opened is None:
            raise Refusal(gettext("Several links are in that window already. Use the last one."))
        link = here.own_url + url_for("resets.choose", reset=opened[1])
        here.show_in_terminal(
            f"To choose a new password for {owner.email}, open this link. "
            f"It works once, for {resets.RESET_MINUTES} minutes:\n{link}"
        )
        flash(gettext("A link is now in the window in which you started Rook Ready. Open it from there."))
    return see_other("resets.ask")
