"""Keeping each rule's coming nights as draft events. Doing it twice changes nothing."""

from collections.abc import Sequence
from datetime import date, timedelta

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import selectinload

from rookready.base.database import db
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.competitions.models import Absence
from rookready.core.competitions.night_set_up import has_own_set_up, refresh_set_up, set_up_digest
from rookready.core.events.calendar_models import NightRule, RuleNight
from rookready.core.events.coming import IS_ONLY_PLANNED, coming_holidays, is_cancelled
from rookready.core.events.losses import lost_with
from rookready.core.events.models import Event, Kind, Status
from rookready.core.events.plans import PlanDetails, cancel_event, plan_of
from rookready.core.events.repeats import days_of
from rookready.core.events.sections import new_section

WEEKS_AHEAD = 12
#: A night that never happened is out of sight at once. It is kept this long, for results that are typed in late.
UNHELD_NIGHTS_ARE_KEPT = timedelta(days=30)
#: Such a night is kept for longer, since an import of its results takes these from it.
_HAS_ABSENCES = exists().where(Absence.event_id == Event.id)


def rules_of_club(club: Club) -> Sequence[NightRule]:
    query = select(NightRule).where(NightRule.club_id == club.id)
    return db.session.scalars(query.order_by(NightRule.weekday, NightRule.id)).all()


@user_action
def plan_all_nights(actor: Actor) -> list[Event]:
    """Gives the nights that are kept, or have just been cancelled, as their rule no longer falls on their day."""
    club = actor.club
    kept = []
    for rule in rules_of_club(club):
        drop_unheld_nights(rule, club.today() - UNHELD_NIGHTS_ARE_KEPT, ~_HAS_ABSENCES)
        if CALENDAR.is_on(club):
            kept += plan_nights(actor, rule)
    return kept


def plan_nights(actor: Actor, rule: NightRule) -> list[Event]:
    """Bring the rule's nights from today on into line with it. Gives those that are kept against it."""
    club = actor.club
    today = club.today()
    holidays = coming_holidays(club)
    wanted = [
        day
        for day in days_of(rule, today, today + timedelta(weeks=WEEKS_AHEAD))
        if not any(holiday.first_day <= day <= holiday.last_day for holiday in holidays)
    ]
    planned = {night.day: night for night in coming_nights(club, rule)}
    kept = withdraw_nights(actor, [night for day, night in planned.items() if day not in wanted])
    for day in wanted:
        night = planned.get(day)
        if night is None and not _has_night_already(club, rule, day):
            night = _new_night(rule, day)
        if night and night.event and night.event.status is Status.DRAFT:
            if not night.is_edited:
                night.event.name = rule.name
                PlanDetails.of(rule).write_to(plan_of(night.event))
            refresh_set_up(club, night, night.event)
    return kept


def coming_nights(club: Club, rule: NightRule) -> Sequence[RuleNight]:
    query = select(RuleNight).where(RuleNight.rule_id == rule.id, RuleNight.day >= club.today())
    with_events = selectinload(RuleNight.event).options(
        selectinload(Event.plan), selectinload(Event.sections)
    )
    return db.session.scalars(query.options(with_events).order_by(RuleNight.day)).all()


def withdraw_nights(actor: Actor, nights: Sequence[RuleNight]) -> list[Event]:
    """Delete those that nobody has touched, and cancel those that would take answers or the like with them.

    Gives those that it has cancelled, and those that are still to be held.
    """
    kept = []
    for night in nights:
        event = night.event
        if event is None or event.status is not Status.DRAFT or is_cancelled(event):
            continue
        has_players = any(section.entries for section in event.sections)
        if has_players or night.is_edited or has_own_set_up(night, event):
            kept.append(event)
        elif lost_with(event):
            cancel_event(actor, event)
            kept.append(event)
        else:
            db.session.delete(night)
            db.session.delete(event)
    return kept


def drop_unheld_nights(rule: NightRule, before: date, *conditions: ColumnElement[bool]) -> None:
    of_rule = select(RuleNight.event_id).where(RuleNight.rule_id == rule.id)
    unheld = select(Event).where(Event.id.in_(of_rule), IS_ONLY_PLANNED, Event.ends_on < before)
    for event in db.session.scalars(unheld.where(*conditions)).all():
        db.session.delete(event)


def _has_night_already(club: Club, rule: NightRule, day: date) -> bool:
    """Whether the day has a night of the rule's name. Today, any night that no rule made stands in for it."""
    nights = db.session.execute(
        select(Event.name, RuleNight.rule_id)
        .outerjoin(RuleNight, RuleNight.event_id == Event.id)
        .where(Event.club_id == club.id, Event.kind == Kind.NIGHT, Event.starts_on == day)
    )
    return any(name == rule.name or (day == club.today() and rule_id is None) for name, rule_id in nights)


def _new_night(rule: NightRule, day: date) -> RuleNight:
    section = new_section(rule.club_id, Kind.NIGHT)
    event = Event(
        club_id=rule.club_id, kind=Kind.NIGHT, name=rule.name, starts_on=day, ends_on=day, sections=[section]
    )
    db.session.add(event)
    night = RuleNight(rule_id=rule.id, day=day, event=event, set_up_digest=set_up_digest(event))
    db.session.add(night)
    return night
