"""Form fields whose errors say what to enter. The core's forms use them too."""

import math
from collections.abc import Mapping
from datetime import date
from typing import Any

from wtforms import DateField, FloatField, IntegerField, SelectField
from wtforms.form import BaseForm
from wtforms.validators import InputRequired, Optional, ValidationError
from wtforms.widgets import NumberInput

from rookready.sdk.text import plain_number_text
from rookready.sdk.translation import gettext, reader_locale

EARLIEST_DAY = date(1900, 1, 1)
LATEST_DAY = date(2199, 12, 31)
_KEYS_NAMED = 8


class WholeNumberField(IntegerField):
    """A whole number from `low` to `high`. Zero is a value like any other."""

    def __init__(self, label: str, low: int, high: int, *, required: bool = True, **options: Any) -> None:
        self._allowed = range(low, high + 1)
        self._advice = gettext("Enter a whole number from %(low)s to %(high)s.", low=low, high=high)
        presence = InputRequired(self._advice) if required else Optional()
        super().__init__(
            label, [presence, *options.pop("validators", ())], render_kw={"min": low, "max": high}, **options
        )

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            self.data = int(valuelist[0]) if valuelist else None
        except ValueError:
            self.data = None
        if self.data is None or self.data not in self._allowed:
            raise ValueError(self._advice)


class DayField(DateField):
    """A date with a believable year. Left blank, its data is None."""

    def __init__(self, label: str, *, required: bool = False, **options: Any) -> None:
        presence = InputRequired(gettext("Enter the date.")) if required else Optional()
        super().__init__(label, [presence, *options.pop("validators", ())], **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            super().process_formdata([str(value).strip() for value in valuelist[:1]])
        except ValueError:
            raise ValueError(gettext("Enter a real date, such as 2026-03-05.")) from None
        if self.data and not EARLIEST_DAY <= self.data <= LATEST_DAY:
            raise ValueError(
                gettext(
                    "Check the year: it must be from %(first)s to %(last)s.",
                    first=EARLIEST_DAY.year,
                    last=LATEST_DAY.year,
                )
            )


class NumberField(FloatField):
    """A number from `low` to `high`, with a decimal point or comma."""

    widget = NumberInput(step="any")

    def __init__(self, label: str, low: float, high: float, **options: Any) -> None:
        self._low = low
        self._high = high
        self._advice = gettext(
            "Enter a number from %(low)s to %(high)s.",
            low=plain_number_text(low),
            high=plain_number_text(high),
        )
        super().__init__(
            label,
            [InputRequired(self._advice), *options.pop("validators", ())],
            render_kw={"min": low, "max": high},
            **options,
        )

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            number = float(str(valuelist[0]).replace(",", ".")) if valuelist else math.nan
        except ValueError:
            number = math.nan
        if not self._low <= number <= self._high:
            self.data = None
            raise ValueError(self._advice)
        self.data = int(number) if number.is_integer() else number  # so that 3 isn't shown as 3.0


class ChoiceField(SelectField):
    """A drop-down list of keys and their labels. Its data is the chosen key; the key "" only prompts."""

    def __init__(self, label: str, options: Mapping[str, str] | None = None, **more: Any) -> None:
        super().__init__(label, **more)
        self.offer(options or {})

    def offer(self, options: Mapping[str, str]) -> None:
        if not all(isinstance(key, str) for key in options):
            raise TypeError("a ChoiceField's keys must be text")
        # WTForms would take a lazily translated label for a group of choices.
        self.choices = {key: str(label) for key, label in options.items()} or []
        self._keys = [key for key in options if key]

    def pre_validate(self, form: BaseForm) -> None:
        if self.data not in self._keys:
            # The command line has no list to look at, so keys that are words are named. They are English.
            named = 0 < len(self._keys) <= _KEYS_NAMED and all(key.isidentifier() for key in self._keys)
            if named and reader_locale().language == "en":
                raise ValidationError(f"Choose one of: {', '.join(self._keys)}.")
            raise ValidationError(gettext("Choose one from the list."))
