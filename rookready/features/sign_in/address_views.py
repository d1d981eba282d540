from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.error_pages import error_page
from rookready.base.web.forms import EmailField, Form, refusal_shown_on, render_form
from rookready.base.web.mailing import mail_is_on
from rookready.base.web.navigation import see_other, shareable_url
from rookready.core.accounts.forms import CurrentPasswordField
from rookready.core.accounts.logins import current_account
from rookready.core.accounts.models import Account
from rookready.core.accounts.service import confirm_password, find_account
from rookready.features.sign_in import addresses
from rookready.features.sign_in.alerts import mail_if_possible
from rookready.sdk import gettext, lazy_gettext

pages = Blueprint("address", __name__, url_prefix="/account/email")


class AddressForm(Form):
    email = EmailField(
        lazy_gettext("New email"), lazy_gettext("Enter the new address."), render_kw={"autocomplete": "email"}
    )
    current_password = CurrentPasswordField(lazy_gettext("Your password"))


@pages.route("", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def change() -> ResponseReturnValue:
    account = current_account()
    form = AddressForm()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            confirm_password(account, form.data["current_password"])
            address = addresses.checked_new_address(account, form.data["email"])
            if mail_is_on():
                _send_link(account, address)
            else:
                addresses.change_address(account, address)
                flash(gettext("You now sign in with %(email)s.", email=address))
            return see_other(".change")
    waiting = addresses.waiting_address(account)
    return render_form("features/sign_in/address.html", form, waiting=waiting, hours=addresses.LINK_HOURS)


@pages.post("/cancel")
@requires(Permission.SIGNED_IN)
def cancel() -> ResponseReturnValue:
    addresses.cancel_change(current_account())
    flash(gettext("No change is waiting now. You sign in with %(email)s.", email=current_account().email))
    return see_other(".change")


@pages.route("/confirm/<address_token>", methods=["GET", "POST"])
@requires(Permission.SIGNED_IN)
def confirm(address_token: str) -> ResponseReturnValue:
    """It needs the account's own sign-in, so that a mistyped address doesn't hand the account to a stranger."""
    account = current_account()
    address = addresses.waiting_address(account, address_token)
    if address is None:
        advice = gettext(
            "It has been used, has expired or is for another account. You are signed in as %(email)s.",
            email=account.email,
        )
        return error_page(404, gettext("This link doesn't work"), advice)
    form = Form()
    if form.validate_on_submit():
        with refusal_shown_on(form):
            old_address = addresses.confirm_change(account, address_token)
            mail_if_possible(old_address, "address_changed", new_address=address)
            flash(gettext("You now sign in with %(email)s.", email=address))
            return see_other(".change")
    return render_form("features/sign_in/confirm_address.html", form, address=address)


def _send_link(account: Account, address: str) -> None:
    """Only the address's own mail says whether it has an account already."""
    link = shareable_url(".confirm", address_token=addresses.ask_for_change(account, address))
    if find_account(address):
        mail_if_possible(address, "address_taken")
    else:
        mail_if_possible(address, "confirm_address", link=link, hours=addresses.LINK_HOURS)
