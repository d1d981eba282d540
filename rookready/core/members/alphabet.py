"""The order in which the reader's language lists names.

A member's `sort_name` has no accents, which is right for English, French and German. Dutch and Spanish differ.
This is only for showing names: nothing that is stored or paired may depend on who is reading.
"""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar

from sqlalchemy import SQLColumnExpression, case, select

from rookready.base.database import db
from rookready.base.translation import current_language
from rookready.core.clubs.models import Club
from rookready.core.members.models import Member
from rookready.sdk import fold

#: The small words before a Dutch surname. A surname and a first name must be left.
_DUTCH_PREFIX = re.compile(
    r"^(?:(?:van|de|den|der|het|'t|te|ten|ter|in|op|aan|uit|v\.?d\.?|v/d) )+(?=\S+ \S)"
)
#: It comes after every n, under any collation that a database may have.
_AFTER_N = "nzz"


class _Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def sort_name(self) -> str: ...


Named = TypeVar("Named", bound=_Named)


def filed_under(sort_name: str, name: str) -> str:
    """What to sort by: Dutch puts Van der Berg under B, and Spanish puts ñ after n."""
    language = current_language()
    if language == "nl":
        return _DUTCH_PREFIX.sub("", sort_name)
    if language == "es" and "ñ" in name.lower():
        spelled = {fold(word): fold(word.replace("ñ", _AFTER_N)) for word in name.lower().split()}
        return " ".join(spelled.get(word, word) for word in sort_name.split())
    return sort_name


def as_written(name: str) -> str:
    """What to sort by where a list goes by the whole name, first name first."""
    return filed_under(fold(name), name) if current_language() == "es" else fold(name)


def alphabetically(people: Iterable[Named]) -> list[Named]:
    return sorted(people, key=lambda person: filed_under(person.sort_name, person.name))


def alphabetical_column(club: Club) -> SQLColumnExpression[str]:
    """The same order, for a query of members."""
    if current_language() not in ("nl", "es"):
        return Member.sort_name
    names = select(Member.id, Member.sort_name, Member.first_name, Member.last_name)
    moved = {}
    for member_id, sort_name, first, last in db.session.execute(names.where(Member.club_id == club.id)):
        place = filed_under(sort_name, f"{first} {last}")
        if place != sort_name:
            moved[member_id] = place
    return case(moved, value=Member.id, else_=Member.sort_name) if moved else Member.sort_name
