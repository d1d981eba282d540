"""Connect phones, and links that not everyone can open."""

import re
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from rookready.base.config import Config
from rookready.base.web.addresses import Reach, reach_of
from rookready.cli.server import _is_for_this_computer_only
from rookready.features.server.laptop import Laptop
from rookready.sdk import Refusal
from tests.support.other_computers import have_adapters
from tests.support.servers import Phone, serve

pytestmark = pytest.mark.one_database

OWN = "http://127.0.0.1:8000"


class NoSockets:
    def listen_also_on(self, host):
        return f"http://{host}:8000"

    def stop_listening_also(self):
        pass


@pytest.fixture
def laptop(app):
    app.config["BASE_URL"] = OWN
    made = Laptop(app, NoSockets(), print, None)
    made.attach_to(app)
    return made


@pytest.mark.slow
def test_a_running_server_opens_to_the_hall_and_closes_again(kit, monkeypatch, tmp_path):
    email = kit.signed_in("admin").email
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print('opened', sys.argv[1], flush=True)")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    monkeypatch.setenv("ROOKREADY_PHONES_ADDRESS", "127.0.0.2")
    with serve("--open") as (server, address):
        assert server.stdout.readline() == f"opened {address}/\n"
        port = int(address.rpartition(":")[2])
        owner = Phone(address, email)

        def is_closed():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.2", port)) != 0

        def connect():
            owner.post("/server/phones/connect", {"host": "127.0.0.2"})
            return owner.get("/server/phones").text

        assert is_closed()
        with socket.create_server(("127.0.0.2", port)):
            assert "couldn't be opened: Address already in use" in connect().replace("&#39;", "'")
        connect()
        hall = re.search(r'id="phones-address">([^<]+)/<', connect())[1]  # a second press changes nothing
        assert hall == f"http://127.0.0.2:{port}"

        with closing(HTTPConnection("127.0.0.2", port, 30)) as kept_open:
            kept_open.request("GET", "/healthz")
            assert kept_open.getresponse().read() == b"ok\n"
            owner.post("/server/phones/disconnect")
            assert kept_open.sock.recv(1) == b""
        assert is_closed()

        connect()
        owners_phone = Phone(hall, email)
        with socket.create_connection(("127.0.0.2", port), 30) as idle:
            assert "So is this device" in owners_phone.post("/server/phones/disconnect").text
            assert idle.recv(1) == b""
        assert is_closed()
        assert owner.get("/healthz").text == "ok\n"


def test_the_likeliest_local_address_is_offered_first(kit, laptop, monkeypatch):
    owner = kit.signed_in("admin")
    have_adapters(monkeypatch, lo=["127.0.0.1"], eth0=["169.254.3.3", "1.2.3.4"])
    assert "isn't on a local network" in owner.get("/server/phones").words
    have_adapters(monkeypatch, docker0=["172.17.0.1"], eth0=["1.2.3.4"], wlan0=["192.168.1.20", "fd00::7"])
    assert owner.get("/server/phones").texts("label.tick") == ["192.168.1.20 wlan0", "172.17.0.1 docker0"]
    for host in ("1.2.3.4", "0.0.0.0", ""):
        with pytest.raises(Refusal, match="doesn't have that address"):
            laptop.connect_phones(host)


def test_links_follow_the_address_and_say_who_can_open_them(kit, laptop, monkeypatch):
    owner, director = kit.signed_in("admin"), kit.signed_in("director")
    event = kit.event("2024-03-05", ("Ann Lee", "Bo Ek", "1-0"))
    owner.post(f"sections/{event.sections[0].id}/public-link")
    share, wall = f"sections/{event.sections[0].id}/share", f"events/{event.id}/projector"

    def shown():
        page = owner.get(share)
        return page.select("#link")[0].get("value").rsplit("/", 2)[0], page.texts("section .notice")

    assert shown() == (
        OWN,
        ["Only this computer can open this link. It won't work on a phone. Connect phones"],
    )
    assert director.get(wall).texts(".unreachable") == [
        "Only this computer can open the QR code's link. Whoever runs this server can connect phones."
    ]

    have_adapters(monkeypatch, wlan0=["192.168.1.20"])
    monkeypatch.setattr("rookready.base.web.addresses.is_own_address", lambda _: True)
    laptop.connect_phones("192.168.1.20")
    hall_only = "This link works only on the hall's network, while phones are connected."
    assert shown() == ("http://192.168.1.20:8000", [hall_only])
    assert director.get(wall).texts(".unreachable") == []

    monkeypatch.setattr("rookready.base.web.addresses.is_own_address", lambda _: False)
    assert "address has changed" in shown()[1][0]
    assert "has lost the address 192.168.1.20" in owner.get("/server/phones").words

    laptop.disconnect_phones()
    assert shown()[0] == OWN


def test_who_can_open_a_link(app):
    for link in ("http://localhost/a", "http://127.0.1.1:80", "http://[::1]:8000/", "http://0.0.0.0:8000"):
        assert reach_of(link) is Reach.THIS_COMPUTER
    for link in ("https://localhost.example.org/a", "http://192.168.1.20:8000"):
        assert reach_of(link) is Reach.ANYONE
    assert reach_of("/join/abc") is Reach.UNKNOWN


def test_a_mail_says_that_its_link_is_for_one_computer(inbox, app, kit):
    owner = kit.signed_in("admin")
    owner.post("/server/test-mail")
    app.config["BASE_URL"] = OWN
    owner.post("/server/test-mail")
    assert ["only on the computer that runs" in mail.get_content() for _, mail in inbox] == [False, True]


class Bound:
    def __init__(self, host):
        self.getsockname = lambda: (host, 8000)


@pytest.mark.parametrize(
    ("host", "settings", "offered"),
    [
        ("127.0.0.1", {}, True),
        ("127.0.0.1", {"base_url": "http://localhost:8000"}, True),
        ("127.0.0.1", {"base_url": "http://chess.example.org"}, False),
        ("127.0.0.1", {"base_url": "https://localhost"}, False),
        ("127.0.0.1", {"proxies": 1}, False),
        ("0.0.0.0", {"base_url": "http://localhost:8000"}, False),
        ("192.168.1.20", {}, False),
    ],
)
def test_only_a_server_for_this_computer_connects_phones(tmp_path, host, settings, offered):
    assert _is_for_this_computer_only(Config(tmp_path, **settings), Bound(host)) == offered


def test_a_server_with_an_address_shows_it_and_cannot_be_closed(app, kit):
    owner = kit.signed_in("admin")
    assert "has no address for other devices" in owner.get("/server/phones").words
    app.config["BASE_URL"] = "https://chess.example.org"
    page = owner.post("/server/phones/disconnect", follow_redirects=True)
    assert page.texts("#phones-address") == ["https://chess.example.org/"]
    assert "can't be changed from here" in page.words
    assert "encrypted" not in page.words


@pytest.mark.parametrize("text", ["0.0.0.0", "wlan0", "192.168.1.20:8000"])
def test_the_address_for_phones_must_be_one(monkeypatch, text):
    monkeypatch.setenv("ROOKREADY_PHONES_ADDRESS", text)
    with pytest.raises(Refusal, match="ROOKREADY_PHONES_ADDRESS should be"):
        Config.from_environment()
