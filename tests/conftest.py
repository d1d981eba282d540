import contextvars
import gc
import os
import shlex
from functools import cache
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from rookready.app import create_app
from rookready.base.config import Config
from rookready.cli import main
from rookready.cli import options as command_options
from rookready.core.accounts import passwords
from tests.support.apps import SharedApp, opened
from tests.support.databases import new_database, new_installation
from tests.support.federation_server import FederationServer
from tests.support.kit import ClubKit
from tests.support.mail import inbox  # noqa: F401 (a fixture)
from tests.support.selection import for_postgresql, mark_later_cases_slow
from tests.support.statements import StatementRecorder

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis mixes in the constants of each imported module, so examples would depend on which tests ran before.
providers.is_local_module_file = lambda _path: False


def pytest_addoption(parser):
    parser.addoption(
        "--postgresql",
        action="store_true",
        help="Run the tests that a database can affect, on the server in ROOKREADY_TEST_POSTGRESQL.",
    )
    parser.addoption(
        "--statements",
        type=Path,
        metavar="FOLDER",
        help="Record each test's SQL there. With --postgresql, read it and leave out tests that add no statement.",
    )


def pytest_configure(config):
    if config.getoption("statements") and not config.getoption("postgresql"):
        config.pluginmanager.register(StatementRecorder(config.getoption("statements")))


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(config, items):
    mark_later_cases_slow(items)
    if config.getoption("postgresql"):
        chosen = for_postgresql(items, config.getoption("statements"))
        config.hook.pytest_deselected(items=list(set(items) - set(chosen)))
        items[:] = chosen


def pytest_collection_finish():
    gc.freeze()  # the imported modules are no garbage, and searching them takes a while each time


def pytest_sessionfinish():
    gc.freeze()  # or the process spends seconds on its garbage before it ends


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ROOKREADY_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _quick_passwords():
    passwords.hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    passwords._is_a_pattern = cache(passwords._is_a_pattern)  # nearly every account has the same one


@pytest.fixture(scope="session", autouse=True)
def _routes_compiled_once():
    """Compiling the URL builders is most of the cost of making another app."""
    compile_builder, compiled = Rule._compile_builder, {}

    def once(rule, append_unknown=True):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    Rule._compile_builder = once


@pytest.fixture(autouse=True)
def _own_data_only(monkeypatch, tmp_path):
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "data"))
    for name in (
        "DATABASE_URL",
        "BASE_URL",
        "SMTP_URL",
        "MAIL_FROM",
        "PROXIES",
        "CACHED_GAMES",
        "PHONES_ADDRESS",
    ):
        monkeypatch.delenv(f"ROOKREADY_{name}", raising=False)
    for federation in ("FIDE", "CFC", "USCF"):  # no test can reach a real one
        monkeypatch.setenv(f"ROOKREADY_{federation}_URL", "nowhere")


@pytest.fixture(scope="session")
def postgresql():
    return os.environ.get("ROOKREADY_TEST_POSTGRESQL") or pytest.skip(
        "ROOKREADY_TEST_POSTGRESQL doesn't name a PostgreSQL server"
    )


@pytest.fixture(scope="session")
def database_server(request):
    """The URL of the server that the tests are run on, or None for SQLite."""
    return request.getfixturevalue("postgresql") if request.config.getoption("postgresql") else None


@pytest.fixture(scope="session")
def migrated(database_server, tmp_path_factory):
    """The `Config` of an installation that has every table and no rows."""
    with new_installation(tmp_path_factory.mktemp("migrated") / "data", database_server) as config:
        with opened(create_app(config)):
            pass
        yield config


@pytest.fixture
def starting_point(migrated):
    """The installation that `app` gets a copy of. Override this to start from one that was filled once."""
    return migrated


@pytest.fixture
def empty_database(request, monkeypatch, database_server):
    """Makes the environment name a database of the kind that the tests are run on: empty, or else `app`'s."""
    if database_server is None or "app" in request.fixturenames:
        yield
        return
    with new_database(database_server) as url:
        monkeypatch.setenv("ROOKREADY_DATABASE_URL", url)
        yield


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """The workers share it, so that each template is compiled once in a run."""
    own_folder = tmp_path_factory.getbasetemp()
    folder = (own_folder.parent if "PYTEST_XDIST_WORKER" in os.environ else own_folder) / "templates"
    folder.mkdir(exist_ok=True)
    return FileSystemBytecodeCache(str(folder))


@pytest.fixture(scope="session")
def shared_app(migrated, compiled_templates):
    return SharedApp(migrated, compiled_templates)


@pytest.fixture(scope="session")
def shared_command_app(migrated, compiled_templates):
    """Commands have an app apart from the pages', as they have a process apart from the server's."""
    return SharedApp(migrated, compiled_templates)


@pytest.fixture
def plugin_registry():
    """Override this to run with other plugins than the installed ones."""
    return


@pytest.fixture
def app(request, monkeypatch, tmp_path, database_server, starting_point, plugin_registry):
    """An app on the test's own data folder and migrated database, with a context open for calling services."""
    with new_installation(tmp_path / "data", database_server, like=starting_point) as place:
        monkeypatch.setenv("ROOKREADY_DATABASE_URL", place.database_url or "")
        config = Config.from_environment()
        if plugin_registry or config.proxies or request.node.get_closest_marker("own_app"):
            app = create_app(config, plugin_registry)
            request.getfixturevalue("shared_app").lend_what_is_compiled(app)
        else:
            app = request.getfixturevalue("shared_app").moved_to(config)
            _share_with_commands(request, monkeypatch, config)
        app.testing = True
        with opened(app):
            yield app


def _share_with_commands(request, monkeypatch, config):
    def app_for_a_command():
        if Config.from_environment() == config:
            return request.getfixturevalue("shared_command_app").moved_to(config)
        return create_app()

    monkeypatch.setattr(command_options, "create_app", app_for_a_command)


@pytest.fixture
def kit(app):
    return ClubKit(app, "north")


@pytest.fixture
def elo_kit(kit):
    kit.enable("elo")
    return kit


@pytest.fixture
def samples():
    folder = os.environ.get("ROOKREADY_SAMPLES")
    if not folder:
        pytest.skip("ROOKREADY_SAMPLES doesn't name a folder of real files")
    return Path(folder)


@pytest.fixture
def rookready(monkeypatch, tmp_path, empty_database):
    """Runs a command in the test's folder, on the test's data directory. Any traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(command, refused=False, **options):
        invoke = CliRunner(catch_exceptions=False).invoke
        result = contextvars.Context().run(invoke, main, shlex.split(command), **options)
        assert (result.exit_code != 0) == refused, result.output
        return result

    return run


@pytest.fixture
def federations(monkeypatch):
    with FederationServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
