"""Reading the players' strengths from the rating system that a section is paired by."""

from datetime import date

from rookready.core.clubs.models import Club
from rookready.core.events.models import Section
from rookready.core.events.strengths import Strengths
from rookready.core.plugins.hooks import ClubHooks, PluginFailure
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.headline import headline_system
from rookready.core.ratings.replay import Replay
from rookready.core.ratings.systems import find_system
from rookready.sdk import gettext

#: As a section's rating system, this means the club-recorded rating on the roster.
RECORDED = "-"


def seeding_system(club: Club, section: Section) -> ClubHooks | None:
    if section.rating_system is None:
        return headline_system(club)
    return find_system(club, section.rating_system)


def read_strengths(club: Club, section: Section) -> Strengths:
    """Call this before the club is locked, since it may take a replay. A broken plugin never stops an evening."""
    system = seeding_system(club, section)
    if system is None:
        if section.rating_system in (None, RECORDED):
            return Strengths({})
        warning = gettext(
            "The rating system %(system)s is off, so the club-recorded ratings were used.",
            system=section.rating_system,
        )
        return Strengths({}, warning=warning)
    control = section.time_control or section.event.time_control
    today = club.today()
    try:
        replay = replay_of(system)
        list_key = replay.list_of(control.clock if control else None)
        ratings = {}
        for member_id in [entry.member_id for entry in section.entries if entry.member_id]:
            if (rating := _rating(replay, list_key, member_id, today)) is not None:
                ratings[member_id] = rating
        return Strengths(ratings, replay.default_rating)
    except PluginFailure:
        return Strengths(
            {},
            warning=gettext(
                "%(system)s has failed, so the club-recorded ratings were used.", system=system.plugin.title
            ),
        )


def _rating(replay: Replay, list_key: str, member_id: int, day: date) -> float | None:
    """The member's rating on this list, or else on their best one, or else the one that they would start with."""
    standing = replay.standing(list_key, member_id, day, latest=True)
    standing = standing or replay.best_standing(member_id, day, latest=True)
    if standing:
        return standing.rating.value
    start = replay.ledger.known_rating(replay.system, member_id, day)
    return start.value if start else None
