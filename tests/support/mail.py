"""A mail server on this machine, and what it has received."""

import re
import socket
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

BASE = "http://chess.example.org"


class Inbox(list):
    refuses = False

    async def handle_DATA(self, _server, _session, envelope):
        if self.refuses:
            return "554 No"
        self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def wait(self):
        for thread in threading.enumerate():
            if thread.name == "mail":
                thread.join()

    def links(self):
        self.wait()
        return [re.search(rf"^{BASE}(/\S+)", message.get_content(), re.M)[1] for _, message in self]


@contextmanager
def mail_server(monkeypatch, handler, base_url=BASE):
    """Serve with this handler, and point the next app at it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(handler, "127.0.0.1", port)
    server.start()
    monkeypatch.setenv("ROOKREADY_SMTP_URL", f"smtp://127.0.0.1:{port}")
    monkeypatch.setenv("ROOKREADY_MAIL_FROM", "Chess <chess@example.org>")
    monkeypatch.setenv("ROOKREADY_BASE_URL", base_url)
    yield handler
    server.stop()


@pytest.fixture
def inbox(monkeypatch):
    """Ask for it before the app, which reads its settings when it is made."""
    with mail_server(monkeypatch, Inbox()) as received:
        yield received
