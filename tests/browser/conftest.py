import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Error, expect, sync_playwright
from werkzeug.serving import make_server

from tests.support.chromium import chromium_path

PHONE = {"width": 360, "height": 740}
_CHECK_PAGE = Path(__file__).with_name("check_page.js").read_text(encoding="utf-8")
# The browser gets axe once, and each page runs it only if it is checked.
_AXE_ON_DEMAND = f"window.loadAxe = () => {{ {AXE_SCRIPT}\n }}"
_NO_BACKGROUND_TRAFFIC = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A page lives for a second, which is too short for the optimising compilers to repay their work.
_SHORT_LIVED_PAGES = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=64 --max-semi-space-size=64",
]

# Only a failure waits this long. The default of 5 seconds is too short on a busy machine.
expect.set_options(timeout=30_000)


def pytest_itemcollected(item):
    item.add_marker("one_database")


@pytest.fixture(scope="package")
def browser():
    """It is closed after the last browser test, since Playwright's event loop would get in other tests' way."""
    path = chromium_path()
    if path is None:
        pytest.skip("Chromium isn't on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=_NO_BACKGROUND_TRAFFIC + _SHORT_LIVED_PAGES
        )


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own. A console error, CSP's included, fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": PHONE} | options))
        contexts[-1].add_init_script(_AXE_ON_DEMAND)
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


def _inspect(page, options):
    """A tap or an HTMX request may still be leading to another page, and then that one is inspected."""
    while True:
        page.wait_for_load_state()
        try:
            return page.evaluate(_CHECK_PAGE, options)
        except Error as error:
            if "Execution context was destroyed" not in error.message:
                raise


@pytest.fixture(scope="session")
def check_page():
    # Contrast takes most of axe's time, so it is checked only for text that is drawn in a new way.
    looks_that_passed = set()

    def check(page, keep_whole=True):
        """Returns the page's links. Unless it is kept whole, rows that repeat are removed first."""
        found = _inspect(page, {"keepWhole": keep_whole, "passedLooks": "\n".join(looks_that_passed)})
        assert found["width"] <= page.viewport_size["width"], page.url
        assert found["violations"] == [], page.url
        looks_that_passed.update(found["newLooks"])
        return found["links"]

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
def address(app):
    """Serves the test's app from a thread, which starts seconds sooner than the real command."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    server.daemon_threads = False  # so that closing it waits for the last request
    app.config["BASE_URL"] = f"http://127.0.0.1:{server.port}"
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    yield app.config["BASE_URL"]
    server.shutdown()
    thread.join()


@pytest.fixture
def served(address, new_page):
    """Opens a page of the test's app that is signed in as a visitor."""

    def open_as(visitor, **options):
        page = new_page(**options)
        cookie = visitor.client.get_cookie("rookready")
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": address}])
        page.goto(address)
        return page

    return open_as
