"""Mail whose text is a template under `mail/`. Its first line is the subject."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from flask import copy_current_request_context, current_app

from rookready.base.mail import Mailer
from rookready.base.translation import in_language
from rookready.base.web.addresses import Reach, reach_of
from rookready.sdk import Refusal, gettext

log = logging.getLogger(__name__)


def mail_is_on() -> bool:
    return current_app.config["MAILER"] is not None


def send_mail(to: str, template: str, *, club_language: str | None = None, **values: Any) -> None:
    """Mail in the recipient's language. So pass dates and lists as they are, and word them in the template.

    `club_language` is that of the club that writes, for a recipient whose own isn't known.
    A value called `stop_link` also goes into the List-Unsubscribe header.
    """
    mailer: Mailer = current_app.config["MAILER"]
    with in_language(current_app.extensions["rookready.recipients_language"](to, club_language)):
        rendered = current_app.jinja_env.get_template(f"mail/{template}.txt").render(values)
        subject, _, text = rendered.strip().partition("\n")
        text = _with_note_on_links(text.strip())
    try:
        mailer.send(to, subject, text + "\n", values.get("stop_link", ""))
    except Refusal as refusal:
        log.error("A mail wasn't sent. %s", refusal)
        raise


def _with_note_on_links(text: str) -> str:
    """Say so if the recipient may be unable to open the mail's links."""
    base_url = current_app.config["BASE_URL"]
    reach = reach_of(base_url) if base_url and base_url in text else Reach.ANYONE
    if reach is Reach.ANYONE:
        return text
    if reach is Reach.THIS_COMPUTER:
        note = gettext("The links in this message open only on the computer that runs the club.")
    else:
        note = gettext(
            "The links in this message open only on the hall's network, while phones are connected."
        )
    return f"{text}\n\n{note}"


def after_answering(work: Callable[[], None]) -> None:
    """Do the work in a thread, so that neither the answer's delay nor a failure tells whether a mail was sent.

    It doesn't go through the job queue: it must work without a worker, and leave no address or link on disk.
    """
    threading.Thread(target=copy_current_request_context(work), name="mail").start()
