import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.visitor import PASSWORD

PHONE = {"width": 360, "height": 740}
_NO_BACKGROUND_TRAFFIC = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium isn't on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_NO_BACKGROUND_TRAFFIC)


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own. A console error, CSP's included, fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": PHONE} | options))
        page = contexts[-1].new_page()
        page.on(
            "console", lambda message: message.type in ("error", "warning") and errors.append(message.text)
        )
        page.on("pageerror", errors.append)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def check_page():
    axe = Axe()

    def check(page):
        page.wait_for_load_state()
        page.wait_for_function("() => !document.querySelector('.loading, .htmx-request')")
        found = [(each["id"], each["nodes"][0]["html"]) for each in axe.run(page).response["violations"]]
        assert found == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url

    return check


@pytest.fixture(scope="session")
def running():
    """Runs the real command on a free port, and gives the link that it prints."""

    @contextmanager
    def run(command, data_dir):
        program = Path(sys.executable).with_name("rookready")
        environment = os.environ | {"ROOKREADY_DATA_DIR": str(data_dir)}
        arguments = [program, command, "--port", "0"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()

    return run


@pytest.fixture
def served(kit, running, new_page, tmp_path):
    """Serves the test's data, and opens a page that is signed in as a visitor."""
    with running("serve", tmp_path / "data") as address:

        def sign_in(visitor, **options):
            pages.append(page := new_page(**options))
            page.goto(urljoin(address, "/login"))
            page.get_by_label("Email").fill(visitor.email)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Sign in").click()
            return page

        pages = []
        yield sign_in
        for page in pages:  # before the server stops, or their polling fails
            page.close()
