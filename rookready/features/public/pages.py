"""How a view becomes a page of the public site."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from flask import Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import NotFound

from rookready.base.access.permissions import Permission, requires
from rookready.base.translation import in_language
from rookready.base.web.navigation import htmx, shareable_url
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.service import find_club
from rookready.core.languages import sets_own_language, visitors_language
from rookready.features.public.cache import cached_response
from rookready.features.public.models import Part, PublicSite, site_of
from rookready.sdk import lazy_gettext

SITE_PREFIX = "/site/<slug>"

PageView = Callable[..., ResponseReturnValue]

#: All that a public page reads from its address's query.
_OPTIONS = ("show", "section", "round", "system", "list", "columns", "page")

#: The menu, in order: the part, its first page and its label.
_MENU = (
    (Part.CALENDAR, "public.calendar", lazy_gettext("Calendar")),
    (Part.NOTICES, "public.notices", lazy_gettext("Notices")),
    (Part.RESULTS, "public_results.index", lazy_gettext("Results")),
    (Part.COMPETITIONS, "public_competitions.index", lazy_gettext("Competitions")),
    (Part.RATINGS, "public_ratings.index", lazy_gettext("Ratings")),
)


def public_page(*parts: Part) -> Callable[[PageView], PageView]:
    """Open a view to anyone while one of these parts is on, or with none named, while any part is. It is cached.

    The view has `current_club()`, `current_site()` and `in_club_or_404`, and its template has `club` and `site`.
    There is no viewer. The view must not use the session, the account or the time of day, and sees only
    the `_OPTIONS` of the query.
    """

    def declare(view: PageView) -> PageView:
        @requires(Permission.PUBLIC)
        @sets_own_language
        @wraps(view)
        def serve(**arguments: Any) -> Response:
            club = find_club(g.slug) or abort(404)
            _drop_unknown_options()

            def render() -> ResponseReturnValue:
                site = site_of(club)
                if site is None or not any(site.shows(part) for part in parts or Part):
                    abort(404)  # as for a club that doesn't exist
                with _as_the_public(site):
                    return _page_or_not_found(view, arguments)

            with in_language(visitors_language(club)):
                return cached_response(club, render)

        return serve

    return declare


def _drop_unknown_options() -> None:
    """Social networks add a mark of their own for each visitor, who would then poll a page that nobody shares."""
    known = [(name, request.args[name]) for name in _OPTIONS if name in request.args]
    request.args = ImmutableMultiDict(known)


def _page_or_not_found(view: PageView, arguments: dict[str, Any]) -> ResponseReturnValue:
    """A shared link outlasts its notice or date, and should still lead to the club."""
    try:
        return view(**arguments)
    except NotFound:
        if htmx:
            raise  # the usual partial takes the place of a table that has gone
        return render_template("features/public/not_found.html"), 404


@contextmanager
def _as_the_public(site: PublicSite) -> Iterator[None]:
    """Any other error's page is rendered after this ends, and so says nothing of the club."""
    g.actor, g.public_site = Actor(site.club, "The public"), site
    try:
        yield
    finally:
        del g.actor, g.public_site


def current_site() -> PublicSite:
    site: PublicSite = g.public_site
    return site


def layout_context() -> dict[str, Any]:
    """What `features/public/layout.html` needs. It is empty outside a public page."""
    if "public_site" not in g:
        return {}
    site = current_site()
    menu = [(part, url_for(endpoint), label) for part, endpoint, label in _MENU if site.shows(part)]
    address = shareable_url(request.endpoint or "", **(request.view_args or {}))
    logo_digest = site.logo_digest if site.shows(Part.ABOUT) else None
    return {
        "site": site,
        "site_menu": menu,
        "logo_url": url_for("public.logo", v=logo_digest) if logo_digest else None,
        "canonical_address": address,
        "preview_address": shareable_url("public.preview", v=logo_digest),
    }
