"""Changing the roster."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any, Self

from rookready.base.access.permissions import STAFF_ROLES, Role
from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.models import AuditEntry, Club
from rookready.core.members import log_actions
from rookready.core.members.births import Born
from rookready.core.members.models import Member, MemberRole
from rookready.core.members.names import check_name
from rookready.core.members.roster import signed_up_admins
from rookready.sdk import Refusal, gettext


@dataclass(frozen=True)
class MemberDetails:
    first_name: str
    last_name: str = ""
    email: str = ""
    phone: str = ""
    birth_date: date | None = None
    club_rating: int | None = None
    staff_roles: frozenset[Role] = frozenset()
    parent_name: str = ""
    parent_email: str = ""
    parent_phone: str = ""
    #: For someone whose day of birth isn't known. A birth date takes its place.
    birth_year: int | None = None

    def __post_init__(self) -> None:
        if self.birth_date:
            object.__setattr__(self, "birth_year", None)

    @property
    def born(self) -> Born | None:
        return self.birth_date or self.birth_year

    @classmethod
    def of(cls, member: Member) -> Self:
        values = {field.name: getattr(member, field.name) for field in fields(cls)}
        values["staff_roles"] = frozenset(member.staff_roles)
        return cls(**values)

    def check(self, today: date) -> None:
        check_name(self.first_name, self.last_name)
        if self.birth_date and self.birth_date > today:
            raise Refusal(gettext("A birth date can't be in the future."), "birth_date")
        if self.birth_year and self.birth_year > today.year:
            raise Refusal(gettext("A year of birth can't be in the future."), "birth_year")

    def facts(self) -> dict[audit.Action, audit.Facts]:
        """The details as the log has them, under the action that a change to them is logged as."""
        roles = [role for role in STAFF_ROLES if role in self.staff_roles] or [Role.MEMBER]
        return {
            log_actions.DETAILS_CHANGED: {
                log_actions.FIRST_NAME: self.first_name,
                log_actions.LAST_NAME: self.last_name,
                log_actions.EMAIL: self.email,
                log_actions.PHONE: self.phone,
                log_actions.BIRTH_DATE: self.birth_date,
                log_actions.BIRTH_YEAR: str(self.birth_year or ""),
                log_actions.PARENT_NAME: self.parent_name,
                log_actions.PARENT_EMAIL: self.parent_email,
                log_actions.PARENT_PHONE: self.parent_phone,
            },
            log_actions.RATING_CHANGED: {log_actions.CLUB_RATING: self.club_rating},
            log_actions.ROLES_CHANGED: {log_actions.ROLES: [log_actions.ROLE_NAMES[role] for role in roles]},
        }

    def write_to(self, member: Member) -> Member:
        for field in fields(self):
            if field.name != "staff_roles":
                setattr(member, field.name, getattr(self, field.name))
        held = {row.role: row for row in member.role_rows}
        member.role_rows = [held.get(role) or MemberRole(role=role) for role in self.staff_roles]
        return member


@contextmanager
def keeping_an_admin(club: Club, field: str | None = None) -> Iterator[None]:
    """Refuse a change that takes away the last admin who can sign in."""
    admins = signed_up_admins().where(Member.club_id == club.id).limit(1)
    had_one = db.session.scalar(admins) is not None
    yield
    if had_one and db.session.scalar(admins) is None:
        raise Refusal(
            gettext("The club needs an admin who can sign in. Make someone else an admin first."), field
        )


def entries_for_changed_details(
    actor: Actor, member: Member, before: MemberDetails, after: MemberDetails
) -> list[AuditEntry]:
    old_facts = before.facts()
    entries = [
        audit.entry_for(actor, action(member=member.name), old_facts[action], new_facts, [member.id])
        for action, new_facts in after.facts().items()
        if new_facts != old_facts[action]
    ]
    return [entry for entry in entries if entry]


def entries_for_new_member(actor: Actor, member: Member, details: MemberDetails) -> list[AuditEntry]:
    added = audit.entry_for(actor, log_actions.ADDED(member=member.name), member_ids=[member.id])
    plain = replace(details, club_rating=None, staff_roles=frozenset())
    entries = [added, *entries_for_changed_details(actor, member, plain, details)]
    return [entry for entry in entries if entry]


@user_action
def add_members(actor: Actor, people: Sequence[MemberDetails]) -> list[Member]:
    for details in people:
        details.check(actor.club.today())
    members = [details.write_to(Member(club_id=actor.club.id)) for details in people]
    db.session.add_all(members)
    db.session.flush()
    for member, details in zip(members, people, strict=True):
        db.session.add_all(entries_for_new_member(actor, member, details))
    return members


def add_member(actor: Actor, details: MemberDetails) -> Member:
    return add_members(actor, [details])[0]


@user_action
def edit_member(actor: Actor, member: Member, /, **changes: Any) -> None:
    """Change some of a member's details. The keywords are the fields of `MemberDetails`."""
    member.check_not_erased()
    before = MemberDetails.of(member)
    after = replace(before, **changes)
    after.check(actor.club.today())
    with keeping_an_admin(actor.club, "staff_roles"):
        after.write_to(member)
    db.session.add_all(entries_for_changed_details(actor, member, before, after))


@user_action
def archive_member(actor: Actor, member: Member) -> None:
    if member.archived_on is None:
        with keeping_an_admin(actor.club):
            member.archived_on = actor.club.today()
        audit.record(actor, log_actions.ARCHIVED(member=member.name), member_ids=[member.id])


@user_action
def restore_member(actor: Actor, member: Member) -> None:
    member.check_not_erased()
    if member.archived_on is not None:
        member.archived_on = None
        audit.record(actor, log_actions.RESTORED(member=member.name), member_ids=[member.id])
