from typing import Any

from markupsafe import Markup
from wtforms import Field, Form
from wtforms.validators import ValidationError
from wtforms.widgets import html_params

from rookready_federation.federations import FEDERATIONS, FIDE

_OPTION = Markup('<option value="{}"{}>{}</option>')


class _OneListForEachPlace:
    """Drop-down lists that share a name, so that the browser sends the choices in order."""

    multiple = True

    def __call__(self, field: Field, **attributes: Any) -> Markup:
        chosen, lists = [*(field.data or ()), "", "", ""], []
        for index, place in enumerate(("First", "Second", "Third")):
            options = {"": f"No {place.lower()} one"} if index else {}
            options |= {key: f"{place}: {federation.title}" for key, federation in FEDERATIONS.items()}
            own = {"aria-label": f"{place} federation"} if index else {"id": field.id, **attributes}
            inner = Markup().join(
                _OPTION.format(key, " selected" * (key == chosen[index]), text)
                for key, text in options.items()
            )
            lists.append(
                Markup("<select {}>{}</select>").format(Markup(html_params(name=field.name, **own)), inner)
            )
        return Markup().join(lists)


class FederationOrderField(Field):
    widget = _OneListForEachPlace()

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = [str(key).lower() for key in valuelist if key]

    def pre_validate(self, form: Any) -> None:
        if not self.data or not set(self.data) <= set(FEDERATIONS):
            raise ValidationError(f"Choose one or more of: {', '.join(FEDERATIONS)}.")
        if len(set(self.data)) < len(self.data):
            raise ValidationError("Choose each federation only once.")


class FederationSettings(Form):
    systems = FederationOrderField(
        "Federations that the club uses",
        default=[FIDE.key],
        description="A member without a club-recorded rating starts from their rating in the first. "
        "A new order doesn't move anyone who has already played.",
    )
