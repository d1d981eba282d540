"""Official ratings from US Chess, FIDE and the CFC, kept beside the club's own."""

from collections.abc import Iterator
from pathlib import Path

from wtforms import Form

from rookready.sdk import (
    Actions,
    ClubContext,
    Description,
    Member,
    Notice,
    OutsideRating,
    Partial,
    hookimpl,
    lazy_gettext,
)
from rookready_federation import commands, demo, jobs, pages
from rookready_federation.federations import Kind, in_use
from rookready_federation.member_data import FederationData
from rookready_federation.member_fields import FederationFields
from rookready_federation.panel import sections_for
from rookready_federation.reports.notices import notices_for
from rookready_federation.reports.page import EVENT_PAGE
from rookready_federation.settings import FederationSettings
from rookready_federation.store import Store


@hookimpl
def rookready_describe() -> Description:
    return Description(
        lazy_gettext("Federations"),
        lazy_gettext(
            "Official US Chess, FIDE and CFC ratings, which club ratings can start from, and rating reports."
        ),
    )


@hookimpl
def rookready_settings_form() -> type[Form]:
    return FederationSettings


@hookimpl
def rookready_migrations() -> Path:
    return Path(__file__).parent / "migrations"


@hookimpl
def rookready_member_fields(club: ClubContext) -> FederationFields:
    return FederationFields(club)


@hookimpl
def rookready_member_data(club: ClubContext) -> FederationData:
    return FederationData(club)


@hookimpl
def rookready_member_panel(club: ClubContext, member: Member) -> Partial:
    return Partial("_panel.html", {"sections": sections_for(club, member.id)})


@hookimpl
def rookready_outside_ratings(club: ClubContext) -> Iterator[OutsideRating]:
    first = in_use(club.settings)[0]  # club ratings start from the first federation only
    for member_id, history in Store(club, first).histories().items():
        for mark in history.rated(Kind.STANDARD):
            yield OutsideRating(member_id, mark.day, mark.rating or 0, first.start_name)


@hookimpl
def rookready_event_notices(club: ClubContext, event_id: int, private: bool) -> list[Notice]:
    return notices_for(club, event_id, private)


@hookimpl
def rookready_actions() -> Actions:
    return Actions(pages.PAGES, commands.COMMANDS, jobs.JOBS, demo.DEMO, EVENT_PAGE)
