import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from rookready.app import create_app
from rookready.base.config import Config
from rookready.base.database import Base, db, transaction
from rookready.base.schema import is_behind, migrate, plugin_branch
from rookready.sdk import Refusal
from rookready_federation import tables

pytestmark = pytest.mark.both_databases


def test_the_migrations_build_what_the_core_and_its_plugins_describe(app):
    differences = compare_metadata(
        MigrationContext.configure(db.session.connection()), [Base.metadata, tables.metadata]
    )
    assert [(change, table.name) for change, table in differences] == [
        ("remove_table", "plugin_federation_version")
    ]
    assert all(name.startswith("plugin_federation_") for name in tables.metadata.tables)


def test_foreign_keys_are_on_again_after_migrating(tmp_path):
    with create_app(Config(tmp_path / "a new folder, 100%?")).app_context():
        pragmas = [db.session.scalar(text(f"PRAGMA {name}")) for name in ("foreign_keys", "journal_mode")]
    assert pragmas == [1, "wal"]


def test_a_database_from_a_newer_version_is_refused(app):
    with transaction():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Rook Ready"):
        create_app()


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    config = Config(tmp_path / "new")
    assert config.secret_key() == config.secret_key() != Config(tmp_path / "other").secret_key()
    assert [(path.name, path.stat().st_mode & 0o077) for path in config.data_dir.iterdir()] == [
        ("secret_key", 0)
    ]


@pytest.mark.one_database
@pytest.mark.every_case
@pytest.mark.parametrize("names", [("0001_one", "0002_two"), ("0001_one", "0000_two"), ("0001_one", "two")])
def test_a_branch_is_behind_until_its_last_script_has_run_however_they_are_named(app, tmp_path, names):
    branch = plugin_branch("trial", tmp_path / "scripts")
    branch.scripts.mkdir()
    earlier = None
    for name in names:
        revision = name.partition("_")[0]
        script = f"revision = {revision!r}\ndown_revision = {earlier!r}\ndef upgrade(): pass\n"
        (branch.scripts / f"{name}.py").write_text(script)
        assert is_behind(db.engine, branch)
        migrate(db.engine, branch)
        assert not is_behind(db.engine, branch)
        earlier = revision
