"""The set-up page's way to restore a backup."""

import io
import json
import re
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.clubs.models import Club
from rookready.core.jobs.queue import job_queue
from rookready.features.onboarding.service import issue_set_up_link
from rookready.features.server.backup import restore_views
from rookready.features.server.backup.folders import backups_in
from rookready.features.server.backup.state import backups_folder
from rookready.sdk import Refusal, gettext
from tests.support.kit import ClubKit, count
from tests.support.servers import PROGRAMS, Phone, process
from tests.support.visitor import Visitor

pytestmark = pytest.mark.both_databases

RELEASED = (Path(__file__).parents[2] / "released/f5bcc8a/backup.zip").read_bytes()


@pytest.fixture
def link(app):
    return f"/set-up/{issue_set_up_link()}"


def restore(app, link, content, **values):
    return Visitor(app).submit(f"{link}/restore", file=(io.BytesIO(content), "club.zip"), **values)


def repacked(change):
    with zipfile.ZipFile(io.BytesIO(RELEASED)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in change(parts).items():
            archive.writestr(name, content)
    return packed.getvalue()


def with_manifest(change):
    def changed(parts):
        manifest = json.loads(parts["manifest.json"])
        change(manifest)
        return parts | {"manifest.json": json.dumps(manifest)}

    return repacked(changed)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["", "unpacked by a browser/"])
def test_a_released_backup_is_restored_and_backed_up_again(app, link, folder):
    assert Visitor(app).get(link).select(f'a[href="{link}/restore"]')
    assert "Up to 100 MB" in Visitor(app).get(f"{link}/restore").words
    page = restore(app, link, repacked(lambda parts: {folder + name: parts[name] for name in parts}))
    assert "is restored. Clubs: 2." in page.words
    assert "Sign in with the password that you had then." in page.words
    assert count(Account) > 0
    assert job_queue().run_next()
    assert len(backups_in(backups_folder())) == 1
    assert Visitor(app).get(f"{link}/restore").status_code == 404


@pytest.mark.slow
def test_a_bad_file_is_explained_and_changes_nothing(app, link, monkeypatch):
    newer = with_manifest(lambda manifest: manifest["revisions"].update(alembic_version="9999"))
    for content, explanation in [
        (b"name\nKim", "isn't a backup"),
        (RELEASED[:-200], "is damaged"),
        (b"SQLite format 3\0", "needs no restoring"),
        (newer, "newer Rook Ready"),
        (repacked(lambda parts: parts | {"games.jsonl": b""}), "rows are missing"),
    ]:
        assert explanation in restore(app, link, content).error_beside("file")
        assert count(Club) == 0
    monkeypatch.setattr(restore_views, "_MAX_UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in restore(app, link, RELEASED).error_beside("file")
    assert Visitor(app).get(link).status_code == 200


def test_wording_a_refusal_reads_no_table_that_the_restore_has_locked(app, link, monkeypatch):
    def refuse(*_arguments, **_options):
        message = gettext("rows are missing")
        assert not db.session().in_transaction()
        raise Refusal(message)

    monkeypatch.setattr(restore_views, "restore_file", refuse)
    assert restore(app, link, RELEASED).error_beside("file") == "rows are missing"


@pytest.mark.slow
def test_a_missing_plugins_data_is_left_out_only_when_asked(app, link):
    notes = {"columns": ["id"], "rows": 1, "last_id": 1}
    content = with_manifest(lambda manifest: manifest["tables"].update(plugin_gone_notes=notes))
    assert "plugin_gone_notes" in restore(app, link, content).error_beside("skip_missing")
    assert count(Club) == 0
    assert "is restored" in restore(app, link, content, skip_missing="y").words


@pytest.mark.slow
def test_a_backup_without_an_owner_leads_back_to_setting_up(app, link):
    def without_an_owner(parts):
        return parts | {"accounts.jsonl": parts["accounts.jsonl"].replace(b"true", b"false")}

    page = restore(app, link, repacked(without_an_owner))
    assert "make yours now" in page.words
    assert page.select("select[name=club]")


@pytest.mark.slow
def test_a_running_server_restores_and_one_that_starts_backs_up(empty_database, tmp_path):
    command, folder = [PROGRAMS / "rookready", "serve", "--port", "0"], tmp_path / "data/backups"

    def wait_for_a_backup():
        deadline = time.monotonic() + 45  # sooner than the next minute's look
        while not backups_in(folder):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with process(*command, stdout=subprocess.PIPE) as server:
        address, link = re.match(r"(http://[^/]+)(\S+)", server.stdout.readline()).groups()
        phone = Phone(address)
        phone.token = phone._token(link)
        page = phone.post(f"{link}/restore", files={"file": ("club.zip", RELEASED)}, follow_redirects=True)
        assert "is restored" in page.text
        wait_for_a_backup()
    (folder / backups_in(folder)[0].name).unlink()
    with process(*command, stdout=subprocess.PIPE):
        wait_for_a_backup()


def test_restoring_needs_the_link_and_an_installation_without_a_club(app, link):
    upload = {"file": (io.BytesIO(RELEASED), "club.zip")}
    assert Visitor(app).post("/set-up/wrong/restore", upload).status_code == 404
    without_csrf_token = {"file": (io.BytesIO(RELEASED), "club.zip")}
    assert app.test_client().post(f"{link}/restore", data=without_csrf_token).status_code == 400
    assert count(Club) == 0
    ClubKit(app, "north")
    assert "Restore a backup" not in Visitor(app).get(link).words
    assert Visitor(app).get(f"{link}/restore").status_code == 409
