"""Form fields for exact numbers, typed as 1/3, 0.35, 0,35 or 1½."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from wtforms import Field
from wtforms.widgets import TextInput

from rookready.sdk.text import MOST_DECIMALS, fraction_text, stored_fraction, tidy
from rookready.sdk.translation import gettext

# Fraction() itself would also take 1e999999, and be busy with it for a long time.
_DECIMAL = re.compile(rf"\d{{1,6}}|\d{{0,6}}\.\d{{1,{MOST_DECIMALS}}}", re.ASCII)
_RATIO = re.compile(r"(?:(\d{1,3}) )?(\d{1,9}) ?/ ?(\d{1,6})", re.ASCII)
_ONE_CHARACTER_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LONGEST_QUOTE = 30


class FractionField(Field):
    """An exact number from 0 to `high`. Its data is a `Fraction`."""

    widget = TextInput()
    data: Fraction | int | None

    def __init__(self, label: str, high: int = 1, **options: Any) -> None:
        self._high = high
        super().__init__(label, **options)

    @property
    def text(self) -> str:
        """The data as it is stored."""
        return "" if self.data is None else stored_fraction(self.data)

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else fraction_text(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        typed = tidy(str(valuelist[0])) if valuelist else ""
        if not typed:
            raise ValueError(
                gettext("Enter a number from 0 to %(high)s, such as 1/3 or 0.35.", high=self._high)
            )
        self.data = _read(typed, self._high)
        if self.data is None:
            raise ValueError(
                gettext(
                    "“%(typed)s” is not a number or fraction from 0 to %(high)s. Write it like 1/3 or 0.35.",
                    typed=_shortened(typed),
                    high=self._high,
                )
            )


class FractionListField(Field):
    """Up to `most` exact numbers from 0 to `high`, with commas between them. Its data is a tuple, maybe empty.

    With semicolons between them, the numbers may have decimal commas.
    """

    widget = TextInput()
    data: Sequence[Fraction | int] | None

    def __init__(self, label: str, high: int, most: int = 100, **options: Any) -> None:
        self._high = high
        self._most = most
        super().__init__(label, default=options.pop("default", ()), **options)

    @property
    def text(self) -> str:
        """The data as it is stored."""
        return ",".join(stored_fraction(number) for number in self.data or ())

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else self.text

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        typed = tidy(str(valuelist[0])) if valuelist else ""
        separator = ";" if ";" in typed else ","
        items = typed.removesuffix(separator).split(separator) if typed else []
        if len(items) > self._most:
            raise ValueError(
                gettext(
                    "“%(typed)s” is too long a list. Enter at most %(most)s numbers.",
                    typed=_shortened(typed),
                    most=self._most,
                )
            )
        self.data = tuple(self._number(item.strip(), typed) for item in items)

    def _number(self, item: str, typed: str) -> Fraction:
        number = _read(item, self._high)
        if number is None:
            raise ValueError(
                gettext(
                    "“%(typed)s” is not a list of numbers from 0 to %(high)s. Write it like 10,8,6.",
                    typed=_shortened(typed, around=item),
                    high=self._high,
                )
            )
        return number


def _read(typed: str, high: int) -> Fraction | None:
    text = tidy(_ONE_CHARACTER_FRACTION.sub(_spelled_out, typed)).replace("⁄", "/").replace(",", ".")
    if _DECIMAL.fullmatch(text):
        number = Fraction(text)
    elif (ratio := _RATIO.fullmatch(text)) and int(ratio[3]):
        number = int(ratio[1] or 0) + Fraction(int(ratio[2]), int(ratio[3]))
    else:
        return None
    return number if number <= high else None


def _spelled_out(fraction: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", fraction[0])


def _shortened(typed: str, around: str = "") -> str:
    """The text, or as much of it as a message has room for, with the start of `around` in view."""
    if len(typed) <= _LONGEST_QUOTE:
        return typed
    start = max(0, typed.find(around) - _LONGEST_QUOTE // 2)
    end = start + _LONGEST_QUOTE
    before = "…" if start else ""
    after = "…" if end < len(typed) else ""
    return before + typed[start:end] + after
