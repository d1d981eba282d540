"""The backup that is made before a database is upgraded."""

import json
import shutil
import zipfile

import pytest
from sqlalchemy import text

from rookready.app import create_app
from rookready.base.database import db
from rookready.base.schema import changing_schema, is_behind, upgrade
from rookready.core.plugins.registry import PluginRegistry, installed_plugins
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
