"""Setting the venue, the repeating nights and the holidays.

Whatever takes nights out of the calendar gives those that it has kept or cancelled instead.
"""

from dataclasses import dataclass, field
from datetime import date, time, timedelta

from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.events import log_actions as event_words
from rookready.core.events.calendar_models import Holiday, NightRule, Repeat
from rookready.core.events.coming import coming_events, coming_holidays, hours_text, is_cancelled
from rookready.core.events.models import Event
from rookready.core.events.plans import PlanDetails, check_hours, rule_night_of
from rookready.core.events.repeats import REPEAT_TITLES, WEEKDAYS, days_of
from rookready.features.calendar import log_actions, planning
from rookready.sdk import Refusal, gettext

MAX_RULES = 14
MAX_HOLIDAYS = 50
_LONGEST_HOLIDAY = timedelta(days=366)
#: Every rule falls at least once in this time.
_LONGEST_GAP = timedelta(weeks=5)


@dataclass(frozen=True)
class RuleDetails:
    name: str
    repeat: Repeat
    weekday: int
    first_day: date
    last_day: date | None = None
    plan: PlanDetails = field(default_factory=PlanDetails)


@user_action
def set_venue(actor: Actor, place: str, starts_at: time | None, ends_at: time | None) -> None:
    check_hours(starts_at, ends_at)
    club = actor.club
    before = {event_words.PLACE: club.venue, event_words.HOURS: hours_text(club.meets_from, club.meets_until)}
    after = {event_words.PLACE: place, event_words.HOURS: hours_text(starts_at, ends_at)}
    club.venue = place
    club.meets_from = starts_at
    club.meets_until = ends_at
    audit.record(actor, log_actions.VENUE_CHANGED(), before, after)


@user_action
def add_rule(actor: Actor, details: RuleDetails) -> NightRule:
    """Adding the same rule twice makes one."""
    rule = NightRule(club_id=actor.club.id)
    _write(details, rule)
    others = planning.rules_of_club(actor.club)
    for other in others:
        if _facts(other) == _facts(rule):
            return other
    if len(others) >= MAX_RULES:
        raise Refusal(gettext("A club can have up to %(most)s repeating nights.", most=MAX_RULES))
    if rule.last_day and rule.last_day < actor.club.today():
        raise Refusal(gettext("That day has passed. Only coming nights are planned."), "last_day")
    db.session.add(rule)
    db.session.flush()
    audit.record(actor, log_actions.RULE_ADDED(name=rule.name), after=_facts(rule))
    planning.plan_nights(actor, rule)
    return rule


@user_action
def change_rule(actor: Actor, rule: NightRule, details: RuleDetails) -> list[Event]:
    before = _facts(rule)
    _write(details, rule)
    audit.record(actor, log_actions.RULE_CHANGED(name=rule.name), before, _facts(rule))
    return planning.plan_nights(actor, rule)


@user_action
def stop_rule(actor: Actor, rule: NightRule) -> list[Event]:
    """The nights that it leaves behind become ordinary events."""
    kept = planning.withdraw_nights(actor, planning.coming_nights(actor.club, rule))
    planning.drop_unheld_nights(rule, before=actor.club.today())
    audit.record(actor, log_actions.RULE_STOPPED(name=rule.name), before=_facts(rule))
    db.session.delete(rule)
    return kept


def _write(details: RuleDetails, rule: NightRule) -> None:
    if details.last_day and details.last_day < details.first_day:
        raise Refusal(gettext("The last day can't come before the first."), "last_day")
    rule.name = details.name
    rule.repeat = details.repeat
    rule.weekday = details.weekday
    rule.first_day = details.first_day
    rule.last_day = details.last_day
    details.plan.write_to(rule)
    if not days_of(rule, rule.first_day, rule.first_day + _LONGEST_GAP):
        raise Refusal(gettext("No such night falls between these two days."), "last_day")


def _facts(rule: NightRule) -> audit.Facts:
    return {
        event_words.NAME: rule.name,
        log_actions.WEEKDAY: WEEKDAYS[rule.weekday],
        log_actions.REPEAT: REPEAT_TITLES[rule.repeat],
        event_words.FIRST_DAY: rule.first_day,
        event_words.LAST_DAY: rule.last_day,
        **PlanDetails.of(rule).facts,
    }


@user_action
def add_holiday(actor: Actor, name: str, first_day: date, last_day: date | None = None) -> list[Event]:
    """Adding the same holiday twice makes one."""
    last_day = last_day or first_day
    if last_day < first_day:
        raise Refusal(gettext("The last day can't come before the first."), "last_day")
    if last_day < actor.club.today():
        raise Refusal(gettext("These days have passed. Check the year."), "first_day")
    if last_day - first_day > _LONGEST_HOLIDAY:
        raise Refusal(gettext("A holiday can last up to a year."), "last_day")
    others = coming_holidays(actor.club)
    if (name, first_day, last_day) not in [(each.name, each.first_day, each.last_day) for each in others]:
        if len(others) >= MAX_HOLIDAYS:
            raise Refusal(gettext("A club can have up to %(most)s coming holidays.", most=MAX_HOLIDAYS))
        holiday = Holiday(club_id=actor.club.id, name=name, first_day=first_day, last_day=last_day)
        db.session.add(holiday)
        audit.record(actor, log_actions.HOLIDAY_ADDED(name=name), after=_holiday_facts(holiday))
    return [event for event in planning.plan_all_nights(actor) if first_day <= event.starts_on <= last_day]


@user_action
def remove_holiday(actor: Actor, holiday: Holiday) -> list[Event]:
    """Gives the repeating nights on its days that are cancelled, and stay so."""
    audit.record(actor, log_actions.HOLIDAY_REMOVED(name=holiday.name), before=_holiday_facts(holiday))
    during = [
        each for each in coming_events(actor.club) if holiday.first_day <= each.starts_on <= holiday.last_day
    ]
    db.session.delete(holiday)
    planning.plan_all_nights(actor)
    return [event for event in during if is_cancelled(event) and rule_night_of(event)]


def _holiday_facts(holiday: Holiday) -> audit.Facts:
    return {event_words.FIRST_DAY: holiday.first_day, event_words.LAST_DAY: holiday.last_day}
