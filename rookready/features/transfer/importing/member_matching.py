"""Matching the lines of a roster to members. What stays in doubt is asked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rookready.core.members.births import born_apart, born_text
from rookready.core.members.names import loose_key, name_key
from rookready.features.transfer.choices import Answer
from rookready.features.transfer.importing.matches import Basis, Match
from rookready.features.transfer.importing.roster_index import IndexedMember, RosterIndex
from rookready.features.transfer.reading.rosters.reader import MemberRow
from rookready.sdk import Refusal, gettext

MAX_NAMESAKES = 50

_name_key = lru_cache(maxsize=1000)(name_key)


class RosterLine(NamedTuple):
    row: MemberRow
    match: Match


class _Evidence(IntEnum):
    """What a line and a member have in common besides a name that is alike. The higher, the surer."""

    NONE = 0
    SPELLING = 1
    BIRTH_YEAR = 2
    EMAIL = 3
    BIRTH_DATE = 4
    BIRTH_DATE_AND_EMAIL = 5


_SUREST_FIRST = sorted(set(_Evidence) - {_Evidence.NONE}, reverse=True)


def match_roster(rows: Sequence[MemberRow], roster: RosterIndex) -> list[Match]:
    """A match for each row: by reference, then by name, and then by earlier answers."""
    has_several_tables = len({row.file for row in rows}) > 1
    lines = [RosterLine(row, _new_match(row, has_several_tables)) for row in rows]
    taken = _match_references(lines, roster)
    by_name = defaultdict(list)
    for line in _unmatched(lines):
        by_name[loose_key(line.row.name)].append(line)
    for namesakes in by_name.values():
        _check_not_too_many(namesakes)
        members = [member for member in roster.alike(namesakes[0].row.name) if member.id not in taken]
        if members:
            _match_namesakes(namesakes, members, roster)
        _ask_about_repeats(namesakes)
    taken = {line.match.proposed for line in lines if isinstance(line.match.proposed, int)}
    for line in _unmatched(lines):
        _match_stranger(line, roster, taken)
    return [line.match for line in lines]


def _new_match(row: MemberRow, has_several_tables: bool) -> Match:
    details = [gettext("Line %(line)s", line=row.line)]
    if row.details.born:
        details.append(gettext("born %(when)s", when=born_text(row.details.born)))
    if row.details.email:
        details.append(row.details.email)
    return Match(
        key=f"line {row.line} of {row.file}" if has_several_tables else f"line {row.line}",
        name=row.name,
        basis=Basis.STRANGER,
        proposed=Answer.NEW,
        other_answers=[Answer.NEW, Answer.SKIP],
        place=row.place,
        detail=", ".join(details),
    )


def _unmatched(lines: Sequence[RosterLine]) -> list[RosterLine]:
    return [line for line in lines if line.match.basis is Basis.STRANGER]


def _check_not_too_many(namesakes: Sequence[RosterLine]) -> None:
    if len(namesakes) > MAX_NAMESAKES:
        row = namesakes[0].row
        raise Refusal(
            gettext(
                "%(place)s: over %(limit)s lines have the name %(name)s. Is that the right column?",
                place=row.place,
                limit=MAX_NAMESAKES,
                name=row.name,
            ),
            "columns",
        )


def _match_references(lines: Sequence[RosterLine], roster: RosterIndex) -> set[int]:
    """Match lines by their references, and return the ids of the members found.

    A line may have been copied to make another, so a reference counts only beside its name.
    """
    holders = {member.reference: member for member in roster.members.values()}
    uses = Counter(line.row.reference for line in lines)
    taken = set()
    for row, match in lines:
        if not row.reference or row.reference not in holders:
            continue
        member = holders[row.reference]
        if member.id not in taken and loose_key(member.name) == loose_key(row.name):
            match.settle(Basis.CERTAIN, member.id)
            taken.add(member.id)
        elif uses[row.reference] == 1 and not member.erased:
            match.ask(
                gettext(
                    "%(name)s has the reference of %(member)s, who would be renamed.",
                    name=row.name,
                    member=member.name,
                ),
                [member.id],
            )
    return taken


def _ask_about_repeats(namesakes: Sequence[RosterLine]) -> None:
    """Ask about each line that would add a member, but may only repeat an earlier or a matched line."""
    for index, (row, match) in enumerate(namesakes):
        if match.basis is not Basis.STRANGER:
            continue
        for other_index, other in enumerate(namesakes):
            comes_first = other_index < index or isinstance(other.match.proposed, int)
            if comes_first and not _are_two_people(row, other.row):
                match.ask(
                    gettext(
                        "%(name)s is also on line %(line)s, and nothing tells the two apart.",
                        name=row.name,
                        line=other.row.line,
                    )
                )
                break


def _are_two_people(first: MemberRow, second: MemberRow) -> bool:
    """Two lines are two people only if they disagree on something that both give."""
    facts = [
        (first.details.email.lower(), second.details.email.lower()),
        (first.reference, second.reference),
    ]
    facts_differ = any(one and other and one != other for one, other in facts)
    return facts_differ or born_apart(first.details.born, second.details.born)


def _match_namesakes(
    namesakes: Sequence[RosterLine], members: Sequence[IndexedMember], roster: RosterIndex
) -> None:
    """Pair up lines and members that share a name, surest evidence first."""
    lines_left, members_left = list(namesakes), list(members)
    for needed in _SUREST_FIRST:
        for line in list(lines_left):
            member = _only_fit(line, lines_left, members_left, needed)
            if member:
                _pair_up(line, member)
                lines_left.remove(line)
                members_left.remove(member)
    if members_left:
        for line in lines_left:
            _match_without_evidence(line, members_left, roster, is_only_line=len(lines_left) == 1)


def _only_fit(
    line: RosterLine, lines: Sequence[RosterLine], members: Sequence[IndexedMember], needed: _Evidence
) -> IndexedMember | None:
    """The one member whom the line fits this surely, if no other line fits them as well."""
    fitting = [member for member in members if _evidence(line.row, member, members) >= needed]
    if len(fitting) != 1:
        return None
    claims = [other for other in lines if _evidence(other.row, fitting[0], members) >= needed]
    return fitting[0] if len(claims) == 1 else None


def _match_without_evidence(
    line: RosterLine, members: Sequence[IndexedMember], roster: RosterIndex, *, is_only_line: bool
) -> None:
    row, match = line
    member_ids = [member.id for member in members]
    possible_ids = [member.id for member in members if not _born_apart(row, member)]
    earlier = roster.earlier_answer(row.name, "")
    first = members[0]
    if is_only_line and earlier and roster.still_holds(earlier) and earlier.member_id in possible_ids:
        match.settle(Basis.REMEMBERED, earlier.member_id, gettext("As answered before."), member_ids)
    elif not is_only_line or len(members) > 1:
        match.ask(gettext("More than one person is called %(name)s.", name=row.name), member_ids)
    elif _born_apart(row, first):
        match.ask(_other_birth(first), member_ids)
    else:
        _pair_up(line, first)


def _other_birth(member: IndexedMember) -> str:
    if isinstance(member.born, int):
        return gettext("The roster's %(name)s was born in %(year)s.", name=member.name, year=member.born)
    return gettext("The roster's %(name)s was born on %(day)s.", name=member.name, day=born_text(member.born))


def _pair_up(line: RosterLine, member: IndexedMember) -> None:
    if name_key(line.row.name) == name_key(member.name):
        line.match.settle(Basis.CERTAIN, member.id)
    else:
        line.match.settle(Basis.OFFERED, member.id, gettext("The same name, spelled a little differently."))


def _born_apart(row: MemberRow, member: IndexedMember) -> bool:
    return born_apart(row.details.born, member.born)


def _evidence(row: MemberRow, member: IndexedMember, namesakes: Sequence[IndexedMember]) -> _Evidence:
    if _born_apart(row, member):
        return _Evidence.NONE  # a parent and a child can share a name and an address
    same_email = row.details.email.lower() == member.email.lower()
    if row.details.birth_date and row.details.birth_date == member.born:
        return _Evidence.BIRTH_DATE_AND_EMAIL if same_email else _Evidence.BIRTH_DATE
    if row.details.email and same_email:
        return _Evidence.EMAIL
    if row.details.born and member.born:
        return _Evidence.BIRTH_YEAR
    spelled_so = [each for each in namesakes if _name_key(each.name) == _name_key(row.name)]
    return _Evidence.SPELLING if spelled_so == [member] else _Evidence.NONE


def _match_stranger(line: RosterLine, roster: RosterIndex, taken: set[int]) -> None:
    """Go by an earlier answer, and add that member to `taken`. Without one, suggest members with similar names."""
    row, match = line
    earlier = None if roster.alike(row.name) else roster.earlier_answer(row.name, "")
    member_id = earlier.member_id if earlier else None
    if member_id and member_id in taken:
        reason = gettext("This is %(member)s, who has a line of their own.", member=roster.label(member_id))
        match.settle(Basis.OFFERED, Answer.SKIP, reason)
    elif member_id and not _born_apart(row, roster.members[member_id]):
        match.settle(Basis.REMEMBERED, member_id, gettext("As answered before."))
        taken.add(member_id)
    else:
        match.candidates = [
            similar_id
            for similar_id in roster.similar.like(row.name)
            if similar_id not in taken and not _born_apart(row, roster.members[similar_id])
        ]
