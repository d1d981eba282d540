"""Mail about an account, which no page waits for."""

from contextlib import suppress
from typing import Any

from rookready.base.web.mailing import after_answering, mail_is_on, send_mail
from rookready.sdk import Refusal


def mail_if_possible(address: str, template: str, **values: Any) -> None:
    def send() -> None:
        with suppress(Refusal):  # the server's log has the failure
            send_mail(address, template, **values)

    if mail_is_on():
        after_answering(send)
