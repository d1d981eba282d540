from flask import Blueprint, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.forms import refusal_shown_on, render_form
from rookready.base.web.navigation import go_to, local_path, see_other
from rookready.core.accounts import security_log, service
from rookready.core.accounts.forms import ChangePasswordForm, CodeForm, SignInForm
from rookready.core.accounts.logins import (
    account_awaiting_code,
    current_account,
    sign_in,
    sign_out,
    signed_in_account,
)
from rookready.core.accounts.throttle import WINDOW_MINUTES, TooManyAttempts
from rookready.core.accounts.waiting_pages import find_waiting_page
from rookready.features.sign_in.codes import accept_code
from rookready.sdk import gettext

pages = Blueprint("accounts", __name__)

#: It makes the next sign-in page tell the browser's other tabs, which then leave their pages.
_HAS_JUST_SIGNED_OUT = "has_just_signed_out"


@pages.route("/login", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
def login() -> ResponseReturnValue:
    destination = local_path(request.args.get("next")) or url_for("home.start")
    if request.method == "GET" and signed_in_account():
        return go_to(destination)
    form = SignInForm()
    if form.validate_on_submit():
        try:
            found = service.authenticate(form.data["email"], form.data["password"], request.remote_addr or "")
        except TooManyAttempts as refusal:
            form.form_errors.append(str(refusal))
            page = render_template("features/sign_in/login.html", form=form, is_held_up=True)
            return page, 429, {"Retry-After": str(WINDOW_MINUTES * 60)}
        if found:
            signing_in, checked_hash = found
            if sign_in(signing_in, checked_hash):
                return go_to(destination)
            return see_other(".code", next=local_path(request.args.get("next")))
        if waiting_url := find_waiting_page(form.data["email"], form.data["password"]):
            return go_to(waiting_url)
        form.form_errors.append(gettext("That email and password don't match. Check both and try again."))
    return render_form(
        "features/sign_in/login.html",
        form,
        needs_set_up=not service.has_owner(),
        has_just_signed_out=session.pop(_HAS_JUST_SIGNED_OUT, False),
    )


@pages.route("/login/code", methods=["GET", "POST"])
@requires(Permission.PUBLIC)
def code() -> ResponseReturnValue:
    next_path = local_path(request.args.get("next"))
    signing_in = account_awaiting_code()
    if signing_in is None:
        if request.method == "POST" and not signed_in_account():
            flash(gettext("That took too long. Give your password again."), "warning")
        return see_other(".login", next=next_path)
    checked_hash = signing_in.password_hash
    form = CodeForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            warning = accept_code(signing_in, form.data["code"])
            sign_in(signing_in, checked_hash, has_given_code=True)
            if warning:
                flash(warning, "warning")
            return go_to(next_path or url_for("home.start"))
    return render_form("features/sign_in/code.html", form, email=signing_in.email)


@pages.post("/logout")
@requires(Permission.SIGNED_IN)
def logout() -> ResponseReturnValue:
    security_log.record("Signed out", current_account())
    sign_out()
    session[_HAS_JUST_SIGNED_OUT] = True
    flash(gettext("You are signed out."))
    response = see_other("accounts.login")
    # Not "cookies": that would forget a known device, and sign the person out of the domain's other sites.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


@pages.route("/account", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def account() -> ResponseReturnValue:
    form = ChangePasswordForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            own_account = current_account()
            service.change_password(own_account, form.data["current_password"], form.data["password"])
            sign_in(own_account, has_given_code=True)  # when this browser signed in
            flash(gettext("Your password is changed, and your other devices are signed out."))
            return see_other("accounts.account")
    return render_form("features/sign_in/account.html", form)
