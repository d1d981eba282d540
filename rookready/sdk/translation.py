"""Marking text for translation. Outside an app, text comes back as it is written."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple, Self, cast

from babel import Locale
from babel.numbers import format_decimal
from babel.support import LazyProxy

_ENGLISH = Locale("en")


def gettext(text: str, /, **values: object) -> str:
    """The text in the reader's language, with `values` in its placeholders, such as `%(name)s`."""
    translated = _catalogue().gettext(text)
    return translated % values if values else translated


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> str:
    """The form of the text that fits the number, which goes in the placeholder `%(num)s`."""
    return _catalogue().ngettext(singular, plural, number) % {"num": whole_text(number), **values}


def pgettext(context: str, text: str, /, **values: object) -> str:
    """For a word that has several meanings, such as "Round" or "Open". Only translators see the context."""
    translated = _catalogue().pgettext(context, text)
    return translated % values if values else translated


class Marked(NamedTuple):
    """A marked text as the source has it, and the values for its placeholders."""

    context: str
    text: str
    values: Mapping[str, object]


class LazyText(LazyProxy):
    """Text that is worded each time it is used. Flask-Babel's own won't do, since a page takes that as markup."""

    __slots__ = ("origin",)

    #: What it is worded from, if that is known. The log stores this in place of the words.
    origin: Marked | date | None

    def __hash__(self) -> int:
        """It is the English text's hash, so that a key is found again whoever is reading."""
        with in_english():
            return hash(str(self))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def lazy_text(word: Callable[[], str], origin: Marked | date | None = None) -> str:
    text = LazyText(word, enable_cache=False)
    object.__setattr__(text, "origin", origin)  # the proxy would set it on the worded text
    return cast(str, text)


def lazy_gettext(text: str, /, **values: object) -> str:
    """For text that is written before there is a reader, such as a form's label. Pass it to `str` to store it."""
    return lazy_text(lambda: gettext(text, **values), Marked("", text, values))


def lazy_pgettext(context: str, text: str, /, **values: object) -> str:
    return lazy_text(lambda: pgettext(context, text, **values), Marked(context, text, values))


@contextmanager
def in_english() -> Iterator[None]:
    """For files and stored text, which are the same whoever asks. It can also decorate a function."""
    from flask_babel import force_locale

    with force_locale("en"):
        yield


def reader_locale() -> Locale:
    from flask_babel import get_locale

    return get_locale() or _ENGLISH


def whole_text(number: int) -> str:
    """A count, with its thousands set apart: 14,000. Ratings and years are written without."""
    if abs(number) < 1000:
        return str(number)
    return _grouped(number, reader_locale())


@lru_cache(maxsize=1000)
def _grouped(number: int, locale: Locale) -> str:
    return format_decimal(number, locale=locale)


def _catalogue() -> NullTranslations:
    from flask_babel import get_translations  # here, so that importing the SDK doesn't load Flask

    return get_translations()
