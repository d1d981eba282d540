"""A German that needs no catalogue. Importing the fixture turns it on for a file."""

import pytest
from babel.support import NullTranslations

from rookready.base import translation
from rookready.base.translation import current_language


class Bracketed(NullTranslations):
    def gettext(self, text):
        return f"«{text}»"

    def ngettext(self, singular, plural, number):
        return self.gettext(singular if number == 1 else plural)

    def pgettext(self, context, text):
        return self.gettext(text)


@pytest.fixture(autouse=True)
def german_in_brackets(monkeypatch):
    def catalogue():
        return Bracketed() if current_language() == "de" else NullTranslations()

    monkeypatch.setattr(translation, "languages", lambda: ("en", "de"))
    monkeypatch.setattr(translation._Catalogues, "_merged", lambda self, name: translation.Translations())
    monkeypatch.setattr("rookready.sdk.translation._catalogue", catalogue)
