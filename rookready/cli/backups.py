from pathlib import Path

import click
from flask import Flask

from rookready.backup.format import Manifest
from rookready.backup.restoring import restore_backup
from rookready.backup.saving import write_backup
from rookready.cli.options import opened, tell
from rookready.clubs.plugin_registry import PluginRegistry
from rookready.config import Config
from rookready.database import connect, db
from rookready.text import counted


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write every club, account and plugin's data to one file. The server can go on running."""
    with opened():
        tell(f"Wrote {_contents(write_backup(file))} to {file}. It holds private data: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--without-missing-plugins", is_flag=True, help="Leave out the data of plugins that aren't installed."
)
def restore(file: Path, without_missing_plugins: bool) -> None:
    """Load a backup into an empty installation, on SQLite or PostgreSQL."""
    config, bare_app = Config.from_environment(), Flask("rookready")  # the real one would migrate first
    config.secret_key()
    connect(bare_app, config.database())
    with bare_app.app_context():
        try:
            branches = PluginRegistry().branches().values()
            manifest = restore_backup(db.engine, file, branches, skip_missing=without_missing_plugins)
        finally:
            db.engine.dispose()
    tell(f"Restored {_contents(manifest)}, as of {manifest['made_at']}. Everyone has to sign in again.")


def _contents(manifest: Manifest) -> str:
    return ", ".join(
        counted(manifest["tables"][f"{noun}s"]["rows"], noun) for noun in ("club", "member", "game")
    )
