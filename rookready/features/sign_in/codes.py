"""The second step, as both signing in and a reset link ask for it."""

from flask import request

from rookready.core.accounts import second_factor
from rookready.core.accounts.models import Account
from rookready.sdk import ngettext


def accept_code(account: Account, code: str) -> str | None:
    """Use up the code or refuse it. After a recovery code, it returns a warning for the next page."""
    second_factor.use_code(account, code, request.remote_addr or "")
    if not second_factor.is_recovery_code(code):
        return None
    return ngettext(
        "You have %(num)s recovery code left. Under My account you can make new ones, or set up a new phone.",
        "You have %(num)s recovery codes left. Under My account you can make new ones, or set up a new phone.",
        second_factor.recovery_codes_left(account),
    )
