from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.mailing import after_answering, mail_is_on, send_mail
from rookready.base.web.navigation import see_other, shareable_url
from rookready.core.accounts import resets
from rookready.core.accounts.forms import ForgottenPasswordForm, ResetPasswordForm, ResetWithCodeForm
from rookready.core.accounts.logins import sign_in
from rookready.core.accounts.passwords import check_password
from rookready.core.accounts.second_factor import has_second_factor
from rookready.core.accounts.throttle import count_attempt
from rookready.core.languages import settle_language
from rookready.features.sign_in.codes import accept_code
from rookready.sdk import Refusal, gettext

pages = Blueprint("resets", __name__, url_prefix="/password")


@pages.route("", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
def ask() -> ResponseReturnValue:
    form = ForgottenPasswordForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            if mail_is_on():
                # Each source is counted apart, so that strangers can't close this way in too.
                source = f"reset {request.remote_addr}"
                count_attempt(f"{source} {form.data['email'].lower()}", source)
                after_answering(lambda: _send_link(form.data["email"]))
                message = gettext(
                    "If that address has an account, a link is on its way. It works for %(minutes)s minutes. "
                    "If none comes, look in your spam folder, or use the last link that you were sent.",
                    minutes=resets.RESET_MINUTES,
                )
                flash(message)
            return see_other("accounts.login")
    return render_form("features/sign_in/forgotten.html", form)


@pages.route("/<reset>", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
def choose(reset: str) -> ResponseReturnValue:
    account = resets.account_to_reset(reset)
    if account is None:
        return error_page(
            404,
            gettext("This link no longer works"),
            gettext("It has been used or has expired. Ask for a new one from the sign-in page."),
        )
    needs_code = has_second_factor(account)
    form = ResetWithCodeForm() if needs_code else ResetPasswordForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            warning = None
            if needs_code:
                check_password(form.data["password"])  # first, so that a weak one costs no code
                warning = accept_code(account, form.data["code"])
            resets.reset_password(reset, account, form.data["password"])
            sign_in(account, has_given_code=needs_code)
            settle_language()
            if warning:
                flash(warning, "warning")
            flash(gettext("Your password is changed, and your other devices are signed out."))
            return see_other("home.start")
    return render_form("features/sign_in/reset.html", form, email=account.email)


def _send_link(email: str) -> None:
    if opened := resets.open_reset(email):
        address, token = opened
        link = shareable_url("resets.choose", reset=token)
        try:
            send_mail(address, "reset", link=link, minutes=resets.RESET_MINUTES)
        except Refusal:
            resets.withdraw_reset(token)  # a link that reached nobody shouldn't count against the limit
