"""The roster, arranged for looking up the names in a file."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.births import Born, born_text
from rookready.core.members.known_names import known_names
from rookready.core.members.models import KnownName, Member
from rookready.core.members.names import full_name, loose_key, name_key
from rookready.core.members.similar import SimilarNames
from rookready.core.plugins.member_fields import PluginField, fide_id_field, id_field, plugin_values
from rookready.sdk import gettext


class IndexedMember(NamedTuple):
    """As much of a member as matching names needs."""

    id: int
    name: str
    born: Born | None
    email: str
    reference: str
    archived: bool
    erased: bool


class RosterIndex:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self.members = {member.id: member for member in _indexed_members(actor.club)}
        self._by_loose_key = defaultdict(list)
        for member in self.members.values():
            self._by_loose_key[loose_key(member.name)].append(member)
        self._answers = defaultdict(list)
        for answer in known_names(actor.club):
            self._answers[loose_key(answer.name), answer.tag].append(answer)

    def knows(self, name: str) -> bool:
        """Whether a member has this name, or an admin has said who it is."""
        return bool(self.alike(name)) or loose_key(name) in self._answered_names

    @cached_property
    def _answered_names(self) -> set[str]:
        return {name for name, _tag in self._answers}

    def alike(self, name: str) -> list[IndexedMember]:
        """The members of this name, whatever the accents and punctuation."""
        return self._by_loose_key.get(loose_key(name), [])

    def named(self, name: str) -> list[IndexedMember]:
        """The members who spell their name this way, or failing those, the ones whose name is alike."""
        alike = self.alike(name)
        return [member for member in alike if name_key(member.name) == name_key(name)] or alike

    def count_called(self, name: str) -> int:
        return len(self.named(name))

    def earlier_answer(self, name: str, tag: str) -> KnownName | None:
        """Who an admin said this name is. Answers about other spellings count if no member has the name."""
        if not self._answers:
            return None
        for_any_spelling = self._answers.get((loose_key(name), tag), [])
        answers = [answer for answer in for_any_spelling if answer.name == name_key(name)]
        if not answers and not self.alike(name):
            answers = for_any_spelling
        all_agree = len({answer.member_id for answer in answers}) == 1
        return answers[0] if all_agree else None

    def still_holds(self, answer: KnownName) -> bool:
        """An answer holds until another member of that name joins."""
        return all(member.id <= answer.newest_member_id for member in self.alike(answer.name))

    @cached_property
    def similar(self) -> SimilarNames:
        return SimilarNames({member.id: member.name for member in self.members.values() if not member.erased})

    def fide_id(self, member_id: int) -> str:
        return self._fide_field.value(member_id).lstrip("0") if self._fide_field else ""

    @cached_property
    def _fide_field(self) -> PluginField | None:
        return fide_id_field(self._actor)

    @cached_property
    def uscf_ids(self) -> dict[int, str]:
        """By member id, for those who have one."""
        field = id_field(self._actor, "uscf_id")
        texts = plugin_values([field], self.members.keys()) if field else {}
        return {member_id: text for member_id, [text] in texts.items() if text}

    @cached_property
    def uscf_id_holders(self) -> dict[str, int]:
        return {number: member_id for member_id, number in self.uscf_ids.items()}

    def label(self, member_id: int) -> str:
        """The member's name, with what an admin needs to tell namesakes apart."""
        member = self.members[member_id]
        facts = [gettext("no. %(number)s", number=member.id)]
        if member.born:
            facts.append(gettext("born %(when)s", when=born_text(member.born)))
        if member.archived:
            facts.append(gettext("archived"))
        return f"{member.name} ({', '.join(facts)})"


def _indexed_members(club: Club) -> list[IndexedMember]:
    query = (
        select(Member.id, Member.first_name, Member.last_name, Member.birth_date, Member.email)
        .add_columns(Member.birth_year, Member.reference, Member.archived_on, Member.erased_on)
        .where(Member.club_id == club.id)
        .order_by(Member.sort_name, Member.id)
    )
    return [
        IndexedMember(
            id=row.id,
            name=full_name(row.first_name, row.last_name),
            born=row.birth_date or row.birth_year,
            email=row.email,
            reference=row.reference,
            archived=row.archived_on is not None,
            erased=row.erased_on is not None,
        )
        for row in db.session.execute(query)
    ]
