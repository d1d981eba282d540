"""The one policy on what the public sees of a person: which name, and whether a rating.

`core/events/public_names.py` applies it to a section's entries.
"""

import hmac
import threading
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from cachetools import TTLCache
from flask import current_app
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from rookready.base.database import db, in_batches, in_transaction
from rookready.core.clubs.models import Club
from rookready.core.members.age_groups import is_child
from rookready.core.members.models import Member
from rookready.core.members.public.models import NameChoice, NameForm, RatingConsent, Voice
from rookready.core.members.public.short_names import shorten_parts, shorten_typed, without_notes
from rookready.sdk import gettext

_CLUBS_KEPT, _KEPT_SECONDS = 32, 60
_keeping = threading.Lock()


class PublicName(NamedTuple):
    """How one member appears, before they are told apart from others in a table."""

    member: Member
    form: NameForm
    choices: Mapping[Voice, NameChoice]

    @property
    def text(self) -> str:
        return name_in_form(self.member, self.form)


def public_names(
    club: Club, member_ids: Collection[int], guests: Mapping[int, str] | None = None, *, table: str = ""
) -> dict[int, str]:
    """A different name for each player of one table, by member id.

    `guests` has names as they were typed, under keys that are no member's id. `table` is any text that stands for
    this table, so that a hidden player's number can't be followed from one table to another.

    List players who are level in the order of these names, and put no id into a page: both tell who is hidden.
    """
    names = name_texts(club, member_ids)
    for key, typed in (guests or {}).items():
        names[key] = shorten_typed(typed)
    return told_apart(names, table)


def name_texts(club: Club, member_ids: Collection[int]) -> dict[int, str]:
    """Each member's public name, in order of id. The tables that are rendered after one change share the work."""
    known = {} if in_transaction() else _texts_since_last_change(club)
    if missing := [member_id for member_id in member_ids if member_id not in known]:
        known.update({key: each.text for key, each in public_names_by_member(club, missing).items()})
    return {member_id: known[member_id] for member_id in sorted(member_ids) if member_id in known}


def _texts_since_last_change(club: Club) -> dict[int, str]:
    key = (club.id, club.change_stamp, club.today())
    with _keeping:
        kept: TTLCache[tuple[int, int, date], dict[int, str]] = current_app.extensions.setdefault(
            "rookready.public_names", TTLCache(_CLUBS_KEPT, _KEPT_SECONDS)
        )
        return kept.setdefault(key, {})


def members_with_public_rating(club: Club) -> set[int]:
    """Those for whom consent stands. The caller checks that the club publishes ratings at all.

    A rating would give a hidden player away, and a former member can no longer sign in to withdraw.
    """
    query = select(RatingConsent).join(Member).where(Member.club_id == club.id, Member.archived_on.is_(None))
    consents = db.session.scalars(query.where(RatingConsent.withdrawn_at.is_(None))).all()
    names = public_names_by_member(club, {consent.member_id for consent in consents})
    today = club.today()
    agreed = set()
    for consent in consents:
        name = names[consent.member_id]
        if name.text and may_decide(name.member, consent.given_by_id, today):
            agreed.add(consent.member_id)
    return agreed


def public_names_by_member(club: Club, member_ids: Collection[int]) -> dict[int, PublicName]:
    members: list[Member] = []
    choices: dict[int, dict[Voice, NameChoice]] = defaultdict(dict)
    in_club = select(Member).where(Member.club_id == club.id).options(selectinload(Member.guardians))
    for batch in in_batches(set(member_ids)):
        members += db.session.scalars(in_club.where(Member.id.in_(batch)).order_by(Member.id))
        for choice in db.session.scalars(select(NameChoice).where(NameChoice.member_id.in_(batch))):
            choices[choice.member_id][choice.voice] = choice
    today = club.today()
    return {
        member.id: PublicName(member, _form(member, choices[member.id].values(), today), choices[member.id])
        for member in members
    }


def public_name_of(member: Member) -> PublicName:
    return public_names_by_member(member.club, [member.id])[member.id]


def name_in_form(member: Member, form: NameForm) -> str:
    """Empty for a hidden name."""
    if form is NameForm.FULL:
        return without_notes(member.name)
    if form is NameForm.INITIAL:
        return shorten_parts(member.first_name, member.last_name)
    return ""


def default_form(member: Member, today: date) -> NameForm:
    """Anyone not known to be an adult is a first name and an initial."""
    return NameForm.FULL if member.born and not is_child(member, today) else NameForm.INITIAL


def may_decide(member: Member, account_id: int | None, today: date) -> bool:
    """Whether this account can make more of the member public. Its word counts only while that is so.

    Guardians decide for a child, and for an adult who has no account. Any other adult decides alone.
    """
    if account_id is None:
        return False
    if member.account_id and not is_child(member, today):
        return account_id == member.account_id
    return any(guardian.id == account_id for guardian in member.guardians)


def counts(choice: NameChoice, member: Member, today: date) -> bool:
    """A wish for privacy always counts. A choice of the full name needs someone who may make it."""
    if choice.form is not NameForm.FULL:
        return True
    if choice.voice is Voice.ADMIN:
        return not is_child(member, today)
    return may_decide(member, choice.chosen_by_id, today)


def _form(member: Member, choices: Iterable[NameChoice], today: date) -> NameForm:
    """The most private of the choices that count."""
    if member.erased_on:
        return NameForm.HIDDEN
    forms = [choice.form for choice in choices if counts(choice, member, today)]
    return max(forms, key=lambda form: form.privacy, default=default_form(member, today))


def told_apart(names: Mapping[int, str], table: str) -> dict[int, str]:
    """Number the names that are equal, and the empty ones, which are hidden."""
    uses = Counter(names.values())
    seen: Counter[str] = Counter()
    labels = {}
    for key, name in names.items():
        if name:
            seen[name] += 1
            labels[key] = f"{name} ({seen[name]})" if uses[name] > 1 else name
    hidden = sorted((key for key, name in names.items() if not name), key=lambda key: _lot(table, key))
    for number, key in enumerate(hidden, start=1):
        labels[key] = gettext("Player %(number)s", number=number)
    return labels


def _lot(table: str, key: int) -> bytes:
    """An order that stays the same but that nobody can work out. Ids often follow the alphabet."""
    return hmac.digest(str(current_app.secret_key).encode(), f"hidden {table} {key}".encode(), "sha256")
