"""The demo's app: the real one, with a made-up club and a button for each role."""

from pathlib import Path

from flask import Blueprint, Flask, abort, flash
from flask.typing import ResponseReturnValue

from rookready.app import create_app
from rookready.base.access.permissions import Permission, Role, requires
from rookready.base.config import Config
from rookready.base.web.navigation import see_other
from rookready.core.accounts.logins import sign_in
from rookready.core.accounts.service import find_account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.clubs.service import find_club, set_ratings_open
from rookready.demo.cast import PASSWORD, SLUG, WAYS_IN
from rookready.demo.club import build_demo_club
from rookready.sdk import gettext

pages = Blueprint("demo", __name__)


@pages.post("/demo/<role>")
@requires(Permission.PUBLIC)
def enter(role: str) -> ResponseReturnValue:
    if role not in WAYS_IN:
        abort(404)
    account = find_account(WAYS_IN[Role(role)].email)
    if not sign_in(account or abort(404)):
        return see_other("accounts.code")
    return see_other("home.start")


@pages.post("/demo/ratings/<any(open, private):state>")
@requires(Permission.PUBLIC)
def switch_ratings(state: str) -> ResponseReturnValue:
    """No club can show both a public ratings table and what members see while ratings are private."""
    set_ratings_open(Actor(_club(), WAYS_IN[Role.ADMIN].name), state == "open")
    if state == "open":
        flash(gettext("The settings are saved. Members can see each other's ratings."))
    else:
        flash(gettext("The settings are saved. Members cannot see each other's ratings."))
    return see_other("accounts.login")


def _club() -> Club:
    return find_club(SLUG) or abort(404)


def create_demo_app(empty_folder: Path, address: str | None = None) -> Flask:
    """The demo ignores the environment, so that it can never reach a real club's database."""
    app = create_app(Config(empty_folder, base_url=address))
    # Browsers share cookies between ports, and the real app may be on another one.
    app.config.update(IS_DEMO=True, DEMO_WAYS_IN=WAYS_IN, SESSION_COOKIE_NAME="rookready_demo")
    app.jinja_env.globals.update(demo_password=PASSWORD, demo_club=_club)
    app.register_blueprint(pages)
    with app.app_context():
        build_demo_club()
    return app
