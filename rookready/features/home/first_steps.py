"""The first steps that the home page offers an admin. They suit the kind of club that its founder chose."""

from dataclasses import dataclass
from typing import Any

from flask import url_for
from sqlalchemy import Select, select

from rookready.base.database import db
from rookready.core.attendance.register_models import RegisterMark
from rookready.core.clubs.extras import CALENDAR, REGISTER
from rookready.core.clubs.models import Club
from rookready.core.competitions.models import Competition
from rookready.core.events.calendar_models import NightRule
from rookready.core.events.models import IS_LISTED, Event, Status
from rookready.core.members.models import Member
from rookready.core.members.roster import accounts_in
from rookready.core.plugins.hooks import enabled_plugins
from rookready.sdk import ClubKind, gettext


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    url: str
    is_done: bool


def first_steps(club: Club, has_ratings: bool) -> list[Step]:
    """There are none once the needed ones are done, so a club that never wants a competition isn't asked for ever."""
    needed = [_members(club)]
    if club.kind is None or not has_ratings:
        needed.append(_rating(has_ratings))
    if club.kind is ClubKind.RATINGS_ONLY:
        needed.append(_results(club))
    else:
        needed += [_night(club), _invitations(club)]
    if all(step.is_done for step in needed):
        return []
    return needed + _optional_steps(club) if club.kind else needed


def _optional_steps(club: Club) -> list[Step]:
    steps = []
    if CALENDAR.is_on(club):
        steps.append(_calendar(club))
    if REGISTER.is_on(club):
        steps.append(_register(club))
    if enabled_plugins(club, "rookready_competition"):
        steps.append(_competition(club))
    return steps


def _finds_any(query: Select[Any]) -> bool:
    return db.session.scalar(query.limit(1)) is not None


def _has_completed_event(club: Club) -> bool:
    return _finds_any(
        select(Event.id).where(Event.club_id == club.id, Event.status == Status.COMPLETED, IS_LISTED)
    )


def _members(club: Club) -> Step:
    if club.kind in (ClubKind.JUNIORS, ClubKind.MIXED):
        detail = gettext("From a spreadsheet, with the children's birth dates and their parents' emails.")
    else:
        detail = gettext("From a spreadsheet, or one by one under Members.")
    has_second_member = _finds_any(select(Member.id).where(Member.club_id == club.id).offset(1))
    return Step(gettext("Bring in your members"), detail, url_for("imports.index"), has_second_member)


def _rating(has_ratings: bool) -> Step:
    return Step(
        gettext("Turn on a club rating"),
        gettext("It covers past results too."),
        url_for("settings.rating"),
        has_ratings,
    )


def _results(club: Club) -> Step:
    return Step(
        gettext("Bring in your results"),
        gettext("From a spreadsheet, PGN or TRF, or game by game under Events."),
        url_for("imports.index"),
        _has_completed_event(club),
    )


def _night(club: Club) -> Step:
    return Step(
        gettext("Run a club night"),
        gettext("Tap who is here, pair, enter the results and complete it."),
        url_for("events.create", kind="night"),
        _has_completed_event(club),
    )


def _invitations(club: Club) -> Step:
    if club.kind is ClubKind.JUNIORS:
        title = gettext("Invite the parents")
    elif club.kind is ClubKind.ADULTS:
        title = gettext("Invite your members")
    else:
        title = gettext("Invite members and parents")
    return Step(
        title,
        gettext("Each gets a link of their own, and can then follow the results."),
        url_for("bulk_invitations.start"),
        len(accounts_in(club)) > 1,
    )


def _calendar(club: Club) -> Step:
    return Step(
        gettext("Put your club nights on the calendar"),
        gettext("Give the day and the time once, and they repeat."),
        url_for("calendar.index"),
        _finds_any(select(NightRule.id).where(NightRule.club_id == club.id)),
    )


def _register(club: Club) -> Step:
    return Step(
        gettext("Take the register"),
        gettext("Tick who came, whether or not they played."),
        url_for("register_day.take"),
        _finds_any(select(RegisterMark.day).join(Member).where(Member.club_id == club.id)),
    )


def _competition(club: Club) -> Step:
    return Step(
        gettext("Start a competition"),
        gettext("One table over many events. Those that are already played can count too."),
        url_for("season.choose_kind"),
        _finds_any(select(Competition.id).where(Competition.club_id == club.id)),
    )
