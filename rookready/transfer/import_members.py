"""Importing a roster: new people are added and known ones updated. A blank cell erases nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rookready.clubs import audit
from rookready.clubs.actions import Actor, user_action
from rookready.clubs.models import Topic
from rookready.clubs.plugin_hooks import PluginFailure
from rookready.members.models import Member
from rookready.members.names import full_name, name_key
from rookready.members.plugin_fields import PluginField, plugin_fields, set_plugin_field
from rookready.members.roster import members_by_name
from rookready.members.service import MemberDetails, add_members, edit_member
from rookready.sdk import Refusal
from rookready.text import counted, day_text
from rookready.transfer.dates import DateOrder
from rookready.transfer.members_file import MemberRow, read_members
from rookready.transfer.report import Report, a_few


@user_action
def import_members(actor: Actor, name: str, data: bytes, date_order: DateOrder | None = None) -> Report:
    fields = {each.field.label: each for each in plugin_fields(actor)}
    headings = {label: each.field.other_headings for label, each in fields.items()}
    try:
        rows, notes = read_members(data, actor.club.today(), date_order, headings)
        matches = dict(_match_all(rows, members_by_name(actor.club)))
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal} Nothing was imported.") from None
    new_rows = [row for row in rows if row.line not in matches]
    added = add_members(actor, [row.details for row in new_rows])
    members = matches | {row.line: member for row, member in zip(new_rows, added, strict=True)}
    updated = []
    for row in rows:
        member = members[row.line]
        changed = _update(actor, member, row.details) if row.line in matches else []
        changed += _fill_plugin_fields(actor, member, row, fields, notes)
        if changed and row.line in matches:
            updated.append(f"{member.name} ({', '.join(changed)})")
    unchanged = len(matches) - len(updated)
    done = f"{counted(len(added), 'member')} added, {len(updated):,} updated and {unchanged:,} unchanged"
    if added or updated:
        audit.record(actor, Topic.IMPORT, f"Imported {name}: {done}")
    if updated:
        notes.append(f"Updated {a_few(updated)}. The log keeps the old values.")
    return Report(f"{name}: {done}.", notes)


def _update(actor: Actor, member: Member, details: MemberDetails) -> list[str]:
    """Says what changed. Roles are only ever added, and the club's own spelling of the name stays."""
    current = MemberDetails.of(member)
    given = asdict(details) | {
        "first_name": "",
        "last_name": "",
        "staff_roles": details.staff_roles | current.staff_roles,
    }
    changes = {key: value for key, value in given.items() if value and value != getattr(current, key)}
    if changes:
        edit_member(actor, member, **changes)
    return [key.replace("_", " ") for key in changes]


def _fill_plugin_fields(
    actor: Actor, member: Member, row: MemberRow, fields: dict[str, PluginField], notes: list[str]
) -> list[str]:
    """Says what changed. A value that the plugin refuses is noted, and the member is kept."""
    changed = []
    for label, text in row.added.items():
        try:
            changed += [label] * set_plugin_field(actor, member, fields[label], text)
        except PluginFailure:
            raise
        except Refusal as refusal:
            notes.append(f"Line {row.line}: left out the {label} of {member.name}. {refusal}")
    return changed


def _match_all(rows: Sequence[MemberRow], roster: dict[str, list[Member]]) -> Iterator[tuple[int, Member]]:
    namesakes = defaultdict(list)
    for row in rows:
        namesakes[name_key(full_name(row.details.first_name, row.details.last_name))].append(row)
    for key, same_name in namesakes.items():
        _check_told_apart(same_name)
        yield from _match(same_name, list(roster.get(key, ())))


def _check_told_apart(rows: list[MemberRow]) -> None:
    seen: dict[object, int] = {}
    for line, details, _ in rows:
        first_line = seen.setdefault((details.birth_date, details.email.lower()), line)
        if first_line != line:
            raise Refusal(
                f"Line {line}: {full_name(details.first_name, details.last_name)} is also on line {first_line}. "
                "If they are two people, give them different birth dates or emails."
            )


def _match(rows: list[MemberRow], members: list[Member]) -> Iterator[tuple[int, Member]]:
    """Pair up rows and members that share a name, surest evidence first. What stays in doubt is refused."""
    for least in (3, 2, 1):
        for row in list(rows):
            likely = [member for member in members if _likeness(row.details, member) >= least]
            if len(likely) == 1:
                rows.remove(row)
                members.remove(likely[0])
                yield row.line, likely[0]
    if not rows or not members:
        return
    (line, details, _), member = rows[0], members[0]
    if len(rows) > 1 or len(members) > 1:
        raise Refusal(
            f"Line {line}: more than one person is called {member.name}, and it isn't clear which this is. "
            "Give their birth dates or emails, on the roster and in the file."
        )
    if details.birth_date and member.birth_date:
        raise Refusal(
            f"Line {line}: the roster's {member.name} was born on {day_text(member.birth_date)}. If this is the same "
            "person, correct the date on their profile. If not, list both in the file."
        )
    yield line, member


def _likeness(details: MemberDetails, member: Member) -> int:
    same_birth = details.birth_date == member.birth_date
    same_email = details.email.lower() == member.email.lower()
    if details.birth_date and member.birth_date and not same_birth:
        return 0  # a parent and a child can share a name and an address
    if same_birth and same_email:
        return 3
    return 2 if same_birth and details.birth_date else 1 if same_email and details.email else 0
