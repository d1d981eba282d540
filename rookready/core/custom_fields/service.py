"""Adding, changing and deleting a club's own member fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from rookready.base.database import db
from rookready.base.terms import Plural, Term
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import Topic
from rookready.core.custom_fields.models import MAX_LABEL, Audience, CustomField, CustomValue, FieldKind
from rookready.core.custom_fields.values import club_fields, value_counts
from rookready.core.members.headings import ROSTER_COLUMNS
from rookready.core.plugins.member_fields import plugin_fields
from rookready.sdk import Refusal, gettext, lazy_gettext, lazy_pgettext, ngettext
from rookready.sdk.text import fold

MAX_FIELDS = 50
MAX_CHOICES = 100
MAX_CHOICE_LENGTH = 60

_ADDED = audit.Action("field.added", Topic.SETTING, lazy_gettext("Added the member field %(field)s"))
_CHANGED = audit.Action("field.changed", Topic.SETTING, lazy_gettext("Changed the member field %(field)s"))
_DELETED = audit.Action(
    "field.deleted",
    Topic.SETTING,
    Plural(
        "Deleted the member field %(field)s with %(num)s value",
        "Deleted the member field %(field)s with %(num)s values",
    ),
)
_NAME = Term("field.name", lazy_pgettext("of a thing", "Name"))
_KIND = Term("field.kind", lazy_gettext("Kind"))
_CHOICES = Term("field.choices", lazy_gettext("Choices"))
_SEEN_BY = Term("field.seen_by", lazy_gettext("Seen by"))
_EDITED_BY = Term("field.edited_by", lazy_gettext("Edited by"))
_ON_ROSTER = Term("field.on_roster", lazy_gettext("On the roster"))


@dataclass(frozen=True)
class FieldDetails:
    label: str
    kind: FieldKind = FieldKind.TEXT
    choices: Sequence[str] = ()
    seen_by: Audience = Audience.ADMINS
    edited_by: Audience = Audience.ADMINS
    on_roster: bool = False


@user_action
def save_field(
    actor: Actor, field: CustomField | None, details: FieldDetails, *, new_id: int | None = None
) -> CustomField:
    """Add a field, or change one. `new_id` is an id that was reserved for a new one."""
    _check_label(actor, field, details.label)
    choices = _checked_choices(details)
    if details.edited_by.is_wider_than(details.seen_by):
        raise Refusal(gettext("Whoever may edit a field must also be able to see it."), "edited_by")
    if field is None and len(club_fields(actor.club)) >= MAX_FIELDS:
        raise Refusal(gettext("A club can have up to %(most)s fields of its own.", most=MAX_FIELDS))
    before = _facts(field) if field else None
    field = field or CustomField(id=new_id, club_id=actor.club.id)
    field.label = details.label
    field.kind = details.kind
    field.choices = choices
    field.seen_by = details.seen_by
    field.edited_by = details.edited_by
    field.on_roster = details.on_roster
    db.session.add(field)
    db.session.flush()
    _convert_values(field)
    action = _CHANGED if before else _ADDED
    audit.record(actor, action(field=field.label), before, _facts(field))
    return field


@user_action
def delete_field(actor: Actor, field: CustomField) -> None:
    values = sum(value_counts(field).values())
    audit.record(actor, _DELETED(field=field.label, num=values), _facts(field))
    db.session.delete(field)


def _check_label(actor: Actor, field: CustomField | None, label: str) -> None:
    if not any(map(str.isalnum, label)) or len(label) > MAX_LABEL:
        raise Refusal(gettext("A field needs a name of up to %(most)s characters.", most=MAX_LABEL), "label")
    taken = list(ROSTER_COLUMNS)
    for each in plugin_fields(actor):
        taken += [each.english_label, each.heading]
    taken += [other.label for other in club_fields(actor.club) if other is not field]
    if fold(label) in map(fold, taken):
        raise Refusal(gettext("Members already have a field called “%(label)s”.", label=label), "label")


def _checked_choices(details: FieldDetails) -> list[str]:
    if details.kind is not FieldKind.CHOICE:
        return []
    choices = list({fold(choice): choice for choice in details.choices if choice}.values())
    if not 2 <= len(choices) <= MAX_CHOICES or max(map(len, choices)) > MAX_CHOICE_LENGTH:
        raise Refusal(
            gettext(
                "List 2 to %(most)s choices, one a line, of up to %(length)s characters each.",
                most=MAX_CHOICES,
                length=MAX_CHOICE_LENGTH,
            ),
            "choices",
        )
    return choices


def _convert_values(field: CustomField) -> None:
    """A field can change its kind or its choices only if no member's value is lost by it."""
    for row in db.session.scalars(select(CustomValue).where(CustomValue.field_id == field.id)):
        try:
            row.text = field.clean(date.fromisoformat(row.text) if field.kind is FieldKind.DATE else row.text)
        except (Refusal, ValueError):
            message = ngettext(
                "%(num)s member has “%(value)s”, which wouldn't fit. Change that first.",
                "%(num)s members have “%(value)s”, which wouldn't fit. Change that first.",
                value_counts(field)[row.text],
                value=row.text,
            )
            where = "choices" if field.kind is FieldKind.CHOICE else "kind"
            raise Refusal(message, where) from None


def _facts(field: CustomField) -> audit.Facts:
    return {
        _NAME: field.label,
        _KIND: field.kind.term,
        _CHOICES: ", ".join(field.choices),
        _SEEN_BY: field.seen_by.term,
        _EDITED_BY: field.edited_by.term,
        _ON_ROSTER: field.on_roster,
    }
