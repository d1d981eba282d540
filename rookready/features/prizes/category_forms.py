"""The form for a category, which differs by what the category goes by."""

from typing import Any

from wtforms import BooleanField

from rookready.base.web.forms import UNCHOSEN, Form, TextField
from rookready.core.clubs.models import Club
from rookready.core.competitions.seasons import Season
from rookready.core.custom_fields.models import MAX_VALUE, CustomField, FieldKind
from rookready.core.custom_fields.values import club_fields
from rookready.core.members.models import HIGHEST_RATING, LOWEST_RATING
from rookready.core.prizes import log_actions
from rookready.core.prizes.category_service import CategoryDetails
from rookready.core.prizes.models import MAX_CATEGORY_NAME, Basis, Category
from rookready.sdk import ChoiceField, DayField, WholeNumberField, lazy_gettext, lazy_pgettext

_OLDEST = 120


def _shared_field(warning: str) -> BooleanField:
    return BooleanField(log_actions.IS_SHARED.text, description=warning)


class CategoryForm(Form):
    basis: Basis

    name = TextField(
        lazy_pgettext("of a thing", "Name"), MAX_CATEGORY_NAME, lazy_gettext("Give the category a name.")
    )

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)

    def details(self) -> CategoryDetails:
        return CategoryDetails(basis=self.basis, **self.data)


class _AgeForm(CategoryForm):
    basis = Basis.AGE

    under = WholeNumberField(lazy_gettext("Younger than"), 1, _OLDEST, required=False)
    at_least = WholeNumberField(lazy_gettext("At least this old"), 1, _OLDEST, required=False)
    age_day = DayField(
        lazy_gettext("On this day"),
        description=lazy_gettext(
            "A private category can leave it blank, for the first day of each event or competition."
        ),
    )
    every_year = BooleanField(
        lazy_gettext("The same day each year"),
        description=lazy_gettext("An event then goes by the last such day up to its start."),
    )
    is_shared = _shared_field(
        lazy_gettext(
            "A prize needs this. Birth dates stay private, but everyone can tell who is within these ages."
        )
    )


class _RatingForm(CategoryForm):
    basis = Basis.RATING

    under = WholeNumberField(lazy_gettext("Rated under"), LOWEST_RATING, HIGHEST_RATING, required=False)
    at_least = WholeNumberField(
        lazy_gettext("Rated at least"),
        LOWEST_RATING,
        HIGHEST_RATING,
        required=False,
        description=lazy_gettext("The headline rating on the eve of the event or competition counts."),
    )
    is_shared = _shared_field(
        lazy_gettext(
            "While ratings are private, a prize needs this. It gives them away: everyone can tell who is in the band."
        )
    )


class _FieldForm(CategoryForm):
    basis = Basis.FIELD

    field = ChoiceField(lazy_gettext("Member field"))
    value = TextField(
        lazy_gettext("Value"), MAX_VALUE, description=lazy_gettext("Capitals and accents make no difference.")
    )
    is_shared = _shared_field(
        lazy_gettext(
            "If the field is private, a prize needs this. Everyone can then tell who has this value."
        )
    )

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(club, **options)
        self._by_key = {str(each.id): each for each in fields_for_categories(club)}
        self.field.offer(UNCHOSEN | {key: each.label for key, each in self._by_key.items()})

    def details(self) -> CategoryDetails:
        values: dict[str, Any] = self.data | {"field": self._by_key.get(self.field.data)}
        return CategoryDetails(basis=self.basis, **values)


FORMS = {form.basis: form for form in (_AgeForm, _RatingForm, _FieldForm)}


def fields_for_categories(club: Club) -> list[CustomField]:
    return [field for field in club_fields(club) if field.kind is not FieldKind.DATE]


def opening_values(club: Club, category: Category | None) -> dict[str, Any]:
    if category is None:
        return {"age_day": Season.around(club, club.today()).first_day, "every_year": True}
    names = ("name", "at_least", "under", "age_day", "every_year", "value", "is_shared")
    return {name: getattr(category, name) for name in names} | {"field": category.field_id}
