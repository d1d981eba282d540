"""Sign-ins and changes to accounts, in the server's log."""

import logging

from flask import has_request_context, request

from rookready.core.accounts.models import Account

log = logging.getLogger(__name__)


def record(event: str, account: Account | None) -> None:
    """An account is named by its number, since an erasure can't reach the log. Commands report for themselves."""
    if not has_request_context():
        return
    log.info("%s: account %s, from %s", event, account.id if account else "unknown", request.remote_addr)
