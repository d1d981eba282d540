"""Adding, changing and deleting a club's categories."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.custom_fields.models import CustomField, FieldKind
from rookready.core.prizes import log_actions
from rookready.core.prizes.categories import categories_of, is_open
from rookready.core.prizes.models import Basis, Category, Prize, PrizeList
from rookready.core.prizes.wording import category_rule
from rookready.sdk import Refusal, fold, gettext

MAX_CATEGORIES = 40


@dataclass(frozen=True)
class CategoryDetails:
    name: str
    basis: Basis
    at_least: int | None = None
    under: int | None = None
    age_day: date | None = None
    every_year: bool = False
    field: CustomField | None = None
    value: str = ""
    is_shared: bool = False


@user_action
def save_category(actor: Actor, category: Category | None, details: CategoryDetails) -> Category:
    others = [each for each in categories_of(actor.club, OPERATOR) if each is not category]
    if len(others) >= MAX_CATEGORIES:
        raise Refusal(gettext("A club can have up to %(most)s categories.", most=MAX_CATEGORIES))
    if any(fold(other.name) == fold(details.name) for other in others):
        raise Refusal(gettext("Another category already has this name."), "name")
    value = _checked_value(details) if details.basis is Basis.FIELD else ""
    if details.basis is not Basis.FIELD:
        _check_limits(details)
    before = _facts(category) if category else None
    category = category or Category(club_id=actor.club.id)
    category.name = details.name
    category.basis = details.basis
    category.at_least = details.at_least
    category.under = details.under
    category.age_day = details.age_day
    category.every_year = details.every_year
    category.field = details.field
    category.value = value
    category.is_shared = details.is_shared
    db.session.add(category)
    db.session.flush()
    if not is_open(actor.club, category):
        _check_has_no_prize(category, "is_shared")
    action = log_actions.CATEGORY_CHANGED if before else log_actions.CATEGORY_ADDED
    audit.record(actor, action(name=category.name), before, _facts(category))
    return category


@user_action
def delete_category(actor: Actor, category: Category) -> None:
    _check_has_no_prize(category)
    audit.record(actor, log_actions.CATEGORY_DELETED(name=category.name), _facts(category))
    db.session.delete(category)


def _check_limits(details: CategoryDetails) -> None:
    if details.at_least is None and details.under is None:
        raise Refusal(gettext("Give at least one of the two limits."), "under")
    if details.at_least and details.under and details.at_least >= details.under:
        raise Refusal(gettext("Nobody could be in it. Make this higher than the other limit."), "under")
    day = details.age_day
    if details.basis is Basis.AGE and details.is_shared and day is None:
        message = gettext(
            "To show the whole club who is in it, give a day. "
            "Without one, a director could find a birth date by moving an event's first day."
        )
        raise Refusal(message, "age_day")
    if details.every_year and day is None:
        raise Refusal(gettext("Say which day comes round each year."), "age_day")
    if details.every_year and day and (day.month, day.day) == (2, 29):
        raise Refusal(gettext("29 February doesn't come round each year."), "age_day")


def _checked_value(details: CategoryDetails) -> str:
    if details.field is None or details.field.kind is FieldKind.DATE:
        raise Refusal(gettext("Choose a member field that isn't a date."), "field")
    if not details.value:
        raise Refusal(gettext("Give the value that puts a member in the category."), "value")
    try:
        return details.field.clean(details.value)
    except Refusal as refusal:
        raise Refusal(str(refusal), "value") from None


def _check_has_no_prize(category: Category, field: str | None = None) -> None:
    using = db.session.scalar(select(PrizeList).join(Prize).where(Prize.category_id == category.id).limit(1))
    if using:
        message = gettext(
            "%(contest)s has a prize in this category. Take that prize away first.",
            contest=using.contest.name,
        )
        raise Refusal(message, field)


def _facts(category: Category) -> audit.Facts:
    return {
        log_actions.NAME: category.name,
        log_actions.RULE: category_rule(category),
        log_actions.IS_SHARED: category.is_shared,
    }
