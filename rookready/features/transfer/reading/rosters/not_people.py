"""Telling a roster's sub-headings and footers from its people."""

import re
from collections.abc import Iterator, Sequence

from rookready.features.transfer.reading.notes import Note, NoteKind
from rookready.features.transfer.reading.table import Row
from rookready.sdk import gettext, ngettext
from rookready.sdk.text import fold

NAME_COLUMNS = ("first name", "name", "last name prefix", "last name", "second last name")
#: A line with one of these is about a person, even if its name is missing.
_PERSONAL_COLUMNS = ("email", "parent email", "phone", "parent phone", "birth date", "birth year")
_LINES_NAMED = 30


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# All of these are folded, and in English, German, Spanish, French and Dutch.
_SUMS = _words(
    "total totals subtotal sum average count summe gesamt insgesamt anzahl durchschnitt "
    "promedio totaux moyenne totaal aantal gemiddelde"
)
#: These start a footer only before a number, since someone may be called Page.
_STAMPS = _words(
    "updated printed created exported generated revised page stand seite aktualisiert erstellt gedruckt "
    "actualizado actualizacion pagina jour imprime edite bijgewerkt gewijzigd"
)
#: Nobody is called any of these.
_SURE_GROUPS = _words(
    "juniors seniors adults children members players beginners improvers intermediate intermediates advanced "
    "novices veterans women ladies girls coaches committee guests visitors students pupils reserves group team "
    "section division roster "
    "jugend jugendliche junioren senioren erwachsene mitglieder anfanger fortgeschrittene madchen gruppe "
    "mannschaft vorstand aktive passive ehrenmitglieder "
    "juveniles infantiles adultos veteranos socios jugadores principiantes avanzados grupo equipo "
    "jeunes adultes enfants membres joueurs debutants confirmes poussins pupilles minimes groupe equipe "
    "jeugd jeugdleden volwassenen spelers gevorderden groep pupillen aspiranten"
)
#: The rest of these may be someone's name too.
_GROUPS = _SURE_GROUPS | _words(
    "kids youth men boys staff class grade year under over list inactive lapsed "
    "room classroom table board level raum tisch aula mesa nivel salle niveau lokaal tafel "
    "monday tuesday wednesday thursday friday saturday sunday "
    "kinder spieler damen herren frauen schuler klasse gaste ninos sub benjamins cadets leden"
)
#: These may stand beside a group's word, but alone they may be a name.
_FILLERS = _words(
    "junior senior adult new old former active honorary life club school chess waiting end of the and in all "
    "first second grand number no st nd rd th s und der y de et des en van"
)
_AGE_GROUP = re.compile(r"\bu ?-?\d{1,2}s?\b")
_BRACKETED = re.compile(r"\([^)]*\)")
_INITIAL_AND_WORD = re.compile(r"[^\W\d_]\.? [^\W\d_]+")
#: A label with its colon, a footnote, a web address, an email address inside a sentence, or a second heading.
_REMARK = re.compile(r":|^[*©]|www\.|\s\S+@|\b(?:uscf|fide) id\b")
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d+[./-]\d+[./-]\d+")


def people_among(rows: Sequence[Row]) -> tuple[list[Row], list[Note]]:
    """The rows that are people. The notes name the others, and those that are kept though they may be headings."""
    people: list[Row] = []
    others: list[Row] = []
    for row in rows:
        (others if _is_no_person(row) else people).append(row)
    notes = []
    if others:
        text = gettext("Left out as headings or footers: %(lines)s.", lines=_named(others))
        notes.append(Note(NoteKind.NOT_PEOPLE, text))
    if doubtful := list(_doubtful(people)):
        text = gettext(
            "Read as people, though they have only a name and may be headings: %(lines)s.",
            lines=_named(doubtful),
        )
        notes.append(Note(NoteKind.NAMES_ALONE, text))
    return people, notes


def _name(row: Row) -> str:
    return " ".join(filter(None, map(row.text, NAME_COLUMNS)))


def _details(row: Row) -> list[str]:
    return [text for column, text in row.cells.items() if text and column not in NAME_COLUMNS]


def _is_no_person(row: Row) -> bool:
    if row.text("rookready ref"):
        return False
    name = fold(_name(row))
    if not name:
        return not _is_about_someone(row)
    if _is_footer(name):
        return "@" not in "".join(_details(row))
    if _is_about_someone(row):
        return False
    if _details(row):  # a heading may have its group's size or average beside it
        is_sure = not _SURE_GROUPS.isdisjoint(name.split())
        return _is_group(name) and (is_sure or all(map(_is_footer_cell, _details(row))))
    if not any(map(str.isalpha, name)) or _is_remark(name):
        return True
    if not _SURE_GROUPS.isdisjoint(re.findall(r"\w+", _BRACKETED.sub("", name))):
        return True
    has_both_names = row.text("first name") and (row.text("last name") or row.text("name"))
    may_be_a_name = not re.search(r"\d", name) and (has_both_names or _INITIAL_AND_WORD.fullmatch(name))
    return _is_group(name) and not may_be_a_name


def _is_remark(name: str) -> bool:
    is_a_date = bool(_DATE.search(name)) and _starts_as_date(name)
    return is_a_date or bool(_REMARK.search(name))


def _is_about_someone(row: Row) -> bool:
    texts = [row.text(column) for column in _PERSONAL_COLUMNS]
    return any(
        "@" in text or (len(re.findall(r"\d", text)) >= 4 and not _is_footer(fold(text))) for text in texts
    )


def _is_footer_cell(text: str) -> bool:
    """Whether the text is a count, too small to be a rating, or is itself a footer."""
    return bool(re.fullmatch(r"\d{1,2}", text)) or _is_footer(fold(text)) or _is_group(fold(text))


def _starts_as_date(name: str) -> bool:
    return bool(
        re.match(r"\d+[./-]\d|\d+\S* \w+ \d{4}$|as (?:of|at) |season |saison |seizoen |temporada ", name)
    )


def _is_footer(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    has_figures = bool(re.search(r"[\d:]", text))
    if not _SUMS.isdisjoint(words):
        is_only_a_sum = set(words) <= _SUMS | _GROUPS | _FILLERS | {"rating", "elo"}
        return is_only_a_sum or (has_figures and words[0] in _SUMS)
    if "page" in words[1:] or (words[:1] == ["page"] and not set(words) <= {"page", "of", "sur", "de"}):
        return False
    return has_figures and not _STAMPS.isdisjoint(words[:4])


def _is_group(text: str) -> bool:
    """Whether it has a word for a group of players, and besides only numbers, single letters and fillers."""
    words = re.findall(r"[^\W\d_]+", _AGE_GROUP.sub("under", _BRACKETED.sub("", text)))
    others = [word for word in words if word not in _GROUPS]
    return len(others) < len(words) and all(word in _FILLERS or len(word) == 1 for word in others)


def _doubtful(people: Sequence[Row]) -> Iterator[Row]:
    """The rows with only a name that stand out: most others have details, or most others' names are longer.

    A number is no word of a name, so “Hut 4” is as short as “Hut”.
    """
    bare = [row for row in people if not _details(row)]
    most_have_details = 2 * len(bare) < len(people)
    most_have_two_words = 2 * sum(map(_has_two_words, people)) > len(people)
    for row in bare:
        if most_have_details or (most_have_two_words and not _has_two_words(row)):
            yield row


def _has_two_words(row: Row) -> bool:
    return sum(not word[0].isdecimal() for word in _name(row).split()) > 1


def _named(rows: Sequence[Row]) -> str:
    named = [
        gettext("line %(line)s “%(text)s”", line=row.line, text=(_name(row) or " ".join(_details(row)))[:60])
        for row in rows[:_LINES_NAMED]
    ]
    if len(rows) > _LINES_NAMED:
        named.append(ngettext("and %(num)s more", "and %(num)s more", len(rows) - _LINES_NAMED))
    return ", ".join(named)
