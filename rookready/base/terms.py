"""Text that is stored as a key and its values, and put into the reader's words only when it is shown.

A key is stored data: once released, it is never renamed or removed, and its placeholders keep their meaning.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from rookready.sdk import day_text, gettext, lazy_gettext, ngettext, pgettext
from rookready.sdk.text import day_of_year, ordinal
from rookready.sdk.translation import LazyText, Marked, lazy_text

#: A value as JSON: plain text, a list, `{"day": "2026-03-05"}`, `{"day_of_year": "2026-03-05"}`, `{"place": 1}`,
#: `{"english": "Whole history"}` or `{"term": key}`. The last two may have `"values"`, and English a `"context"`.
Stored = str | list[Any] | dict[str, Any]

#: Values are stored as text, which a placeholder such as `%(count)d` can't take.
_FORMATTED_PLACEHOLDER = re.compile(r"%\(\w+\)[^s]")

_terms: dict[str, "Term"] = {}


class Plural(NamedTuple):
    """The two forms of a text that has the placeholder `%(num)s`."""

    one: str
    several: str


class Place(NamedTuple):
    """A value that is worded as 1st or 2nd."""

    number: int


class DayOfYear(NamedTuple):
    """A date that is worded without its year."""

    day: date


class PluginText(NamedTuple):
    """A plugin's text, which has no key. It is kept in English, and translated while a catalogue has it."""

    english: str
    context: str = ""
    #: Each placeholder's name and value.
    values: tuple[tuple[str, object], ...] = ()


def from_plugin(text: object) -> "PluginText | date | str":
    """What a plugin's lazy text is worded from, so that each reader gets their own words. Other text is fixed."""
    origin = text.origin if isinstance(text, LazyText) else None
    if isinstance(origin, Marked):
        if origin.values and _FORMATTED_PLACEHOLDER.search(origin.text):
            return str(text)
        values = tuple((name, from_plugin(value)) for name, value in origin.values.items())
        return PluginText(origin.text, origin.context, values)
    return origin or ("" if text is None else str(text))


class Term:
    """A word or a sentence under a fixed key. Define it once, at the top of a module."""

    def __init__(self, key: str, text: str | Plural) -> None:
        """`text` comes from `lazy_gettext`, unless it is a `Plural`."""
        if key in _terms:
            raise ValueError(f"two terms have the key {key}")
        self.key, self._text = key, text
        _terms[key] = self

    def __call__(self, /, **values: object) -> "Phrase":
        return Phrase(self, values)

    def __str__(self) -> str:
        return self.with_texts({})

    @property
    def text(self) -> str:
        """Lazy text, for a form that is defined before there is a reader."""
        return lazy_text(self.__str__)

    def with_texts(self, texts: Mapping[str, str]) -> str:
        if isinstance(self._text, Plural):
            others = {name: text for name, text in texts.items() if name != "num"}
            return ngettext(self._text.one, self._text.several, int(texts["num"]), **others)
        return str(self._text) % texts if texts else str(self._text)


@dataclass(frozen=True)
class Phrase:
    """A term with the values for its placeholders. A value may itself be a term or a phrase."""

    term: Term
    values: Mapping[str, object]

    def __str__(self) -> str:
        return worded(stored(self))

    def __hash__(self) -> int:
        """So that a phrase can be the label of a fact."""
        return hash((self.term, *self.values.items()))


YES = Term("yes", lazy_gettext("yes"))
NO = Term("no", lazy_gettext("no"))


def stored(value: object) -> Stored:
    if isinstance(value, bool):
        return stored(YES if value else NO)
    if isinstance(value, Term):
        return {"term": value.key}
    if isinstance(value, Phrase):
        return {"term": value.term.key, "values": {name: stored(each) for name, each in value.values.items()}}
    if isinstance(value, date):
        return {"day": value.isoformat()}
    if isinstance(value, DayOfYear):
        return {"day_of_year": value.day.isoformat()}
    if isinstance(value, Place):
        return {"place": value.number}
    if isinstance(value, PluginText):
        parts = {"context": value.context, "values": {name: stored(each) for name, each in value.values}}
        return {"english": value.english} | {name: part for name, part in parts.items() if part}
    if isinstance(value, list):
        return [stored(each) for each in value] or ""
    return "" if value is None else str(value)


def worded(value: Stored) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return ", ".join(worded(each) for each in value)
    if "day" in value:
        return day_text(date.fromisoformat(value["day"]))
    if "day_of_year" in value:
        return day_of_year(date.fromisoformat(value["day_of_year"]))
    if "place" in value:
        return ordinal(value["place"])
    texts = {name: worded(each) for name, each in value.get("values", {}).items()}
    if "context" in value:
        return pgettext(value["context"], value["english"], **texts)
    if "english" in value:
        return gettext(value["english"], **texts) if value["english"] else ""
    return _terms[value["term"]].with_texts(texts)


def rewritten(value: Stored, rewrite: Callable[[str], str]) -> Stored:
    """The value with its plain texts, such as names, passed through `rewrite`. Keys and dates stay."""
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, list):
        return [rewritten(each, rewrite) for each in value]
    if "values" not in value:
        return value
    values = value["values"]
    texts = {name: rewritten(each, rewrite) for name, each in values.items() if name != "num"}
    return value | {"values": values | texts}
