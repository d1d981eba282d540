"""Reading the first and last names of a roster, from one column or from several."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from rookready.core.members.headings import SURNAME_FIRST_HEADINGS, TWO_SURNAME_HEADINGS
from rookready.core.members.name_order import name_in_order
from rookready.core.members.names import check_name, full_name, loose_key, split_name
from rookready.features.transfer.choices import Choices, NameOrder
from rookready.features.transfer.reading.layout import Layout, plain_heading
from rookready.features.transfer.reading.notes import Note, NoteKind, numbers_dropped_note
from rookready.features.transfer.reading.table import Row
from rookready.sdk import gettext

#: The place in a list before a name, as in “3. Ada King”, and a rating after it, as in “Ada King (1450)”.
_NUMBERED = re.compile(r"(?:[0-9]{1,4}[.)] ?)?(.*?[^\W\d_].*?)(?: ?[(\[][0-9]{3,4}[)\]])?")
_SURNAMES_BY_HEADING = {plain_heading(text): count for text, count in SURNAME_FIRST_HEADINGS.items()}


def _told_apart_by_numbers(rows: Sequence[Row]) -> set[str]:
    """The loose keys of names that come with different endings, as “Bo Lind (2012)” and “Bo Lind (2014)” do."""
    endings = defaultdict(set)
    for row in rows:
        if found := _NUMBERED.fullmatch(row.text("name")):
            endings[loose_key(found[1])].add(found[0][found.end(1) :].strip())
    return {key for key, each in endings.items() if len(each) > 1}


class RosterNames:
    """`is_known` says whether the club knows someone by a name."""

    def __init__(
        self, layout: Layout, rows: Sequence[Row], choices: Choices, is_known: Callable[[str], bool]
    ) -> None:
        self._is_known = is_known
        self.notes: list[Note] = []
        heading = next((column.label for column in layout.columns if column.meaning == "name"), "")
        surnames = _SURNAMES_BY_HEADING.get(plain_heading(heading))
        self._surnames = surnames or 1
        self._surname_first = choices.name_order is NameOrder.SURNAME_FIRST
        if surnames and choices.name_order is None:
            self._surname_first = True
            text = gettext("Surnames are read first, as the heading “%(heading)s” says.", heading=heading)
            self.notes.append(Note(NoteKind.NAME_ORDER, text))
        if plain_heading(heading) in map(plain_heading, TWO_SURNAME_HEADINGS):
            self._surnames = 2
        self._drop_numbers(rows)

    def _drop_numbers(self, rows: Sequence[Row]) -> None:
        """A club's own export, a name that the club knows, and namesakes stay as they are written."""
        namesakes = _told_apart_by_numbers(rows)
        first_change = None
        for row in rows:
            written = row.text("name")
            found = _NUMBERED.fullmatch(written)
            if not found or found[1] == written or loose_key(found[1]) in namesakes:
                continue
            if not (row.text("rookready ref") or self._is_known(written)):
                row.cells["name"] = found[1]
                first_change = first_change or (written, found[1])
        if first_change:
            self.notes.append(numbers_dropped_note(*first_change))

    def of(self, row: Row) -> tuple[str, str]:
        """The first name and the last. Someone with one name has it as their first."""
        first, last = self._parts(row)
        pieces = (row.text("last name prefix"), last, row.text("second last name"))
        whole_last = " ".join(filter(None, pieces))
        # The club may have the member from a file whose other parts of the last name were not read.
        if self._is_known(full_name(first, whole_last)) or not self._is_known(full_name(first, last)):
            last = whole_last
        check_name(first, last)
        return (first, last) if first else (last, "")

    def _parts(self, row: Row) -> tuple[str, str]:
        first, last, name = row.text("first name"), row.text("last name"), row.text("name")
        if first and last:
            return first, last
        if not (first or last):
            return self._split(name, surname_first=self._surname_first)
        # Beside one of the other two, a column headed “Name” may hold the whole name or just the missing part.
        words, part = loose_key(name).split(), loose_key(first or last).split()
        if len(words) <= len(part) or not set(part) <= set(words):
            return (first, name) if first else (name, last)
        shows_surname_first = words[0] != part[0] if first else words[-1] != part[-1]
        return self._split(name, surname_first=shows_surname_first)

    def _split(self, name: str, *, surname_first: bool) -> tuple[str, str]:
        return split_name(
            name_in_order(name, surname_first=surname_first, is_known=self._is_known, surnames=self._surnames)
        )
