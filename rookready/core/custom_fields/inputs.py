"""The form inputs for the values of a club's own fields."""

from datetime import date
from typing import Any

from rookready.base.web.forms import OptionalChoiceField, TextField
from rookready.core.custom_fields.models import MAX_VALUE, CustomField, FieldKind
from rookready.core.custom_fields.values import CustomValues
from rookready.sdk import DayField, gettext


def value_inputs(values: CustomValues) -> dict[str, Any]:
    return {field.form_name: value_input(field, text) for field, text in values.items()}


def value_input(field: CustomField, text: str) -> object:
    if field.kind is FieldKind.DATE:
        return DayField(field.label, default=date.fromisoformat(text) if text else None)
    if field.kind in (FieldKind.TEXT, FieldKind.NUMBER):
        keyboard = {"inputmode": "decimal"} if field.kind is FieldKind.NUMBER else None
        return TextField(field.label, MAX_VALUE, default=text, render_kw=keyboard)
    options = {each: field.shown(each) for each in field.choices or ("yes", "no")}
    return OptionalChoiceField(field.label, {"": gettext("Not given")} | options, default=text)
