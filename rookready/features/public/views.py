"""The public site's front page, pictures, calendar and notices."""

from itertools import groupby

from flask import Blueprint, Response, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from rookready.base.database import db
from rookready.base.web.navigation import shareable_url
from rookready.core.clubs.current import current_club
from rookready.core.clubs.public_sources import JOINING_PATH, PUBLIC_NOTICES
from rookready.core.events.coming import coming_events, coming_holidays
from rookready.core.events.models import Event
from rookready.core.events.queries import events_in_feed
from rookready.core.gate import welcomes_strangers
from rookready.features.public.front_page import split_description, whereabouts_of
from rookready.features.public.models import Part, PublicSite
from rookready.features.public.pages import SITE_PREFIX, current_site, layout_context, public_page
from rookready.features.public.tables.events import public_events
from rookready.features.public.tables.front import front_tables

pages = Blueprint("public", __name__, url_prefix=SITE_PREFIX)
pages.app_context_processor(layout_context)

_DATES_ON_FRONT = 5
_NOTICES_ON_FRONT = 3


@welcomes_strangers
def front_page_for(slug: str | None) -> str | None:
    """This club's open site, or without a slug the installation's only one."""
    query = select(PublicSite).options(joinedload(PublicSite.club))
    sites = [site for site in db.session.scalars(query) if site.is_open and slug in (None, site.club.slug)]
    return url_for("public.front", slug=sites[0].club.slug) if len(sites) == 1 else None


@pages.app_template_global()
def has_front_page() -> bool:
    """Whether the installation's own address leads a stranger to a club's site."""
    return front_page_for(None) is not None


@pages.get("/")
@public_page()
def front() -> ResponseReturnValue:
    club, site = current_club(), current_site()
    return render_template(
        "features/public/front.html",
        description=split_description(site.description if site.shows(Part.ABOUT) else ""),
        whereabouts=whereabouts_of(club) if site.shows(Part.ABOUT) else None,
        joining_path=JOINING_PATH.of(club) if site.shows(Part.JOINING) else None,
        coming=coming_events(club)[:_DATES_ON_FRONT] if site.shows(Part.CALENDAR) else [],
        notices=PUBLIC_NOTICES.of(club)[:_NOTICES_ON_FRONT] if site.shows(Part.NOTICES) else [],
        tables=front_tables(site),
    )


@pages.get("/logo.png")
@public_page(Part.ABOUT)
def logo() -> ResponseReturnValue:
    return Response(current_site().logo or abort(404), mimetype="image/png")


@pages.get("/preview.png")
@public_page()
def preview() -> ResponseReturnValue:
    from rookready.features.public.logo import preview_picture  # Pillow is slow to import

    site = current_site()
    return Response(preview_picture(site.logo if site.shows(Part.ABOUT) else None), mimetype="image/png")


@pages.get("/calendar")
@public_page(Part.CALENDAR)
def calendar() -> ResponseReturnValue:
    club = current_club()
    by_month = groupby(coming_events(club), key=lambda event: event.starts_on.replace(day=1))
    return render_template(
        "features/public/calendar.html",
        months=[(month, list(events)) for month, events in by_month],
        holidays=coming_holidays(club),
        feed_link=shareable_url(".feed"),
    )


@pages.get("/calendar/<id:coming_id>")
@public_page(Part.CALENDAR)
def date(coming_id: int) -> ResponseReturnValue:
    """Each event in the feed links here, so the page lasts as long as the feed has the event.

    After that, a link that someone has kept leads to the event's results.
    """
    event = db.session.scalar(events_in_feed(current_club()).where(Event.id == coming_id))
    results_path = _results_path(coming_id)
    if event is None:
        return redirect(results_path or abort(404))
    return render_template("features/public/date.html", event=event, results_path=results_path)


def _results_path(event_id: int) -> str | None:
    """None unless the event's results are public."""
    query = public_events(current_club()).where(Event.id == event_id)
    if current_site().shows(Part.RESULTS) and db.session.scalar(query):
        return url_for("public_results.show", event_id=event_id)
    return None


@pages.get("/calendar.ics")
@public_page(Part.CALENDAR)
def feed() -> ResponseReturnValue:
    from rookready.core.events.feed_file import calendar_file  # icalendar is slow to import

    content = calendar_file(current_club(), link_to=_link_to, tells_why_cancelled=False)
    return Response(content, mimetype="text/calendar")


def _link_to(event: Event) -> str:
    return shareable_url(".date", coming_id=event.id)


@pages.get("/notices")
@public_page(Part.NOTICES)
def notices() -> ResponseReturnValue:
    return render_template("features/public/notices.html", notices=PUBLIC_NOTICES.of(current_club()))


@pages.get("/notices/<id:notice_id>")
@public_page(Part.NOTICES)
def notice(notice_id: int) -> ResponseReturnValue:
    by_id = {each.id: each for each in PUBLIC_NOTICES.of(current_club())}
    return render_template("features/public/notice.html", notice=by_id.get(notice_id) or abort(404))
