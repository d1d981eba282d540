"""The projector, the public page, paper, and an event's files."""

import io

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from rookready.base.access.permissions import Permission, requires
from rookready.base.database import db
from rookready.base.translation import current_language, in_english
from rookready.base.web.error_pages import error_page
from rookready.base.web.navigation import CLUB_PREFIX, htmx, see_other
from rookready.core.clubs.current import current_actor, current_club, current_viewer, in_club_or_404
from rookready.core.clubs.downloads import download
from rookready.core.clubs.models import Club
from rookready.core.events.formats import rules_of
from rookready.core.events.games_sheet import games_sheet
from rookready.core.events.models import Event, Round, Section
from rookready.core.events.queries import entry_labels, load_whole
from rookready.core.events.standings import standings, standings_title
from rookready.core.languages import hosted_by, in_clubs_language
from rookready.core.members.roster import people
from rookready.features.hall.exports import section_trf, standings_sheet
from rookready.features.hall.polls import shared_answer
from rookready.features.hall.wall import alphabetical_seats, wall_sections
from rookready.sdk import gettext

pages = Blueprint("wall", __name__)


@pages.get(f"{CLUB_PREFIX}/events/<id:event_id>/projector")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def projector(event_id: int) -> ResponseReturnValue:
    return _wall(current_club(), in_club_or_404(Event, event_id), public=False)


def _club_behind(link: str) -> Club | None:
    query = select(Club).join(Event, Event.club_id == Club.id).where(Event.public_token == link)
    return db.session.scalar(query) if link.isprintable() else None


@pages.get("/live/<link>")
@requires(Permission.PUBLIC)
@hosted_by(_club_behind)
def public(link: str) -> ResponseReturnValue:
    event = db.session.scalar(select(Event).where(Event.public_token == link)) if link.isprintable() else None
    if event is None:
        return error_page(
            404,
            gettext("This link doesn't work"),
            gettext("It may be mistyped, or the club has turned it off."),
        )
    club = db.session.get_one(Club, event.club_id)
    if not htmx:
        return _wall(club, event, public=True)
    key = (link, club.revision, club.change_stamp, club.today(), current_language())
    return shared_answer(key, lambda: _wall(club, event, public=True))


@pages.get(f"{CLUB_PREFIX}/rounds/<id:round_id>/print/<any(pairings, results):paper>")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def print_round(round_id: int, paper: str) -> ResponseReturnValue:
    round_ = in_club_or_404(Round, round_id)
    if rules_of(round_.section).is_played_in_any_order and not round_.is_knockout:
        return see_other(".print_standings", section_id=round_.section_id)
    load_whole(round_.section.event)
    names = entry_labels(round_.section, people(current_club()))
    return render_template(
        f"features/hall/print_{paper}.html",
        section=round_.section,
        round=round_,
        day=round_.day,
        names=names,
        seats=alphabetical_seats(round_, names),
    )


@pages.get(f"{CLUB_PREFIX}/sections/<id:section_id>/print/standings")
@requires(Permission.VIEW_CLUB)
@in_clubs_language
def print_standings(section_id: int) -> ResponseReturnValue:
    section = in_club_or_404(Section, section_id)
    load_whole(section.event)
    return render_template(
        "features/hall/print_standings.html",
        section=section,
        title=standings_title(section),
        day=section.event.ends_on if section.event.is_completed else current_club().today(),
        table=standings(section),
        names=entry_labels(section, people(current_club())),
    )


@pages.get(f"{CLUB_PREFIX}/sections/<id:section_id>/export.trf")
@requires(Permission.RUN_EVENTS)
def trf(section_id: int) -> ResponseReturnValue:
    text = section_trf(current_actor(), current_viewer(), in_club_or_404(Section, section_id))
    name = f"{current_club().slug}-section-{section_id}.trf"
    return send_file(io.BytesIO(text.encode()), "text/plain", as_attachment=True, download_name=name)


@pages.get(f"{CLUB_PREFIX}/sections/<id:section_id>/standings.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def standings_file(section_id: int, extension: str) -> ResponseReturnValue:
    sheet = standings_sheet(current_club(), in_club_or_404(Section, section_id))
    return download(f"standings-{section_id}", extension, [sheet])


@pages.get(f"{CLUB_PREFIX}/events/<id:event_id>/games.<any(csv, xlsx):extension>")
@requires(Permission.VIEW_CLUB)
def games_file(event_id: int, extension: str) -> ResponseReturnValue:
    event = in_club_or_404(Event, event_id)
    with in_english():
        return download(f"event-{event_id}", extension, [games_sheet(current_club(), event_id=event.id)])


def _wall(club: Club, event: Event, *, public: bool) -> str:
    show = "standings" if request.args.get("show") == "standings" else "pairings"
    template = "features/hall/_wall.html" if htmx else "features/hall/wall.html"
    return render_template(
        template,
        host=club,
        event=event,
        parts=wall_sections(club, event, public=public),
        show=show,
        public=public,
    )
