"""Choosing the reader's language, and finding its catalogues.

A folder of catalogues holds one file a language, such as `de.po`. They are read as they are, so that a checkout,
a wheel and a plugin all work with nothing compiled.
"""

import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, has_request_context, request
from flask_babel import Babel, Domain, force_locale, get_locale, get_translations
from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import escape

log = logging.getLogger(__name__)

#: The language that the source is written in.
ENGLISH = "en"
#: The app speaks English, and each language that has a catalogue here.
CORE_CATALOGUES = Path(__file__).parents[1] / "translations"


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
        merged = Translations()
        for folder in self._plugin_folders:
            path = folder / file_name
            try:
                if path.exists():
                    merged.merge(_read_catalogue(path))
            except Exception:  # a plugin that fails costs only its own text
                log.exception("The catalogue %s can't be read.", path)
        core = _read_catalogue(CORE_CATALOGUES / file_name)
        merged.merge(core)
        merged.plural = core.plural
        return merged


def _read_catalogue(path: Path) -> Translations:
    with path.open("rb") as file:
        catalogue = read_po(file, locale=path.stem, abort_invalid=True)
    for message, errors in list(catalogue.check()):  # a wrong placeholder would break the page that shows it
        log.error("%s: the translation of %r is left out: %s", path, message.id, errors[0])
        catalogue.delete(message.id, message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Translations(compiled)


@contextmanager
def in_english() -> Iterator[None]:
    """For files and stored text, which are the same whoever asks. It can also decorate a function."""
    with force_locale(ENGLISH):
        yield


def set_up_translation(app: Flask, plugin_folders: Sequence[Path]) -> None:
    languages = [ENGLISH, *sorted(path.stem for path in CORE_CATALOGUES.glob("*.po"))]

    def choose_language() -> str:
        """Commands and jobs have no reader to ask."""
        if not has_request_context():
            return ENGLISH
        return request.accept_languages.best_match(languages, ENGLISH)

    babel = Babel(app, configure_jinja=False, locale_selector=choose_language)
    babel.domain_instance = _Catalogues(plugin_folders)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        _gettext, _ngettext, newstyle=True, pgettext=_pgettext
    )
    app.jinja_env.globals["language"] = lambda: str(get_locale()).replace("_", "-")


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
