"""A roster's columns for the club's own fields and its plugins'."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from rookready.base.prepared_writes import reserve_ids
from rookready.core.clubs.actions import Actor
from rookready.core.custom_fields.models import MAX_LABEL, CustomField, FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import club_fields, stored_texts
from rookready.core.identity.models import ChangeKind
from rookready.core.members.models import Member
from rookready.core.plugins.member_fields import plugin_fields
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.journal import Journal
from rookready.features.transfer.importing.plugin_columns import PluginColumns
from rookready.features.transfer.importing.roster_writer import RosterWriter
from rookready.features.transfer.importing.updates import ValueChange
from rookready.features.transfer.reading.notes import Note
from rookready.features.transfer.reading.rosters.cells import BLANKS, BadCell, bad_cell_notes
from rookready.features.transfer.reading.rosters.reader import MemberRow, roster_schema
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import listed

#: A meaning for a column that no field has yet: the import makes a text field of its heading.
NEW_FIELD = "new field"


class AddedColumns:
    """A custom field's column is headed by its label, and a plugin field's by its heading. The club's own wins."""

    def __init__(self, actor: Actor, choices: Choices) -> None:
        self._actor = actor
        self._custom = {field.label: field for field in club_fields(actor.club)}
        self._from_plugins = {
            each.heading: each for each in plugin_fields(actor) if each.heading not in self._custom
        }
        self.of_plugins = PluginColumns(actor, self._from_plugins)
        wanted_fields = {
            column: column[:MAX_LABEL].strip()
            for column, meaning in choices.columns.items()
            if meaning == NEW_FIELD
        }
        #: The labels of the fields that the import will make.
        self.new_labels = [
            label for label in dict.fromkeys(wanted_fields.values()) if label not in self._custom
        ]
        #: The choices, in which a column for a new field means that field.
        self.choices = replace(choices, columns={**choices.columns, **wanted_fields})
        headings = {heading: each.field.other_headings for heading, each in self._from_plugins.items()}
        for label in [*self._custom, *self.new_labels]:
            headings[label] = ()
        self.schema = roster_schema(headings)
        #: The added columns that hold dates.
        self.dates = [label for label, field in self._custom.items() if field.kind is FieldKind.DATE]

    def labels(self) -> dict[str, str]:
        """What people call each existing field, by its column's name."""
        labels = {heading: str(each.field.label) for heading, each in self._from_plugins.items()}
        return labels | {label: label for label in self._custom}

    def leave_out_bad_values(self, rows: Sequence[MemberRow]) -> list[Note]:
        """Take out of the rows each value that its custom field refuses, and return notes on those."""
        bad = []
        for row in rows:
            for field, text in self._custom_cells(row).items():
                try:
                    field.clean(text)
                except Refusal as refusal:
                    bad.append(BadCell(row.line, field.label, str(refusal)))
                    del row.added[field.label]
        return list(bad_cell_notes(bad, {row.line: row.name for row in rows}))

    def add_new_fields(self, journal: Journal, notes: list[str]) -> None:
        for label, field_id in zip(
            self.new_labels, reserve_ids(CustomField, len(self.new_labels)), strict=True
        ):
            journal.writes.call(partial(save_field, self._actor, None, FieldDetails(label), new_id=field_id))
            self._custom[label] = CustomField(id=field_id, label=label, kind=FieldKind.TEXT, choices=[])
            journal.note(ChangeKind.FIELD_ADDED, None, {"field_id": field_id})
        if self.new_labels:
            labels = listed(self.new_labels)
            notes.append(
                gettext(
                    "New member fields, seen only by admins until changed in Settings: %(fields)s.",
                    fields=labels,
                )
            )

    def prepare_custom_fields(
        self, member: Member, row: MemberRow, writer: RosterWriter, journal: Journal
    ) -> list[ValueChange]:
        """Prepare the row's values in the club's own fields, and return those that change."""
        changes = {}
        for field, text in self._custom_cells(row).items():
            old = self._stored_texts.get((field.id, member.id), "")
            new = field.clean(text)
            if new != old:
                changes[field] = (old, new)
        if changes:
            writer.set_values(member, changes)
            memo = {str(field.id): old_and_new for field, old_and_new in changes.items()}
            journal.note(ChangeKind.CUSTOM_VALUE, member.id, memo)
        return [ValueChange(field.label, *map(field.shown, texts)) for field, texts in changes.items()]

    @cached_property
    def _stored_texts(self) -> dict[tuple[int, int], str]:
        return stored_texts(self._actor.club)

    def _custom_cells(self, row: MemberRow) -> dict[CustomField, str]:
        return {
            field: row.added[label]
            for label, field in self._custom.items()
            if label in row.added and not _means_blank(row.added[label], field)
        }


def _means_blank(text: str, field: CustomField) -> bool:
    """“None” or “n/a” can be a text, or one of the choices. For the other kinds of field it is a blank."""
    if field.kind is FieldKind.TEXT or text.lower() not in BLANKS:
        return False
    return all(text.lower() != choice.lower() for choice in field.choices)
