"""A made-up translation of every marked text, in which any Latin letter is a sign of text that isn't marked.

It passes for Greek, so that dates and lists have no Latin letters either.
"""

import re
import string

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from lxml import etree

from rookready.base.catalogues import forms_of
from rookready.base.marked_text import project_parts

PSEUDO = "el"

_GREEK = "αβψδεφγηιξκλμνοπθρστυωςχϋζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
#: What is the same in every language: the names of products, formats and bodies, and chess's own signs.
_UNIVERSAL = re.compile(
    r"(?:https?://|www\.|(?<!\S)/)\S+|\S+@\S+|\S+\.(?:csv|zip|xlsx|png|ics)\b|ROOKREADY_\w+|[a-z-]+=\"\w+\""
    r"|\b(?:Rook Ready|Excel|CSV|JSON|PGN|TRF|DBF|FIDE|USCF|CFC|US Chess|SQLite|PostgreSQL|Python|UTC|[kKMG]B"
    r"|Elo|Glicko|Kliwe|Keizer)\b"
)
_NOT_PROSE = (
    "self::script or self::style or self::code or self::pre or self::kbd or self::textarea or @translate='no'"
)
_TEXTS = etree.XPath(
    f"(//text() | //@title | //@aria-label | //@alt | //@placeholder | //@label | //@data-label)"
    f"[not(ancestor::*[{_NOT_PROSE} or @name='time_zone' or @name='language'])]"
)


def _disguised(text):
    parts = re.split(r"(%\(\w+\)[-+#0-9.]*[a-z])", text)
    return "".join(part if index % 2 else part.translate(_LETTERS) for index, part in enumerate(parts))


def write_pseudo_catalogue(folder):
    catalogue = Catalog(PSEUDO, fuzzy=False)
    for part in project_parts():
        for text in part.texts:
            if text.id:
                forms = tuple(map(_disguised, forms_of(text.id)))
                catalogue.add(text.id, forms if text.pluralizable else forms[0], context=text.context)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, catalogue, width=0)


def unmarked_texts(html, own_data=None):
    """The texts of a page that have a Latin word, apart from what the pattern `own_data` matches."""
    root = etree.HTML(html) if html.strip() else None
    found = []
    for text in _TEXTS(root) if root is not None else ():
        text = " ".join(text.split())
        rest = _UNIVERSAL.sub(" ", text)
        if re.search(r"[A-Za-z]{2}", own_data.sub(" ", rest) if own_data else rest):
            found.append(text)
    return found
