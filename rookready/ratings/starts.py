"""The outside ratings that club ratings may start from.

History is replayed, so looking one up each time would let every monthly list rewrite the past. The core keeps its
own copy of what plugins offer, and stops updating a member's copy once one of their games has begun to count.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from datetime import date

from sqlalchemy import delete, insert, select

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Club, Topic
from rookready.clubs.plugin_registry import installed_plugins
from rookready.clubs.plugins import ClubHooks, PluginFailure, enabled_plugins
from rookready.database import db
from rookready.members.models import HIGHEST_RATING, LOWEST_RATING, Member
from rookready.members.plugin_context import context_for
from rookready.ratings.cache import calculator_of, ledger_of
from rookready.ratings.models import StartingRating
from rookready.ratings.timeline import Timeline
from rookready.sdk import OutsideRating
from rookready.text import counted

HOOK = "rookready_outside_ratings"


def follow_outside_ratings(actor: Actor) -> None:
    """Runs at the end of any transaction that changed a plugin's data or settings."""
    with suppress(PluginFailure):  # the copy then stays as it was
        if stale := _out_of_date(actor):
            begun = _members_who_have_begun(actor.club)
            _store(actor.club, {key: ratings for key, ratings in stale.items() if key not in begun})


@user_action
def take_starting_ratings_again(actor: Actor) -> int:
    """For a club that loaded its games first. Returns how many members' figures on file changed."""
    stale = _out_of_date(actor)
    _store(actor.club, stale)
    audit.record(actor, Topic.RATING, f"Took starting ratings again, for {counted(len(stale), 'member')}")
    return len(stale)


def _out_of_date(actor: Actor) -> dict[int, set[OutsideRating]]:
    """What is offered now, for each member whose copy differs."""
    stored = defaultdict(set)
    columns = StartingRating.member_id, StartingRating.day, StartingRating.rating, StartingRating.source
    for row in db.session.execute(select(*columns).where(StartingRating.club_id == actor.club.id)):
        stored[row.member_id].add(OutsideRating(*row))
    offered = _offered(actor)
    return {
        key: offered.get(key, set()) for key in {*stored, *offered} if stored[key] != offered.get(key, set())
    }


def _offered(actor: Actor) -> dict[int, set[OutsideRating]]:
    """A member's ratings come from one plugin: the first, by name, that has any for them."""
    offered: dict[int, set[OutsideRating]] = {}
    for hooks in enabled_plugins(actor.club, HOOK):
        members = set(db.session.scalars(select(Member.id).where(Member.club_id == actor.club.id)))
        own = defaultdict(set)
        with hooks.guard("outside ratings"):
            for each in hooks.call(HOOK, club=context_for(actor, hooks)):
                if not isinstance(each, OutsideRating) or each.member_id not in members:
                    raise ValueError(f"{each!r} is not an OutsideRating of one of the club's members")
                rating = min(HIGHEST_RATING, max(LOWEST_RATING, int(each.rating)))
                own[each.member_id].add(
                    OutsideRating(
                        each.member_id, date.fromordinal(each.day.toordinal()), rating, str(each.source)
                    )
                )
        offered = own | offered
    return offered


def _members_who_have_begun(club: Club) -> set[int | None]:
    timelines = set()
    # Systems that are off count too: turning one off and on again must move nothing.
    for row in club.plugins:
        plugin = installed_plugins().get(row.name)
        if plugin and plugin.is_rating_system:
            try:
                calculator = calculator_of(ClubHooks(club, plugin, row.settings))
            except PluginFailure:
                timelines.add(Timeline())
            else:
                if calculator.start_from_roster:
                    timelines.add(Timeline(calculator.waits_for_completion, calculator.rate_from))
    games = ledger_of(club).games if timelines else ()
    begun = (game for game in games if any(timeline.has_begun_to_count(game) for timeline in timelines))
    return {member_id for game in begun for member_id in (game.white, game.black)}


def _store(club: Club, copies: dict[int, set[OutsideRating]]) -> None:
    if copies:
        db.session.execute(delete(StartingRating).where(StartingRating.member_id.in_(copies)))
    if rows := [{"club_id": club.id, **asdict(each)} for ratings in copies.values() for each in ratings]:
        db.session.execute(insert(StartingRating), rows)
