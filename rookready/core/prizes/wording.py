"""How categories and prizes are put into words."""

from rookready.base.terms import DayOfYear, Phrase, Place, Term
from rookready.core.custom_fields.models import FieldKind
from rookready.core.prizes.models import Basis, Category, Prize
from rookready.sdk import gettext, lazy_gettext, listed

_AGE_UNDER = Term("category.age_under", lazy_gettext("Aged under %(under)s"))
_AGE_FROM = Term("category.age_from", lazy_gettext("Aged %(least)s or over"))
_AGE_BETWEEN = Term("category.age_between", lazy_gettext("Aged %(least)s to %(most)s"))
_RATED_UNDER = Term("category.rated_under", lazy_gettext("Rated under %(under)s"))
_RATED_FROM = Term("category.rated_from", lazy_gettext("Rated %(least)s or more"))
_RATED_BETWEEN = Term("category.rated_between", lazy_gettext("Rated %(least)s to %(most)s"))
_AT_THE_START = Term("category.at_the_start", lazy_gettext("%(limits)s at the start"))
_ON_DAY = Term("category.on_day", lazy_gettext("%(limits)s on %(day)s"))
_EVERY_YEAR = Term("category.every_year", lazy_gettext("%(limits)s on the last %(day)s up to the start"))
_VALUE = Term("category.value", lazy_gettext("%(field)s: %(value)s"))
_FIELD_GONE = Term("category.field_gone", lazy_gettext("Its member field was deleted"))

_PLACE = Term("prize.place", lazy_gettext("%(place)s place"))
_PLACE_IN = Term("prize.place_in", lazy_gettext("%(place)s place, %(category)s"))


def category_rule(category: Category) -> Phrase:
    if category.basis is Basis.FIELD:
        if category.field is None:
            return _FIELD_GONE()
        value = category.value == "yes" if category.field.kind is FieldKind.YES_NO else category.value
        return _VALUE(field=category.field.label, value=value)
    if category.basis is Basis.RATING:
        return _AT_THE_START(limits=_limits(category, _RATED_UNDER, _RATED_FROM, _RATED_BETWEEN))
    limits = _limits(category, _AGE_UNDER, _AGE_FROM, _AGE_BETWEEN)
    if category.age_day is None:
        return _AT_THE_START(limits=limits)
    if category.every_year:
        return _EVERY_YEAR(limits=limits, day=DayOfYear(category.age_day))
    return _ON_DAY(limits=limits, day=category.age_day)


def _limits(category: Category, only_under: Term, only_from: Term, between: Term) -> Phrase:
    if category.under is None:
        return only_from(least=category.at_least)
    if category.at_least is None:
        return only_under(under=category.under)
    return between(least=category.at_least, most=category.under - 1)


def unplaced_note(category: Category, names: list[str]) -> str:
    """Names those who are left out of a category because it can't be told whether they belong."""
    values = {"category": category.name, "names": ", ".join(names)}
    if category.basis is Basis.AGE:
        return gettext("Not placed in %(category)s, for want of a birth date: %(names)s.", **values)
    if category.basis is Basis.RATING:
        return gettext("Not placed in %(category)s, for want of a rating at the start: %(names)s.", **values)
    return gettext("Not placed in %(category)s, since the roster doesn't say: %(names)s.", **values)


def prize_title(prize: Prize) -> Phrase:
    if prize.category:
        return _PLACE_IN(place=Place(prize.place), category=prize.category.name)
    return _PLACE(place=Place(prize.place))


def joint_title(prizes: list[Prize]) -> str:
    """Such as "1st place and 2nd place", for prizes that are shared."""
    return listed([str(prize_title(prize)) for prize in prizes])
