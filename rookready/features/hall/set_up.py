"""Starting tonight's club night, a section's settings, and the public link."""

import secrets
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from rookready.base.database import db, snapshot
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.extras import CALENDAR
from rookready.core.clubs.models import Club
from rookready.core.competitions.night_set_up import (
    copy_set_up,
    nights_to_follow,
    refresh_set_up,
    usual_night,
)
from rookready.core.events.coming import cancelled_tonight, todays_nights
from rookready.core.events.formats import PairingRules, rules_of
from rookready.core.events.models import Entry, Event, Kind, Section, Status
from rookready.core.events.plans import rule_night_of
from rookready.core.events.results import Result
from rookready.core.events.service import NIGHT_NAME, EventDetails, create_event, set_rates_each_game
from rookready.core.events.tie_breaks import TIE_BREAKS
from rookready.core.events.titles import event_title
from rookready.core.plugins.changes import settings_changed
from rookready.core.ratings.headline import headline_changed, headline_system
from rookready.features.hall import log_actions
from rookready.features.hall.grid_games import take_over
from rookready.features.hall.strength import RECORDED
from rookready.sdk import Refusal, gettext


@dataclass(frozen=True)
class PairingSettings:
    rules: PairingRules
    planned_rounds: int | None = None
    #: A plugin's name, or `strength.RECORDED`. None follows the club's headline rating.
    rating_system: str | None = None
    tie_breaks: str = ""
    bye_result: Result = Result.FULL_BYE
    #: None leaves the top seed's first colour to be drawn by lot.
    top_seed_is_white: bool | None = None
    #: This one holds for the whole event. None leaves it as it is.
    rates_each_game: bool | None = None


@user_action
def start_tonight(actor: Actor) -> Event:
    """Open today's nearest night, or start one like the latest on this day of the week. Asking twice starts one."""
    club = actor.club
    if nights := todays_nights(club):
        nearest = nights[0]
        if nearest.is_only_planned and (planned := rule_night_of(nearest.event)):
            refresh_set_up(club, planned, nearest.event)
        return nearest.event
    if CALENDAR.is_on(club) and (event := cancelled_tonight(club)):
        message = gettext(
            "Tonight's %(name)s is cancelled. To hold it, put it on again on its page.", name=event.name
        )
        raise Refusal(message)
    today = club.today()
    earlier = nights_to_follow(club, today.weekday())
    name = earlier[0].name if earlier else actor.club.worded(NIGHT_NAME)
    details = EventDetails(name, today)
    if usual := usual_night(earlier):
        details = EventDetails(name, today, None, usual.time_control, usual.counts_for_ratings)
    event = create_event(actor, Kind.NIGHT, details)
    copy_set_up(club, event, earlier)
    return event


@user_action
def save_settings(actor: Actor, section: Section, settings: PairingSettings) -> None:
    settings.rules.check_settings(section, settings.planned_rounds)
    _check_table_is_whole(section, settings.rules)
    before = _facts(section)
    former_rules = rules_of(section)
    has_begun = bool(section.main_rounds)
    if settings.rating_system != section.rating_system and not has_begun:
        for entry in section.entries:
            entry.start_number = None
    section.format = settings.rules.key
    section.planned_rounds = settings.planned_rounds
    section.rating_system = settings.rating_system
    section.tie_breaks = settings.tie_breaks
    section.bye_result = settings.bye_result
    if not has_begun or section.top_seed_is_white is None:  # once used, later rounds' colours follow from it
        section.top_seed_is_white = settings.top_seed_is_white
    audit.record(
        actor, log_actions.PAIRING_CHANGED(event=event_title(section.event)), before, _facts(section)
    )
    if settings.rules.is_played_in_any_order:
        take_over(actor, section, former_rules)
    if settings.rates_each_game is not None:
        set_rates_each_game(actor, section.event, settings.rates_each_game)


def _check_table_is_whole(section: Section, rules: PairingRules) -> None:
    for entry in section.entries:
        if entry.out_of_table and not rules.is_played_in_any_order:
            raise Refusal(
                gettext(
                    "The games of %(player)s are out of the table, which this format doesn't allow. "
                    "Put them back on that player's page first.",
                    player=entry.name,
                ),
                "format",
            )


@headline_changed.connect
@settings_changed.connect
def keep_seeded_sections_system(actor: Actor) -> None:
    """When another rating becomes the headline, running sections stay with the one that gave their start numbers."""
    seeded = db.session.scalars(
        select(Section)
        .join(Event)
        .where(Event.club_id == actor.club.id, Event.status != Status.COMPLETED)
        .where(Section.rating_system.is_(None), Section.entries.any(Entry.start_number.is_not(None)))
    ).all()
    if not seeded:
        return
    with snapshot() as connection, Session(connection) as committed:
        before = _default_system(committed.get(Club, actor.club.id) or actor.club)
    if before != _default_system(actor.club):
        for section in seeded:
            section.rating_system = before


def _default_system(club: Club) -> str:
    headline = headline_system(club)
    return headline.plugin.name if headline else RECORDED


@user_action
def set_public(actor: Actor, event: Event, public: bool) -> None:
    """Make or revoke the public link. A link that was revoked never works again."""
    if public and not event.public_token:
        event.public_token = secrets.token_urlsafe(12)
        audit.record(actor, log_actions.LINK_MADE(event=event_title(event)))
    elif not public and event.public_token:
        event.public_token = None
        audit.record(actor, log_actions.LINK_REVOKED(event=event_title(event)))


def _facts(section: Section) -> audit.Facts:
    return {
        log_actions.FORMAT: rules_of(section).title,
        log_actions.ROUNDS: section.planned_rounds,
        log_actions.RATING: section.rating_system,
        log_actions.TIE_BREAKS: [TIE_BREAKS[code].title for code in section.tie_breaks.split()],
        log_actions.ODD_PLAYERS_BYE: section.bye_result.term,
        log_actions.TOP_SEED_IS_WHITE: section.top_seed_is_white,
    }
