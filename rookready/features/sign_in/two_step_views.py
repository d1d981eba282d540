"""Turning one's own second factor on and off, and its recovery codes."""

from base64 import b32encode
from collections.abc import Callable
from textwrap import wrap
from urllib.parse import urlsplit

import pyotp
from flask import Blueprint, current_app, flash, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import transaction
from rookready.base.web.forms import Form, TextField, refusal_shown_on, render_form
from rookready.base.web.navigation import local_path, see_other
from rookready.core.accounts import second_factor
from rookready.core.accounts.forms import ConfirmPasswordForm, CurrentPasswordField
from rookready.core.accounts.logins import current_account, current_login, end_other_logins
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import confirm_password
from rookready.core.accounts.tokens import derived_token, new_token
from rookready.core.members.roster import clubs_of, viewer_for
from rookready.features.sign_in.alerts import mail_if_possible
from rookready.sdk import gettext, lazy_gettext

pages = Blueprint("two_step", __name__, url_prefix="/account/two-step")

#: The cookie keeps a seed of the key being set up, so that the page shows the same key after a visit to the app.
_KEY_SEED = "two_step_seed"


class TurnOnForm(Form):
    code = TextField(
        lazy_gettext("The 6 digits that the app shows"),
        20,
        lazy_gettext("Enter the code."),
        render_kw={"autocomplete": "one-time-code", "inputmode": "numeric"},
    )
    current_password = CurrentPasswordField(lazy_gettext("Your password"))


@pages.get("")
@requires(Permission.SIGNED_IN)
def show() -> ResponseReturnValue:
    account = current_account()
    return render_template(
        "features/sign_in/two_step.html",
        is_on=second_factor.has_second_factor(account),
        is_owed=_is_owed(account),
        codes_left=second_factor.recovery_codes_left(account),
    )


@pages.route("/set-up", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def set_up() -> ResponseReturnValue:
    account = current_account()
    if second_factor.has_second_factor(account):
        return see_other(".show")
    key = _key_being_set_up()
    form = TurnOnForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(account, form.data["current_password"])
            with transaction():
                codes = second_factor.turn_on(account, key, form.data["code"])
                end_other_logins(current_login())
            del session[_KEY_SEED]
            mail_if_possible(account.email, "two_step_on")
            flash(gettext("Two-step sign-in is on, and your other devices are signed out."))
            return _recovery_codes_page(codes)
    return render_form(
        "features/sign_in/two_step_set_up.html",
        form,
        key=" ".join(wrap(key, 4)),
        app_link=pyotp.TOTP(key).provisioning_uri(account.email, issuer_name=_name_in_the_app()),
        is_owed=_is_owed(account),
    )


@pages.route("/recovery-codes", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def recovery_codes() -> ResponseReturnValue:
    def replace_codes(account: Account) -> ResponseReturnValue:
        return _recovery_codes_page(second_factor.replace_recovery_codes(account))

    return _after_the_password("features/sign_in/replace_codes.html", replace_codes)


@pages.route("/off", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def turn_off() -> ResponseReturnValue:
    def turn_it_off(account: Account) -> ResponseReturnValue:
        second_factor.turn_off(account)
        mail_if_possible(account.email, "two_step_off", by_owner=False)
        flash(gettext("Two-step sign-in is off. You can delete its entry in your app."))
        return see_other(".show")

    return _after_the_password("features/sign_in/two_step_off.html", turn_it_off)


def _after_the_password(
    template: str, change: Callable[[Account], ResponseReturnValue]
) -> ResponseReturnValue:
    """Ask for the password on this page, and then make a change to a second factor that is on."""
    account = current_account()
    if not second_factor.has_second_factor(account):
        return see_other(".show")
    form = ConfirmPasswordForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(account, form.data["current_password"])
            return change(account)
    return render_form(template, form)


def _key_being_set_up() -> str:
    seed = session.setdefault(_KEY_SEED, new_token())
    return b32encode(bytes.fromhex(derived_token("second factor", seed))).decode()


def _name_in_the_app() -> str:
    """It has the server's name, since a person may have accounts on two. Apps don't allow a colon in it."""
    host = urlsplit(current_app.config["BASE_URL"] or "").hostname
    return f"Rook Ready {host}" if host and ":" not in host else "Rook Ready"


def _is_owed(account: Account) -> bool:
    viewers = [None, *(viewer_for(club, account.id) for club in clubs_of(account))]
    return any(second_factor.must_set_up_second_factor(account, viewer) for viewer in viewers)


def _recovery_codes_page(codes: list[str]) -> str:
    return render_template(
        "features/sign_in/recovery_codes.html",
        codes=["-".join(wrap(code, 4)) for code in codes],
        onward=local_path(request.args.get("next")) or url_for(".show"),
    )
