"""Every command and server pays for what a start imports, in time and in memory."""

import subprocess
import sys

import pytest

HEAVY_LIBRARIES = {
    "PIL",
    "alembic",
    "charset_normalizer",
    "email_validator",
    "filelock",
    "gacrux",
    "httpx",
    "huey",
    "icalendar",
    "lxml",
    "markdown_it",
    "networkx",
    "numpy",
    "python_calamine",
    "rapidfuzz",
    "rich",
    "segno",
    "shapefile",
    "ua_parser",
    "xlsxwriter",
    "zxcvbn",
}
START = "import sys, rookready.cli; from rookready.app import create_app; create_app(); print(*sys.modules)"


@pytest.mark.slow
@pytest.mark.one_database
def test_a_start_on_an_up_to_date_database_loads_no_heavy_library(app):
    loaded = set(subprocess.check_output([sys.executable, "-c", START], text=True).split())
    assert "rookready_whole_history" in loaded
    assert loaded & HEAVY_LIBRARIES == set()
