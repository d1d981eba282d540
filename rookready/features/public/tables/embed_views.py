"""The admin's page that gives the code for showing a table in another site."""

from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.web.navigation import CLUB_PREFIX, shareable_url
from rookready.core.clubs.current import current_club
from rookready.core.clubs.extras import PUBLIC_SITE
from rookready.core.events.models import Event
from rookready.core.ratings.headline import headline_first
from rookready.features.public.models import Part, PublicSite, site_of
from rookready.features.public.tables.competitions import public_competitions
from rookready.features.public.tables.events import EVENT_TABLES, public_events, public_sections
from rookready.sdk import day_text, gettext

pages = Blueprint("public_embeds", __name__, url_prefix=CLUB_PREFIX)
pages.before_request(PUBLIC_SITE.require)


class Source(NamedTuple):
    """Something that has a public table."""

    key: str
    group: str
    title: str
    endpoint: str
    values: dict[str, Any]
    event: Event | None = None


@pages.get("/settings/public-site/embed")
@requires(Permission.MANAGE_CLUB)
def choose() -> ResponseReturnValue:
    site = site_of(current_club())
    sources = {source.key: source for source in _sources(site)} if site else {}
    if site is None or not sources:
        return render_template("features/public/tables/choose_embed.html", chosen=None)
    chosen = sources.get(request.args.get("table", "")) or next(iter(sources.values()))
    values = dict(chosen.values)
    sections = _section_choices(site, chosen.event) if chosen.event else {}
    if chosen.event and request.args.get("show") in EVENT_TABLES:
        values["show"] = request.args["show"]
    if request.args.get("section") in sections:
        values["section"] = request.args["section"]
    return render_template(
        "features/public/tables/choose_embed.html",
        sources=sources.values(),
        chosen=chosen,
        values=values,
        tables=EVENT_TABLES,
        sections=sections,
        link=shareable_url(chosen.endpoint, **values),
        embedders=site.embedders,
    )


def _sources(site: PublicSite) -> list[Source]:
    sources = []
    if site.shows(Part.COMPETITIONS):
        group, endpoint = gettext("Competitions"), "public_competitions.embed"
        for each in public_competitions(site.club):
            sources.append(
                Source(f"competition-{each.id}", group, each.name, endpoint, {"competition_id": each.id})
            )
    if site.shows(Part.RATINGS):
        group, endpoint = gettext("Ratings"), "public_ratings.embed"
        for plugin in (system.plugin for system in headline_first(site.club)):
            sources.append(
                Source(f"ratings-{plugin.name}", group, plugin.title, endpoint, {"system": plugin.name})
            )
    if site.shows(Part.RESULTS):
        group, endpoint = gettext("Results"), "public_results.embed"
        for event in db.session.scalars(public_events(site.club)):
            title = f"{event.name}, {day_text(event.starts_on)}"
            sources.append(Source(f"event-{event.id}", group, title, endpoint, {"event_id": event.id}, event))
    return sources


def _section_choices(site: PublicSite, event: Event) -> dict[str, str]:
    """The admin chooses by the sections' own names."""
    return {str(part.number): part.section.name for part in public_sections(site, event) if part.title}
