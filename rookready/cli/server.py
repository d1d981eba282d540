import ctypes
import ipaddress
import logging
import platform
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click
import waitress
from flask import Flask

from rookready.app import create_app
from rookready.base.config import Config
from rookready.cli.connections import make_room_for_connections
from rookready.cli.options import tell
from rookready.core.accounts.set_up_links import SET_UP_LINK_HOURS
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.uploads import MAX_UPLOAD_BYTES
from rookready.demo.app import create_demo_app
from rookready.demo.cast import PASSWORD, WAYS_IN
from rookready.features.onboarding.service import issue_set_up_link
from rookready.sdk import Refusal

LOOPBACK = "127.0.0.1"
#: Enough that a result finds a thread free while a roomful of phones wait for one replay.
_THREADS = 16
_M_ARENA_MAX = -8  # from glibc's malloc.h

_port_option = click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port."
)


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="0.0.0.0 lets other devices connect.")
@_port_option
def serve(host: str, port: int) -> None:
    """Run the app. The first run prints a link for making the first account and club."""
    _start_logging()
    config = Config.from_environment()
    listener = _listen(host, port)
    address = config.base_url or _address(listener)
    app = create_app(replace(config, base_url=address))
    with app.app_context():
        token = issue_set_up_link()
    tell(
        f"Rook Ready is running at {address}/ and keeps its data in {config.database_place()}. Stop it with Ctrl+C."
    )
    if token:
        tell(
            f"To make the first account and club, open this link. It works once, for {SET_UP_LINK_HOURS} hours:"
        )
        path = app.url_map.bind("").build("onboarding.set_up", {"token": token})
    else:
        path = "/"
    click.echo(address + path)
    _run(app, listener)


@click.command()
@_port_option
def demo(port: int) -> None:
    """Run a made-up club on this computer only. It starts afresh each time and never touches your data."""
    _start_logging()
    listener = _listen(LOOPBACK, port)
    with tempfile.TemporaryDirectory(prefix="rookready-demo-", ignore_cleanup_errors=True) as folder:
        tell("Making up a club…")
        app = create_demo_app(Path(folder), _address(listener))
        tell(f"Choose a role on the first page, or sign in with the password {PASSWORD} as:")
        for role, way_in in WAYS_IN.items():
            tell(f"  {role:<9} {way_in.email}")
        click.echo(f"{_address(listener)}/login")
        _run(app, listener)


@click.command()
def worker() -> None:
    """Run long jobs and upkeep. `serve` does this itself; another WSGI server needs one of these beside it."""
    _start_logging()
    with suppress(KeyboardInterrupt), _workers_running(create_app()):
        tell("Waiting for jobs. Stop with Ctrl+C.")
        while True:
            time.sleep(3600)  # on Windows, Ctrl+C ends a sleep but not a wait for an event


@contextmanager
def _workers_running(app: Flask) -> Iterator[None]:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with app.app_context():
        queue = job_queue()
    with queue.workers_running():
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Refusal(f"Can't listen on {host}, port {port}: {cause}. Choose another with --port.") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host == "0.0.0.0":
        host = _address_on_the_network(socket.AF_INET) or _own_name()
    elif host == "::":  # it takes no IPv4 connections
        host = _address_on_the_network(socket.AF_INET6) or "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _own_addresses(family: socket.AddressFamily) -> list[str]:
    try:
        found = socket.getaddrinfo(socket.gethostname(), None, family, socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return [str(socket_address[0]) for *_, socket_address in found]


def _address_on_the_network(family: socket.AddressFamily) -> str | None:
    """This computer's address, for links that other devices open. ROOKREADY_BASE_URL overrides it."""
    for text in _own_addresses(family):
        address = ipaddress.ip_address(text)
        # A browser can't open a link-local IPv6 address, and a mapped one is really IPv4.
        is_unusable = address.version == 6 and (address.is_link_local or address.ipv4_mapped)
        if not address.is_loopback and not is_unusable:
            return text
    return None


def _own_name() -> str:
    return socket.gethostname() if _own_addresses(socket.AF_INET) else LOOPBACK


def _start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("rookready").setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal on a club night


def _run(app: Flask, listener: socket.socket) -> None:
    room = make_room_for_connections()
    _share_one_heap()
    with _workers_running(app):
        waitress.serve(
            app,
            sockets=[listener],
            threads=_THREADS,
            ident=None,
            connection_limit=room.connections,
            channel_timeout=room.idle_seconds,
            cleanup_interval=5,
            asyncore_use_poll=True,
            clear_untrusted_proxy_headers=False,  # the app decides which to believe
            # Above the app's own limit, whose refusal is the friendlier one.
            max_request_body_size=2 * MAX_UPLOAD_BYTES,
        )


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and each would keep the memory of the last replay that it ran."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
