"""Comparing findings with what the club has now, and applying what an admin agrees to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rookready.sdk import ClubContext, Member, Refusal, counted
from rookready_federation.federations import FEDERATIONS, Federation
from rookready_federation.findings import Findings
from rookready_federation.history import History, expiry_text
from rookready_federation.names import resembles
from rookready_federation.records import Record
from rookready_federation.store import Store


class Match(NamedTuple):
    member: Member
    record: Record
    #: Label, old value, new value.
    changes: list[tuple[str, str, str]]


@dataclass
class Review:
    federation: Federation
    findings: Findings
    #: Found by ID, under a name that fits or that an admin has confirmed.
    sure: list[Match] = field(default_factory=list)
    #: Found by ID, with what looks like someone else's name or birth year.
    doubtful: list[Match] = field(default_factory=list)
    not_found: list[tuple[Member, str]] = field(default_factory=list)
    #: Members without an ID, and the players that they could be.
    likely: list[tuple[Member, list[Record]]] = field(default_factory=list)

    @property
    def changed(self) -> list[Match]:
        return [match for match in self.sure if match.changes]


def review(club: ClubContext, findings: Findings) -> Review:
    federation = FEDERATIONS[findings.federation]
    store, result = Store(club, federation), Review(federation, findings)
    numbers, confirmed, histories = store.numbers(), store.confirmed(), store.histories()
    records, asked, taken = (
        {record.number: record for record in findings.records},
        set(findings.asked),
        set(numbers.values()),
    )
    free = {
        member_id: [records[number] for number in found if number not in taken]
        for member_id, found in findings.likely
    }
    for member in (member for member in club.members().values() if not member.archived):
        number = numbers.get(member.id)
        if number is None:
            if free.get(member.id):
                result.likely.append((member, free[member.id]))
        elif record := records.get(number):
            match = Match(member, record, _changes(federation, histories[member.id], record))
            (
                result.sure
                if member.id in confirmed or resembles(member, record.name, record.birth_year)
                else result.doubtful
            ).append(match)
        elif number in asked:
            result.not_found.append((member, number))
    return result


def _changes(federation: Federation, history: History, record: Record) -> list[tuple[str, str, str]]:
    """An older list is compared with the ratings of its own time."""
    rows = []
    for mark in record.latest:
        newest, label = history.latest(mark.kind), federation.kinds[mark.kind]
        if newest and newest.day > mark.day:
            label += f" at the time (the newer {newest} stays current)"
        rows.append((label, str(history.latest(mark.kind, mark.day) or "unrated"), str(mark)))
    if all(each.mark.day <= max(mark.day for mark in record.marks) for each in history.observations):
        rows.append(("Title", history.title, record.title))
        rows.append(
            (
                "Member until",
                expiry_text(history.expires_on),
                expiry_text(record.expires_on or history.expires_on),
            )
        )
    return [row for row in rows if row[1] != row[2]]


def apply(club: ClubContext, result: Review, confirmed: Collection[int], links: Mapping[int, str]) -> str:
    """Call it inside `change`. `confirmed` are doubtful members' ids, and `links` the IDs chosen for likely ones."""
    federation, source, store = result.federation, result.findings.source, Store(club, result.federation)
    vouched = [match for match in result.doubtful if match.member.id in confirmed]
    for member, records in result.likely:
        for record in (record for record in records if record.number == links.get(member.id)):
            changes = [
                (f"{federation.title} ID", "", record.number),
                *_changes(federation, History(), record),
            ]
            vouched.append(Match(member, record, changes))
    for member, record, _ in vouched:
        if store.holder_of(record.number) not in (None, member.id):
            raise Refusal(f"The ID {record.number} was chosen for two members. Choose it for one.")
        store.set_number(member.id, record.number, confirmed=True)
    matches = [*result.sure, *vouched]
    for member, record, changes in matches:
        store.add(member.id, record, source)
        if changes:
            club.log(
                f"Updated the {federation.title} record of {member.name} from {source}", member.id, changes
            )
    changed = sum(bool(match.changes) for match in matches)
    return f"{source}: {counted(changed, 'member')} changed and {len(matches) - changed:,} unchanged."
