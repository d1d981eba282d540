"""What other systems do differently, simulated on this one."""

import mimetypes
import re
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from rookready.app import create_app
from rookready.base.database import db
from rookready.cli import connections, server
from tests.support.other_computers import have_adapters
from tests.support.servers import process

pytestmark = pytest.mark.one_database

MACOS = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 4096))
"""
FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
"""
WINDOWS = """
import select, types
from rookready.cli import connections
connections.sys = types.SimpleNamespace(platform="win32")
del select.poll
real_select = select.select
def select_at_most_512(*arguments):
    if max(map(len, arguments[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return real_select(*arguments)
select.select = select_at_most_512
"""


@contextmanager
def serving(preparation, *options):
    program = f"{preparation}\nfrom rookready.cli import main\nmain()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", *options]
    with process(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as started:
        yield started, started.stdout.readline().strip()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "held"), [(MACOS, 600), (FEW_FILES, 70), (WINDOWS, 490)], ids=["macOS", "few files", "Windows"]
)
def test_a_crowd_of_connections_is_served_or_waits(kit, system, held):
    with serving(system) as (started, link), ExitStack() as open_ones:
        port = int(re.search(r":(\d+)/", link)[1])
        phones = [open_ones.enter_context(closing(HTTPConnection("127.0.0.1", port, 30))) for _ in range(600)]
        for phone in phones:
            phone.request("GET", "/healthz")
        for phone in phones[:held]:
            assert phone.getresponse().read() == b"ok\n"
        # The server takes in one waiting connection at each turn of its loop, and a request makes it turn.
        for _ in phones[held:]:
            phones[0].request("GET", "/healthz")
            assert phones[0].getresponse().read() == b"ok\n"
        for phone in phones[:held]:
            phone.close()
        for phone in phones[held:]:
            assert phone.getresponse().status == 200
            phone.close()
        started.terminate()
        assert "Too many open files" not in started.stderr.read()


@pytest.mark.parametrize(
    ("platform", "soft", "hard", "has_poll", "room"),
    [
        ("win32", 256, 256, False, (500, 15)),
        ("darwin", 256, 10_240, True, (800, 120)),
        ("darwin", 256, 10_240, False, (464, 15)),
        ("linux", 256, 1024, True, (464, 15)),
        ("linux", 256, 256, True, (80, 15)),
        ("linux", 50_000, 50_000, True, (800, 120)),
    ],
)
def test_the_connections_fit_the_system(monkeypatch, platform, soft, hard, has_poll, room):
    limits = [(soft, hard)]
    with monkeypatch.context() as system:
        system.setattr("resource.getrlimit", lambda _: limits[-1])
        system.setattr("resource.setrlimit", lambda _, new: limits.append(new))
        system.setattr("sys.platform", platform)
        if not has_poll:
            system.delattr("select.poll")
        made = connections.make_room_for_connections()
    assert (made.connections, made.idle_seconds) == room
    assert soft <= limits[-1][0] <= hard


def test_static_files_have_their_types_whatever_the_computer_says(empty_database, monkeypatch):
    mimetypes.init()
    for ending in (".js", ".css", ".png", ".svg", ".woff2"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    app = create_app()
    sent = set()
    for file in Path(app.static_folder).rglob("*.*"):
        with app.test_client().get(f"/static/{file.relative_to(app.static_folder)}") as response:
            sent.add((file.suffix, response.mimetype))
    with app.app_context():
        db.engine.dispose()
    assert sent == {
        (".css", "text/css"),
        (".js", "text/javascript"),
        (".png", "image/png"),
        (".svg", "image/svg+xml"),
        (".woff2", "font/woff2"),
    }


class Listener:
    def __init__(self, host):
        self.host = host

    def getsockname(self):
        return self.host, 8000


@pytest.mark.parametrize(
    ("host", "own_addresses", "linked"),
    [
        ("::", ["192.0.2.7"], "[::1]"),
        ("::", ["192.0.2.7", "::1", "fe80::7", "2001:db8::7"], "[2001:db8::7]"),
        ("0.0.0.0", ["2001:db8::7", "127.0.1.1", "169.254.0.7", "192.0.2.7"], "192.0.2.7"),
        ("0.0.0.0", ["127.0.1.1"], "127.0.0.1"),
        ("::1", [], "[::1]"),
    ],
)
def test_the_link_has_an_address_that_is_listened_on(monkeypatch, host, own_addresses, linked):
    have_adapters(monkeypatch, eth0=own_addresses)
    assert server._address(Listener(host)) == f"http://{linked}:8000"
