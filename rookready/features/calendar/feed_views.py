"""A person's calendar feed, and the page that gives them its address."""

from flask import Blueprint, Response, abort, flash, render_template
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.web.navigation import CLUB_PREFIX, see_other, shareable_url
from rookready.core.clubs.current import current_actor
from rookready.core.clubs.extras import CALENDAR
from rookready.core.events.models import Event
from rookready.core.languages import sets_own_language
from rookready.features.calendar import feeds
from rookready.sdk import gettext

pages = Blueprint("feeds", __name__)


@pages.get(f"{CLUB_PREFIX}/calendar/feed")
@requires(Permission.VIEW_CLUB)
def show() -> ResponseReturnValue:
    CALENDAR.require()
    feed = feeds.own_feed(current_actor())
    link = shareable_url(".file", feed=feed.token) if feed and feed.token else None
    return render_template("features/calendar/feed.html", link=link, has_feed=feed is not None)


@pages.post(f"{CLUB_PREFIX}/calendar/feed/make")
@requires(Permission.VIEW_CLUB)
def make() -> ResponseReturnValue:
    CALENDAR.require()
    feeds.make_feed(current_actor())
    return see_other(".show")


@pages.post(f"{CLUB_PREFIX}/calendar/feed/revoke")
@requires(Permission.VIEW_CLUB)
def revoke() -> ResponseReturnValue:
    CALENDAR.require()
    feeds.revoke_feed(current_actor())
    flash(gettext("The link is revoked."))
    return see_other(".show")


@pages.get("/calendar/<feed>.ics")
@requires(Permission.PUBLIC)
@sets_own_language
def file(feed: str) -> ResponseReturnValue:
    from rookready.core.events.feed_file import calendar_file  # icalendar is slow to import

    club = feeds.club_behind(feed) or abort(404)

    def link_to(event: Event) -> str:
        return shareable_url("events.show", slug=club.slug, event_id=event.id)

    content = calendar_file(club, link_to=link_to, tells_why_cancelled=True)
    return Response(content, mimetype="text/calendar", headers={"X-Robots-Tag": "noindex"})
