"""A cookie that marks a browser in which an account has signed in before.

It opens nothing. It gives the browser an allowance of tries of its own, which strangers' guesses can't use up.
"""

import hmac
from datetime import timedelta

from flask import Response, after_this_request, current_app, has_request_context, request

from rookready.core.accounts.models import Account
from rookready.core.accounts.tokens import derived_token, new_token

_LIFETIME = timedelta(days=365)
#: A family may share a tablet.
_ACCOUNTS_A_BROWSER = 6


def device_mark(account: Account | None) -> str | None:
    """This browser's mark for the account, if it has signed in here with its present password."""
    if account is None or not has_request_context():
        return None
    for mark in _marks():
        if hmac.compare_digest(mark, _mark(account, mark.partition(":")[0])):
            return mark
    return None


def remember_device(account: Account) -> None:
    own = device_mark(account) or _mark(account, new_token())
    marks = [own, *(mark for mark in _marks() if mark != own)][:_ACCOUNTS_A_BROWSER]

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            _cookie_name(),
            ".".join(marks),
            max_age=_LIFETIME,
            secure=current_app.config["SESSION_COOKIE_SECURE"],
            httponly=True,
            samesite="Lax",
        )
        return response


def _mark(account: Account, seed: str) -> str:
    return f"{seed}:{derived_token('device', f'{seed} {account.password_hash}')}"


def _marks() -> list[str]:
    marks = request.cookies.get(_cookie_name(), "").split(".")[:_ACCOUNTS_A_BROWSER]
    return [mark for mark in marks if mark and mark.isascii()]


def _cookie_name() -> str:
    return f"{current_app.config['SESSION_COOKIE_NAME']}_device"
