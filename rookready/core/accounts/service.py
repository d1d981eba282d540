from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from rookready.base.database import db, transaction
from rookready.core.accounts import security_log
from rookready.core.accounts.known_devices import device_mark
from rookready.core.accounts.models import Account, AddressChange, Login, PasswordReset
from rookready.core.accounts.passwords import hash_password, password_matches
from rookready.core.accounts.second_factor import forget_wrong_codes
from rookready.core.accounts.throttle import count_attempt, forget_attempts
from rookready.sdk import Refusal, gettext
from rookready.sdk.text import tidy


def checked_email(email: str) -> str:
    from email_validator import EmailNotValidError, validate_email  # slow to import

    try:
        validate_email(email, check_deliverability=False, test_environment=True)
    except EmailNotValidError:
        raise Refusal(
            gettext("“%(email)s” doesn't look like an email address.", email=email), "email"
        ) from None
    return email


def sign_in_name(email: str) -> str:
    return tidy(email).lower()


def find_account(email: str) -> Account | None:
    return db.session.scalar(select(Account).where(Account.email == sign_in_name(email)))


def has_owner() -> bool:
    return db.session.scalar(select(Account.id).where(Account.is_owner).limit(1)) is not None


@transaction()
def create_account(email: str, name: str, password: str, *, is_owner: bool = False) -> Account:
    account = Account(
        email=checked_email(sign_in_name(email)),
        name=name,
        password_hash=hash_password(password),
        is_owner=is_owner,
    )
    db.session.add(account)
    try:
        db.session.flush()
    except IntegrityError:
        raise Refusal(
            gettext("This address already has an account. Sign in with it instead."), "email"
        ) from None
    return account


def authenticate(email: str, password: str, source: str) -> tuple[Account, str] | None:
    """The account with this address and password, and the hash that it matched. `source` is the network address."""
    account = find_account(email)
    # A browser that the account has used before has an allowance of its own.
    mark = device_mark(account)
    subject = mark or sign_in_name(email)
    count_attempt(subject, mark or source)
    stored = account.password_hash if account else None
    matches = password_matches(stored, password)  # without an account too, so that both take as long
    if account is None or stored is None or not matches:
        security_log.record("Wrong password", account)
        return None
    forget_attempts(subject)
    return account, stored


def confirm_password(account: Account, password: str, field: str = "current_password") -> None:
    """Check the password of someone who is signed in. Strangers' guesses don't count against these tries."""
    subject = f"signed in {account.id}"
    count_attempt(subject, subject)
    if not password_matches(account.password_hash, password):
        security_log.record("Wrong password while signed in", account)
        raise Refusal(gettext("That isn't your current password."), field)
    forget_attempts(subject)


@transaction()
def set_password(account: Account, password: str) -> None:
    """Set the password, and sign the account out everywhere."""
    account.password_hash = hash_password(password)
    for model in (Login, PasswordReset, AddressChange):
        db.session.execute(delete(model).where(model.account_id == account.id))
    forget_attempts(account.email)
    forget_wrong_codes(account)
    security_log.record("Password set", account)


def change_password(account: Account, current: str, new: str) -> None:
    confirm_password(account, current)
    set_password(account, new)
