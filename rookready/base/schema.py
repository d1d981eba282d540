"""Bringing the database up to date."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from rookready.base.config import source_folder
from rookready.sdk import Refusal

_POSTGRESQL_LOCK = 0x526F6F6B


class Branch(NamedTuple):
    """One line of migrations: the core's, or a plugin's."""

    scripts: Path
    version_table: str
    #: It completes the phrase "written by a newer …".
    owner: str


CORE = Branch(source_folder("migrations") / "versions", "alembic_version", "Rook Ready")


def plugin_branch(name: str, scripts: Path) -> Branch:
    return Branch(scripts, f"plugin_{name}_version", f"version of the plugin {name}")


def alembic_config(connection: Connection, branch: Branch = CORE) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection, "version_table": branch.version_table})
    options = {
        "script_location": source_folder("migrations"),
        "version_locations": branch.scripts,
        "path_separator": "newline",
    }
    for key, value in options.items():
        config.set_main_option(key, str(value).replace("%", "%%"))
    return config


#: Called before existing tables are upgraded. If it raises, they aren't.
BeforeUpgrade = Callable[[Branch], None]


def migrate(engine: Engine, branch: Branch = CORE, before_upgrade: BeforeUpgrade | None = None) -> None:
    """Apply the missing migrations in one transaction, one process at a time."""
    with engine.connect() as connection:
        current = _revision(connection, branch)
        if current == _head(connection, branch):
            return
        refuse_if_newer(connection, branch)
    if current and before_upgrade:
        before_upgrade(branch)
    with changing_schema(engine) as connection:
        refuse_if_newer(connection, branch)  # another process may have been quicker
        upgrade(connection, branch, "head")


def is_behind(engine: Engine, branch: Branch) -> bool:
    with engine.connect() as connection:
        return _revision(connection, branch) != _head(connection, branch)


@contextmanager
def changing_schema(engine: Engine) -> Iterator[Connection]:
    """One transaction, which no other process has at the same time."""
    with engine.connect() as connection:
        if connection.dialect.name == "sqlite":
            # SQLite alters a table by dropping it, which with foreign keys on would delete its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")
        try:
            yield connection
            connection.commit()
        finally:
            connection.invalidate()  # keeps the changed pragma out of the pool


def upgrade(connection: Connection, branch: Branch, revision: str) -> None:
    command.upgrade(alembic_config(connection, branch), revision)


def knows(connection: Connection, branch: Branch, revision: str) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config(connection, branch))
    return revision in {script.revision for script in scripts.walk_revisions()}


def refuse_if_newer(connection: Connection, branch: Branch = CORE) -> None:
    if (current := _revision(connection, branch)) and not knows(connection, branch, current):
        raise Refusal(f"This database was written by a newer {branch.owner}. Upgrade to open it.")


def _head(connection: Connection, branch: Branch) -> str | None:
    return ScriptDirectory.from_config(alembic_config(connection, branch)).get_current_head()


def _revision(connection: Connection, branch: Branch) -> str | None:
    context = MigrationContext.configure(connection, opts={"version_table": branch.version_table})
    return context.get_current_revision()
