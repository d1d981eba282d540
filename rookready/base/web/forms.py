"""The base of every form, the fields that several subjects use, and showing a refusal on a form."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import flash, render_template, request
from flask_wtf import FlaskForm
from wtforms import Field, SelectMultipleField, StringField
from wtforms.form import BaseForm
from wtforms.validators import DataRequired, Email, Length, Optional
from wtforms.widgets import CheckboxInput, EmailInput

from rookready.sdk import ChoiceField, Refusal, gettext, lazy_gettext
from rookready.sdk.text import tidy

MAX_EMAIL_LENGTH = 254
#: Put first in a drop-down list where nothing should be chosen by default.
UNCHOSEN = {"": lazy_gettext("Choose…")}


class Form(FlaskForm):
    """`CSRFProtect` checks every request, and the form macro writes the token."""

    class Meta:
        csrf = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]

    def validate_on_submit(self, extra_validators: None = None) -> bool:
        return request.method == "POST" and self.validate()


class TextField(StringField):
    """One tidy line; blank is ""."""

    def __init__(self, label: str, limit: int, required: str | None = None, **options: Any) -> None:
        checks: list[Any] = [DataRequired(required)] if required else []
        too_long = gettext("Keep this to %(limit)s characters or fewer.", limit=limit)
        checks.append(Length(max=limit, message=too_long))
        super().__init__(label, [*checks, *options.pop("validators", ())], **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = tidy(str(valuelist[0])) if valuelist else ""


class EmailField(TextField):
    widget = EmailInput()

    def __init__(self, label: str, required: str | None = None, **options: Any) -> None:
        valid = Email(gettext("That doesn't look like an email address."))
        checks = [valid] if required else [Optional(), valid]
        super().__init__(label, MAX_EMAIL_LENGTH, required, validators=checks, **options)


class TickListField(SelectMultipleField):
    """A group of checkboxes. Its data is the ticked keys, as text."""

    option_widget = CheckboxInput()

    def offer(self, options: Mapping[str, str]) -> None:
        self.choices = {key: str(label) for key, label in options.items()} or []


class OptionalChoiceField(ChoiceField):
    """A drop-down list in which the key "" is an answer too."""

    def pre_validate(self, form: BaseForm) -> None:
        if self.data:
            super().pre_validate(form)


def field_name(prefix: str, text: str) -> str:
    """A name for the field about some text, which stays the same whatever else is on the form."""
    return f"{prefix}-{hashlib.blake2b(text.encode(), digest_size=6).hexdigest()}"


@contextmanager
def refusal_shown_on(form: BaseForm) -> Iterator[None]:
    """Put a service's refusal beside the field that it concerns, or else above the form."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field and refusal.field in form:
            field: Field = form[refusal.field]
            field.errors = [*field.errors, str(refusal)]
        else:
            form.form_errors.append(str(refusal))


@contextmanager
def refusal_flashed() -> Iterator[None]:
    """Show a service's refusal on the next page. This is for a button that has no form."""
    try:
        yield
    except Refusal as refusal:
        flash(str(refusal), "error")


def render_form(template: str, form: BaseForm, **context: Any) -> tuple[str, int]:
    return render_template(template, form=form, **context), 422 if form.errors else 200
