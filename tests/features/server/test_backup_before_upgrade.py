"""The backup that is made before a database is upgraded."""

import json
import shutil
import zipfile

import pytest
from sqlalchemy import text

from rookready.app import create_app
from rookready.base.database import db
from rookready.base.schema import CORE, changing_schema, is_behind, upgrade
from rookready.core.plugins.registry import PluginRegistry, installed_plugins
from rookready.features.server.backup.folders import backups_in
from rookready.features.server.backup.upgrades import backing_up_first
from tests.support.apps import opened

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]


def test_nothing_is_upgraded_without_a_backup(old_installation, rookready, tmp_path):
    (tmp_path / "data/backups").write_text("in the way")
    assert "wasn't upgraded" in rookready("export members --club old", refused=True).output
    with opened(old_installation):
        assert db.session.scalar(text("SELECT version_num FROM alembic_version")) == "0002"


def test_the_backup_restores(old_installation, rookready, tmp_path, monkeypatch):
    rookready("export members --club old")
    [backup] = (tmp_path / "data/backups").iterdir()
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "restored"))
    monkeypatch.setenv("ROOKREADY_DATABASE_URL", "")
    rookready(f"restore {backup}")
    assert "Zoë,Müller" in rookready("export members --club old").stdout


def test_an_upgrade_that_keeps_failing_gets_a_new_backup_only_after_a_change(old_installation, tmp_path):
    def backups_after_a_try():
        with backing_up_first() as back_up:
            back_up(CORE)
        return len(backups_in(tmp_path / "data/backups"))

    old_installation.config["DATA_DIR"] = tmp_path / "data"
    with opened(old_installation):
        assert [backups_after_a_try(), backups_after_a_try()] == [1, 1]
        with db.engine.begin() as connection:
            connection.execute(text("UPDATE members SET first_name = 'Zoe'"))
        assert backups_after_a_try() == 2


def test_a_plugins_upgrade_alone_waits_for_a_backup(old_installation, tmp_path):
    with opened(create_app(plugins=PluginRegistry([]))):
        federation = PluginRegistry().branches()["federation"]
        with changing_schema(db.engine) as connection:
            upgrade(connection, federation, "0001")
    folder = tmp_path / "data/backups"
    shutil.rmtree(folder)
    folder.write_text("in the way")
    with opened(create_app()):
        assert "wasn't upgraded" in installed_plugins()["federation"].load_error
        assert is_behind(db.engine, federation)
    folder.unlink()
    with opened(create_app()):
        assert not is_behind(db.engine, federation)
    [backup] = folder.iterdir()
    with zipfile.ZipFile(backup) as archive:
        assert json.loads(archive.read("manifest.json"))["revisions"][federation.version_table] == "0001"
