import contextvars
import os
import shlex
import shutil
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from rookready.accounts import passwords
from rookready.app import create_app
from rookready.cli import main
from rookready.config import Config
from rookready.database import db
from tests.support.federation_server import FederationServer
from tests.support.kit import ClubKit

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ROOKREADY_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _quick_hashes():
    passwords.hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


@pytest.fixture(autouse=True)
def _own_data_only(monkeypatch, tmp_path):
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("ROOKREADY_DATABASE_URL", raising=False)
    monkeypatch.delenv("ROOKREADY_BASE_URL", raising=False)
    for federation in ("FIDE", "CFC", "USCF"):  # no test can reach a real one
        monkeypatch.setenv(f"ROOKREADY_{federation}_URL", "nowhere")


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    with create_app(Config(folder)).app_context():
        db.engine.dispose()
    return folder


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def plugin_registry():
    """Override this to run with other plugins than the installed ones."""
    return


@pytest.fixture
def app(tmp_path, migrated_folder, compiled_templates, plugin_registry):
    """An app on its own migrated database, with a context open for calling services."""
    shutil.copytree(migrated_folder, tmp_path / "data")
    app = create_app(Config(tmp_path / "data"), plugin_registry)
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    with app.app_context():
        yield app
        db.session.remove()
        db.engine.dispose()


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
def rookready(monkeypatch, tmp_path):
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
