"""Sending plain-text mail over SMTP."""

import ipaddress
import smtplib
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from typing import Self
from urllib.parse import unquote, urlsplit

from werkzeug.urls import iri_to_uri

from rookready.sdk import Refusal, gettext
from rookready.sdk.text import tidy

_TIMEOUT_SECONDS = 15
#: Every server takes 7-bit text. Only those that announce 8BITMIME must take more.
_SEVEN_BIT = policy.SMTP.clone(cte_type="7bit", refold_source="none")
_SIGN_IN_FIRST = 530
#: The codes with which a server turns down the way of signing in, whatever the password.
_METHOD_REFUSED = (504, 534, 538)
_TRY_LATER = range(400, 500)


class MailFailure(Refusal):
    """A message that the server didn't confirm, with what a sender must know before trying again."""

    def __init__(self, message: str, *, address_is_refused: bool, may_have_arrived: bool) -> None:
        super().__init__(message)
        self.address_is_refused = address_is_refused
        self.may_have_arrived = may_have_arrived


@dataclass(frozen=True)
class Mailer:
    host: str
    port: int
    #: TLS from the first byte. Otherwise STARTTLS is required, except from a server on this machine.
    implicit_tls: bool
    sender: str
    user: str = ""
    password: str = field(default="", repr=False)

    @classmethod
    def from_url(cls, url: str, sender: str, password: str = "") -> Self:
        """A `password` that is given apart needs no percent-encoding, and overrides the URL's."""
        try:
            parts = urlsplit(url)
            has_more = parts.path.strip("/") or parts.query or parts.fragment
            if parts.scheme not in ("smtp", "smtps") or not parts.hostname or has_more:
                raise ValueError
            implicit_tls = parts.scheme == "smtps"
            port = parts.port or (465 if implicit_tls else 587)
        except ValueError:
            raise Refusal(
                "ROOKREADY_SMTP_URL should look like smtp://user:password@host:587, or begin with smtps://. "
                "Percent-encode any @, /, ? or # in the user and password."
            ) from None
        if "@" not in parseaddr(sender)[1]:
            raise Refusal(
                "Mail needs ROOKREADY_MAIL_FROM, the address that it comes from, like Chess Club <chess@example.org>."
            )
        if password and not parts.username:
            raise Refusal(
                "ROOKREADY_SMTP_PASSWORD needs a user in ROOKREADY_SMTP_URL, as in smtp://user@host."
            )
        return cls(
            host=parts.hostname,
            port=port,
            implicit_tls=implicit_tls,
            sender=tidy(sender),
            user=unquote(parts.username or ""),
            password=password or unquote(parts.password or ""),
        )

    def send(self, to: str, subject: str, text: str, stop_link: str = "") -> None:
        """`stop_link` leads to a page on which the recipient can stop mail of this kind."""
        message = EmailMessage(_SEVEN_BIT)
        # The library would decode what looks like an encoded word, line breaks and all.
        message["Subject"] = tidy(subject).replace("=?", "= ?")
        message["From"] = self.sender
        message["To"] = to
        message["Date"] = formatdate()
        message["Message-ID"] = make_msgid(domain=parseaddr(self.sender)[1].rpartition("@")[2])
        message["Auto-Submitted"] = "auto-generated"
        if stop_link:
            # Set raw, since the library would fold a long link into encoded words, which no mail program follows.
            message.set_raw("List-Unsubscribe", f"<{iri_to_uri(stop_link)}>")
        message.set_content(text)
        was_handed_over = False
        try:
            with closing(self._connect()) as server:
                if not self.implicit_tls:
                    self._start_tls(server)
                if self.user:
                    server.login(self.user, self.password)
                was_handed_over = True
                server.send_message(message, to_addrs=[to])
                with suppress(OSError):  # the server has taken the message, however it says goodbye
                    server.quit()
        except (OSError, UnicodeError) as error:  # smtplib's own errors are OSErrors
            failure = gettext("The mail server didn't take the message.")
            raise MailFailure(
                f"{failure} {_cause(error)}",
                address_is_refused=_refuses_address(error),
                may_have_arrived=was_handed_over and _broke_off(error),
            ) from None

    def _start_tls(self, server: smtplib.SMTP) -> None:
        if not self._is_local():
            server.starttls(context=ssl.create_default_context())
            return
        # Nothing leaves this machine, so plain text would do. Its server may still insist on TLS,
        # with a certificate that is self-signed or made out to its public name.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        try:
            server.starttls(context=context)
        except (smtplib.SMTPNotSupportedError, smtplib.SMTPResponseException):
            pass
        except OSError:  # it offers TLS but can't do it, and the failed handshake has spoilt the connection
            server.close()
            server.connect(self.host, self.port)
            server.ehlo()

    def _connect(self) -> smtplib.SMTP:
        if self.implicit_tls:
            return smtplib.SMTP_SSL(
                self.host, self.port, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context()
            )
        return smtplib.SMTP(self.host, self.port, timeout=_TIMEOUT_SECONDS)

    def _is_local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


def _refuses_address(error: Exception) -> bool:
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return False
    return all(code not in _TRY_LATER for code, _words in error.recipients.values())


def _broke_off(error: Exception) -> bool:
    """Whether the connection ended without the server's answer."""
    if isinstance(error, smtplib.SMTPException):
        return isinstance(error, smtplib.SMTPServerDisconnected)
    return isinstance(error, OSError)


def _cause(error: Exception) -> str:
    """Why a mail failed. It gives only the code of the server's reply, whose words may quote a secret link."""
    match error:
        case smtplib.SMTPResponseException(smtp_code=code) if code in _TRY_LATER:
            return _busy(code)
        case smtplib.SMTPAuthenticationError(smtp_code=code) if code in _METHOD_REFUSED:
            return gettext(
                "It refused this way of signing in, with the code %(code)s. It may want an app password.",
                code=code,
            )
        case smtplib.SMTPAuthenticationError():
            return gettext("It refused the user or password.")
        case smtplib.SMTPRecipientsRefused():
            [(code, _)] = error.recipients.values()
            return _busy(code) if code in _TRY_LATER else gettext("It refused that address.")
        case smtplib.SMTPResponseException(smtp_code=code) if code == _SIGN_IN_FIRST:
            return gettext("It wants a user and password.")
        case smtplib.SMTPSenderRefused():
            return gettext("It refused the sender, with the code %(code)s.", code=error.smtp_code)
        case smtplib.SMTPResponseException():
            return gettext("It answered with the code %(code)s.", code=error.smtp_code)
        case smtplib.SMTPNotSupportedError():
            return str(error)
        case smtplib.SMTPException() if not isinstance(error, smtplib.SMTPServerDisconnected):
            # smtplib has no class of its own for this one.
            return gettext("It offers no way of signing in with a password (PLAIN, LOGIN or CRAM-MD5).")
        case ssl.SSLError():
            return gettext("TLS failed (%(reason)s).", reason=error.reason)
        case UnicodeError():
            return gettext("An address or the password has letters that it can't take.")
    return gettext("It couldn't be reached, or broke off.")


def _busy(code: int) -> str:
    return gettext("It asked for another try later, with the code %(code)s.", code=code)
