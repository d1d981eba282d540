"""The form field for a time control."""

from typing import Any

from wtforms import Field
from wtforms.widgets import TextInput

from rookready.core.events.time_control import MAX_TEXT, read_time_control
from rookready.sdk import Refusal, lazy_gettext
from rookready.sdk.text import tidy


class TimeControlField(Field):
    """A field whose data is a `TimeControl` or None. The form shows beside it how the text is understood."""

    widget = TextInput()

    def __init__(self, description: str, **options: Any) -> None:
        attributes = {"maxlength": MAX_TEXT, "autocomplete": "off", "autocapitalize": "none"}
        super().__init__(
            lazy_gettext("Time control"), description=description, render_kw=attributes, **options
        )

    def process_formdata(self, valuelist: list[Any]) -> None:
        text = tidy(str(valuelist[0])) if valuelist else ""
        try:
            self.data = read_time_control(text) if text else None
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else str(self.data or "")
