"""The earlier copies of members' details that the log, imports and merges keep, and erasing contacts from them."""

import re
from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import select

from rookready.base.database import Memo, db
from rookready.base.terms import stored
from rookready.core.clubs import audit
from rookready.core.clubs.models import Club
from rookready.core.identity.models import ChangeKind, ImportChange, ImportRecord, Merge
from rookready.core.members.addresses import split_addresses, without_addresses
from rookready.core.members.log_actions import EMAIL, PARENT_EMAIL, PARENT_PHONE, PHONE
from rookready.core.members.member_data import Details
from rookready.core.members.models import Member

_CONTACT_DETAILS = ("email", "phone", "parent_email", "parent_phone")
_OWN_LABELS = [stored(EMAIL), stored(PHONE)]
_CONTACT_LABELS = [*_OWN_LABELS, stored(PARENT_EMAIL), stored(PARENT_PHONE)]

#: Anything shorter could be a time or a year.
_SHORTEST_CONTACT = 6


def contact_key(text: str) -> str:
    """Equal for one address in any letter case, and for one phone number however it is spaced."""
    return text.lower() if "@" in text else re.sub(r"\D", "", text)


def contact_keys(*texts: str) -> set[str]:
    """The key of each phone number and address in the texts. One text may hold both parents' addresses."""
    keys: set[str] = set()
    for text in texts:
        keys.update(map(contact_key, split_addresses(text) if "@" in text else [text]))
    return keys - {""}


def contact_pattern(member: Member, ids: Collection[int]) -> re.Pattern[str] | None:
    """Finds the member's addresses and numbers in free text. None if they have none."""
    contacts = [re.escape(each) for each in contacts_of(member, ids) if len(each) >= _SHORTEST_CONTACT]
    return re.compile(rf"(?<!\w)(?:{'|'.join(contacts)})(?!\w)", re.IGNORECASE) if contacts else None


def contacts_of(member: Member, ids: Collection[int]) -> set[str]:
    """Every phone number and address that the member has had."""
    contacts = {member.email, member.phone}
    for entry in audit.whole_log(member.club):
        if not set(entry.member_ids).isdisjoint(ids):
            contacts.update(
                str(text) for label, *texts in entry.changes if label in _OWN_LABELS for text in texts
            )
    return contacts


def blank_contacts(club: Club, contacts: Collection[str]) -> None:
    """Blank these in every earlier copy of anyone's details, except those that a member still has."""
    columns = [getattr(Member, name) for name in _CONTACT_DETAILS]
    in_use = db.session.execute(select(*columns).where(Member.club_id == club.id))
    keys = contact_keys(*contacts) - contact_keys(*(text for row in in_use for text in row))
    if not keys:
        return

    def blanked(value: Any) -> Any:
        if isinstance(value, list):
            return [blanked(each) for each in value]
        if not isinstance(value, str) or contact_keys(value).isdisjoint(keys):
            return value
        return without_addresses(value, keys) if "@" in value else ""

    for entry in audit.whole_log(club):
        changes = [blanked(change) if change[0] in _CONTACT_LABELS else change for change in entry.changes]
        if changes != entry.changes:
            entry.changes = changes

    def without_contacts(details: Memo, _member_id: int | None) -> Memo:
        return details | {key: blanked(details[key]) for key in _CONTACT_DETAILS if key in details}

    rewrite_detail_memos(club, without_contacts)


def rewrite_detail_memos(club: Club, rewrite: Callable[[Memo, int | None], Memo]) -> None:
    """Pass each memo of a member's details, with that member's id, through `rewrite`.

    A memo goes by the fields of `MemberDetails`. It holds a value for each, or a list of the old and the new one.
    """
    imported = (
        select(ImportChange)
        .join(ImportRecord)
        .where(ImportRecord.club_id == club.id, ImportChange.kind == ChangeKind.DETAILS)
    )
    for change in db.session.scalars(imported):
        change.memo = rewrite(change.memo, change.member_id)
    for merge in db.session.scalars(select(Merge).where(Merge.club_id == club.id)):
        details = merge.memo[Details.key]
        copies = {part: rewrite(details[part], merge.kept_id) for part in ("duplicate", "changes")}
        merge.memo = merge.memo | {Details.key: details | copies}
