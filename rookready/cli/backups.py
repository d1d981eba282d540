from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from flask import Flask

from rookready.app import import_declarations
from rookready.base.config import Config
from rookready.base.database import connect, db
from rookready.base.translation import set_up_translation
from rookready.cli.options import tell
from rookready.core.plugins.registry import PluginRegistry
from rookready.features.server.backup.contents import Manifest
from rookready.features.server.backup.restoring import restore_backup
from rookready.features.server.backup.saving import has_clubs, write_backup
from rookready.sdk import Refusal
from rookready.sdk.text import counted


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write every club, account and plugin's data to one file. The server can go on running."""
    config = Config.from_environment()
    url = config.database()
    # A scheduled command often lacks the server's settings. It must not replace a backup with nothing.
    wrong_place = Refusal(
        f"There is no club in {config.database_place()}, so nothing was written. "
        "Give this command the server's ROOKREADY_DATA_DIR or ROOKREADY_DATABASE_URL."
    )
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        raise wrong_place
    with _opened_as_it_is(config):
        if not has_clubs():
            raise wrong_place
        tell(f"Wrote {_contents(write_backup(file))} to {file}. It holds private data: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--without-missing-plugins", is_flag=True, help="Leave out the data of plugins that aren't installed."
)
def restore(file: Path, without_missing_plugins: bool) -> None:
    """Load a backup into an empty installation, on SQLite or PostgreSQL."""
    config = Config.from_environment()
    config.secret_key()  # this makes the data folder
    with _opened_as_it_is(config):
        branches = PluginRegistry().branches().values()
        manifest = restore_backup(db.engine, file, branches, skip_missing=without_missing_plugins)
    tell(f"Restored {_contents(manifest)}, as of {manifest['made_at']}. Everyone has to sign in again.")
    tell("Now start the server and any worker, or restart them if they are running.")


@contextmanager
def _opened_as_it_is(config: Config) -> Iterator[None]:
    """Open the database without the real app, which would upgrade it first."""
    import_declarations()
    bare_app = Flask("rookready")
    connect(bare_app, config.database())
    set_up_translation(bare_app, [])
    with bare_app.app_context():
        try:
            yield
        finally:
            db.engine.dispose()


def _contents(manifest: Manifest) -> str:
    tables = manifest["tables"]
    clubs = counted(tables["clubs"]["rows"], "club")
    members = counted(tables["members"]["rows"], "member")
    games = counted(tables["games"]["rows"], "game")
    return f"{clubs}, {members}, {games}"
