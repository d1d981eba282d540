"""Where other members' records may name a person who is to be erased. Mostly, only an admin can say whether they do."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from sqlalchemy import select

from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.clubs.models import Club
from rookready.core.identity.answers import forget_answers, without_tag
from rookready.core.identity.copies import contact_key
from rookready.core.identity.parents import clear_parent_of, members_with_a_parent
from rookready.core.members.known_names import known_names
from rookready.core.members.models import Guardianship, Member
from rookready.core.members.names import loose_key
from rookready.core.members.roster import people
from rookready.sdk import gettext


@dataclass(frozen=True)
class Identity:
    """What a person can be recognised by."""

    names: Collection[str]
    emails: Collection[str] = ()
    phone: str = ""
    member_id: int | None = None
    #: The members whose guardian they are.
    child_ids: Collection[int] = ()
    #: The name of their own parent to contact.
    parent_name: str = ""

    @classmethod
    def of_member(cls, member: Member) -> Self:
        account = member.account
        if account is None:
            return cls([member.name], [member.email], member.phone, member.id, parent_name=member.parent_name)
        emails = [member.email, *account.every_address]
        names = [member.name, account.name]
        return cls(names, emails, member.phone, member.id, _child_ids(account), member.parent_name)

    @classmethod
    def of_guardian(cls, account: Account) -> Self:
        return cls([account.name], account.every_address, child_ids=_child_ids(account))

    @classmethod
    def of_guest(cls, name: str) -> Self:
        return cls([without_tag(name)])

    @property
    def name_keys(self) -> set[str]:
        return {loose_key(name) for name in self.names}


def _child_ids(account: Account) -> list[int]:
    return list(
        db.session.scalars(select(Guardianship.member_id).where(Guardianship.account_id == account.id))
    )


class _Likelihood(Enum):
    UNRELATED = auto()
    POSSIBLE = auto()
    LIKELY = auto()
    CERTAIN = auto()


@dataclass(frozen=True)
class Mention:
    #: Names it in a form.
    key: str
    text: str
    #: Whether it is probably this person, and so starts ticked.
    is_likely: bool


def certain_children(club: Club, person: Identity) -> list[Member]:
    """The members whose parent to contact is this person beyond doubt, and so is cleared without asking."""
    return [
        child for child in members_with_a_parent(club) if _as_parent_of(child, person) is _Likelihood.CERTAIN
    ]


def mentions_of(club: Club, person: Identity) -> list[Mention]:
    return [*_doubtful_parents(club, person), *_in_answers(club, person)]


def clear_mentions(club: Club, person: Identity, keys: Collection[str] | None) -> None:
    """Clear the certain mentions, and those that have one of these keys. Without keys, the likely ones."""
    mentions = mentions_of(club, person)
    if keys is None:
        keys = [mention.key for mention in mentions if mention.is_likely]
    chosen = {mention.key for mention in mentions}.intersection(keys)
    ticked = [child for child in members_with_a_parent(club) if _parent_key(child) in chosen]
    clear_parent_of(club, certain_children(club, person) + ticked, person.emails)
    for member_id in people(club):
        if _answer_key(member_id) in chosen:
            forget_answers(club, person.name_keys, member_id)


def _as_parent_of(child: Member, person: Identity) -> _Likelihood:
    """A family shares addresses and phones, so those alone say little about someone who is nobody's guardian."""
    if child.id == person.member_id:
        return _Likelihood.UNRELATED
    is_guardian = child.id in person.child_ids
    has_name = loose_key(child.parent_name) in person.name_keys
    has_email = any(_is_among(address, person.emails) for address in child.parent_emails)
    has_guardians_email = has_email and bool(person.child_ids)
    is_named_after_parent = loose_key(person.parent_name) in person.name_keys
    if has_name and is_named_after_parent and not is_guardian:
        return _Likelihood.POSSIBLE
    if (has_name and is_guardian) or (has_guardians_email and (has_name or not child.parent_name)):
        return _Likelihood.CERTAIN
    if has_name or has_guardians_email:
        return _Likelihood.LIKELY
    if has_email or is_guardian or _is_among(child.parent_phone, [person.phone]):
        return _Likelihood.POSSIBLE
    return _Likelihood.UNRELATED


def _is_among(contact: str, others: Collection[str]) -> bool:
    return bool(contact_key(contact)) and contact_key(contact) in map(contact_key, others)


def _doubtful_parents(club: Club, person: Identity) -> Iterator[Mention]:
    for child in members_with_a_parent(club):
        likelihood = _as_parent_of(child, person)
        if likelihood in (_Likelihood.POSSIBLE, _Likelihood.LIKELY):
            contact = ", ".join(filter(None, (child.parent_name, child.parent_email, child.parent_phone)))
            text = gettext(
                "The parent to contact for %(child)s: %(contact)s", child=child.name, contact=contact
            )
            yield Mention(_parent_key(child), text, likelihood is _Likelihood.LIKELY)


def _in_answers(club: Club, person: Identity) -> Iterator[Mention]:
    everyone = people(club)
    names = {
        known.member_id: known.name
        for known in known_names(club)
        if loose_key(known.name) in person.name_keys
    }
    for member_id, name in names.items():
        if member_id is None or member_id == person.member_id:
            continue
        other = everyone[member_id]
        if loose_key(other.name) not in person.name_keys:  # or it is just a namesake's own name
            text = gettext("Imports remember that “%(name)s” means %(member)s", name=name, member=other.label)
            yield Mention(_answer_key(member_id), text, is_likely=True)


def _parent_key(child: Member) -> str:
    return f"parent-{child.id}"


def _answer_key(member_id: int) -> str:
    return f"answer-{member_id}"
