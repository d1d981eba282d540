"""What the app can ask of `serve` when that runs with no address but the computer's own, as on a laptop."""

import ipaddress
import logging
import threading
from collections.abc import Callable
from typing import Protocol

from flask import Flask, current_app

from rookready.base.web.addresses import OwnAddress, own_addresses
from rookready.sdk import Refusal, gettext

log = logging.getLogger(__name__)


class Listening(Protocol):
    def listen_also_on(self, host: str) -> str: ...

    def stop_listening_also(self) -> None: ...


class Laptop:
    """Whether phones are connected is kept only in memory: the next start may be on a café's network."""

    def __init__(
        self, app: Flask, server: Listening, show_in_terminal: Callable[[str], None], only_host: str | None
    ) -> None:
        self.own_url: str = app.config["BASE_URL"]
        self.show_in_terminal = show_in_terminal
        self._config = app.config
        self._server = server
        self._only_host = only_host
        self._changing = threading.Lock()

    def attach_to(self, app: Flask) -> None:
        app.extensions["rookready.laptop"] = self

    @property
    def phones_host(self) -> str | None:
        host: str | None = self._config["PHONES_HOST"]
        return host

    def addresses_for_phones(self) -> list[OwnAddress]:
        """An address on the internet itself isn't offered, since it would let in far more than the hall."""
        if self._only_host:
            return [OwnAddress(self._only_host, "")]
        return [each for each in own_addresses() if not ipaddress.ip_address(each.host).is_global]

    def connect_phones(self, host: str) -> None:
        with self._changing:
            if host == self.phones_host:
                return
            if host not in [each.host for each in self.addresses_for_phones()]:
                raise Refusal(gettext("This computer doesn't have that address now. Choose again."))
            try:
                url = self._server.listen_also_on(host)
            except OSError as error:
                cause = (error.strerror or str(error)).partition(" (")[0]
                raise Refusal(
                    gettext("The address %(host)s couldn't be opened: %(cause)s.", host=host, cause=cause)
                ) from None
            self._config.update(BASE_URL=url, PHONES_HOST=host)
            log.info("Phones can connect at %s/", url)

    def disconnect_phones(self) -> None:
        with self._changing:
            if self.phones_host:
                self._server.stop_listening_also()
                self._config.update(BASE_URL=self.own_url, PHONES_HOST=None)
                log.info("Phones can no longer connect.")


def laptop() -> Laptop | None:
    """None under another server, behind a proxy, with an address of its own, and in the demo."""
    found: Laptop | None = current_app.extensions.get("rookready.laptop")
    return found
