"""The guide's example plugin, exactly as it was released."""

import runpy
import sys
import tomllib

import pytest

from tests.released.installation import RELEASE, released_json

EXAMPLE = RELEASE / "example-plugin"


@pytest.fixture(autouse=True)
def _installed(monkeypatch, tmp_path):
    """Puts on the path what pip would: the package, and a folder that names its entry point."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    [(name, module)] = project["entry-points"]["rookready"].items()
    info = tmp_path / "site" / "rookready_linear-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(f"[rookready]\n{name} = {module}\n")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.syspath_prepend(EXAMPLE)
    sys.modules.pop(module, None)  # the guide's current package has the same name
    yield
    sys.modules.pop(module, None)


@pytest.mark.slow
def test_it_loads_rates_and_renders_its_panel(open_released):
    club = open_released("database", "sqlite")
    assert "from 2 to 100" in club.admin.submit("settings/plugins/linear", stake="1").error_beside("stake")
    club.run("plugin enable linear --club north --set stake=80")
    club.check_answers(released_json("example-plugin.json"))
    panel = club.admin.get("members/3/history/linear")
    assert "Best so far" in panel.words
    assert "Each game has 80 points at stake." in panel.words
    assert "Winter Quad" in panel.words


@pytest.mark.parametrize(
    "name", ["test_a_win_between_equals_takes_half_the_stake", "test_the_default_settings_keep_the_rules"]
)
def test_its_own_test_passes(name):
    runpy.run_path(str(EXAMPLE / "test_linear.py"))[name]()
