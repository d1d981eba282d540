"""A roster's columns for plugins' fields. Only a plugin can save these, one value at a time and under the lock."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rookready.core.clubs.actions import Actor
from rookready.core.identity.models import ChangeKind
from rookready.core.members.models import Member
from rookready.core.plugins.field_changes import (
    FieldChange,
    field_texts,
    plan_change,
    save_changes,
    texts_touched_by,
)
from rookready.core.plugins.hooks import PluginFailure
from rookready.core.plugins.member_fields import PluginField
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.reading.rosters.cells import BLANKS
from rookready.features.transfer.reading.rosters.reader import MemberRow
from rookready.sdk import Refusal, gettext, whole_text

#: How many values one import may change. Saving this many keeps others waiting for a second or two.
MOST_VALUES_CHANGED = 3000


class _Cell(NamedTuple):
    line: int
    member_name: str
    field: PluginField


class PluginColumns:
    def __init__(self, actor: Actor, fields: Mapping[str, PluginField]) -> None:
        self._actor = actor
        self._fields = fields
        self._planned: dict[FieldChange, _Cell] = {}
        self._new_ids: set[int] = set()
        self._left_out: list[tuple[_Cell, str]] = []

    def check_size(self, rows: Sequence[MemberRow], member_ids: Collection[int]) -> None:
        """Refuse before the slow matching of names, if the values that no member has are already too many."""
        cells = [cell for row in rows for cell in self._texts_in(row).items()]
        if len(cells) <= MOST_VALUES_CHANGED:
            return
        stored = field_texts({field for field, _ in cells}, member_ids)
        known = {(field, text) for (_, field), text in stored.items()}
        new_values = []
        for field, text in cells:
            value = cleaned(field, text)
            if isinstance(value, str) and value and (field, value) not in known:
                new_values.append(field)
        _check_limit(new_values)

    def plan(self, lines: Sequence[tuple[Member, MemberRow]], new_ids: Collection[int]) -> None:
        """Work out what each row changes for its member. Those with `new_ids` aren't stored yet."""
        self._new_ids = set(new_ids)
        cells = [
            (member, row.line, field, text)
            for member, row in lines
            for field, text in self._texts_in(row).items()
        ]
        known_ids = {member.id for member, *_ in cells if member.id not in new_ids}
        stored = field_texts({field for _, _, field, _ in cells}, known_ids)
        for member, line, field, text in cells:
            before = stored.get((member.id, field), "")
            if text == before:
                continue
            cell = _Cell(line, member.name, field)
            after = cleaned(field, text)
            if isinstance(after, Refusal):
                self._left_out.append((cell, str(after)))
            elif change := plan_change(self._actor, member, field, before, after):
                self._planned[change] = cell
        _check_limit([change.field for change in self._planned])

    def save(self, journal: Journal, notes: list[str]) -> list[FieldChange]:
        """Call this under the lock. Returns the changes made. A refused value is noted, and its member is kept."""
        refused = save_changes(self._actor, list(self._planned), self._new_ids)
        saved = [change for change in self._planned if change not in refused]
        stored = texts_touched_by(saved)  # undoing compares with these, and a plugin may have reworded them
        for change in saved:
            memo = {change.field.name: [change.before, stored[change.member_id, change.field]]}
            journal.note(ChangeKind.PLUGIN_VALUE, change.member_id, memo)
        left_out = self._left_out + [(self._planned[change], reason) for change, reason in refused.items()]
        for cell, reason in sorted(left_out, key=lambda each: each[0].line):
            notes.append(
                gettext(
                    "Line %(line)s: left out the %(field)s of %(name)s. %(reason)s",
                    line=cell.line,
                    field=cell.field.field.label,
                    name=cell.member_name,
                    reason=reason,
                )
            )
        return saved

    def _texts_in(self, row: MemberRow) -> dict[PluginField, str]:
        texts = {field: row.added.get(heading, "") for heading, field in self._fields.items()}
        return {field: text for field, text in texts.items() if text.lower() not in BLANKS}


def cleaned(field: PluginField, text: str) -> str | Refusal:
    try:
        return field.clean(text)
    except PluginFailure:
        raise
    except Refusal as refusal:
        return refusal


def _check_limit(changed_fields: Sequence[PluginField]) -> None:
    """`changed_fields` has the field of each value that would change."""
    if len(changed_fields) > MOST_VALUES_CHANGED:
        raise Refusal(
            gettext(
                "One import can change up to %(most)s values in these columns together: %(columns)s. "
                "This one would change more. Split the file, and import each part by itself.",
                most=whole_text(MOST_VALUES_CHANGED),
                columns=", ".join(field.heading for field in dict.fromkeys(changed_fields)),
            )
        )
