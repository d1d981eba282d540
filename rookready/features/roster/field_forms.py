"""The form that defines a custom field, and the inputs for its values."""

from wtforms import BooleanField, TextAreaField

from rookready.base.web.forms import Form, TextField
from rookready.core.custom_fields.models import MAX_LABEL, Audience, FieldKind
from rookready.core.custom_fields.service import FieldDetails
from rookready.sdk import ChoiceField, lazy_gettext, lazy_pgettext
from rookready.sdk.text import tidy


class FieldForm(Form):
    label = TextField(
        lazy_pgettext("of a thing", "Name"),
        MAX_LABEL,
        lazy_gettext("Give the field a name."),
        description=lazy_gettext("Also its heading in files."),
    )
    kind = ChoiceField(lazy_gettext("Kind"), {kind.value: kind.term.text for kind in FieldKind})
    choices = TextAreaField(
        lazy_gettext("Choices"),
        description=lazy_gettext("Only for the kind Choice: one a line."),
        render_kw={"rows": 4},
    )
    seen_by = ChoiceField(
        lazy_gettext("Who may see it"),
        {each.value: each.term.text for each in Audience},
        default=Audience.COACHES,
    )
    edited_by = ChoiceField(
        lazy_gettext("Who may edit it"),
        {each.value: each.term.text for each in Audience if each is not Audience.CLUB},
    )
    on_roster = BooleanField(lazy_gettext("Show it on the roster"))

    def details(self) -> FieldDetails:
        data = self.data
        return FieldDetails(
            data["label"],
            FieldKind(data["kind"]),
            [tidy(line) for line in (data["choices"] or "").splitlines()],
            Audience(data["seen_by"]),
            Audience(data["edited_by"]),
            data["on_roster"],
        )
