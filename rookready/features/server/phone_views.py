from flask import Blueprint, current_app, flash, make_response, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.addresses import reach_of
from rookready.base.web.forms import refusal_flashed
from rookready.base.web.navigation import see_other, shareable_url
from rookready.features.server.laptop import laptop
from rookready.sdk import Refusal, gettext

pages = Blueprint("phones", __name__, url_prefix="/server/phones")


@pages.get("")
@requires(Permission.RUN_SERVER)
def show() -> str:
    link = shareable_url("home.start")
    return render_template("features/server/phones.html", laptop=laptop(), link=link, reach=reach_of(link))


@pages.post("/connect")
@requires(Permission.RUN_SERVER)
def connect() -> ResponseReturnValue:
    with refusal_flashed():
        here = laptop()
        if here is None:
            raise Refusal(gettext("This server's address can't be changed from here."))
        if _came_from_the_hall():
            raise Refusal(
                gettext("Change the address on the computer itself, since it cuts this device off.")
            )
        here.connect_phones(request.form.get("host", ""))
    return see_other(".show")


@pages.post("/disconnect")
@requires(Permission.RUN_SERVER)
def disconnect() -> ResponseReturnValue:
    here = laptop()
    if here is None:
        flash(gettext("This server's address can't be changed from here."), "error")
        return see_other(".show")
    if _came_from_the_hall():
        # This device is about to be cut off too, so it gets its answer first.
        response = make_response(render_template("features/server/disconnected.html"))
        response.call_on_close(here.disconnect_phones)
        return response
    here.disconnect_phones()
    flash(gettext("Phones are disconnected. Only this computer can open the club now."))
    return see_other(".show")


def _came_from_the_hall() -> bool:
    return bool(request.host.partition(":")[0] == current_app.config["PHONES_HOST"])
