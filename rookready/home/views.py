from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from rookready.access.permissions import Permission, requires
from rookready.accounts.logins import current_account
from rookready.clubs.current import current_club, current_viewer
from rookready.events.queries import tonight
from rookready.hall.own_views import own_boards
from rookready.home.dashboard import build_dashboard
from rookready.members.roster import clubs_of
from rookready.web.navigation import CLUB_PREFIX, see_other

pages = Blueprint("home", __name__)


@pages.get("/")
@requires(Permission.SIGNED_IN)
def start() -> ResponseReturnValue:
    clubs = clubs_of(current_account())
    return see_other(".club", slug=clubs[0].slug) if len(clubs) == 1 else see_other(".clubs")


@pages.get("/about")
@requires(Permission.PUBLIC)
def about() -> ResponseReturnValue:
    return render_template("about.html")


@pages.get("/clubs")
@requires(Permission.SIGNED_IN)
def clubs() -> ResponseReturnValue:
    return render_template("home/clubs.html", clubs=clubs_of(current_account()))


@pages.get(f"{CLUB_PREFIX}/")
@requires(Permission.VIEW_CLUB)
def club() -> ResponseReturnValue:
    return render_template(
        "home/club.html",
        board=build_dashboard(current_club(), current_viewer()),
        own_boards=own_boards(),
        tonight=tonight(current_club()),
    )
