"""Released addresses and export columns. More may be added, but none may go or change places."""

import re
import runpy
from pathlib import Path

import pytest

from rookready.app import create_app
from rookready.config import Config
from tests.released.installation import released_json, released_lines, still_in_order

WSGI = Path(__file__).parents[2] / "wsgi.py"


def addresses(rule):
    """A rule without its variables' names, which no visitor sees, and once for each choice in an `any`."""
    choice = re.search(r"<any\((.*?)\):\w+>", rule)
    if choice is None:
        return [re.sub(r"\w+>", ">", rule)]
    found = []
    for word in choice[1].split(","):
        found += addresses(rule.replace(choice[0], word.strip()))
    return found


def test_every_released_route_takes_its_methods(app):
    present = set()
    for rule in app.url_map.iter_rules():
        present |= {(method, address) for method in rule.methods for address in addresses(rule.rule)}
    released = set()
    for line in released_lines("routes.txt"):
        methods, rule = line.split(maxsplit=1)
        released |= {(method, address) for method in methods.split(",") for address in addresses(rule)}
    assert sorted(released - present) == []


@pytest.mark.slow
def test_every_export_has_its_released_sheets_and_columns_in_order(open_released):
    club = open_released("database", "sqlite")
    for question, released in released_json("columns.json").items():
        sheets = club.ask(question)
        assert still_in_order(released, sheets) == list(released), question
        for title, columns in released.items():
            assert still_in_order(columns, sheets[title][0]) == columns, (question, title)


@pytest.mark.parametrize(
    ("start", "folder"),
    [
        pytest.param(lambda folder: create_app(), "data", id="create_app()"),
        pytest.param(lambda folder: create_app(Config(folder)), "other", id="create_app(Config(folder))"),
        pytest.param(lambda folder: runpy.run_path(str(WSGI))["app"], "data", id="wsgi:app"),
    ],
)
def test_each_released_way_of_starting_serves_from_its_folder(start, folder, tmp_path):
    app = start(tmp_path / folder)
    assert app.test_client().get("/healthz").status_code == 200
    assert [path.parent.name for path in tmp_path.glob("*/rookready.sqlite3")] == [folder]
    with app.app_context():
        app.extensions["sqlalchemy"].engine.dispose()
