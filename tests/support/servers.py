"""The real servers, as processes of their own, and someone using one over HTTP."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.visitor import PASSWORD, csrf_token_in

PROGRAMS = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]


@contextmanager
def process(*arguments, **options):
    """With all its children, killed at the end if it hasn't been."""
    with subprocess.Popen(arguments, start_new_session=True, text=True, **options) as started:
        try:
            yield started
        finally:
            kill(started)


def kill(started):
    with suppress(ProcessLookupError):
        os.killpg(started.pid, signal.SIGKILL)
    started.wait()


@contextmanager
def serve(*options):
    with process(PROGRAMS / "rookready", "serve", "--port", "0", *options, stdout=subprocess.PIPE) as server:
        yield server, re.match(r"http://[^/]+", server.stdout.readline())[0]


@contextmanager
def gunicorn(workers, log):
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("w") as errors:
        options = ["--bind", f"fd://{listener.fileno()}", "--workers", str(workers), "--threads", "4"]
        with process(
            PROGRAMS / "gunicorn", *options, "wsgi:app", cwd=ROOT, pass_fds=[listener.fileno()], stderr=errors
        ):
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"


class Phone:
    """Each request has a connection of its own, so any worker may get it."""

    def __init__(self, address, email=None, slug="north"):
        self.http = httpx.Client(
            base_url=address, headers={"Connection": "close"}, timeout=60, trust_env=False, verify=False
        )
        self.club = f"/clubs/{slug}/"
        if email:
            assert self.sign_in(email).status_code == 303
            self.token = self._token("/account")

    def _token(self, path):
        return csrf_token_in(self.http.get(path).content)

    def sign_in(self, email, password=PASSWORD):
        return self.http.post(
            "/login", data={"csrf_token": self._token("/login"), "email": email, "password": password}
        )

    def get(self, path, **options):
        return self.http.get(path if path.startswith("/") else self.club + path, **options)

    def post(self, path, data=None, **options):
        return self.http.post(
            path if path.startswith("/") else self.club + path,
            data={"csrf_token": self.token, **(data or {})},
            **options,
        )

    def enter(self, game_id, result, version=1):
        page = self.post(
            f"games/{game_id}/result", {"result": result, "version": version}, headers={"HX-Request": "true"}
        )
        assert (page.status_code, "data-undo" in page.text) == (200, True), page.text
