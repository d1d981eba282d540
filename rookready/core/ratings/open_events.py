"""How a correction falls among the events that were not yet completed when it was made.

An event keeps its place by date, so a correction can take the place of games that its author hadn't seen rated.
"""

import sys
from contextlib import suppress
from dataclasses import replace
from datetime import date

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.events.coming import IS_CANCELLED
from rookready.core.events.models import Entry, Event, Section, Status
from rookready.core.members.models import Member
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import ledger_of, replay_of
from rookready.core.ratings.ledger import LedgerCorrection, LedgerGame
from rookready.core.ratings.models import Correction
from rookready.core.ratings.systems import rating_systems


def open_events_of(member: Member, today: date) -> list[Event]:
    """The member's rated events that have begun, or were due to, and are not completed. The earliest is first.

    One that rates each game on its day is left out, since a correction falls among its games as they are seen.
    """
    own = select(Section.event_id).join(Entry).where(Entry.member_id == member.id)
    is_overdue = (Event.status == Status.DRAFT) & (Event.starts_on < today) & ~IS_CANCELLED
    is_open = (Event.status == Status.RUNNING) | is_overdue
    query = select(Event).where(Event.id.in_(own), is_open, Event.counts_for_ratings, ~Event.rates_each_game)
    return list(db.session.scalars(query.order_by(Event.ends_on, Event.id)))


def open_events_before(system: ClubHooks, correction: Correction) -> list[Event]:
    """The member's open events with games that are still to be rated, and will come before the correction."""
    events = open_events_of(correction.member, system.club.today())
    if not events:
        return []
    replay = replay_of(system)
    timeline = replay.timeline
    open_ids = {event.id for event in events}
    drafts = [event for event in events if event.status is Status.DRAFT]
    earlier_ids = {event.id for event in drafts if event.ends_on < correction.day}
    for game in replay.ledger.games_by_member.get(correction.member_id, ()):
        if game.round.event_id not in open_ids:
            continue
        is_still_to_be_rated = timeline.waits_for_completion or game.result is None
        position = timeline.position(_once_completed(game))
        if is_still_to_be_rated and position < (correction.day, correction.made_order):
            earlier_ids.add(game.round.event_id)
    return [event for event in events if event.id in earlier_ids]


def _once_completed(game: LedgerGame) -> LedgerGame:
    """An event that was reopened keeps its place. Any other will follow all that the club has done so far."""
    order = game.round.completed_order or sys.maxsize
    return replace(game, round=game.round._replace(completed_order=order))


def corrected_meanwhile(system: ClubHooks, event: Event) -> set[int]:
    """The members whose games in this event come before a correction that was made before it was completed."""
    replay = replay_of(system)
    if not replay.timeline.waits_for_completion or event.rates_each_game or not event.completed_order:
        return set()
    member_ids = set()
    for correction in replay.ledger.corrections:
        is_own = correction.system == replay.system and correction.list_key in replay.list_titles
        if not is_own or correction.made_order > event.completed_order:
            continue
        for step in replay.course(correction.list_key, correction.member_id).steps:
            if isinstance(step, LedgerCorrection):
                if step.id == correction.id:
                    break
            elif step.round.event_id == event.id:
                member_ids.add(correction.member_id)
    return member_ids


def is_overtaken_by_a_correction(club: Club, event: Event) -> bool:
    """Whether `corrected_meanwhile` finds anyone, in any of the club's systems that works."""
    if not ledger_of(club).corrections:
        return False
    for system in rating_systems(club):
        with suppress(PluginFailure):
            if corrected_meanwhile(system, event):
                return True
    return False
