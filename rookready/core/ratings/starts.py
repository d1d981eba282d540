"""The outside ratings that club ratings may start from.

History is replayed, so simply looking one up would let every monthly list rewrite the past. The core keeps a copy of
what plugins offer. A transaction that changes that copy, a plugin's settings or who is who also pins the start of
everyone who had begun. Pinning then, and not at each first game, gives the same figures and keeps a result cheap.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from rookready.base.database import db, snapshot
from rookready.base.translation import in_english
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Club, Topic
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING, Member
from rookready.core.plugins.changes import data_changed, settings_changed
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import ClubHooks, PluginFailure, enabled_plugins
from rookready.core.ratings.cache import calculator_of, ledger_of
from rookready.core.ratings.ledger import Ledger, LedgerGame
from rookready.core.ratings.models import PinnedStart, StartingRating
from rookready.core.ratings.systems import rating_systems
from rookready.core.ratings.timeline import Timeline
from rookready.sdk import OutsideRating, Refusal, gettext, lazy_gettext

HOOK = "rookready_outside_ratings"

_TAKEN_AGAIN = audit.Action("starts.taken_again", Topic.RATING, lazy_gettext("Took starting ratings again"))
_ERASED_MEMBERS = select(Member.id).where(Member.erased_on.is_not(None))


class _Offer(NamedTuple):
    """One row of the core's copy."""

    member_id: int
    day: date
    rating: int
    source: str


@settings_changed.connect
def pin_starts(actor: Actor) -> None:
    """Pin the starts as they were before this transaction, if it hasn't done so yet.

    It reads only what is committed, so it gives the same pins early or late in the transaction.
    """
    done = ("starts are pinned", actor.club.id)
    if db.session.info.get(done):
        return
    db.session.info[done] = True
    with snapshot() as connection, Session(connection) as committed:
        club = committed.get(Club, actor.club.id)
        systems = rating_systems(club) if club else []
    for system in systems:
        if timeline := _timeline_of(replace(system, is_trial=True)):
            _pin(system, timeline)


@settings_changed.connect
@data_changed.connect
def follow_outside_ratings(actor: Actor) -> None:
    """Bring the core's copy into line with what the club's plugins offer."""
    try:
        offered = _offered(actor)
    except PluginFailure:
        return  # the copy stays as it was
    own = (StartingRating.club_id == actor.club.id) & StartingRating.member_id.not_in(_ERASED_MEMBERS)
    copy = select(StartingRating.member_id, StartingRating.day, StartingRating.rating, StartingRating.source)
    stored = {_Offer(*row) for row in db.session.execute(copy.where(own))}
    stale_members = {offer.member_id for offer in offered ^ stored}
    if not stale_members:
        return
    pin_starts(actor)
    db.session.execute(delete(StartingRating).where(own, StartingRating.member_id.in_(stale_members)))
    rows = [
        offer._asdict() | {"club_id": actor.club.id} for offer in offered if offer.member_id in stale_members
    ]
    if rows:
        db.session.execute(insert(StartingRating), rows)


@user_action
def take_starting_ratings_again(actor: Actor) -> None:
    """Drop the pins, for a club that loaded its games before its members' outside ratings."""
    if not enabled_plugins(actor.club, HOOK):
        raise Refusal(gettext("No plugin that offers starting ratings is on."))
    own = PinnedStart.club_id == actor.club.id
    db.session.execute(delete(PinnedStart).where(own, PinnedStart.member_id.not_in(_ERASED_MEMBERS)))
    audit.record(actor, _TAKEN_AGAIN())


def outside_starts(club: Club) -> dict[int, int]:
    """The outside rating that each member began from, by member id, in the first system that takes one."""
    ledger = ledger_of(club)
    if ledger.outside_ratings or ledger.pins:
        for system in rating_systems(club):
            if timeline := _timeline_of(system):
                return _starts_in(system, timeline, ledger)
    return {}


def _starts_in(system: ClubHooks, timeline: Timeline, ledger: Ledger) -> dict[int, int]:
    pinned = {member_id for _system, member_id in ledger.pins}
    starts = {}
    for member_id in ledger.outside_ratings.keys() | pinned:
        if games := _games_begun(ledger, timeline, member_id):
            known = ledger.known_rating(system.plugin.name, member_id, _first_day(games, timeline))
            if known:
                starts[member_id] = int(known.value)
    return starts


@in_english()
def _offered(actor: Actor) -> set[_Offer]:
    """A member's ratings come from one plugin: the first, by name, that has any for them."""
    offered: set[_Offer] = set()
    for hooks in enabled_plugins(actor.club, HOOK):
        member_ids = set(db.session.scalars(select(Member.id).where(Member.club_id == actor.club.id)))
        served = {offer.member_id for offer in offered}
        with hooks.guard("outside ratings"):
            for each in hooks.call(HOOK, club=context_for(actor, hooks)):
                offer = _checked_offer(each, member_ids)
                if offer.member_id not in served:
                    offered.add(offer)
    return offered


def _checked_offer(given: Any, member_ids: set[int]) -> _Offer:
    is_dated = isinstance(given, OutsideRating) and type(given.day) is date
    if not is_dated or given.member_id not in member_ids:
        raise ValueError(f"{given!r} is not a dated OutsideRating of one of the club's members")
    rating = min(HIGHEST_RATING, max(LOWEST_RATING, int(given.rating)))
    return _Offer(given.member_id, given.day, rating, str(given.source))


def _timeline_of(system: ClubHooks) -> Timeline | None:
    """None for a system that takes no starting ratings. For one that has failed, every game is taken to count."""
    try:
        with system.guard("calculator"):
            calculator = calculator_of(system)
            if not calculator.start_from_roster:
                return None
            return Timeline(calculator.waits_for_completion, calculator.rate_from)
    except PluginFailure:
        return Timeline()


def _games_begun(ledger: Ledger, timeline: Timeline, member_id: int) -> list[LedgerGame]:
    return [game for game in ledger.games_by_member.get(member_id, ()) if timeline.has_begun_to_count(game)]


def _first_day(games: Sequence[LedgerGame], timeline: Timeline) -> date:
    return min(games, key=timeline.position).day


def _pin(system: ClubHooks, timeline: Timeline) -> None:
    name = system.plugin.name
    ledger = ledger_of(system.club)
    pins = []
    # The transaction may have removed some of the members whom the committed ledger has.
    for member_id in db.session.scalars(select(Member.id).where(Member.club_id == system.club.id)):
        if ledger.pin(name, member_id):
            continue
        if games := _games_begun(ledger, timeline, member_id):
            start = ledger.outside_rating(member_id, _first_day(games, timeline))
            pins.append(
                {
                    "club_id": system.club.id,
                    "system": name,
                    "member_id": member_id,
                    "last_game_id": max(game.id for game in games),
                    "rating": start.value if start else None,
                    "source": start.source if start else "",
                }
            )
    if pins:
        lapsed = PinnedStart.member_id.in_([pin["member_id"] for pin in pins])
        db.session.execute(delete(PinnedStart).where(PinnedStart.system == name, lapsed))
        db.session.execute(insert(PinnedStart), pins)
