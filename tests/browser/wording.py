"""Finding a page's labels in its reader's language."""

from rookready.base.translation import in_language
from rookready.sdk import gettext, ngettext


class Wording:
    """Looks English text up in one language's catalogue."""

    def __init__(self, language):
        self.language = language

    def __call__(self, english, **values):
        with in_language(self.language):
            return gettext(english, **values)

    def counted(self, english, number):
        """For text whose singular and plural are the same in English."""
        with in_language(self.language):
            return ngettext(english, english, number)
