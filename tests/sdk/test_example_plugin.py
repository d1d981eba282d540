"""The guide's package, built and installed as its reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rookready.core.plugins.registry import PluginRegistry
from tests.support.kit import ClubKit

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "example-plugin"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", target, EXAMPLE], check=True
    )
    return target


@pytest.fixture
def plugin_registry(site, monkeypatch):
    """The app finds the package by its entry point, as it finds any other."""
    monkeypatch.syspath_prepend(site)
    yield PluginRegistry()
    sys.modules.pop("rookready_linear", None)


@pytest.mark.slow
def test_it_has_a_form_a_table_and_a_panel_only_in_the_club_that_turns_it_on(app, kit):
    other = ClubKit(app, "south")
    for club in (kit, other):
        club.event("2025-01-07", ("Ann", "Bo", "1-0"), ("Ann", "Bo", "0-1"))
    admin, other_admin = kit.signed_in("admin"), other.signed_in("admin")
    assert "from 2 to 100" in admin.submit("settings/plugins/linear", stake="1").error_beside("stake")
    admin.submit("settings/plugins/linear", stake="80", turn_on="yes")

    assert admin.get("settings/plugins/linear").form_values["stake"] == "80"
    assert admin.get("ratings?system=linear").texts("tbody .rating") == ["1008", "992"]
    panel = admin.get(f"members/{kit.member('Ann').id}/history", htmx=True)
    assert "Best so far 1000" in panel.words
    assert "Each game has 80 points at stake." in panel.words
    assert "Linear" in admin.get("coaching").texts("thead th")

    ann = f"members/{other.member('Ann').id}"
    paths = ("ratings?system=linear", "ratings/linear/about", f"{ann}/history/linear")
    assert {other_admin.get(path).status_code for path in paths} == {404}
    for path in ("", "ratings", "coaching", f"{ann}/history"):
        assert "Linear" not in other_admin.get(path).words
    # There it can only be turned on, starting from its own defaults.
    offer = other_admin.get("settings/plugins/linear")
    assert (offer.form_values["stake"], offer.texts(".page-head .tag")) == ("32", ["Off"])


@pytest.mark.slow
def test_its_own_tests_pass(site):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        EXAMPLE / "test_linear.py",
        EXAMPLE / "test_mixer.py",
        "-n0",
    ]
    result = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(site)}, capture_output=True, text=True
    )
    assert "4 passed" in result.stdout


def test_the_guide_shows_the_packages_own_files():
    blocks = re.findall(
        r"```(?:toml|python|jinja)\n(.*?)```", (DOCS / "writing-a-plugin.md").read_text("utf-8"), re.S
    )
    files = [
        "pyproject.toml",
        "rookready_linear/__init__.py",
        "rookready_linear/templates/_panel.html",
        "test_linear.py",
        "rookready_linear/event_elo.py",
        "rookready_linear/mixer.py",
        "test_mixer.py",
    ]
    assert blocks == [(EXAMPLE / name).read_text("utf-8") for name in files]
