"""Which account a request to the API speaks for. The gate then treats it as it treats that account's browser."""

from typing import NoReturn

from flask import abort, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from rookready.core.accounts.models import Account
from rookready.features.api.rate_limit import count_request, count_wrong_token
from rookready.features.api.tokens import find_token, note_use


def account_of_token() -> Account:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        advice = "Send a token in the header `Authorization: Bearer TOKEN`."
        raise Unauthorized(advice, www_authenticate=WWWAuthenticate("Bearer", {"realm": "api"}))
    token = find_token(secret.strip())
    if token is None:
        _refuse("The token is wrong, or has been revoked.")
    if token.is_stopped:
        _refuse("The account's password has changed since this token was made. Make a new one.")
    count_request(token.token_hash)
    if token.club.slug != g.slug:
        abort(404)
    account = token.account
    note_use(token)
    return account


def _refuse(reason: str) -> NoReturn:
    count_wrong_token(request.remote_addr or "")
    challenge = WWWAuthenticate("Bearer", {"realm": "api", "error": "invalid_token"})
    raise Unauthorized(reason, www_authenticate=challenge)
