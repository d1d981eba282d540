"""Making, changing and deleting a competition."""

from dataclasses import replace

from sqlalchemy import delete, select

from rookready.base.database import db
from rookready.base.terms import PluginText
from rookready.base.translation import in_english
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.competitions import log_actions
from rookready.core.competitions.kinds import hooks_for, required_kind, rules_from
from rookready.core.competitions.models import MAX_COMPETITION_NAME, ChosenEvent, Competition, Feed, Seed
from rookready.core.competitions.queries import competition_called, events_between, events_feeding
from rookready.core.competitions.set_up import SetUp, set_up_of
from rookready.core.events.coming import IS_ON_RECORD
from rookready.core.events.models import Event
from rookready.core.events.repeats import WEEKDAYS
from rookready.core.events.titles import event_title
from rookready.core.members.models import Member
from rookready.core.members.roster import people_among
from rookready.core.plugins.settings import checked_form
from rookready.sdk import Refusal, day_text, gettext
from rookready.sdk._forms import filled_form, stored_values
from rookready.sdk.fields import EARLIEST_DAY, LATEST_DAY
from rookready.sdk.text import tidy

#: A table is worked out from all of its rounds, so one competition can't go on for ever.
MAX_YEARS = 10
MAX_PLACE = 9999


def checked(club: Club, set_up: SetUp) -> SetUp:
    """The set-up as it would be stored, with every setting. It refuses one that can't give a table."""
    kind = required_kind(club, set_up.kind)
    if not EARLIEST_DAY <= set_up.first_day <= LATEST_DAY or set_up.last_day > LATEST_DAY:
        raise Refusal(gettext("Check the years of the first and the last day."), "first_day")
    if set_up.last_day < set_up.first_day:
        raise Refusal(gettext("The last day can't come before the first."), "last_day")
    if (set_up.last_day - set_up.first_day).days > 366 * MAX_YEARS:
        raise Refusal(gettext("A competition can last up to %(years)s years.", years=MAX_YEARS), "last_day")
    if set_up.feed is Feed.NAMED and not set_up.event_name:
        raise Refusal(gettext("Enter the events' name, or a part of it."), "event_name")
    settings = stored_values(checked_form(kind.plugin, {**kind.stored, **set_up.settings}))
    in_its_days = {event.id for event in events_between(club, set_up.first_day, set_up.last_day)}
    tidied = replace(
        set_up,
        name=tidy(set_up.name),
        settings={**set_up.settings, **settings},
        event_name=set_up.event_name if set_up.feed is Feed.NAMED else "",
        weekday=set_up.weekday if set_up.feed is Feed.WEEKDAY else None,
        chosen_events=set_up.chosen_events & in_its_days if set_up.feed is Feed.CHOSEN else frozenset(),
    )
    rules = rules_from(hooks_for(club, tidied, is_trial=True))
    start_order = set_up.start_order if rules.uses_start_order else ()
    return replace(tidied, start_order=start_order, pairs_nights=set_up.pairs_nights and rules.pairs)


def no_event_fits(club: Club, set_up: SetUp) -> str | None:
    """What to say if nothing feeds the competition."""
    awaits_casual_games = set_up.takes_casual_games and set_up.last_day >= club.today()
    if awaits_casual_games or events_feeding(club, set_up):
        return None
    values = {"name": set_up.name, "first": day_text(set_up.first_day), "last": day_text(set_up.last_day)}
    if set_up.feed is Feed.NAMED:
        return gettext(
            "No event fits %(name)s: none from %(first)s to %(last)s has “%(part)s” in its name.",
            part=set_up.event_name,
            **values,
        )
    if set_up.feed is Feed.WEEKDAY:
        return gettext(
            "No event fits %(name)s: none from %(first)s to %(last)s is on that weekday.", **values
        )
    if set_up.feed is Feed.CHOSEN:
        return gettext("No event fits %(name)s: none from %(first)s to %(last)s is chosen.", **values)
    return gettext("No event fits %(name)s: the club has none from %(first)s to %(last)s.", **values)


def unfed_warning(club: Club, set_up: SetUp) -> str | None:
    """Like `no_event_fits`, but silent about a competition that only awaits its first event, of whatever kind."""
    if set_up.feed is Feed.ALL and set_up.last_day >= club.today():
        return None
    return no_event_fits(club, set_up)


@user_action
def create_competition(actor: Actor, set_up: SetUp) -> Competition:
    set_up = checked(actor.club, set_up)
    _check_name(actor.club, set_up.name, None)
    _check_can_be_fed(actor.club, set_up)
    competition = Competition(club_id=actor.club.id, kind=set_up.kind)
    _store(actor.club, competition, set_up)
    audit.record(actor, log_actions.CREATED(name=set_up.name), after=_facts(actor.club, set_up))
    return competition


@user_action
def edit_competition(actor: Actor, competition: Competition, set_up: SetUp) -> None:
    before = set_up_of(competition)
    set_up = checked(actor.club, replace(set_up, kind=competition.kind))
    _check_name(actor.club, set_up.name, competition)
    if not no_event_fits(actor.club, before):
        _check_can_be_fed(actor.club, set_up)
    _store(actor.club, competition, set_up)
    old, new = _facts(actor.club, before), _facts(actor.club, set_up)
    in_log: list[int] = []
    if tuple(before.start_order) != tuple(set_up.start_order):
        # The old order is stored nowhere else, so the log keeps it by name.
        old |= {log_actions.START_ORDER: _names(actor.club, before)}
        new |= {log_actions.START_ORDER: _names(actor.club, set_up)}
        in_log = [*before.start_order, *set_up.start_order]
    audit.record(actor, log_actions.CHANGED(name=set_up.name), old, new, in_log)


@user_action
def delete_competition(actor: Actor, competition: Competition) -> None:
    """Its events, their results and the absences stay."""
    facts = _facts(actor.club, set_up_of(competition))
    audit.record(actor, log_actions.DELETED(name=competition.name), before=facts)
    db.session.delete(competition)


@user_action
def place_newcomer(actor: Actor, competition: Competition, member: Member, place: int | None) -> None:
    """Say where a member joins when they first play. Without a place, that is the bottom."""
    seed = db.session.get(Seed, (competition.id, member.id))
    if seed and not seed.is_newcomer:
        raise Refusal(
            gettext("%(name)s is in the start order. Change that to move them.", name=member.name), "member"
        )
    audit.record(
        actor,
        log_actions.NEWCOMER_PLACED(member=member.name, name=competition.name),
        {log_actions.PLACE: seed.place if seed else None},
        {log_actions.PLACE: place},
        [member.id],
    )
    if place:
        db.session.merge(
            Seed(competition_id=competition.id, member_id=member.id, place=place, is_newcomer=True)
        )
    elif seed:
        db.session.delete(seed)


def _check_name(club: Club, name: str, own: Competition | None) -> None:
    if not 0 < len(name) <= MAX_COMPETITION_NAME:
        raise Refusal(
            gettext("A competition's name needs 1 to %(most)s characters.", most=MAX_COMPETITION_NAME), "name"
        )
    if competition_called(club, name) not in (None, own):
        raise Refusal(
            gettext("There is already a competition called %(name)s. Add its season to the name.", name=name),
            "name",
        )


def _check_can_be_fed(club: Club, set_up: SetUp) -> None:
    """One that is over and has no event is a slip, unless the club's results have yet to be imported."""
    has_events = db.session.scalar(select(Event.id).where(Event.club_id == club.id, IS_ON_RECORD).limit(1))
    if has_events and set_up.last_day < club.today() and (problem := no_event_fits(club, set_up)):
        raise Refusal(problem)


def _store(club: Club, competition: Competition, set_up: SetUp) -> None:
    if len(people_among(club, set_up.start_order)) < len(set_up.start_order):
        raise Refusal(gettext("Someone in the start order has just left the roster. Check it again."))
    competition.name = set_up.name
    competition.first_day = set_up.first_day
    competition.last_day = set_up.last_day
    competition.settings = dict(set_up.settings)
    competition.feed = set_up.feed
    competition.event_name = set_up.event_name
    competition.weekday = set_up.weekday
    competition.lets_guests_in = set_up.lets_guests_in
    competition.pairs_nights = set_up.pairs_nights
    competition.takes_casual_games = set_up.takes_casual_games
    db.session.add(competition)
    db.session.flush()
    db.session.execute(delete(ChosenEvent).where(ChosenEvent.competition_id == competition.id))
    db.session.add_all(
        ChosenEvent(competition_id=competition.id, event_id=each) for each in set_up.chosen_events
    )
    replaced = ~Seed.is_newcomer | Seed.member_id.in_(set_up.start_order)
    db.session.execute(delete(Seed).where(Seed.competition_id == competition.id, replaced))
    for place, member_id in enumerate(set_up.start_order, 1):
        db.session.add(
            Seed(competition_id=competition.id, member_id=member_id, place=place, is_newcomer=False)
        )


def _names(club: Club, set_up: SetUp) -> list[str]:
    found = people_among(club, set_up.start_order)
    return [found[member_id].name for member_id in set_up.start_order]


@in_english()
def _facts(club: Club, set_up: SetUp) -> dict[object, object]:
    chosen = select(Event).where(Event.id.in_(set_up.chosen_events)).order_by(Event.starts_on, Event.id)
    facts: dict[object, object] = {
        log_actions.NAME: set_up.name,
        log_actions.FIRST_DAY: set_up.first_day,
        log_actions.LAST_DAY: set_up.last_day,
        log_actions.FEED: log_actions.FEEDS[set_up.feed],
        log_actions.EVENT_NAME: set_up.event_name,
        log_actions.WEEKDAY: None if set_up.weekday is None else WEEKDAYS[set_up.weekday],
        log_actions.CHOSEN_EVENTS: [event_title(event) for event in db.session.scalars(chosen)],
        log_actions.LETS_GUESTS_IN: set_up.lets_guests_in,
        log_actions.PAIRS_NIGHTS: set_up.pairs_nights,
        log_actions.TAKES_CASUAL_GAMES: set_up.takes_casual_games or None,
    }
    if set_up.start_order:
        facts[log_actions.START_ORDER] = log_actions.PLAYERS(num=len(set_up.start_order))
    form = filled_form(required_kind(club, set_up.kind).plugin.form, set_up.settings)
    return facts | {PluginText(str(field.label.text)): field.data for field in form}
