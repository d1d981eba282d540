"""The list of one's own sign-ins."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import see_other
from rookready.core.accounts import logins
from rookready.core.members.roster import clubs_of
from rookready.features.sign_in.devices import describe
from rookready.sdk import gettext

pages = Blueprint("devices", __name__, url_prefix="/account/devices")


@pages.get("")
@requires(Permission.SIGNED_IN)
def index() -> ResponseReturnValue:
    this_one = logins.current_login()
    others = [login for login in logins.logins_of(this_one.account) if login is not this_one]
    devices = [describe(login, this_one) for login in [this_one, *others]]
    return render_template("features/sign_in/devices.html", devices=devices, clubs=clubs_of(this_one.account))


@pages.post("/end")
@requires(Permission.SIGNED_IN)
def end() -> ResponseReturnValue:
    if logins.end_login(logins.current_account(), request.form.get("device", "")):
        flash(gettext("That device is signed out."))
    else:
        flash(gettext("That device was already signed out."))
    return see_other(".index")


@pages.post("/end-others")
@requires(Permission.SIGNED_IN)
def end_others() -> ResponseReturnValue:
    logins.end_other_logins(logins.current_login())
    flash(gettext("Your other devices are signed out."))
    return see_other(".index")
