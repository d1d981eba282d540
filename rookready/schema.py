"""Bringing the database up to date."""

from pathlib import Path
from typing import NamedTuple

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from rookready.config import source_folder
from rookready.sdk import Refusal

_POSTGRESQL_LOCK = 0x526F6F6B


class Branch(NamedTuple):
    """One line of migrations: the core's, or a plugin's."""

    scripts: Path
    version_table: str
    owner: str


CORE = Branch(source_folder("migrations") / "versions", "alembic_version", "Rook Ready")


def alembic_config(connection: Connection, branch: Branch = CORE) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection, "version_table": branch.version_table})
    options = {"script_location": source_folder("migrations"), "version_locations": branch.scripts}
    for key, value in (options | {"path_separator": "newline"}).items():
        config.set_main_option(key, str(value).replace("%", "%%"))
    return config


def migrate(engine: Engine, branch: Branch = CORE) -> None:
    """Apply the missing migrations in one transaction, one process at a time."""
    with engine.connect() as connection:
        config = alembic_config(connection, branch)
        scripts = ScriptDirectory.from_config(config)
        current = MigrationContext.configure(
            connection, opts={"version_table": branch.version_table}
        ).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise Refusal(f"This database was written by a newer {branch.owner}. Upgrade to open it.")
        if connection.dialect.name == "sqlite":
            # SQLite alters a table by dropping it, which with foreign keys on would delete its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})")
        try:
            command.upgrade(config, "head")
            connection.commit()
        finally:
            connection.invalidate()  # keeps the changed pragma out of the pool
