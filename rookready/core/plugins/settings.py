"""Checking a plugin's settings. Pages and commands both go through its own form."""

import json
from collections.abc import Mapping
from typing import Any

from wtforms import BooleanField, Form

from rookready.core.plugins.registry import PLUGIN_ERRORS, Plugin, describe_error
from rookready.sdk import Refusal, gettext
from rookready.sdk._forms import filled_form, problems, stored_values
from rookready.sdk.text import listed

_ON_WORDS = ("true", "yes", "on", "1")
_OFF_WORDS = ("false", "no", "off", "0", "")


def checked_form(plugin: Plugin, stored: Mapping[str, Any]) -> Form:
    try:
        form = filled_form(plugin.form, stored)
        if form.validate():
            json.dumps(stored_values(form), allow_nan=False)
            return form
    except PLUGIN_ERRORS as error:
        raise Refusal(
            gettext(
                "The plugin %(name)s failed in its settings form. %(error)s",
                name=plugin.name,
                error=describe_error(error),
            )
        ) from error
    raise Refusal(problems(form))


def typed_values(plugin: Plugin, typed: Mapping[str, str]) -> dict[str, Any]:
    """Settings as written on the command line, ready for `filled_form`."""
    form = plugin.form()
    values: dict[str, Any] = {}
    for key, text in typed.items():
        if key not in form:
            known = listed(field.short_name for field in form) or "none"
            raise Refusal(f"{plugin.title} has no setting “{key}”. Its settings are: {known}.")
        if isinstance(form[key], BooleanField):
            if text.lower() not in _ON_WORDS + _OFF_WORDS:
                raise Refusal(f"{key}: write true or false, not “{text}”.")
            values[key] = text.lower() in _ON_WORDS
        elif getattr(form[key].widget, "multiple", False):
            values[key] = [item.strip() for item in text.split(",") if item.strip()]
        else:
            values[key] = text
    return values
