"""The released club as its users reach it: by command, by address and by SQL."""

import csv
import io
import json
from functools import cached_property
from pathlib import Path

import psycopg
import pytest

from tests.support.databases import every_row
from tests.support.visitor import Visitor

RELEASE = Path(__file__).parent / "f5bcc8a"


def released_json(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


def released_lines(name):
    return (RELEASE / name).read_text("utf-8").splitlines()


def still_in_order(released, present):
    """The released names that are still there, in today's order. Additions are left out."""
    return [name for name in present if name in released]


def load_released_dump(url):
    with psycopg.connect(url) as connection:
        connection.execute((RELEASE / "postgresql.sql").read_text("utf-8"))


class Installation:
    def __init__(self, app, run, folder):
        self.app, self.run, self.folder = app, run, folder
        self.database = app.extensions["sqlalchemy"]

    def close(self):
        self.database.session.remove()
        self.database.engine.dispose()

    def signed_in(self, email):
        visitor = Visitor(self.app, "/clubs/north")
        assert visitor.sign_in(email).status_code == 303, email
        return visitor

    @cached_property
    def admin(self):
        return self.signed_in("ada@example.org")

    def ask(self, question):
        """The sheets that a command prints or an address gives, by title. A sheet's first row is its headings."""
        if question.startswith("rookready "):
            text = self.run(question.removeprefix("rookready ")).stdout
            return _json_sheets(text) if "--format json" in question else _csv_sheets(text)
        page = self.admin.get(question)
        assert page.status_code == 200, question
        if ".xlsx" in question:
            return page.sheets
        text = page.data.decode("utf-8-sig")
        return _json_sheets(text) if ".json" in question else _csv_sheets(text)

    def check_answers(self, answers):
        """Each question must get the released rows, in the released columns. More columns may stand beside them."""
        for question, [headings, *rows] in answers.items():
            [[present, *found]] = self.ask(question).values()
            assert still_in_order(headings, present) == headings, question
            found = [[row[present.index(heading)] for heading in headings] for row in found]
            assert found == [_allowing_for_rounding(row) for row in rows], question

    def log(self):
        """The log's entries as an admin reads them, newest first."""
        lines, url = [], "settings/log"
        while True:
            page = self.admin.get(url)
            lines += page.texts("#results li")
            older = page.soup.select_one("#page-next")
            if older is None:
                return lines
            url = older["href"]

    def traces(self, words):
        """Which of these lower-case words are in any row, or in any byte of the data folder."""
        content = str(every_row()).encode()
        for path in self.folder.rglob("*"):
            # As docs/backups.md says, erased people remain in the backup made before an upgrade.
            if path.is_file() and path.parent.name != "backups":
                content += path.read_bytes()
        content = content.lower()
        return [word for word in words if word.encode() in content]


def _allowing_for_rounding(row):
    return [pytest.approx(cell, rel=1e-9) if isinstance(cell, float) else cell for cell in row]


def _csv_sheets(text):
    return {"": list(csv.reader(io.StringIO(text)))}


def _json_sheets(text):
    value = json.loads(text)
    sheets = value if isinstance(value, dict) else {"": value}
    return {title: _records_as_rows(records) for title, records in sheets.items()}


def _records_as_rows(records):
    headings = list(records[0]) if records else []
    return [headings, *([record[heading] for heading in headings] for record in records)]
