"""Every request passes here first: who is asking, about which club, and whether they may."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from rookready.base.access.permissions import OWNERS_PERMISSIONS, Permission, View, declared_permission
from rookready.base.web.navigation import go_to, htmx, local_path
from rookready.core.accounts.logins import note_use, signed_in_account
from rookready.core.accounts.models import Account
from rookready.core.accounts.second_factor import must_set_up_second_factor
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.core.members.roster import viewer_for

#: Takes a club's slug, or None at the installation's own address. Gives the page that a stranger sees there, if any.
Welcome = Callable[[str | None], str | None]

_FRONT_DOORS = frozenset({"home.start", "home.club"})
_welcomes: list[Welcome] = []


def welcomes_strangers(welcome: Welcome) -> Welcome:
    """Let a feature offer a page in place of signing in, at the club's address and at the installation's."""
    _welcomes.append(welcome)
    return welcome


class SecondFactorNeeded(Forbidden):
    """The answer to a script, which can't be led to the set-up page."""

    description = "This account must turn on two-step sign-in before it uses its admin rights."


def install_gate(app: Flask) -> None:
    app.url_value_preprocessor(_take_slug)
    app.url_defaults(_give_slug)
    app.before_request(_check_permission)


def identified_by(find_account: Callable[[], Account]) -> Callable[[View], View]:
    """Declare that a route ignores cookies, and learns its account from this function, which may refuse."""

    def declare(view: View) -> View:
        view.__dict__["find_account"] = find_account
        return view

    return declare


def _take_slug(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.slug = values.pop("slug", None) if values else None


def _give_slug(endpoint: str, values: dict[str, Any]) -> None:
    if g.get("slug") and current_app.url_map.is_endpoint_expecting(endpoint, "slug"):
        values.setdefault("slug", g.slug)


def _check_permission() -> Response | None:
    if request.endpoint is None or request.endpoint == "static":
        return None
    view = current_app.view_functions[request.endpoint]
    permission = declared_permission(view)
    if permission is Permission.PUBLIC:
        return None
    account = getattr(view, "find_account", signed_in_account)()
    if account is None:
        return go_to(_page_for_strangers() or url_for("accounts.login", next=_page_to_return_to()))
    if g.slug is not None:
        _enter_club(account, g.slug)
        allowed = permission is not None and g.viewer.can(permission)
    elif permission in OWNERS_PERMISSIONS:
        allowed = account.is_owner
    else:
        allowed = permission is Permission.SIGNED_IN
    if not allowed:
        abort(403)
    uses_the_cookie = not hasattr(view, "find_account")
    if uses_the_cookie and request.method == "GET":
        note_use()
    is_own_business = g.slug is None and permission is Permission.SIGNED_IN
    if not is_own_business and must_set_up_second_factor(account, g.get("viewer")):
        if not uses_the_cookie:
            raise SecondFactorNeeded
        return go_to(url_for("two_step.set_up", next=_page_to_return_to()))
    return None


def _page_for_strangers() -> str | None:
    """A link that is meant for members, such as a home-screen icon, has `member` in its query."""
    if request.endpoint in _FRONT_DOORS and "member" not in request.args:
        for welcome in _welcomes:
            if page := welcome(g.slug):
                return page
    return None


def _enter_club(account: Account, slug: str) -> None:
    club = find_club(slug)
    viewer = viewer_for(club, account.id) if club else None
    if club is None or viewer is None:
        abort(404)  # the same answer either way, so that a stranger can't learn which clubs exist
    g.actor = Actor(club, account.name, account.id)
    g.viewer = viewer


def _page_to_return_to() -> str | None:
    """The page that they were on, which for a partial or a submitted form is not this request's URL."""
    is_whole_page = request.method == "GET" and not htmx
    page = request.url if is_whole_page else request.referrer
    try:
        parts = urlsplit(page or "")
    except ValueError:
        return None
    path = local_path(parts.path + (f"?{parts.query}" if parts.query else ""))
    return None if path == "/" else path
