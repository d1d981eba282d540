"""Reading and writing members' values in the club's own fields."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date

from sqlalchemy import func, select

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import AuditEntry, Club
from rookready.core.custom_fields.models import CustomField, CustomValue
from rookready.core.members.log_actions import DETAILS_CHANGED
from rookready.core.members.models import Member
from rookready.sdk import Refusal, fold

#: One member's stored text for each field; "" where there is none.
CustomValues = Mapping[CustomField, str]


def club_fields(club: Club) -> list[CustomField]:
    query = select(CustomField).where(CustomField.club_id == club.id).order_by(CustomField.id)
    return list(db.session.scalars(query))


def values_of(member: Member) -> dict[CustomField, str]:
    texts = {field_id: row.text for field_id, row in _stored_rows(member).items()}
    return {field: texts.get(field.id, "") for field in club_fields(member.club)}


def readable_values(member: Member, viewer: Viewer) -> dict[CustomField, str]:
    """The member's filled values that the viewer may see."""
    return {
        field: text
        for field, text in values_of(member).items()
        if text and member.id in field.readers(viewer)
    }


def visible_values(
    club: Club, viewer: Viewer, member_ids: Collection[int] | None = None
) -> dict[CustomField, dict[int, str]]:
    """The texts that the viewer may see, by field and member id. A field that is hidden for everyone is left out."""
    readers = {field: field.readers(viewer) for field in club_fields(club)}
    fields = {field.id: field for field, scope in readers.items() if scope.everyone or scope.member_ids}
    if not fields:
        return {}
    query = select(CustomValue.field_id, CustomValue.member_id, CustomValue.text)
    query = query.where(CustomValue.field_id.in_(fields))
    if member_ids is not None:
        query = query.where(CustomValue.member_id.in_(member_ids))
    values: dict[CustomField, dict[int, str]] = {field: {} for field in fields.values()}
    for field_id, member_id, text in db.session.execute(query):
        field = fields[field_id]
        if member_id in readers[field]:
            values[field][member_id] = text
    return values


def roster_values(
    club: Club, viewer: Viewer, member_ids: Collection[int]
) -> dict[CustomField, dict[int, str]]:
    """A column of blanks would read as "none", so one is shown only to those who may see all of it."""
    values = visible_values(club, viewer, member_ids)
    return {
        field: cells for field, cells in values.items() if field.on_roster and field.readers(viewer).everyone
    }


def stored_texts(club: Club) -> dict[tuple[int, int], str]:
    """Every value that the club has, by field id and member id."""
    query = select(CustomValue.field_id, CustomValue.member_id, CustomValue.text).join(CustomField)
    rows = db.session.execute(query.where(CustomField.club_id == club.id))
    return {(field_id, member_id): text for field_id, member_id, text in rows}


def texts_of(field: CustomField) -> dict[int, str]:
    """Every value of one field, by member id. The caller decides who may see them."""
    query = select(CustomValue.member_id, CustomValue.text).where(CustomValue.field_id == field.id)
    return dict(db.session.execute(query).all())


def members_by_value(field: CustomField, member_ids: Collection[int]) -> dict[str, list[int]]:
    """These members by their stored text, in the field's order. Case and accents make no difference."""
    spellings: dict[str, str] = {}
    holders = defaultdict(list)
    for member_id, text in sorted(texts_of(field).items()):
        if member_id in member_ids:
            holders[spellings.setdefault(fold(text), text)].append(member_id)
    return {text: holders[text] for text in sorted(holders, key=field.sort_key)}


def value_counts(field: CustomField) -> dict[str, int]:
    """How many members have each text in this field."""
    query = select(CustomValue.text, func.count()).where(CustomValue.field_id == field.id)
    return dict(db.session.execute(query.group_by(CustomValue.text)).all())


@user_action
def set_custom_values(
    actor: Actor, member: Member, typed: Mapping[CustomField, str | date | None]
) -> dict[CustomField, tuple[str, str]]:
    """Returns the old and the new text of each field that changed."""
    member.check_not_erased()
    if not typed:
        return {}
    rows = _stored_rows(member)
    changes = {}
    for field, value in typed.items():
        row = rows.get(field.id)
        old = row.text if row else ""
        new = field.clean(value)
        if new == old:
            continue
        changes[field] = old, new
        store_text(member, field, row, new)
    if entry := entry_for_changed_values(actor, member, changes):
        db.session.add(entry)
    return changes


def store_text(member: Member, field: CustomField, row: CustomValue | None, text: str) -> None:
    """Write a clean text that differs from the stored one. `row` is the member's row, if they have one."""
    if row is None:
        db.session.add(CustomValue(field_id=field.id, member_id=member.id, text=text))
    elif text:
        row.text = text
    else:
        db.session.delete(row)


def entry_for_changed_values(
    actor: Actor, member: Member, changes: Mapping[CustomField, tuple[str, str]]
) -> AuditEntry | None:
    before = {field.label: field.as_fact(old) for field, (old, _new) in changes.items()}
    after = {field.label: field.as_fact(new) for field, (_old, new) in changes.items()}
    return audit.entry_for(actor, DETAILS_CHANGED(member=member.name), before, after, [member.id])


def take_back_custom_values(actor: Actor, member: Member, changes: Mapping[str, list[str]]) -> bool:
    """Put back the earlier texts, except where one has been changed again since. Says whether all went back.

    `changes` has the earlier and the later text by field id.
    """
    earlier = {}
    for field, text in values_of(member).items():
        before, after = changes.get(str(field.id), (None, None))
        if text == after:
            with suppress(Refusal):  # the field has changed its kind or its choices
                earlier[field] = field.clean(before)
    set_custom_values(actor, member, earlier)
    return len(earlier) == len(changes)


def _stored_rows(member: Member) -> dict[int, CustomValue]:
    rows = db.session.scalars(select(CustomValue).where(CustomValue.member_id == member.id))
    return {row.field_id: row for row in rows}
