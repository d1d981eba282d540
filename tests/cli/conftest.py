import contextvars
import shlex

import pytest
from click.testing import CliRunner

from rookready.cli import main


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
