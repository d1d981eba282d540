"""The member fields and roster columns that a club's plugins add."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from rookready import sdk
from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.terms import from_plugin
from rookready.base.translation import in_english
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import AuditEntry
from rookready.core.members.log_actions import FIELD_CHANGED
from rookready.core.members.models import Member
from rookready.core.plugins.changes import announce, data_changed
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import ClubHooks, PluginFailure, enabled_plugins
from rookready.sdk import Refusal

MAX_FIELD_LENGTH = 200
_ID_HEADINGS = {"fide_id": "FIDE ID", "uscf_id": "USCF ID"}


@dataclass(frozen=True, eq=False)
class PluginField:
    hooks: ClubHooks
    owner: sdk.MemberFields
    field: sdk.MemberField
    #: What a form opens with: the value of the member that the fields were read for, if any.
    shown: str

    @property
    def name(self) -> str:
        """The field's name in a form."""
        return f"{self.hooks.plugin.name}-{self.field.key}"

    @cached_property
    def heading(self) -> str:
        """Its column's heading in files, which is the same for every reader."""
        with in_english():
            return str(self.field.heading or self.field.label)

    @cached_property
    def english_label(self) -> str:
        with in_english():
            return str(self.field.label)

    @cached_property
    def _logged_label(self) -> object:
        with in_english():
            return from_plugin(self.field.label)

    def value(self, member_id: int) -> str:
        with self.hooks.guard("member fields"):
            return str(self.owner.values(member_id).get(self.field.key, ""))

    def clean(self, typed: str) -> str:
        with self._may_refuse():
            return self.field.clean(typed) if typed else ""

    def save(self, member_id: int, text: str) -> None:
        with self._may_refuse():
            self.owner.save(member_id, self.field.key, text)

    def log_entry(self, actor: Actor, member: Member, before: str, after: str) -> AuditEntry | None:
        """The entry for this change, not yet saved. None if it is no change."""
        label = self._logged_label
        what = FIELD_CHANGED(field=label, member=member.name)
        return audit.entry_for(actor, what, {label: before}, {label: after}, [member.id])

    @contextmanager
    def _may_refuse(self) -> Iterator[None]:
        """Let the plugin's refusal through, naming the form's field."""
        try:
            with self.hooks.guard("member fields", refusals_pass=True):
                yield
        except PluginFailure:
            raise
        except Refusal as refusal:
            raise Refusal(str(refusal), self.name) from None


def _owners(actor: Actor) -> Iterator[tuple[ClubHooks, sdk.MemberFields]]:
    for hooks in enabled_plugins(actor.club, "rookready_member_fields"):
        with suppress(PluginFailure):
            with hooks.guard("member fields"):
                owner = hooks.call("rookready_member_fields", club=context_for(actor, hooks))
            yield hooks, owner


def plugin_fields(actor: Actor, member: Member | None = None) -> list[PluginField]:
    """The fields of the club's plugins. A plugin that fails costs only its own."""
    found = []
    for hooks, owner in _owners(actor):
        with suppress(PluginFailure), hooks.guard("member fields"):
            values = owner.values(member.id) if member else {}
            found += [
                PluginField(hooks, owner, field, str(values.get(field.key, ""))) for field in owner.fields
            ]
    return found


def plugin_values(fields: Sequence[PluginField], member_ids: Collection[int]) -> dict[int, list[str]]:
    """Each member's text in each field. A failure is let through: a file that lacks IDs is worse than none."""
    texts: dict[int, list[str]] = {member_id: [] for member_id in member_ids}
    by_plugin: dict[str, Mapping[int, Mapping[str, str]]] = {}
    for each in fields:
        name = each.hooks.plugin.name
        with each.hooks.guard("member fields"):
            if name not in by_plugin:
                by_plugin[name] = _values_by_member(each.owner, member_ids)
            for member_id, row in texts.items():
                row.append(str(by_plugin[name].get(member_id, {}).get(each.field.key, "")))
    return texts


def _values_by_member(
    owner: sdk.MemberFields, member_ids: Collection[int]
) -> Mapping[int, Mapping[str, str]]:
    if hasattr(owner, "values_by_member"):
        values: Mapping[int, Mapping[str, str]] = owner.values_by_member(member_ids)
        return values
    return {member_id: owner.values(member_id) for member_id in member_ids}


def fide_id_field(actor: Actor) -> PluginField | None:
    return id_field(actor, "fide_id")


def id_field(actor: Actor, holds: str) -> PluginField | None:
    """The field that says it holds this ID. A plugin that doesn't say may have the ID's fixed heading instead."""
    fields = plugin_fields(actor)
    declared = [each for each in fields if each.field.holds == holds]
    headed = [each for each in fields if each.heading == _ID_HEADINGS[holds]]
    return next(iter(declared + headed), None)


def fide_ratings(
    id_field: PluginField, member_ids: Collection[int], day: date, clock: sdk.Clock | None
) -> dict[int, int]:
    """FIDE's ratings by member id, if the plugin that holds the FIDE ID keeps them too."""
    if not hasattr(id_field.owner, "fide_ratings"):
        return {}
    with id_field.hooks.guard("member fields"):
        given = id_field.owner.fide_ratings(member_ids, day, clock)
        return {member_id: int(rating) for member_id, rating in given.items() if 0 < rating < 10_000}


@user_action
def set_plugin_field(actor: Actor, member: Member, each: PluginField, typed: str) -> bool:
    """Says whether the value changed. A refusal names the form's field."""
    member.check_not_erased()
    before = each.value(member.id)
    after = each.clean(typed)
    if after == before:
        return False
    each.save(member.id, after)
    db.session.add(each.log_entry(actor, member, before, after))
    announce(data_changed, actor)
    return True


def roster_columns(
    actor: Actor, viewer: Viewer, member_ids: Collection[int]
) -> dict[str, Mapping[int, sdk.RosterCell]]:
    """Plugins' columns may hold ratings, so they are for those who may see everyone's."""
    columns: dict[str, Mapping[int, sdk.RosterCell]] = {}
    if not viewer.ratings.everyone:
        return columns
    for hooks, owner in _owners(actor):
        with suppress(PluginFailure), hooks.guard("roster columns"):
            for title, cells in owner.roster_columns(member_ids).items():
                columns[str(title)] = {
                    key: replace(cell, warning=cell.warning if key in viewer.private_details else "")
                    for key, cell in cells.items()
                }
    return columns
