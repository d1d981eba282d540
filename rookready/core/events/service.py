"""An event's life: create, edit, complete, reopen, delete."""

from dataclasses import dataclass
from datetime import date

from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club
from rookready.core.events import log_actions
from rookready.core.events.checks import (
    bring_forward_unused_days,
    check_not_completed,
    latest_playable_day,
    move_last_day,
)
from rookready.core.events.coming import is_cancelled
from rookready.core.events.fixtures import drop_unplayed_games, keep_days
from rookready.core.events.formats import rules_of
from rookready.core.events.models import Event, Kind, Status, round_phrase
from rookready.core.events.plans import note_edit
from rookready.core.events.sections import new_section
from rookready.core.events.time_control import TimeControl
from rookready.core.events.titles import describe_game, event_title
from rookready.sdk import Refusal, gettext, lazy_gettext, ngettext
from rookready.sdk.text import day_text

#: What a new night is called until someone names it. Only `Event.kind` says that an event is a night.
NIGHT_NAME = lazy_gettext("Club night")


@dataclass(frozen=True)
class EventDetails:
    name: str
    starts_on: date
    ends_on: date | None = None
    time_control: TimeControl | None = None
    counts_for_ratings: bool = True
    rates_each_game: bool = False

    def write_to(self, event: Event) -> None:
        if self.ends_on and self.ends_on < self.starts_on:
            raise Refusal(gettext("The last day can't be before the first."), "ends_on")
        event.name = self.name
        event.starts_on = self.starts_on
        event.ends_on = self.ends_on or self.starts_on
        event.time_control = self.time_control
        event.counts_for_ratings = self.counts_for_ratings
        event.rates_each_game = self.rates_each_game


def _facts(event: Event) -> audit.Facts:
    return {
        log_actions.NAME: event.name,
        log_actions.FIRST_DAY: event.starts_on,
        log_actions.LAST_DAY: event.ends_on,
        log_actions.TIME_CONTROL: event.time_control,
        log_actions.COUNTS_FOR_RATINGS: event.counts_for_ratings,
        log_actions.RATES_EACH_GAME: event.rates_each_game or None,
    }


@user_action
def create_event(actor: Actor, kind: Kind, details: EventDetails) -> Event:
    club_id = actor.club.id
    event = Event(club_id=club_id, kind=kind, sections=[new_section(club_id, kind)])
    details.write_to(event)
    db.session.add(event)
    audit.record(actor, log_actions.EVENT_CREATED(event=event_title(event)), after=_facts(event))
    return event


@user_action
def edit_event(actor: Actor, event: Event, details: EventDetails) -> None:
    before = _facts(event)
    last_day = event.ends_on
    for section in event.sections:
        if details.starts_on != event.starts_on and rules_of(section).is_played_in_any_order:
            keep_days(section)
    details.write_to(event)
    if event.ends_on != last_day:
        event.extended_from = None
    own_days = [*(round_.played_on for round_ in event.rounds), *(game.played_on for game in event.games)]
    for day in own_days:
        if day and not event.starts_on <= day <= event.ends_on:
            field = "starts_on" if day < event.starts_on else "ends_on"
            raise Refusal(
                gettext(
                    "A round or game is dated %(day)s, outside these days. Change it first.",
                    day=day_text(day),
                ),
                field,
            )
    if event.is_completed and event.ends_on > latest_playable_day(actor.club):
        field = "ends_on" if details.ends_on else "starts_on"
        raise Refusal(str(event.kind.wording.cannot_end_in_future), field)
    if _facts(event) != before:
        note_edit(event)
    audit.record(actor, log_actions.EVENT_CHANGED(event=event_title(event)), before, _facts(event))


@user_action
def set_rates_each_game(actor: Actor, event: Event, rates_each_game: bool) -> None:
    before = _facts(event)
    event.rates_each_game = rates_each_game
    audit.record(actor, log_actions.EVENT_CHANGED(event=event_title(event)), before, _facts(event))


@user_action
def complete_event(actor: Actor, event: Event) -> None:
    if event.is_completed:
        return
    for section in event.sections:
        if rules_of(section).is_played_in_any_order:  # it can end as it stands
            drop_unplayed_games(section)
    games = event.games
    if not games:
        _check_was_held(actor.club, event)
    if waiting := [game for game in games if game.result is None]:
        raise Refusal(
            ngettext(
                "%(num)s game has no result yet, such as %(game)s in round %(number)s. "
                "Record a result or a forfeit, or delete the game.",
                "%(num)s games have no result yet, such as %(game)s in round %(number)s. "
                "Record a result or a forfeit, or delete the game.",
                len(waiting),
                game=describe_game(waiting[0]),
                number=waiting[0].round.number,
            )
        )
    bring_forward_unused_days(actor.club, event)
    last_game_day = max((game.day for game in games), default=event.starts_on)
    if last_game_day > latest_playable_day(actor.club):
        raise Refusal(
            gettext("A round or game is dated %(day)s, which hasn't come yet.", day=day_text(last_game_day))
        )
    for section in event.sections:
        while len(section.rounds) > 1 and not section.rounds[-1].games:  # added, but never played
            section.rounds.pop()
    if event.ends_on > actor.club.today():  # it finished early
        move_last_day(actor, event, max(actor.club.today(), last_game_day))
    event.status = Status.COMPLETED
    event.completed_order = event.completed_order or actor.club.next_in_order()
    audit.record(actor, log_actions.EVENT_COMPLETED(event=event_title(event)))


def _check_was_held(club: Club, event: Event) -> None:
    """A night without games, such as a lesson, was held if its day has come and someone was checked in."""
    if event.kind is not Kind.NIGHT:
        raise Refusal(gettext("There are no games yet. Record one first."))
    if not any(section.entries for section in event.sections):
        raise Refusal(gettext("There are no games yet, and nobody is checked in."))
    if is_cancelled(event):
        raise Refusal(gettext("This night is cancelled, so it can't be completed."))
    if event.starts_on > club.today():
        raise Refusal(
            gettext("This night is on %(day)s, which hasn't come yet.", day=day_text(event.starts_on))
        )


@user_action
def reopen_event(actor: Actor, event: Event) -> None:
    if event.is_completed:
        event.status = Status.RUNNING if event.games else Status.DRAFT
        audit.record(actor, log_actions.EVENT_REOPENED(event=event_title(event)))


@user_action
def delete_event(actor: Actor, event: Event) -> None:
    """The log keeps every game, so that a mistake can be typed in again."""
    check_not_completed(event)
    games = event.games
    lost = {}
    for number, game in enumerate(games, 1):
        round_title = round_phrase(game.round.number, game.round.is_knockout)
        label = log_actions.LOST_GAME(number=number, round=round_title, game=describe_game(game))
        lost[label] = game.result.term if game.result else log_actions.NO_RESULT
    member_ids = [entry.member_id for game in games for entry in game.players]
    deleted = log_actions.EVENT_DELETED(event=event_title(event), num=len(games))
    audit.record(actor, deleted, before=lost, member_ids=member_ids)
    db.session.delete(event)
