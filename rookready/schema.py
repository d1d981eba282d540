"""Bringing the database up to date."""

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from rookready.config import source_folder
from rookready.errors import Refusal

_POSTGRESQL_LOCK = 0x526F6F6B


def alembic_config(connection: Connection) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection})
    config.set_main_option("script_location", str(source_folder("migrations")).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    """Apply the missing migrations in one transaction, one process at a time."""
    with engine.connect() as connection:
        config = alembic_config(connection)
        scripts = ScriptDirectory.from_config(config)
        current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current and current not in {script.revision for script in scripts.walk_revisions()}:
            raise Refusal("This database was written by a newer Rook Ready. Upgrade the program to open it.")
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
