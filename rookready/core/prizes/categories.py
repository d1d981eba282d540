"""Who is in a category, and who may be told."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import select

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import OPERATOR, Viewer
from rookready.base.database import db
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.values import texts_of
from rookready.core.members.age_groups import birth_dates, possible_ages
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.prizes.models import Basis, Category
from rookready.core.ratings.cache import ledger_of, replay_of
from rookready.core.ratings.headline import headline_system
from rookready.sdk import fold, rounded


class Narrowed(NamedTuple):
    #: Those who are in the category.
    member_ids: set[int]
    #: Those for whom it can't be told: they have no birth date, rating or value, or are guests.
    unplaced: set[int]


def categories_of(club: Club, viewer: Viewer | None = None) -> list[Category]:
    """The categories that the viewer may use, narrowest first. Without a viewer, those that any member may."""
    categories = db.session.scalars(select(Category).where(Category.club_id == club.id))
    viewer = viewer or _any_member(club)
    return sorted((each for each in categories if _may_see(viewer, each)), key=_in_order)


def is_open(club: Club, category: Category) -> bool:
    """Whether everyone in the club may see who is in it."""
    return _may_see(_any_member(club), category)


def _any_member(club: Club) -> Viewer:
    return Viewer(frozenset({Role.MEMBER}), ratings_are_open=club.ratings_are_open)


def _may_see(viewer: Viewer, category: Category) -> bool:
    if category.is_shared:
        return True
    if category.basis is Basis.RATING:
        return viewer.ratings.everyone
    if category.field:
        return category.field.readers(viewer).everyone
    return viewer.private_details.everyone


def _in_order(category: Category) -> tuple[int, bool, int, int, str]:
    return (
        list(Basis).index(category.basis),
        category.under is None,
        category.under or 0,
        -(category.at_least or 0),
        fold(category.name),
    )


def narrow(club: Club, category: Category, member_ids: Iterable[int], start: date) -> Narrowed:
    """Sort these people by the category. `start` is the first day of the event or competition."""
    wanted = set(member_ids)
    fits = _who_fits(club, category, wanted, start)
    return Narrowed({member_id for member_id in wanted if fits.get(member_id)}, wanted - fits.keys())


def _who_fits(club: Club, category: Category, member_ids: Collection[int], start: date) -> dict[int, bool]:
    """Whether each member is in the category. Someone for whom it can't be told is left out."""
    if category.basis is Basis.AGE:
        day = day_of_ages(category, start)
        fits = {}
        for member_id, born in birth_dates(club, OPERATOR).items():
            answers = {category.spans(age) for age in possible_ages(born, day)}
            if len(answers) == 1:  # a year of birth alone may leave it open
                fits[member_id] = answers.pop()
        return fits
    if category.basis is Basis.RATING:
        ratings = _ratings_at(club, member_ids, start)
        return {member_id: category.spans(rounded(each)) for member_id, each in ratings.items()}
    texts = texts_of(category.field) if category.field else {}
    return {member_id: fold(text) == fold(category.value) for member_id, text in texts.items()}


def day_of_ages(category: Category, start: date) -> date:
    """A day that comes round each year is the latest such day on or before the start."""
    stated = category.age_day
    if stated is None:
        return start
    if not category.every_year:
        return stated
    has_come = (stated.month, stated.day) <= (start.month, start.day)
    return stated.replace(year=start.year if has_come else start.year - 1)


def _ratings_at(club: Club, member_ids: Collection[int], start: date) -> dict[int, float]:
    """The headline rating on the eve of the start, or else the one on file. A system's default is no rating."""
    system = headline_system(club)
    if system is None:
        return dict(ledger_of(club).roster_ratings)
    eve = min(start - timedelta(days=1), club.today())
    ratings = {}
    try:
        replay = replay_of(system)
        for member_id in member_ids:
            if standing := replay.best_standing(member_id, eve, latest=False):
                ratings[member_id] = standing.rating.value
            elif known := replay.ledger.known_rating(replay.system, member_id, start):
                ratings[member_id] = known.value
    except PluginFailure:
        return {}
    return ratings
