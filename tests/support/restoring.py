"""A backup's round trip, for testing that a feature's rows survive it."""

from contextlib import contextmanager

from rookready.app import create_app
from rookready.base.database import db
from rookready.features.server.backup.saving import write_backup


@contextmanager
def restored_copy(rookready, monkeypatch, tmp_path):
    """Back up the installation and restore it into a new folder. Inside the block, the app is that copy."""
    write_backup(tmp_path / "backup.zip")
    monkeypatch.setenv("ROOKREADY_DATA_DIR", str(tmp_path / "restored"))
    monkeypatch.setenv("ROOKREADY_DATABASE_URL", "")
    rookready(f"restore {tmp_path / 'backup.zip'}")
    with create_app().app_context():
        try:
            yield
        finally:
            db.session.remove()
            db.engine.dispose()
