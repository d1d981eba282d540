"""A plugin's settings, between its form and the stored JSON. Pages and commands share this one path."""

from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, Form

from rookready.clubs.plugin_registry import Plugin
from rookready.errors import Refusal
from rookready.text import listed

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True} | dict.fromkeys(
    ("false", "no", "off", "0", ""), False
)


def _storable(field: Field) -> Any:
    if isinstance(field.data, date | time):
        return field.data.strftime(getattr(field, "format", ["%Y-%m-%d"])[0])
    return str(field.data) if isinstance(field.data, Decimal) else field.data


def stored_values(form: Form) -> dict[str, Any]:
    return {field.short_name: _storable(field) for field in form}


def filled_form(plugin: Plugin, stored: Mapping[str, Any]) -> Form:
    """The form as if these values had been submitted, with defaults for the rest."""
    submitted: MultiDict[str, str] = MultiDict()
    for key, value in {**stored_values(plugin.form()), **stored}.items():
        if value is not False:
            for item in value if isinstance(value, list) else [value]:
                submitted.add(key, "" if item is None else str(item))
    return plugin.form(submitted)


def checked_form(plugin: Plugin, stored: Mapping[str, Any]) -> Form:
    form = filled_form(plugin, stored)
    if not form.validate():
        problems = [f"{field.short_name}: {field.errors[0]}" for field in form if field.errors]
        raise Refusal(" ".join([*problems, *form.form_errors]))
    return form


def typed_values(plugin: Plugin, typed: Mapping[str, str]) -> dict[str, Any]:
    """Settings as written on the command line, ready for `filled_form`."""
    form = plugin.form()
    values: dict[str, Any] = {}
    for key, text in typed.items():
        if key not in form:
            known = listed(field.short_name for field in form) or "none"
            raise Refusal(f"{plugin.title} has no setting “{key}”. Its settings are: {known}.")
        if isinstance(form[key], BooleanField):
            if text.lower() not in _SWITCH_WORDS:
                raise Refusal(f"{key}: write true or false, not “{text}”.")
            values[key] = _SWITCH_WORDS[text.lower()]
        elif getattr(form[key].widget, "multiple", False):
            values[key] = [item.strip() for item in text.split(",") if item.strip()]
        else:
            values[key] = text
    return values
