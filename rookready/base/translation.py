"""The languages that the app speaks, and putting marked text into one. `core/languages.py` decides which."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from babel.support import Translations
from flask import Flask, current_app, request
from flask_babel import Babel, Domain, force_locale, get_locale, get_translations
from jinja2 import pass_context, pass_eval_context
from jinja2.nodes import EvalContext
from jinja2.runtime import Context
from markupsafe import escape

from rookready.base.catalogues import CORE_CATALOGUES, read_catalogue
from rookready.sdk import in_english as in_english
from rookready.sdk import whole_text

log = logging.getLogger(__name__)

#: The language that the source is written in.
ENGLISH = "en"
MAX_LANGUAGE_CODE = 20


def languages() -> tuple[str, ...]:
    return _languages_in(CORE_CATALOGUES)


@cache
def _languages_in(folder: Path) -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in folder.glob("*.po")))


def language_names() -> dict[str, str]:
    """Each language's own name for itself, so that its speakers find it on a page that they can't read."""
    names = {code: Locale.parse(code).display_name or code for code in languages()}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def first_spoken(*codes: str | None) -> str | None:
    """The first of these languages that the app has. A stored one may have lost its catalogue."""
    return next((code for code in codes if code in languages()), None)


def browser_language() -> str | None:
    """The browser's first wish that can be met. "de-AT, en" asks for German, which Werkzeug's `best_match` misses."""
    for wish, quality in request.accept_languages:
        language, _, region = wish.replace("_", "-").lower().partition("-")
        if quality and (code := first_spoken(f"{language}_{region.upper()}", language)):
            return code
    return None


def current_language() -> str:
    return str(get_locale() or ENGLISH)


class _Catalogues(Domain):
    def __init__(self, plugin_folders: Sequence[Path]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._plugin_folders = plugin_folders
        self._by_language: dict[str, Translations] = {ENGLISH: Translations()}

    def get_translations(self) -> Translations:
        name = str(get_locale())
        if name not in self._by_language:
            self._by_language[name] = self._merged(f"{name}.po")
        return self._by_language[name]

    def _merged(self, file_name: str) -> Translations:
        """The core's catalogue comes last, so that no plugin rewords the core's pages."""
        compiled = current_app.config["DATA_DIR"] / "translations"
        merged = Translations()
        for folder in self._plugin_folders:
            path = folder / file_name
            try:
                if path.exists():
                    merged.merge(read_catalogue(path, compiled))
            except Exception:  # a plugin that fails costs only its own text
                log.exception("The catalogue %s can't be read.", path)
        core = read_catalogue(CORE_CATALOGUES / file_name, compiled)
        merged.merge(core)
        merged.plural = core.plural
        return merged


@contextmanager
def in_language(code: str) -> Iterator[None]:
    with force_locale(first_spoken(code) or ENGLISH):
        yield


def set_up_translation(
    app: Flask, plugin_folders: Sequence[Path], choose_language: Callable[[], str] = lambda: ENGLISH
) -> None:
    babel = Babel(app, configure_jinja=False, locale_selector=choose_language)
    babel.domain_instance = _Catalogues(plugin_folders)
    jinja = app.jinja_env
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(_gettext, _ngettext, newstyle=True, pgettext=_pgettext)  # type: ignore[attr-defined]
    jinja.globals["ngettext"] = _with_thousands_apart(jinja.globals["ngettext"])
    jinja.globals["in_language"] = _block_in_language
    jinja.globals["language"] = lambda: current_language().replace("_", "-")


def _block_in_language(code: str, caller: Callable[[], str]) -> str:
    """`{% call in_language(club.language) %}` is for the part of a page that goes on paper."""
    with in_language(code):
        return caller()


def _with_thousands_apart(jinjas_ngettext: Any) -> Callable[..., str]:
    """A template writes `%(num)s` as the SDK's `ngettext` does."""

    @pass_context
    def ngettext(context: Context, singular: str, plural: str, number: int, /, **values: object) -> str:
        text: str = jinjas_ngettext(
            context, singular, plural, number, **{"num": whole_text(number), **values}
        )
        return text

    return ngettext


@pass_eval_context
def _gettext(context: EvalContext, text: str) -> str:
    return _as_text(context, get_translations().ugettext(text))


@pass_eval_context
def _ngettext(context: EvalContext, singular: str, plural: str, number: int) -> str:
    return _as_text(context, get_translations().ungettext(singular, plural, number))


@pass_eval_context
def _pgettext(context: EvalContext, meaning: str, text: str) -> str:
    return _as_text(context, get_translations().upgettext(meaning, text))


def _as_text(context: EvalContext, translated: str) -> str:
    """Jinja would take a translation as markup. A sentence that needs a link gets it through a placeholder."""
    return escape(translated) if context.autoescape else translated
