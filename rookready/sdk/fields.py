"""Form fields whose errors say what to enter. The core's forms use them too."""

from datetime import date
from typing import Any

from wtforms import DateField, IntegerField
from wtforms.validators import InputRequired, Optional

EARLIEST_DAY = date(1900, 1, 1)
LATEST_DAY = date(2199, 12, 31)


class WholeNumberField(IntegerField):
    """A whole number from `low` to `high`. Zero is a value like any other."""

    def __init__(self, label: str, low: int, high: int, *, required: bool = True, **options: Any) -> None:
        self._allowed, self._advice = range(low, high + 1), f"Enter a whole number from {low} to {high}."
        presence = InputRequired(self._advice) if required else Optional()
        super().__init__(label, [presence], render_kw={"min": low, "max": high}, **options)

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
        super().__init__(label, [InputRequired("Enter the date.") if required else Optional()], **options)

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            super().process_formdata([str(value).strip() for value in valuelist[:1]])
        except ValueError:
            raise ValueError("Enter a real date, such as 2026-03-05.") from None
        if self.data and not EARLIEST_DAY <= self.data <= LATEST_DAY:
            raise ValueError(f"Check the year: it must be from {EARLIEST_DAY.year} to {LATEST_DAY.year}.")
