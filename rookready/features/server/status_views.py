from importlib.metadata import version

from flask import Blueprint, render_template

from rookready.base.access.permissions import Permission, requires

pages = Blueprint("server_status", __name__, url_prefix="/server")


@pages.get("")
@requires(Permission.RUN_SERVER)
def show() -> str:
    return render_template("features/server/status.html", version=version("rookready"))
