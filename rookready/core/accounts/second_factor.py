"""The second step of signing in: a code from an authenticator app (TOTP), or a recovery code."""

import math
import re
import secrets
from datetime import UTC, datetime, timedelta

import pyotp
from pyotp.utils import strings_equal
from sqlalchemy import delete, func, select, update

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import Viewer
from rookready.base.database import db, transaction, utc_now
from rookready.core.accounts import security_log
from rookready.core.accounts.known_devices import device_mark
from rookready.core.accounts.locking import lock_account
from rookready.core.accounts.models import Account, Login, RecoveryCode, SecondFactor, SignInRule
from rookready.core.accounts.throttle import count_attempt, forget_attempts
from rookready.core.accounts.tokens import hash_token
from rookready.sdk import Refusal, gettext, ngettext

RECOVERY_CODES = 10
#: This many wrong codes in a row start a wait, and each further one doubles it.
WRONG_CODES_BEFORE_A_WAIT = 5
_FIRST_WAIT_MINUTES = 5
_LONGEST_WAIT_MINUTES = 24 * 60
#: It leaves out 0, 1, l and o, which are easily misread. Sixteen of these make 80 bits.
_RECOVERY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_RECOVERY_LENGTH = 16
_REQUIRED_OF_ADMINS = "admins_need_a_second_factor"
# Every request of an admin sends this, and building a statement takes longer than running it.
_RULE_FOR_ADMINS = select(SignInRule.key).where(SignInRule.key == _REQUIRED_OF_ADMINS)


def has_second_factor(account: Account) -> bool:
    query = select(SecondFactor.account_id).where(SecondFactor.account_id == account.id)
    return db.session.scalar(query) is not None


def is_required_of_admins() -> bool:
    return db.session.scalar(_RULE_FOR_ADMINS) is not None


def must_set_up_second_factor(account: Account, viewer: Viewer | None) -> bool:
    """Whether the account must set one up before it does anything as `viewer`, or with None, as the owner."""
    has_admin_rights = Role.ADMIN in viewer.roles if viewer else account.is_owner
    return has_admin_rights and is_required_of_admins() and not has_second_factor(account)


@transaction()
def require_of_admins(owner: Account, *, required: bool) -> None:
    lock_account(owner)
    if required and not has_second_factor(owner):
        raise Refusal(gettext("Turn on two-step sign-in for your own account first."), "required")
    db.session.execute(delete(SignInRule).where(SignInRule.key == _REQUIRED_OF_ADMINS))
    if required:
        db.session.add(SignInRule(key=_REQUIRED_OF_ADMINS))
    security_log.record(f"Second factor made {'required' if required else 'optional'} for admins", owner)


@transaction()
def turn_on(account: Account, key: str, code: str) -> list[str]:
    """Returns the recovery codes, which are not kept. `code` shows that the person's app has the key."""
    lock_account(account)
    if has_second_factor(account):
        raise Refusal(gettext("Two-step sign-in is already on."))
    step = _step_of(key, _without_spacing(code))
    if step is None:
        raise _wrong_code()
    db.session.add(SecondFactor(account_id=account.id, key=key, last_step=step))
    security_log.record("Second factor turned on", account)
    return _new_recovery_codes(account)


@transaction()
def turn_off(account: Account) -> None:
    lock_account(account)
    for model in (SecondFactor, RecoveryCode):
        db.session.execute(delete(model).where(model.account_id == account.id))
    security_log.record("Second factor turned off", account)


@transaction()
def turn_off_for_lost_phone(account: Account) -> None:
    """The account is signed out everywhere too, since the phone may still be signed in."""
    lock_account(account)
    if not has_second_factor(account):
        raise Refusal(gettext("%(email)s doesn't have two-step sign-in on.", email=account.email))
    turn_off(account)
    db.session.execute(delete(Login).where(Login.account_id == account.id))


@transaction()
def replace_recovery_codes(account: Account) -> list[str]:
    lock_account(account)
    if not has_second_factor(account):
        raise Refusal(gettext("Two-step sign-in is off, so there are no recovery codes."))
    security_log.record("Recovery codes replaced", account)
    return _new_recovery_codes(account)


def recovery_codes_left(account: Account) -> int:
    return db.session.scalar(select(func.count()).where(RecoveryCode.account_id == account.id)) or 0


def is_recovery_code(code: str) -> bool:
    return len(_without_spacing(code)) == _RECOVERY_LENGTH


def use_code(account: Account, code: str, source: str) -> None:
    """Use up a code of either kind, or refuse it. Call it outside a transaction, so that a wrong one stays counted."""
    try:
        if is_recovery_code(code):
            _use_recovery_code(account, _without_spacing(code), source)
        else:
            _use_app_code(account, _without_spacing(code))
    except Refusal:
        security_log.record("Code refused", account)
        raise


def forget_wrong_codes(account: Account) -> None:
    theirs = SecondFactor.account_id == account.id
    db.session.execute(update(SecondFactor).where(theirs).values(wrong_codes=0, next_try_at=None))


def _use_app_code(account: Account, code: str) -> None:
    if not re.fullmatch("[0-9]{6}", code):
        raise Refusal(
            gettext("A code from the app has 6 digits, and a recovery code has 16 letters and digits."),
            "code",
        )
    with transaction():
        lock_account(account)
        factor = db.session.get(SecondFactor, account.id, populate_existing=True)
        if factor is None:
            raise Refusal(gettext("Two-step sign-in has just been turned off. Start again."))
        _check_wait(factor)
        step = _step_of(factor.key, code)
        if step is None:
            _count_wrong_code(factor)
        elif step <= factor.last_step:
            raise Refusal(gettext("That code has been used. Wait for the app to show the next one."), "code")
        else:
            factor.last_step = step
            forget_wrong_codes(account)
    if step is None:
        raise _wrong_code()


def _use_recovery_code(account: Account, code: str, source: str) -> None:
    """It works during a wait too, so that someone who knows the password can't keep the account's owner out."""
    subject = f"recovery {account.id} {device_mark(account)}"
    count_attempt(subject, f"recovery {source}")
    with transaction():
        this_one = (RecoveryCode.account_id == account.id) & (RecoveryCode.code_hash == hash_token(code))
        if db.session.scalar(delete(RecoveryCode).where(this_one).returning(RecoveryCode.account_id)) is None:
            raise Refusal(gettext("That recovery code is mistyped, or has been used or replaced."), "code")
        forget_wrong_codes(account)
        forget_attempts(subject)
    security_log.record("Recovery code used", account)


def _check_wait(factor: SecondFactor) -> None:
    now = utc_now()
    if factor.next_try_at and factor.next_try_at > now:
        message = ngettext(
            "Too many wrong codes. Wait %(num)s minute, or use a recovery code.",
            "Too many wrong codes. Wait %(num)s minutes, or use a recovery code.",
            math.ceil((factor.next_try_at - now) / timedelta(minutes=1)),
        )
        raise Refusal(message, "code")


def _count_wrong_code(factor: SecondFactor) -> None:
    factor.wrong_codes += 1
    doublings = factor.wrong_codes - WRONG_CODES_BEFORE_A_WAIT
    if doublings >= 0:
        minutes = min(_FIRST_WAIT_MINUTES * 2**doublings, _LONGEST_WAIT_MINUTES)
        factor.next_try_at = utc_now() + timedelta(minutes=minutes)


def _wrong_code() -> Refusal:
    return Refusal(
        gettext("That code isn't right. Enter the one that the app shows now, and check your phone's clock."),
        "code",
    )


def _step_of(key: str, code: str) -> int | None:
    """The number of the half minute that has this code. The phone's clock may be one step off."""
    app = pyotp.TOTP(key)
    now = app.timecode(datetime.now(UTC))
    for step in (now + 1, now, now - 1):
        if strings_equal(code, app.generate_otp(step)):
            return step
    return None


def _without_spacing(code: str) -> str:
    return re.sub(r"[\s-]", "", code).lower()


def _new_recovery_codes(account: Account) -> list[str]:
    db.session.execute(delete(RecoveryCode).where(RecoveryCode.account_id == account.id))
    codes = []
    for _ in range(RECOVERY_CODES):
        code = "".join(secrets.choice(_RECOVERY_LETTERS) for _ in range(_RECOVERY_LENGTH))
        db.session.add(RecoveryCode(account_id=account.id, code_hash=hash_token(code)))
        codes.append(code)
    return codes
