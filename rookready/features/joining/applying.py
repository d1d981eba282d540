"""Sending an application, and finding one's own again.

No account is made before approval, and every answer here is the same whether or not the address has one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from flask import current_app
from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy import Select, func, select

from rookready.base.database import db, utc_now
from rookready.core.accounts.models import Account
from rookready.core.accounts.passwords import hash_password, password_matches
from rookready.core.accounts.second_factor import has_second_factor
from rookready.core.accounts.service import authenticate, checked_email
from rookready.core.accounts.tokens import derived_token
from rookready.core.clubs.actions import club_transaction
from rookready.core.clubs.models import Club
from rookready.core.identity.rewrites import owe_rewrite
from rookready.features.joining.models import KEPT_DAYS, Applicant, Application
from rookready.sdk import Refusal, gettext

#: A whole hall may share one network address on an open evening.
PER_SOURCE_AN_HOUR = 100
MOST_WAITING = 200
#: Each costs a slow hash at every failed sign-in.
_PASSWORDS_TRIED = 3
_STAMP_LENGTH = 12


@dataclass(frozen=True)
class Sender:
    name: str
    phone: str = ""
    #: Someone who is signed in has an account, and anyone else gives an address and a password.
    account: Account | None = None
    email: str = ""
    password: str = ""


def apply(
    club: Club, sender: Sender, applicants: Sequence[Applicant], consent: str, *, opening: str, source: str
) -> Application:
    """`opening` is different each time that the form is opened. `source` is the network address.

    The same form, sent again for the same address and names, replaces its application until that is approved.
    """
    source_hash = derived_token("applicant", source)
    email = sender.account.email if sender.account else checked_email(sender.email.lower())
    sending = [str(club.id), opening, email, *(applicant.name for applicant in applicants)]
    sending_hash = derived_token("application", "\n".join(sending))
    sent_before = select(Application).where(Application.sending_hash == sending_hash)
    if db.session.scalar(sent_before) is None:
        _check_room(club, source_hash)  # before the slow hashing, too
    account, password_hash = _credentials(sender, email, source)
    with club_transaction(club):
        application = db.session.scalar(sent_before)
        if application is None:
            _check_room(club, source_hash)
            application = Application(club_id=club.id, sending_hash=sending_hash, source_hash=source_hash)
        elif application.approved_at:
            return application
        application.applicants = list(applicants)
        application.name, application.email, application.phone = sender.name, email, sender.phone
        application.account, application.password_hash = account, password_hash
        application.consent, application.sent_at = consent, utc_now()
        db.session.add(application)
    return application


def _credentials(sender: Sender, email: str, source: str) -> tuple[Account | None, str]:
    """An account's own password proves that it is the sender's, and counts as a try at signing in."""
    if sender.account:
        return sender.account, ""
    password_hash = hash_password(sender.password)
    earlier = waiting_with_password(email, sender.password)
    if found := authenticate(email, sender.password, source):
        if has_second_factor(found[0]):
            raise Refusal(
                gettext("Your account has two-step sign-in. Sign in first, then open this link again.")
            )
        return found[0], ""
    # Sharing the salted hash shows later that one person sent both, whichever is approved first.
    return None, earlier.password_hash if earlier else password_hash


def _check_room(club: Club, source_hash: str) -> None:
    recent = Application.sent_at > utc_now() - timedelta(hours=1)
    from_source = select(func.count()).where(Application.source_hash == source_hash, recent)
    if (db.session.scalar(from_source) or 0) >= PER_SOURCE_AN_HOUR:
        raise Refusal(gettext("Many applications have just come from this network. Try again in an hour."))
    if waiting_count(club) >= MOST_WAITING:
        raise Refusal(
            gettext("The club can't take more applications just now. Please tell one of its admins.")
        )


def _waiting() -> Select[Application]:
    is_recent = Application.sent_at > utc_now() - timedelta(days=KEPT_DAYS)
    return select(Application).where(Application.approved_at.is_(None), is_recent)


def waiting_in(club: Club) -> Select[Application]:
    return _waiting().where(Application.club_id == club.id).order_by(Application.id)


def waiting_count(club: Club) -> int:
    return db.session.scalar(select(func.count()).select_from(waiting_in(club).subquery())) or 0


def waiting_of(account: Account) -> list[Application]:
    return list(db.session.scalars(_waiting().where(Application.account == account).order_by(Application.id)))


def waiting_with_password(email: str, password: str) -> Application | None:
    query = _waiting().where(Application.email == email.lower(), Application.password_hash != "")
    found = db.session.scalars(query.order_by(Application.id.desc()).limit(_PASSWORDS_TRIED)).all()
    if not found:
        password_matches(None, password)  # so that an address which hasn't applied takes as long
    return next((each for each in found if password_matches(each.password_hash, password)), None)


def receipt_for(application: Application) -> str:
    """The end of the link to the applicant's own page. The stamp tells it from a row of another backup."""
    return _receipts().dumps([application.id, application.sending_hash[:_STAMP_LENGTH]])


def find_by_receipt(receipt: str) -> Application | None:
    try:
        application_id, stamp = _receipts().loads(receipt)
    except BadData:
        return None
    application = db.session.get(Application, application_id)
    if application is None or application.lapses_at <= utc_now():
        return None
    return application if application.sending_hash.startswith(stamp) else None


def _receipts() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="application")


def withdraw_application(application: Application) -> None:
    """The file is rewritten by the periodic task, so that no stranger can start that work at will."""
    club, application_id = application.club, application.id
    with club_transaction(club):
        found = db.session.scalar(waiting_in(club).where(Application.id == application_id))
        if found is None:
            raise Refusal(gettext("An admin has just answered this application."))
        db.session.delete(found)
        owe_rewrite()
