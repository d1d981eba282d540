from collections.abc import Mapping
from typing import Any, NamedTuple

from markupsafe import Markup
from wtforms import Field, Form
from wtforms.validators import ValidationError
from wtforms.widgets import html_params

from rookready.sdk import gettext, lazy_gettext
from rookready_federation.federations import FEDERATIONS, FIDE

_OPTION = Markup('<option value="{}"{}>{}</option>')


class _Place(NamedTuple):
    option: str
    label: str = ""
    blank: str = ""


_PLACES = (
    _Place(lazy_gettext("First: %(federation)s")),
    _Place(
        lazy_gettext("Second: %(federation)s"),
        lazy_gettext("Second federation"),
        lazy_gettext("No second one"),
    ),
    _Place(
        lazy_gettext("Third: %(federation)s"), lazy_gettext("Third federation"), lazy_gettext("No third one")
    ),
)


class _OneListForEachPlace:
    """Drop-down lists that share a name, so that the browser sends the choices in order."""

    multiple = True

    def __call__(self, field: Field, **attributes: Any) -> Markup:
        chosen = dict(enumerate(field.data or ()))
        lists = []
        for index, place in enumerate(_PLACES):
            options = {
                key: str(place.option) % {"federation": each.title} for key, each in FEDERATIONS.items()
            }
            if index == 0:
                own_attributes = {"id": field.id, **attributes}
            else:
                own_attributes = {"aria-label": str(place.label)}
                options = {"": str(place.blank), **options}
            lists.append(_drop_down(options, chosen.get(index, ""), name=field.name, **own_attributes))
        return Markup().join(lists)


def _drop_down(options: Mapping[str, str], chosen: str, /, **attributes: Any) -> Markup:
    inner = Markup().join(
        _OPTION.format(key, " selected" if key == chosen else "", text) for key, text in options.items()
    )
    return Markup("<select {}>{}</select>").format(Markup(html_params(**attributes)), inner)


class FederationOrderField(Field):
    widget = _OneListForEachPlace()

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = [str(key).lower() for key in valuelist if key]

    def pre_validate(self, form: Any) -> None:
        if not self.data or not set(self.data) <= set(FEDERATIONS):
            raise ValidationError(
                gettext("Choose one or more of: %(federations)s.", federations=", ".join(FEDERATIONS))
            )
        if len(set(self.data)) < len(self.data):
            raise ValidationError(gettext("Choose each federation only once."))


class FederationSettings(Form):
    systems = FederationOrderField(
        lazy_gettext("Federations that the club uses"),
        default=[FIDE.key],
        description=lazy_gettext(
            "A member without a club-recorded rating starts from their rating in the first. A new "
            "order doesn't move anyone who has already played."
        ),
    )
