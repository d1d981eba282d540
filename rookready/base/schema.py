"""Bringing the database up to date."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection, Engine, column, inspect, select, table

from rookready.base.config import source_folder
from rookready.sdk import Refusal

if TYPE_CHECKING:  # Alembic is slow to import, and an up-to-date database doesn't need it
    from alembic.config import Config as AlembicConfig
    from alembic.script import ScriptDirectory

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


def alembic_config(connection: Connection, branch: Branch = CORE) -> "AlembicConfig":
    from alembic.config import Config as AlembicConfig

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
        if _is_the_newest(connection, branch, current):
            return
        refuse_if_newer(connection, branch)
    if current and before_upgrade:
        before_upgrade(branch)
    with changing_schema(engine) as connection:
        refuse_if_newer(connection, branch)  # another process may have been quicker
        upgrade(connection, branch, "head")


def is_behind(engine: Engine, branch: Branch) -> bool:
    with engine.connect() as connection:
        return not _is_the_newest(connection, branch, _revision(connection, branch))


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
    from alembic import command

    command.upgrade(alembic_config(connection, branch), revision)


def knows(connection: Connection, branch: Branch, revision: str) -> bool:
    return revision in {script.revision for script in _scripts(connection, branch).walk_revisions()}


def refuse_if_newer(connection: Connection, branch: Branch = CORE) -> None:
    if (current := _revision(connection, branch)) and not knows(connection, branch, current):
        raise Refusal(f"This database was written by a newer {branch.owner}. Upgrade to open it.")


def _is_the_newest(connection: Connection, branch: Branch, revision: str | None) -> bool:
    if revision and revision == _last_number(branch):
        return True
    return revision == _scripts(connection, branch).get_current_head()


def _last_number(branch: Branch) -> str | None:
    """The number of the last script, if their names start with 0001, 0002 and so on. A plugin's need not."""
    names = sorted(path.name for path in branch.scripts.glob("*.py") if path.name != "__init__.py")
    if all(name.startswith(f"{number:04}_") for number, name in enumerate(names, start=1)):
        return f"{len(names):04}"
    return None


def _scripts(connection: Connection, branch: Branch) -> "ScriptDirectory":
    from alembic.script import ScriptDirectory

    return ScriptDirectory.from_config(alembic_config(connection, branch))


def _revision(connection: Connection, branch: Branch) -> str | None:
    if not inspect(connection).has_table(branch.version_table):
        return None
    versions = table(branch.version_table, column("version_num"))
    revision: str | None = connection.execute(select(versions)).scalar_one_or_none()
    return revision
