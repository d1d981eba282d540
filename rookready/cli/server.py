import ctypes
import ipaddress
import logging
import platform
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import click
from flask import Flask

from rookready.app import create_app
from rookready.base.config import Config
from rookready.base.web.addresses import is_this_computer, own_addresses
from rookready.cli.options import tell
from rookready.cli.web_server import WebServer
from rookready.core.accounts.set_up_links import SET_UP_LINK_HOURS
from rookready.core.jobs.queue import job_queue
from rookready.demo.cast import PASSWORD, WAYS_IN
from rookready.features.onboarding.service import issue_set_up_link
from rookready.features.server.backup.automatic import back_up_before_stopping
from rookready.features.server.laptop import Laptop
from rookready.sdk import Refusal

LOOPBACK = "127.0.0.1"
_M_ARENA_MAX = -8  # from glibc's malloc.h

_port_option = click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port."
)


@click.command()
@click.option("--host", default=LOOPBACK, show_default=True, help="0.0.0.0 lets other devices connect.")
@_port_option
@click.option(
    "--open", "opens_browser", is_flag=True, help="Open the app, or its set-up link, in the browser."
)
def serve(host: str, port: int, opens_browser: bool) -> None:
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
    server = _web_server(app, listener)
    if _is_for_this_computer_only(config, listener):
        Laptop(app, server, tell, config.phones_address).attach_to(app)
    if opens_browser:
        # Some browsers don't return until they are closed.
        threading.Thread(target=_open_in_browser, args=[address + path], daemon=True).start()
    _run(app, server)
    with app.app_context():
        back_up_before_stopping()


def _is_for_this_computer_only(config: Config, listener: socket.socket) -> bool:
    """Behind a proxy, a phone that came in directly could make up its address, or would get no cookie."""
    if config.proxies or config.uses_https:
        return False
    linked_host = urlsplit(config.base_url or _address(listener)).hostname or ""
    return is_this_computer(linked_host) and ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _open_in_browser(link: str) -> None:
    if not webbrowser.open(link):
        tell("No browser could be started. Open the link above yourself.")


@click.command()
@_port_option
def demo(port: int) -> None:
    """Run a made-up club on this computer only. It starts afresh each time and never touches your data."""
    from rookready.demo.app import create_demo_app  # slow to import

    _start_logging()
    listener = _listen(LOOPBACK, port)
    with tempfile.TemporaryDirectory(prefix="rookready-demo-", ignore_cleanup_errors=True) as folder:
        tell("Making up a club…")
        app = create_demo_app(Path(folder), _address(listener))
        tell(f"Choose a role on the first page, or sign in with the password {PASSWORD} as:")
        for role, way_in in WAYS_IN.items():
            tell(f"  {role:<9} {way_in.email}")
        click.echo(f"{_address(listener)}/login")
        _run(app, _web_server(app, listener))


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
    _exit_on_signals()
    with app.app_context():
        queue = job_queue()
    with queue.workers_running():
        yield


def _exit_on_signals() -> None:
    """Being told to stop, or losing the terminal's window, ends the command as Ctrl+C does."""
    signals = [signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores it
        signals.append(signal.SIGHUP)

    def exit_once(*_: object) -> None:
        # A closing window can signal twice, which would cut the last backup short.
        for each in signals:
            signal.signal(each, signal.SIG_IGN)
        sys.exit(0)

    for each in signals:
        signal.signal(each, exit_once)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Refusal(f"Can't listen on {host}, port {port}: {cause}. Choose another with --port.") from None


def _address(listener: socket.socket) -> str:
    """The address for links. ROOKREADY_BASE_URL overrides it."""
    host, port = listener.getsockname()[:2]
    if host == "0.0.0.0":
        found = own_addresses(version=4)
        host = found[0].host if found else LOOPBACK
    elif host == "::":  # it takes no IPv4 connections
        found = own_addresses(version=6)
        host = found[0].host if found else "::1"
    if ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def _start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("rookready").setLevel(logging.INFO)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal on a club night


def _web_server(app: Flask, listener: socket.socket) -> WebServer:
    _share_one_heap()  # before the server starts its threads
    return WebServer(app, listener)


def _run(app: Flask, server: WebServer) -> None:
    with _workers_running(app):
        server.run()


def _share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and each would keep the memory of the last replay that it ran."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
