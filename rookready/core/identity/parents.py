"""Erasing a parent from their children's contact details, and from every earlier copy of those."""

from collections.abc import Callable, Collection, Iterable

from sqlalchemy import select

from rookready.base.database import Memo, db
from rookready.base.terms import stored
from rookready.core.clubs import audit
from rookready.core.clubs.models import Club
from rookready.core.identity.copies import contact_keys, rewrite_detail_memos
from rookready.core.identity.merging import ids_of
from rookready.core.members.addresses import without_addresses
from rookready.core.members.log_actions import PARENT_EMAIL, PARENT_NAME, PARENT_PHONE
from rookready.core.members.models import Member
from rookready.core.members.traces import Traces

_PARENT_DETAILS = ("parent_name", "parent_email", "parent_phone")
_PARENT_LABELS = [stored(label) for label in (PARENT_NAME, PARENT_EMAIL, PARENT_PHONE)]

#: Given the members whom a copy of a parent's details is about, and the texts in it, says whether it goes.
_IsErased = Callable[[Collection[int | None], list[str]], bool]


def members_with_a_parent(club: Club) -> list[Member]:
    has_a_parent = (Member.parent_email != "") | (Member.parent_name != "") | (Member.parent_phone != "")
    query = select(Member).where(Member.club_id == club.id, has_a_parent).order_by(Member.sort_name)
    return list(db.session.scalars(query))


def clear_parent_of(club: Club, children: Iterable[Member], emails: Collection[str]) -> None:
    """`emails` are the erased person's. Where one of a child's addresses is among them, the others stay."""
    ids: set[int] = set()
    for child in children:
        others = without_addresses(child.parent_email, emails)
        child.parent_email = others if others != child.parent_email else ""
        child.parent_name = child.parent_phone = ""
        ids |= ids_of(child)
    if ids:
        _clear_copies(club, lambda about, _texts: not ids.isdisjoint(about))


def clear_as_former_parent(club: Club, traces: Traces, contacts: Collection[str]) -> set[str]:
    """Clear earlier copies that name the person, for children whose details name someone else by now.

    `contacts` are the person's phones and addresses. Returns every text that those copies held.
    """
    keys = contact_keys(*contacts)

    def names_them(texts: list[str]) -> bool:
        return any(traces.redact_other(text) != text or contact_keys(text) & keys for text in texts)

    # Whoever still seems to have this parent was offered to the admin, who said that it is someone else.
    spared: set[int] = set()
    for child in members_with_a_parent(club):
        if names_them([child.parent_name, child.parent_email, child.parent_phone]):
            spared |= ids_of(child)
    return _clear_copies(club, lambda about, texts: spared.isdisjoint(about) and names_them(texts))


def _clear_copies(club: Club, is_erased: _IsErased) -> set[str]:
    cleared_texts: set[str] = set()
    for entry in audit.whole_log(club):
        of_parent = [change for change in entry.changes if change[0] in _PARENT_LABELS]
        texts = [str(text) for _label, *values in of_parent for text in values]
        if texts and is_erased(entry.member_ids, texts):
            entry.changes = [change for change in entry.changes if change not in of_parent]
            cleared_texts.update(texts)

    def cleared(details: Memo, member_id: int | None) -> Memo:
        texts: list[str] = []
        for key in details.keys() & _PARENT_DETAILS:
            texts += details[key] if isinstance(details[key], list) else [details[key]]
        if not texts or not is_erased([member_id], texts):
            return details
        cleared_texts.update(texts)
        return {key: value for key, value in details.items() if key not in _PARENT_DETAILS}

    rewrite_detail_memos(club, cleared)
    return cleared_texts
