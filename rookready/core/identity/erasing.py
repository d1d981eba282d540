"""Erasing a person on request. Their results stay, nameless, so that nobody else's rating moves."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.models import Club
from rookready.core.events.member_data import forget_import_keys
from rookready.core.events.models import Entry
from rookready.core.identity.answers import forget_answers, without_tag
from rookready.core.identity.copies import blank_contacts, contacts_of
from rookready.core.identity.log_actions import GUARDIAN_ERASED, GUEST_ERASED, MEMBER_ERASED
from rookready.core.identity.mentions import Identity, clear_mentions
from rookready.core.identity.merging import ids_of
from rookready.core.identity.parents import clear_as_former_parent
from rookready.core.identity.rewrites import owe_rewrite, rewrite_if_owed
from rookready.core.jobs.service import clear_jobs_for_erasure
from rookready.core.jobs.uploads import drop_uploads_of
from rookready.core.members.models import Member
from rookready.core.members.names import loose_key
from rookready.core.members.ownership import account_data_owners, member_data_owners
from rookready.core.members.roster import own_entry
from rookready.core.members.service import keeping_an_admin
from rookready.core.members.traces import Traces
from rookready.sdk import Refusal, gettext, lazy_gettext

#: What stands in for a name. It is stored in the club's language.
_ERASED_GUEST = lazy_gettext("Erased guest")
_ERASED_PERSON = lazy_gettext("an erased person")


@contextmanager
def _erasure(actor: Actor) -> Iterator[None]:
    """Uploads and jobs can't be searched for one person, so all of the club's go."""
    with club_transaction(actor.club):
        yield
        clear_jobs_for_erasure(actor.club)
        owe_rewrite()
        drop_uploads_of(actor.club)  # before the commit, so that no kill can leave them behind
    rewrite_if_owed()


def erase_member(
    actor: Actor,
    member: Member,
    guest_entries: Collection[Entry] = (),
    mentions: Collection[str] | None = None,
) -> None:
    """`guest_entries` are the same person's, from before they joined.

    `mentions` are the keys of the mentions in other members' records that the admin chose to clear. Without
    them, the likely ones are cleared.
    """
    with _erasure(actor):
        member.check_not_erased()
        account = member.account
        _check_not_oneself(actor, account)
        clear_mentions(actor.club, Identity.of_member(member), mentions)
        ids = ids_of(member)
        names = _names_of(member, ids) | {entry.guest_name for entry in guest_entries}
        contacts = contacts_of(member, ids)
        with keeping_an_admin(actor.club):
            for owner in reversed(member_data_owners):
                owner.erase(actor, member, ids)
        _blank_guests(actor.club, guest_entries)
        if account:
            names |= {account.name, *account.every_address}
            contacts |= account.every_address
            _release_account(actor.club, account)
        _redact(actor.club, ids, names, contacts, stand_in=member.name)
        audit.record(actor, MEMBER_ERASED(member_id=member.id), member_ids=[member.id])


def erase_guest(actor: Actor, entries: Collection[Entry], mentions: Collection[str] | None = None) -> None:
    with _erasure(actor):
        if not entries:
            raise Refusal(gettext("Tick at least one event."), "entries")
        if any(entry.member_id for entry in entries):
            raise Refusal(gettext("Someone has just linked these games to a member."))
        names = {entry.guest_name for entry in entries}
        clear_mentions(actor.club, Identity.of_guest(min(names)), mentions)
        _blank_guests(actor.club, entries)
        _redact(actor.club, (), names, (), stand_in=actor.club.worded(_ERASED_GUEST))
        audit.record(actor, GUEST_ERASED())


def erase_guardian(actor: Actor, account: Account, mentions: Collection[str] | None = None) -> None:
    with _erasure(actor):
        _check_not_oneself(actor, account)
        if own_entry(actor.club, account.id):
            raise Refusal(
                gettext("%(name)s is also a member. Erase them from their own profile.", name=account.name)
            )
        names = {account.name, *account.every_address}
        contacts = account.every_address
        clear_mentions(actor.club, Identity.of_guardian(account), mentions)
        _release_account(actor.club, account)
        _redact(actor.club, (), names, contacts, stand_in=actor.club.worded(_ERASED_PERSON))
        audit.record(actor, GUARDIAN_ERASED())


def _check_not_oneself(actor: Actor, account: Account | None) -> None:
    if account and account.id == actor.account_id:
        raise Refusal(gettext("You can't erase yourself. Ask another admin to."))


def _names_of(member: Member, ids: Collection[int]) -> set[str]:
    """Every name that the club has had for a member: before a change, as a duplicate or a guest, or in a file."""
    names = {member.name}
    for owner in member_data_owners:
        names.update(owner.other_names(member, ids))
    return names - {""}


def _redact(
    club: Club, ids: Collection[int], names: Collection[str], contacts: Collection[str], stand_in: str
) -> None:
    traces = Traces(club, ids, names, stand_in)
    forget_answers(club, {loose_key(without_tag(name)) for name in names}, member_id=None)
    as_parent = clear_as_former_parent(club, traces, contacts)
    blank_contacts(club, {*contacts, *as_parent})
    for owner in member_data_owners:
        owner.redact(club, traces)


def _blank_guests(club: Club, entries: Collection[Entry]) -> None:
    """All of the entries get one stand-in, so that a competition which lets guests in still sees one player."""
    number = min((entry.id for entry in entries), default=0)
    for entry in entries:
        entry.guest_name = f"{club.worded(_ERASED_GUEST)} {number}"
        entry.home_club = entry.federation_ids = ""
        entry.erased = True
    forget_import_keys([entry.id for entry in entries])


def _release_account(club: Club, account: Account) -> None:
    """Take the account out of this club, and delete it unless another club or the installation needs it."""
    for owner in account_data_owners:
        owner.release(club, account)
    if not account.is_owner and not any(owner.keeps(account) for owner in account_data_owners):
        db.session.delete(account)
